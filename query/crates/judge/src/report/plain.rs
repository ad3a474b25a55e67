//! What `query try` prints: the top of a student's page, as plain text in the chosen locale.

use super::{Examined, Work};
use crate::coach::Counterexample;
use crate::locale::{Sentence, sentence};
use crate::mistakes::Mistake;
use crate::problem::Test;
use crate::verdict::{Run, Verdict};

struct Text(String);

pub fn plain_text(work: &Work) -> String {
    let Examined { submission, attempt, findings, warnings } = &work.entries[0];
    let (name, verdict) = (&submission.main().name, attempt.verdict());
    let mut text = Text(format!("{name}: {verdict}, {}.\n", verdict.meaning().translated()));
    text.line(&work.tests_passed(attempt));
    work.remarks.iter().for_each(|remark| text.line(remark));
    let Some((index, run)) = attempt.first_failure() else { return text.0 };

    text.heading(&sentence!("What to fix"));
    text.line(&run.explanation);
    findings.introduction().inspect(|introduction| text.line(introduction));
    for variant in findings.diagnoses.iter().flat_map(|diagnosis| diagnosis.variants()) {
        let (description, Mistake { advice, name, .. }) = (variant.description(), variant.mistake);
        text.0 += &format!("{} {} ({name})\n", description.translated(), advice.translated());
    }
    let found = findings.counterexample.as_ref();
    if let Some(found) = found {
        text.quote(&Counterexample::TITLE, found.case);
        text.line(&found.answers());
        found.contrast().inspect(|(caption, case)| text.quote(caption, case));
        text.quote(&sentence!("The compiler's warnings"), warnings);
    }
    match index {
        None if run.message.is_empty() => text.line(&run.reason),
        None => text.quote(&sentence!("The compiler's message"), &run.message),
        Some(_) if found.is_some() && verdict == Verdict::WrongAnswer => {}
        Some(index) => text.failed_test(&work.tests[index], run),
    }
    text.0
}

impl Text {
    fn failed_test(&mut self, test: &Test, run: &Run) {
        self.quote(&sentence!("The first failed test: {name}", name = test.name), test.case);
        self.line(&sentence!("The right answer is {truth}.", truth = test.truth));
        if run.printout.is_empty() {
            self.line(&sentence!("The program printed nothing."));
        }
        self.quote(&sentence!("The program printed:"), &run.printout);
        self.quote(&sentence!("What the judge saw:"), run.reason.translated());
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
    fn quote(&mut self, heading: &Sentence, lines: impl ToString) {
        let lines = lines.to_string();
        if !lines.is_empty() {
            self.heading(heading);
            self.0.extend(lines.lines().map(|line| format!("    {line}\n")));
        }
    }
}
