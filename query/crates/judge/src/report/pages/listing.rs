//! The long parts of a student's page: every test, and the sources.

use bubble_coach::{Test, Verdict};
use bubble_languages::Submission;
use bubble_locale::{Locale, plural, sentence};
use bubble_text::{printable_lines, shortened};
use maud::{Markup, html};

use super::frame::verdict;
use crate::report::sheets::{megabytes, seconds};
use crate::run::Runs;

/// A page shows at most so much of a program. The sheet of runs has every test.
const MAX_TESTS: usize = 100;
const MAX_SOURCES: usize = 20;
const MAX_LINES: usize = 2000;
const MAX_LETTERS: usize = 100_000;

/// Each failed test has its reason, and what can be said of it that was not said of the first failure.
pub fn runs(locale: &Locale, tests: &[Test], runs: &Runs) -> Markup {
    let explained =
        Vec::from_iter(runs.first_failure().into_iter().flat_map(|(_, run)| run.sentences()));
    html! { table.list {
        thead { tr {
            th { (locale.say(sentence!("Test"))) } th { (locale.say(sentence!("Verdict"))) }
            th.number { (locale.say(sentence!("Time, s"))) } th.number { (locale.say(sentence!("MB"))) }
            th.number { (locale.say(sentence!("Expected"))) } th { (locale.say(sentence!("Printed"))) }
        } }
        @for (test, run) in tests.iter().zip(runs.on_tests()).take(MAX_TESTS) { tbody {
            tr {
                td.text { bdi { (test.name) } }
                td { (verdict(locale, run.verdict)) }
                td.number { (seconds(run)) }
                td.number { (megabytes(run)) }
                td.number { (test.truth) }
                td.text { bdi { (run.output) } }
            }
            @if run.verdict != Verdict::Accepted { tr.only-on-screen[run.verdict == Verdict::WrongAnswer] { td.reason colspan="6" {
                bdi { (locale.say(&run.reason)) }
                @for sentence in run.sentences().filter(|one| !explained.contains(one)) { br; (locale.say(sentence)) }
            } } }
        } }
    }
    @if tests.len() > MAX_TESTS {
        p { (locale.say(plural!(tests.len() - MAX_TESTS, "{n} more test is not shown.", "{n} more tests are not shown."))) }
    } }
}

/// They are printed only if they are open. The style numbers the lines,
/// so that a copy of them has no numbers.
pub fn sources(locale: &Locale, submission: &Submission, is_open: bool) -> Markup {
    let (mut lines_left, mut letters_left) = (MAX_LINES, MAX_LETTERS);
    let mut is_cut = submission.sources.len() > MAX_SOURCES;
    let mut shown = Vec::new();
    for source in submission.sources.iter().take(MAX_SOURCES) {
        let whole = printable_lines(&submission.folder.decoder.decode(&source.bytes));
        let start = shortened(&whole, letters_left);
        let lines = Vec::from_iter(start.lines().take(lines_left).map(String::from));
        is_cut |= start != whole || lines.len() < start.lines().count();
        lines_left -= lines.len();
        letters_left = letters_left.saturating_sub(start.chars().count());
        shown.push((&source.name, lines));
    }
    html! {
        @for (name, lines) in shown { details.only-on-screen[!is_open] open[is_open] {
            summary { (locale.say(sentence!("The source as it was graded:"))) " " bdi { (name) } }
            pre.source { @for line in lines { span { (line) "\n" } } }
        } }
        @if is_cut { p { (locale.say(sentence!("The sources are too long to show in full."))) } }
    }
}
