//! The part of a student's page that says why their program failed.

use maud::{Markup, PreEscaped, html};

use crate::figures;
use crate::mistakes::Diagnosis;
use crate::problem::{Case, Test};
use crate::report::Entry;
use crate::verdict::{Run, Verdict};

/// There is none for a program that was accepted.
pub fn on(entry: &Entry, tests: &[Test]) -> Markup {
    let Some((index, run)) = entry.attempt.first_failure() else { return html! {} };
    html! {
        section.advice { h4 { "What to fix" } p { (run.explanation) } (diagnoses(&entry.findings.diagnoses)) }
        @match index {
            Some(index) => (failed_test(&tests[index], run, !entry.findings.diagnoses.is_empty())),
            None => (compiler_message(run)),
        }
        @if !entry.warnings.is_empty() { pre { (entry.warnings) } }
        @for diagnosis in &entry.findings.diagnoses { (parting(diagnosis, entry, tests)) }
    }
}

fn diagnoses(diagnoses: &[Diagnosis]) -> Markup {
    let words = |diagnosis: &Diagnosis| {
        html! {
            strong { (diagnosis.description()) } ". " (diagnosis.advice()) " " small { "(" (diagnosis.name()) ")" }
        }
    };
    html! { @match diagnoses {
        [] => {}
        // There are so many pairs that one may fit by chance.
        [pair] if pair.is_pair() => p { "This program probably has two mistakes. It " (words(pair)) },
        [only] => p { "To judge by its answers, this program " (words(only)) },
        _ => {
            p { "Each of these alone would explain its answers. Check which one is yours." }
            ul { @for (index, diagnosis) in diagnoses.iter().enumerate() {
                li { @if index == 0 { "Either it " } @else { "Or it " } (words(diagnosis)) }
            } }
        }
    } }
}

fn compiler_message(run: &Run) -> Markup {
    html! {
        h4 { "The compiler's message" }
        @if !run.message.contains(run.reason.trim_end_matches('.')) { p { (run.reason) } }
        @if !run.message.is_empty() { pre { (run.message) } }
    }
}

fn failed_test(test: &Test, run: &Run, is_diagnosed: bool) -> Markup {
    // Elsewhere, a number in the output may be part of a prompt.
    let last_number = run.last_number.and_then(|number| number.integer());
    let answer = match run.verdict {
        _ if is_diagnosed => last_number,
        Verdict::WrongAnswer => run.output.parse().ok(),
        _ => None,
    };
    let answer = answer.unwrap_or(test.truth);
    html! {
        h4 { "The first failed test: " bdi { (test.name) } }
        (PreEscaped(figures::board(&test.case)))
        p { "The right answer is " strong { (test.truth) } ". "
            @if run.printout.is_empty() { "The program printed nothing." } @else { "The program printed:" }
        }
        @if !run.printout.is_empty() { pre { (run.printout) } }
        @if run.verdict != Verdict::WrongAnswer { p { "What the judge saw: " bdi { (run.reason) } } }
        @if !run.message.is_empty() { h4 { "The program's message" } pre { (run.message) } }
        @if answer == test.truth {
            details {
                summary { "How the right answer comes about" }
                (PreEscaped(figures::wrong_answer(&test.case, answer)))
            }
        } @else {
            h4 { "Why " (answer) " is wrong" }
            (PreEscaped(figures::wrong_answer(&test.case, answer)))
        }
    }
}

/// Where a mistaken cascade parts from the true one, on the first failed board that shows it.
fn parting(diagnosis: &Diagnosis, entry: &Entry, tests: &[Test]) -> Markup {
    let found = tests.iter().zip(entry.attempt.runs()).find_map(|(test, run)| {
        let Case::Bubble(board) = test.case else { return None };
        let is_wrong = run.last_number?.integer() != Some(test.truth);
        Some((test, is_wrong.then(|| diagnosis.parting(board))??))
    });
    html! { @if let Some((test, parting)) = found {
        details open[entry.findings.diagnoses.len() == 1] {
            summary { "Where the mistake " (diagnosis.name()) " shows, in test " bdi { (test.name) } }
            (PreEscaped(figures::parting(&parting)))
        }
    } }
}
