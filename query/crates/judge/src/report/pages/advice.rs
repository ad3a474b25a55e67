//! The part of a student's page that says why their program failed.

use bubble_coach::{Counterexample, Findings, Test, Theory, Verdict};
use bubble_languages::Diagnostic;
use bubble_locale::{Locale, Sentence, sentence};
use maud::{Markup, html};

use crate::figures;
use crate::grading::Attempt;
use crate::report::plain;
use crate::verdict::Run;

const PRINTED: Sentence = sentence!("The program printed:");
const WHY: Sentence = sentence!("How the right answer comes about");

/// There is none for a program that was accepted.
pub fn on(locale: &Locale, attempt: &Attempt, tests: &[Test]) -> Markup {
    let Some((index, run)) = attempt.runs.first_failure() else { return html! {} };
    let found = attempt.findings.counterexample.as_ref();
    let wrong_number = found.and_then(|found| Some((found, found.actual.parse().ok()?)));
    html! {
        @if let Some(found) = found { (smallest_board(locale, found)) }
        section.advice {
            h4 { (locale.say(plain::heading(run))) }
            @if let Some(error) = &run.error { (diagnostic(locale, error)) }
            @for sentence in &run.advice { p { (locale.say(sentence)) } }
            @if let Some(error) = &attempt.checked { p { (locale.say(plain::CHECKED)) } (diagnostic(locale, error)) }
            (diagnoses(locale, &attempt.findings))
            @if wrong_number.is_some() && attempt.findings.diagnoses.is_empty() {
                p { (locale.say(sentence!("Run it on the board above, print what it does step by step, and compare that with the steps below."))) }
            }
        }
        @if let Some((found, number)) = wrong_number {
            @if !attempt.warnings().is_empty() {
                h4 { (locale.say(sentence!("The compiler's warnings"))) }
                pre.compiler { (attempt.warnings()) }
            }
            h4 { (locale.say(WHY)) }
            (figures::wrong_answer(locale, found.case, number))
            @for &diagnosis in &attempt.findings.diagnoses { (divergence(locale, diagnosis, found, attempt, tests)) }
        }
        @match index {
            None if run.verdict == Verdict::NotGraded => p { (locale.say(plain::SEEN)) " " (locale.say(&run.reason)) },
            None => (compiler_message(locale, run)),
            // The smallest board has said all that there is to say of a wrong number.
            Some(_) if wrong_number.is_some() && run.verdict == Verdict::WrongAnswer => {},
            Some(index) => (failed_test(locale, &tests[index], run, wrong_number.is_none())),
        }
    }
}

/// The student's own line, the tool's words, and what those mean.
fn diagnostic(locale: &Locale, error: &Diagnostic) -> Markup {
    html! {
        @if let Some(line) = &error.line {
            p { b { bdi { (line.file) ":" (line.number) } } }
            pre.line { (line.before) mark { (line.marked) } (line.after) }
        }
        @for sentence in &error.advice { p { strong { (locale.say(sentence)) } } }
        p { (locale.say(plain::WORDS)) " " code { (error.words) } }
    }
}

fn smallest_board(locale: &Locale, found: &Counterexample) -> Markup {
    html! {
        h4 { (locale.say(Counterexample::TITLE)) }
        p { strong { (locale.say(found.answers())) } }
        div.boards {
            figure { (figures::board(found.case)) }
            figure.wide { figcaption { (locale.say(sentence!("The input to paste"))) } pre { (found.case) } }
            @if let Some((caption, case)) = found.contrast() {
                figure.wide { figcaption { (locale.say(caption)) } (figures::board(case)) }
            }
        }
        @if !found.response.printout.is_empty() && found.response.printout.trim() != found.actual { p { (locale.say(PRINTED)) } pre { (found.response.printout) } }
    }
}

fn diagnoses(locale: &Locale, findings: &Findings) -> Markup {
    let words = |diagnosis: &Theory| {
        html! { @for one in diagnosis.variants() {
            p { strong { (locale.say(one.description())) } " " (locale.say(&one.mistake.advice)) " " small { "(" (one.mistake.name) ")" } }
        } }
    };
    html! {
        @if let Some(introduction) = findings.introduction() { p { (locale.say(introduction)) } }
        @match &findings.diagnoses[..] {
            [] => {},
            [only] => (words(only)),
            several => ol { @for diagnosis in several { li { (words(diagnosis)) } } },
        }
    }
}

fn compiler_message(locale: &Locale, run: &Run) -> Markup {
    html! {
        h4 { (locale.say(sentence!("The compiler's message"))) }
        @if run.error.is_none() && !run.message.contains(run.reason.english().trim_end_matches('.')) { p { (locale.say(&run.reason)) } }
        @if !run.message.is_empty() { pre.compiler { (run.message) } }
    }
}

fn failed_test(locale: &Locale, test: &Test, run: &Run, explains_the_answer: bool) -> Markup {
    html! {
        h4 { (locale.say(sentence!("The first failed test: {name}", name = test.name))) }
        (figures::board(test.case))
        p {
            (locale.say(sentence!("The right answer is {truth}.", truth = test.truth))) " "
            @if run.printout.is_empty() { (locale.say(sentence!("The program printed nothing."))) } @else { (locale.say(PRINTED)) }
        }
        @if !run.printout.is_empty() { pre { (run.printout) } }
        p { (locale.say(plain::SEEN)) " " bdi { (locale.say(&run.reason)) } }
        @if !run.message.is_empty() { h4 { (locale.say(sentence!("The program's message"))) } pre.compiler { (run.message) } }
        @if explains_the_answer {
            details { summary { (locale.say(WHY)) } (figures::wrong_answer(locale, test.case, test.truth)) }
        }
    }
}

/// Where a mistaken cascade parts from the true one: on the smallest board, or if that one shows
/// another mistake, on a failed test.
fn divergence(
    locale: &Locale,
    diagnosis: Theory,
    found: &Counterexample,
    attempt: &Attempt,
    tests: &[Test],
) -> Markup {
    let is_wrong =
        |(test, run): &(&Test, &Run)| run.last_number.is_some_and(|last| !last.is(test.truth));
    let failed =
        tests.iter().zip(attempt.runs.on_tests()).filter(is_wrong).map(|(test, _)| test.case);
    let divergence = [found.case]
        .into_iter()
        .chain(failed)
        .find_map(|case| figures::divergence(locale, diagnosis, case));
    html! { @if let Some(divergence) = divergence {
        details open[attempt.findings.diagnoses.len() == 1] {
            summary { (locale.say(sentence!("Where the mistake {name} shows", name = diagnosis.name()))) }
            (divergence)
        }
    } }
}
