//! The part of a student's page that says why their program failed.

use maud::{Markup, html};

use crate::coach::{Counterexample, Findings};
use crate::figures;
use crate::locale::{Sentence, sentence};
use crate::mistakes::Theory;
use crate::problem::Test;
use crate::report::Examined;
use crate::verdict::{Run, Verdict};

const PRINTED: Sentence = sentence!("The program printed:");
const WHY: Sentence = sentence!("How the right answer comes about");

/// There is none for a program that was accepted.
pub fn on(entry: &Examined, tests: &[Test]) -> Markup {
    let Some((index, run)) = entry.attempt.first_failure() else { return html! {} };
    let found = entry.findings.counterexample.as_ref();
    html! {
        @if let Some(found) = found { (smallest_board(found)) }
        section.advice {
            h4 { (sentence!("What to fix")) }
            p { (run.explanation) }
            (diagnoses(&entry.findings))
            @if found.is_some() && entry.findings.diagnoses.is_empty() {
                p { (sentence!("Run it on the board above, print what it does step by step, and compare that with the steps below.")) }
            }
        }
        @if found.is_some() && !entry.warnings.is_empty() {
            h4 { (sentence!("The compiler's warnings")) }
            pre.compiler { (entry.warnings) }
        }
        @if let Some(found) = found {
            h4 { (WHY) }
            (figures::wrong_answer(found.case, found.actual.parse().unwrap_or(found.truth)))
            @for &diagnosis in &entry.findings.diagnoses { (divergence(diagnosis, found, entry, tests)) }
        }
        @match index {
            None => (compiler_message(run)),
            // The smallest board has said all that there is to say of a wrong number.
            Some(_) if found.is_some() && run.verdict == Verdict::WrongAnswer => {},
            Some(index) => (failed_test(&tests[index], run, found.is_none())),
        }
    }
}

fn smallest_board(found: &Counterexample) -> Markup {
    html! {
        h4 { (Counterexample::TITLE) }
        p { strong { (found.answers()) } }
        div.boards {
            figure { (figures::board(found.case)) }
            figure.wide { figcaption { (sentence!("The input to paste")) } pre { (found.case) } }
            @if let Some((caption, case)) = found.contrast() {
                figure.wide { figcaption { (caption) } (figures::board(case)) }
            }
        }
        @if found.run.printout.trim() != found.actual { p { (PRINTED) } pre { (found.run.printout) } }
    }
}

fn diagnoses(findings: &Findings) -> Markup {
    let words = |diagnosis: &Theory| {
        html! { @for one in diagnosis.variants() {
            p { strong { (one.description()) } " " (one.mistake.advice) " " small { "(" (one.mistake.name) ")" } }
        } }
    };
    html! { @match findings.introduction() {
        Some(introduction) => {
            p { (introduction) }
            ol { @for diagnosis in &findings.diagnoses { li { (words(diagnosis)) } } }
        },
        None => { @for diagnosis in &findings.diagnoses { (words(diagnosis)) } },
    } }
}

fn compiler_message(run: &Run) -> Markup {
    html! {
        h4 { (sentence!("The compiler's message")) }
        @if !run.message.contains(run.reason.to_string().trim_end_matches('.')) { p { (run.reason) } }
        @if !run.message.is_empty() { pre.compiler { (run.message) } }
    }
}

fn failed_test(test: &Test, run: &Run, explains_the_answer: bool) -> Markup {
    html! {
        h4 { (sentence!("The first failed test: {name}", name = test.name)) }
        (figures::board(test.case))
        p {
            (sentence!("The right answer is {truth}.", truth = test.truth)) " "
            @if run.printout.is_empty() { (sentence!("The program printed nothing.")) } @else { (PRINTED) }
        }
        @if !run.printout.is_empty() { pre { (run.printout) } }
        p { (sentence!("What the judge saw:")) " " bdi { (run.reason) } }
        @if !run.message.is_empty() { h4 { (sentence!("The program's message")) } pre.compiler { (run.message) } }
        @if explains_the_answer {
            details { summary { (WHY) } (figures::wrong_answer(test.case, test.truth)) }
        }
    }
}

/// Where a mistaken cascade parts from the true one: on the smallest board, or if that one shows
/// another mistake, on a failed test.
fn divergence(
    diagnosis: Theory,
    found: &Counterexample,
    entry: &Examined,
    tests: &[Test],
) -> Markup {
    let is_wrong =
        |(test, run): &(&Test, &Run)| run.last_number.is_some_and(|last| !last.is(test.truth));
    let failed = tests.iter().zip(entry.attempt.runs()).filter(is_wrong).map(|(test, _)| test.case);
    let divergence = [found.case]
        .into_iter()
        .chain(failed)
        .find_map(|case| figures::divergence(diagnosis, case));
    html! { @if let Some(divergence) = divergence {
        details open[entry.findings.diagnoses.len() == 1] {
            summary { (sentence!("Where the mistake {name} shows", name = diagnosis.name())) }
            (divergence)
        }
    } }
}
