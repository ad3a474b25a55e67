//! What `query try` prints: the top of a student's page, as plain text in the chosen locale.

use bubble_coach::{Counterexample, Mistake, Test, Verdict};
use bubble_languages::{Diagnostic, OwnLine};
use bubble_locale::{Locale, Sentence, sentence};

use crate::grading::{Attempt, Work};
use crate::verdict::Run;

pub const CHECKED: Sentence =
    sentence!("The grader built the program again with extra checks, and it stopped here:");
pub const WORDS: Sentence = sentence!("The message says:");
pub const SEEN: Sentence = sentence!("What the grader saw:");

/// Over the advice on a failure.
pub fn heading(run: &Run) -> Sentence {
    if run.verdict == Verdict::NotGraded {
        sentence!("Why there is no mark")
    } else {
        sentence!("What to fix")
    }
}

struct Text<'a> {
    locale: &'a Locale,
    lines: String,
}

pub fn plain_text(locale: &Locale, work: &Work) -> String {
    let Attempt { submission, runs, findings, checked, .. } = &work.attempts[0];
    let (name, verdict) = (&submission.main().name, runs.verdict());
    let mut text =
        Text { locale, lines: format!("{name}: {verdict}, {}.\n", locale.say(verdict.meaning())) };
    work.tests_passed(runs).inspect(|passed| text.line(passed));
    work.remarks.iter().for_each(|remark| text.line(remark));
    work.attempts[0].note().inspect(|note| text.line(note));
    let Some((index, run)) = runs.first_failure() else { return text.lines };

    text.heading(&heading(run));
    run.error.iter().for_each(|error| text.diagnostic(error));
    run.advice.iter().for_each(|sentence| text.line(sentence));
    if let Some(error) = checked {
        text.line(&CHECKED);
        text.diagnostic(error);
    }
    findings.introduction().inspect(|introduction| text.line(introduction));
    for variant in findings.diagnoses.iter().flat_map(|diagnosis| diagnosis.variants()) {
        let (description, Mistake { advice, name, .. }) = (variant.description(), variant.mistake);
        text.lines += &format!("{} {} ({name})\n", locale.say(description), locale.say(advice));
    }
    let found = findings.counterexample.as_ref();
    if let Some(found) = found {
        text.quote(&Counterexample::TITLE, found.case);
        text.line(&found.answers());
        found.contrast().inspect(|(caption, case)| text.quote(caption, case));
    }
    let has_wrong_number = found.is_some_and(|found| found.actual.parse::<i64>().is_ok());
    if has_wrong_number {
        text.quote(&sentence!("The compiler's warnings"), work.attempts[0].warnings());
    }
    match index {
        None if run.message.is_empty() => text.line(&run.reason),
        None => text.quote(&sentence!("The compiler's message"), &run.message),
        Some(_) if has_wrong_number && verdict == Verdict::WrongAnswer => {}
        Some(index) => text.failed_test(&work.tests[index], run),
    }
    text.lines
}

impl Text<'_> {
    fn diagnostic(&mut self, error: &Diagnostic) {
        if let Some(OwnLine { file, number, before, marked, after }) = &error.line {
            let [blanks, carets] = [(" ", before), ("^", marked)]
                .map(|(sign, text)| sign.repeat(text.chars().count()));
            self.lines +=
                &format!("{file}:{number}\n    {before}{marked}{after}\n    {blanks}{carets}\n");
        }
        error.advice.iter().for_each(|sentence| self.line(sentence));
        self.lines += &format!("{} {}\n", self.locale.say(WORDS), error.words);
    }

    fn failed_test(&mut self, test: &Test, run: &Run) {
        self.quote(&sentence!("The first failed test: {name}", name = test.name), test.case);
        self.line(&sentence!("The right answer is {truth}.", truth = test.truth));
        if run.printout.is_empty() {
            self.line(&sentence!("The program printed nothing."));
        }
        self.quote(&sentence!("The program printed:"), &run.printout);
        self.quote(&SEEN, self.locale.say(&run.reason));
        self.quote(&sentence!("The program's message"), &run.message);
    }

    fn line(&mut self, sentence: &Sentence) {
        self.lines += &(self.locale.say(sentence) + "\n");
    }

    fn heading(&mut self, heading: &Sentence) {
        self.lines.push('\n');
        self.line(heading);
    }

    /// Some lines under their heading, or nothing if there are none.
    fn quote(&mut self, heading: &Sentence, lines: impl ToString) {
        let lines = lines.to_string();
        if !lines.is_empty() {
            self.heading(heading);
            self.lines.extend(lines.lines().map(|line| format!("    {line}\n")));
        }
    }
}
