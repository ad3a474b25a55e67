//! A student's page. It names nobody else, so that it can be sent to them.

use maud::{Markup, html};

use super::frame::{self, title, verdict};
use super::{advice, listing};
use crate::class::Contestant;
use crate::report::{Entry, Standing, Work};
use crate::verdict::Verdict;

pub fn contestant(
    contestant: &Contestant,
    standing: &Standing,
    works: &[Work],
    mark: &str,
    limits: &str,
) -> String {
    let unused = || frame::unused(contestant.unused.iter().map(|file| (&*file.name, &*file.why)));
    let has_unused = !contestant.unused.is_empty();
    // The files are listed once: where they may explain a missing program, or else at the end.
    let first_missing = works.iter().position(|work| work.entries.is_empty());
    let body = html! {
        p { "Total: " strong { (standing.total()) } " of " (100 * works.len()) "." }
        @if !standing.remarks.is_empty() { ul { @for remark in &standing.remarks { li { (remark) } } } }
        @for (index, work) in works.iter().enumerate() {
            h2 { (title(work.problem)) ": " (work.outcome().score) " of 100" }
            @if work.entries.is_empty() {
                (missing(work, (has_unused && first_missing == Some(index)).then(unused)))
            }
            @for (rank, one) in work.entries.iter().enumerate() { (entry(one, rank == 0, work)) }
        }
        @if has_unused && first_missing.is_none() { h2 { "Files that were not graded" } (unused()) }
    };
    frame::page(&contestant.name, Some(mark), body, limits)
}

fn missing(work: &Work, unused: Option<Markup>) -> Markup {
    let name = work.problem.name();
    html! {
        p { (verdict(Verdict::NothingSubmitted)) ": " (Verdict::NothingSubmitted.meaning()) "." }
        section.advice {
            h3 { "What to fix" }
            p {
                "Hand in a file with " b { (name) } " in its name, such as " (name) ".cpp or " (name) ".py. "
                "It must end in .c, .cpp, .pas, .java or .py."
            }
            @if let Some(unused) = unused { p { "These files were not graded:" } (unused) }
        }
    }
}

fn entry(entry: &Entry, counts: bool, work: &Work) -> Markup {
    let Entry { submission, attempt, .. } = entry;
    html! {
        h3 {
            bdi { (submission.main().name) } " "
            small { (submission.language.title()) @if !counts { ", not counted" } }
        }
        p {
            (verdict(attempt.verdict())) ": " (attempt.verdict().meaning()) ". "
            (attempt.passed()) " of " (work.tests.len()) " tests passed."
        }
        (advice::on(entry, work.tests))
        @if !attempt.runs().is_empty() { h4 { "All tests" } (listing::runs(work.tests, attempt)) }
        @for source in submission.distinct_sources() {
            (listing::source(source, attempt.verdict() == Verdict::CompileError))
        }
    }
}
