//! The standings and each contestant's own page. Each stands alone, with no script and no network.

use bubble_core::{Board, Cell, Solver};
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::Entry;
use super::class::{Class, Contestant, Unused};
use super::results::{PAGES, RUNS, STANDINGS};
use super::sheets::{megabytes, seconds};
use super::standings::{Outcome, Standing};
use crate::problem::Test;
use crate::problem::{Case, Problem};
use crate::program::{Run, printable_lines};
use crate::verdict::Verdict;

/// A file name that is safe on any system. The number keeps similar names apart.
pub fn file_name(number: usize, name: &str) -> String {
    let words =
        name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    let slug: String = words.flat_map(|word| ["-", word]).flat_map(str::chars).take(40).collect();
    format!("{number:02}{slug}.html")
}

fn page(title: &str, body: &Markup, terms: &str) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { (title) }
                style { (PreEscaped(include_str!("style.css").replace('\r', ""))) }
            }
            body { h1 { bdi { (title) } } (body) footer { (terms) } }
        }
    };
    page.into_string()
}

pub fn index(standings: &[Standing], class: &Class, terms: &str, origin: &str) -> String {
    let remarks =
        standings.iter().flat_map(|one| one.remarks.iter().map(move |remark| (&one.name, remark)));
    let body = html! {
        p { (origin) " As sheets: " a href=(STANDINGS) { (STANDINGS) } " and " a href=(RUNS) { (RUNS) } "." }
        div.scroll { table.list {
            thead { tr {
                th.number { "Place" } th { "Contestant" } th.number { "Total" }
                @for problem in Problem::ALL { th { (title(problem)) } }
            } }
            @for standing in standings { tr {
                td.number { (standing.place) }
                td.text { a href={ (PAGES) "/" (standing.page) } { bdi { (standing.name) } } }
                td.number { (standing.total()) }
                @for outcome in &standing.outcomes { td {
                    (outcome.score) " " (verdict(outcome.verdict))
                    @if !outcome.diagnoses.is_empty() { br; small { (outcome.diagnosis()) } }
                } }
            } }
        } }
        p { small { @for one in VERDICTS { (one) ": " (meaning(one)) ". " } } }
        @if remarks.clone().next().is_some() {
            h2 { "Remarks" }
            ul { @for (name, remark) in remarks { li { bdi { (name) } ": " (remark) } } }
        }
        (unused(class.all_unused()))
    };
    page("Standings", &body, terms)
}

/// It names nobody else, so that it can be sent to the contestant.
pub fn contestant(
    contestant: &Contestant,
    standing: &Standing,
    entries: &[Vec<Entry>],
    tests: &[Vec<Test>],
    terms: &str,
) -> String {
    let body = html! {
        p { "Total: " strong { (standing.total()) } " of 200." }
        @if !standing.remarks.is_empty() { ul { @for remark in &standing.remarks { li { (remark) } } } }
        @for (index, problem) in Problem::ALL.into_iter().enumerate() {
            @let Outcome { score, verdict: overall, .. } = standing.outcomes[index];
            h2 { (title(problem)) ": " (score) " of 100" }
            @if entries[index].is_empty() { p { (verdict(overall)) ": " (meaning(overall)) "." } }
            @for (rank, one) in entries[index].iter().enumerate() { (entry(one, rank == 0, &tests[index])) }
        }
        (unused(contestant.unused.iter()))
    };
    page(&contestant.name, &body, terms)
}

fn entry(entry: &Entry, counts: bool, tests: &[Test]) -> Markup {
    let Entry { source, text, attempt, diagnoses } = entry;
    html! {
        h3 { bdi { (source.name) } " " small { (source.language.title()) @if !counts { ", not counted" } } }
        p { (verdict(attempt.verdict())) ": " (meaning(attempt.verdict())) ". " (attempt.passed()) " of " (tests.len()) " tests passed." }
        @for diagnosis in diagnoses {
            p.diagnosis { "To judge by its answer on every test, this program " (diagnosis.description()) ". " small { "(" (diagnosis.name()) ")" } }
        }
        @match attempt.first_failure() {
            Some((Some(place), run)) => (failure(&tests[place], run)),
            Some((None, run)) => {
                h4 { "The compiler's message" }
                @if !run.message.contains(run.reason.trim_end_matches('.')) { p { (run.reason) } }
                pre { (run.message) }
            }
            None => {}
        }
        @if !attempt.runs().is_empty() { h4 { "All tests" } (runs(tests, attempt.runs())) }
        details { summary { "The source as it was graded" } pre { (printable_lines(text)) } }
    }
}

fn failure(test: &Test, run: &Run) -> Markup {
    html! {
        h4 { "The first failed test: " bdi { (test.name) } }
        @match test.case {
            Case::Bubble(board) => (grid(board.cells().map(u32::from), None)),
            Case::G2048(position) => (grid(position.tiles(), None)),
        }
        p {
            "Expected: " strong { (test.truth) } br;
            "Actual: " @if run.output.is_empty() { em { "no output" } } @else { strong { bdi { (run.output) } } } br;
            "Reason: " bdi { (run.reason) }
        }
        @if !run.message.is_empty() { h4 { "The program's message" } pre { (run.message) } }
        h4 { "A right solution" }
        @match test.case {
            Case::Bubble(board) => (clicks(board)),
            Case::G2048(position) => (sum(position.tiles(), test.truth)),
        }
    }
}

fn clicks(start: Board) -> Markup {
    let Ok(Some(clicks)) = Solver::without_table().solution(start) else {
        return html! { p { "No five clicks empty this board, so the answer is -1." } };
    };
    let boards = clicks
        .iter()
        .scan(start, |board, &cell| Some((std::mem::replace(board, board.click(cell)), cell)));
    html! {
        @if clicks.is_empty() { p { "The board is empty already, so it takes no click." } }
        @else { div.boards {
            @for (number, (board, cell)) in (1..).zip(boards) { figure {
                (grid(board.cells().map(u32::from), Some(cell)))
                figcaption { "Click " (number) " at " (cell) }
            } }
            figure { (grid([0; 16], None)) figcaption { "Empty" } }
        }
        p { small { "A place is row,column. Each board is shown once no drop flies." } } }
    }
}

fn sum(tiles: [u32; 16], score: i64) -> Markup {
    let terms = tiles
        .into_iter()
        .filter(|&tile| tile > 2)
        .map(|tile| format!("{} × {tile}", tile.ilog2() - 1));
    let terms = Vec::from_iter(terms).join(" + ");
    html! { p {
        "A tile 2" sup { "k" } " has scored (k − 1) × 2" sup { "k" } ", so a 2 has scored nothing. The score is "
        @if !terms.is_empty() { (terms) " = " } strong { (score) } "."
    } }
}

fn grid(cells: [u32; 16], clicked: Option<Cell>) -> Markup {
    let is_clicked = |index| clicked.is_some_and(|cell| cell.index() == index);
    html! { table.board { @for row in 0..4 { tr { @for index in 4 * row..4 * row + 4 {
        td.empty[cells[index] == 0].clicked[is_clicked(index)] { (cells[index]) }
    } } } } }
}

fn runs(tests: &[Test], runs: &[Run]) -> Markup {
    html! { div.scroll { table.list {
        thead { tr { th { "Test" } th { "Verdict" } th.number { "CPU, s" } th.number { "MB" } th.number { "Expected" } th { "Actual" } } }
        @for (test, run) in tests.iter().zip(runs) { tr {
            td.text { bdi { (test.name) } }
            td { (verdict(run.verdict)) }
            td.number { (seconds(run)) }
            td.number { (megabytes(run)) }
            td.number { (test.truth) }
            td.text { bdi { (run.output) } }
        } }
    } } }
}

fn unused<'a>(files: impl Iterator<Item = &'a Unused>) -> Markup {
    let mut files = files.peekable();
    html! { @if files.peek().is_some() {
        h2 { "Files that were not graded" }
        ul { @for file in files { li { bdi { (file.name) } ": " (file.why) } } }
    } }
}

fn title(problem: Problem) -> &'static str {
    if problem == Problem::Bubble { "Bubble" } else { problem.name() }
}

fn verdict(verdict: Verdict) -> Markup {
    html! { span class=(if verdict == Verdict::Accepted { "good" } else { "bad" }) title=(meaning(verdict)) { (verdict) } }
}

const VERDICTS: [Verdict; 9] = {
    use Verdict::*;
    [
        Accepted,
        WrongAnswer,
        PresentationError,
        TimeLimit,
        MemoryLimit,
        OutputLimit,
        RuntimeError,
        CompileError,
        NothingSubmitted,
    ]
};

fn meaning(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Accepted => "accepted",
        Verdict::WrongAnswer => "wrong answer",
        Verdict::PresentationError => "the output is not just one integer",
        Verdict::TimeLimit => "too much time",
        Verdict::MemoryLimit => "too much memory",
        Verdict::OutputLimit => "too much output",
        Verdict::RuntimeError => "it crashed, or exited with an error code",
        Verdict::CompileError => "it did not compile",
        Verdict::NothingSubmitted => "nothing was submitted",
    }
}
