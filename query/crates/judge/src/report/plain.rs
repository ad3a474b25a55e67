//! What `query try` prints: the top of a student's page, as plain text in the chosen locale.

use super::Work;
use crate::coach::Counterexample;
use crate::locale::{Sentence, plural, sentence};
use crate::problem::Test;
use crate::verdict::{Run, Verdict};

#[derive(Default)]
struct Text(String);

pub fn plain_text(work: &Work) -> String {
    let mut text = Text::default();
    let entry = &work.entries[0];
    let verdict = entry.attempt.verdict();
    text.0 = format!(
        "{}: {verdict}, {}.\n",
        entry.submission.main().name,
        verdict.meaning().translated()
    );
    text.line(&plural!(
        work.tests.len(),
        "{passed} of {n} test passed.",
        "{passed} of {n} tests passed.",
        passed = entry.attempt.passed()
    ));
    work.remarks.iter().for_each(|remark| text.line(remark));
    let Some((index, run)) = entry.attempt.first_failure() else { return text.0 };

    text.heading(&sentence!("What to fix"));
    text.line(&run.explanation);
    entry.findings.introduction().inspect(|introduction| text.line(introduction));
    for mistake in entry.findings.diagnoses.iter().flat_map(|diagnosis| &diagnosis.mistakes) {
        let [description, advice] =
            [&mistake.description, &mistake.advice].map(Sentence::translated);
        text.0 += &format!("{description} {advice} ({})\n", mistake.name);
    }
    let found = entry.findings.counterexample.as_ref();
    if let Some(found) = found {
        text.smallest_board(found);
        text.quote(&sentence!("The compiler's warnings"), &entry.warnings);
    }
    match index {
        None if run.message.is_empty() => text.0 += &format!("{}\n", run.reason.translated()),
        None => text.quote(&sentence!("The compiler's message"), &run.message),
        Some(_) if found.is_some() && verdict == Verdict::WrongAnswer => {}
        Some(index) => text.failed_test(&work.tests[index], run),
    }
    text.0
}

impl Text {
    fn smallest_board(&mut self, found: &Counterexample) {
        self.quote(&Counterexample::TITLE, &found.case.to_string());
        self.line(&found.answers());
        if let Some(contrast) = &found.contrast {
            self.quote(&contrast.caption(), &contrast.case.to_string());
        }
    }

    fn failed_test(&mut self, test: &Test, run: &Run) {
        self.quote(
            &sentence!("The first failed test: {name}", name = test.name),
            &test.case.to_string(),
        );
        self.line(&sentence!("The right answer is {truth}.", truth = test.truth));
        if run.printout.is_empty() {
            self.line(&sentence!("The program printed nothing."));
        }
        self.quote(&sentence!("The program printed:"), &run.printout);
        self.quote(&sentence!("What the judge saw:"), &run.reason.translated());
        self.quote(&sentence!("The program's message"), &run.message);
    }

    fn line(&mut self, sentence: &Sentence) {
        self.0 += &(sentence.translated() + "\n");
    }

    fn heading(&mut self, heading: &Sentence) {
        self.0.push('\n');
        self.line(heading);
    }

    /// Some lines under their heading, or nothing if there are none.
    fn quote(&mut self, heading: &Sentence, lines: &str) {
        if !lines.is_empty() {
            self.heading(heading);
            self.0.extend(lines.lines().map(|line| format!("    {line}\n")));
        }
    }
}
