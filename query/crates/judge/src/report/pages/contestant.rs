//! A student's page. It names nobody else, so that it can be sent to them.

use bubble_coach::{Problem, Verdict};
use bubble_languages::Languages;
use bubble_locale::{Locale, plural, sentence};
use maud::{Markup, html};

use super::frame::{self, title, verdict};
use super::{advice, listing};
use crate::class::{MAX_LISTED, Problems};
use crate::grading::{Attempt, Work};
use crate::rules::Rules;
use crate::standings::Standing;

/// A page shows at most so many programs for one problem. The sheet of runs has them all.
const MAX_SHOWN: usize = 5;

pub fn contestant(
    locale: &Locale,
    standing: &Standing,
    works: &[Work],
    problems: &Problems,
    languages: &Languages,
    mark: &str,
    footer: &str,
) -> String {
    let unused = || {
        let listed = standing.unused.iter().take(MAX_LISTED);
        let unlisted = standing.unused.len() - listed.len();
        frame::unused(locale, listed.map(|file| (&*file.name, &file.why.for_student)), unlisted)
    };
    let has_unused = !standing.unused.is_empty();
    // The files are listed once: where they may explain a missing program, or else at the end.
    let first_missing = works.iter().position(|work| work.attempts.is_empty());
    let body = html! {
        @if let Some(total) = standing.final_total() {
            p { strong { (locale.say(sentence!("Total: {score} of {most}.", score = total, most = 100 * works.len()))) } }
        }
        @if !standing.remarks.is_empty() { ul { @for remark in &standing.remarks { li { (locale.say(remark)) } } } }
        @for (index, work) in works.iter().enumerate() {
            h2 {
                (title(work.problem))
                @if let Some(points) = work.mark().points() { ": " (locale.say(sentence!("{score} of 100", score = points))) }
            }
            @if work.attempts.is_empty() {
                (missing(locale, work.problem, problems, languages, (has_unused && first_missing == Some(index)).then(unused)))
            }
            @for (rank, one) in work.attempts.iter().take(MAX_SHOWN).enumerate() { (attempt(locale, one, rank == 0, work)) }
            @if work.attempts.len() > MAX_SHOWN {
                p { (locale.say(plural!(work.attempts.len() - MAX_SHOWN, "{n} more program is not shown.", "{n} more programs are not shown."))) }
            }
        }
        @if has_unused && first_missing.is_none() { h2 { (locale.say(frame::NOT_GRADED)) } (unused()) }
    };
    frame::page(locale, &standing.name, Some(mark), body, footer)
}

/// The page of `query try`.
pub fn tried(locale: &Locale, work: &Work, rules: &Rules) -> String {
    let body = html! {
        @if !work.remarks.is_empty() { ul { @for remark in &work.remarks { li { (locale.say(remark)) } } } }
        (attempt(locale, &work.attempts[0], true, work))
    };
    frame::page(locale, title(work.problem), None, body, &rules.footer(locale))
}

fn missing(
    locale: &Locale,
    problem: Problem,
    problems: &Problems,
    languages: &Languages,
    unused: Option<Markup>,
) -> Markup {
    let name = problems.file_stem(problem);
    html! {
        p { (verdict(locale, Verdict::NothingSubmitted)) ": " (locale.say(Verdict::NothingSubmitted.meaning())) "." }
        section.advice {
            h3 { (locale.say(sentence!("What to fix"))) }
            p {
                (locale.say(sentence!("Hand in a source, such as {name}.cpp or {name}.py, in one of these languages: {languages}.", name = name, languages = languages.titles())))
                @if problems.only.is_none() { " " (locale.say(sentence!("It must have {name} in its name.", name = name))) }
            }
            @if let Some(unused) = unused { h4 { (locale.say(frame::NOT_GRADED)) } (unused) }
        }
    }
}

fn attempt(locale: &Locale, attempt: &Attempt, counts: bool, work: &Work) -> Markup {
    let Attempt { submission, runs, .. } = attempt;
    html! {
        h3 {
            bdi { (submission.main().name) } " "
            small { (submission.language.title()) @if !counts { ", " (locale.say(sentence!("not counted"))) } }
        }
        p {
            (verdict(locale, runs.verdict())) ": " (locale.say(runs.verdict().meaning())) ". "
            @if let Some(passed) = work.tests_passed(runs) { (locale.say(passed)) }
        }
        @if let Some(note) = attempt.note() { p { (locale.say(note)) } }
        (advice::on(locale, attempt, work.tests))
        @if !runs.on_tests().is_empty() { h4 { (locale.say(sentence!("All tests"))) } (listing::runs(locale, work.tests, runs)) }
        (listing::sources(locale, submission, runs.verdict() == Verdict::CompileError))
    }
}
