//! A student's page. It names nobody else, so that it can be sent to them.

use maud::{Markup, html};

use super::frame::{self, title, verdict};
use super::{advice, listing};
use crate::class::{MAX_LISTED, Problems};
use crate::problem::Problem;
use crate::report::{Examined, Standing, Work};
use crate::results::Limits;
use crate::verdict::Verdict;
use crate::{plural, sentence};

/// A page shows at most so many programs for one problem. The sheet of runs has them all.
const MAX_SHOWN: usize = 5;

pub fn contestant(
    standing: &Standing,
    works: &[Work],
    problems: &Problems,
    mark: &str,
    limits: &str,
) -> String {
    let unused = || {
        let listed = standing.unused.iter().take(MAX_LISTED);
        let unlisted = standing.unused.len() - listed.len();
        frame::unused(listed.map(|file| (&*file.name, &file.why.for_student)), unlisted)
    };
    let has_unused = !standing.unused.is_empty();
    // The files are listed once: where they may explain a missing program, or else at the end.
    let first_missing = works.iter().position(|work| work.entries.is_empty());
    let body = html! {
        p { strong { (sentence!("Total: {score} of {most}.", score = standing.total(), most = 100 * works.len())) } }
        @if !standing.remarks.is_empty() { ul { @for remark in &standing.remarks { li { (remark) } } } }
        @for (index, work) in works.iter().enumerate() {
            h2 { (title(work.problem)) ": " (sentence!("{score} of 100", score = work.outcome().score)) }
            @if work.entries.is_empty() {
                (missing(work.problem, problems, (has_unused && first_missing == Some(index)).then(unused)))
            }
            @for (rank, one) in work.entries.iter().take(MAX_SHOWN).enumerate() { (entry(one, rank == 0, work)) }
            @if work.entries.len() > MAX_SHOWN {
                p { (plural!(work.entries.len() - MAX_SHOWN, "{n} more program is not shown.", "{n} more programs are not shown.")) }
            }
        }
        @if has_unused && first_missing.is_none() { h2 { (frame::NOT_GRADED) } (unused()) }
    };
    frame::page(&standing.name, Some(mark), body, limits)
}

/// The page of `query try`.
pub fn tried(work: &Work, limits: Limits) -> String {
    let body = html! {
        @if !work.remarks.is_empty() { ul { @for remark in &work.remarks { li { (remark) } } } }
        (entry(&work.entries[0], true, work))
    };
    frame::page(title(work.problem), None, body, &limits.footer())
}

fn missing(problem: Problem, problems: &Problems, unused: Option<Markup>) -> Markup {
    let name = problems.file_stem(problem);
    html! {
        p { (verdict(Verdict::NothingSubmitted)) ": " (Verdict::NothingSubmitted.meaning()) "." }
        section.advice {
            h3 { (sentence!("What to fix")) }
            p {
                (sentence!("Hand in a source in C, C++, Pascal, Java or Python, such as {name}.cpp or {name}.py.", name = name))
                @if problems.only.is_none() { " " (sentence!("It must have {name} in its name.", name = name)) }
            }
            @if let Some(unused) = unused { h4 { (frame::NOT_GRADED) } (unused) }
        }
    }
}

fn entry(entry: &Examined, counts: bool, work: &Work) -> Markup {
    let Examined { submission, attempt, .. } = entry;
    html! {
        h3 {
            bdi { (submission.main().name) } " "
            small { (submission.language.title()) @if !counts { ", " (sentence!("not counted")) } }
        }
        p {
            (verdict(attempt.verdict())) ": " (attempt.verdict().meaning()) ". "
            (work.tests_passed(attempt))
        }
        (advice::on(entry, work.tests))
        @if !attempt.runs().is_empty() { h4 { (sentence!("All tests")) } (listing::runs(work.tests, attempt)) }
        (listing::sources(submission, attempt.verdict() == Verdict::CompileError))
    }
}
