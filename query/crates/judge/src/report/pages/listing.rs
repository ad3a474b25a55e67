//! The long parts of a student's page: every test, and the sources.

use maud::{Markup, html};

use super::frame::verdict;
use crate::problem::Test;
use crate::report::sheets::{megabytes, seconds};
use crate::run::Attempt;
use crate::source::Source;
use crate::text;
use crate::verdict::Verdict;

/// Each failed test has its reason, and its explanation too unless that is the first failure's.
pub fn runs(tests: &[Test], attempt: &Attempt) -> Markup {
    let explained = attempt.first_failure().map(|(_, run)| &run.explanation);
    html! { table.list {
        thead { tr {
            th { "Test" } th { "Verdict" } th.number { "CPU, s" } th.number { "MB" }
            th.number { "Expected" } th { "Actual" }
        } }
        @for (test, run) in tests.iter().zip(attempt.runs()) { tbody {
            tr {
                td.text { bdi { (test.name) } }
                td { (verdict(run.verdict)) }
                td.number { (seconds(run)) }
                td.number { (megabytes(run)) }
                td.number { (test.truth) }
                td.text { bdi { (run.output) } }
            }
            @if run.verdict != Verdict::Accepted { tr { td.reason colspan="6" {
                bdi { (run.reason) }
                @if explained != Some(&run.explanation) { br; (run.explanation) }
            } } }
        } }
    } }
}

/// The style numbers the lines, so that a copy of them has no numbers.
pub fn source(source: &Source, is_open: bool) -> Markup {
    let text = text::lines(&text::decode(&source.bytes));
    html! { details open[is_open] {
        summary { "The source as it was graded: " bdi { (source.name) } }
        pre.source { @for line in text.lines() { span { (line) "\n" } } }
    } }
}
