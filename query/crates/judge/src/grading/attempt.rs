//! One program, and how it did.

use anyhow::Result;
use bubble_coach::{Coach, Findings, Verdict};
use bubble_languages::{Diagnostic, Program, Submission};
use bubble_locale::{Sentence, sentence};

use crate::run::{Runnable, Runs};
use crate::verdict::Run;

pub struct Attempt<'a> {
    /// With the sources that the toolchain took.
    pub submission: Submission,
    pub runs: Runs,
    /// There are none until the coach has seen it.
    pub findings: Findings,
    /// Where a checked build stops. That changes no verdict.
    pub checked: Option<Diagnostic>,
    /// Why the language's tools do not work, and the remedy.
    pub(super) trouble: Option<String>,
    /// If it compiled.
    pub(super) runnable: Option<Runnable<'a>>,
}

impl<'a> Attempt<'a> {
    pub(super) fn new(submission: Submission, runs: Runs, runnable: Option<Runnable<'a>>) -> Self {
        Self {
            submission,
            runs,
            findings: Findings::default(),
            checked: None,
            trouble: None,
            runnable,
        }
    }

    /// Runs a failing program again: on the coach's boards, and then as a checked build.
    pub(super) fn examine(&mut self, coach: &Coach) -> Result<()> {
        let (Some(runnable), Some((Some(index), failure))) =
            (&self.runnable, self.runs.first_failure())
        else {
            return Ok(());
        };
        let responses = Vec::from_iter(self.runs.on_tests().iter().map(Run::response));
        self.findings =
            coach.examine(&responses, &|case, truth| Ok(runnable.run(case, truth)?.response()))?;

        let has_place = failure.error.as_ref().is_some_and(|error| error.line.is_some());
        // A known mistake explains every wrong number already.
        let is_explained =
            matches!(failure.verdict, Verdict::WrongAnswer | Verdict::PresentationError)
                && !self.findings.diagnoses.is_empty();
        if !has_place && !is_explained {
            let test = &runnable.exam.tests[index];
            let smallest =
                self.findings.counterexample.iter().map(|found| (found.case, found.truth));
            self.checked =
                runnable.run_checked(&Vec::from_iter(smallest.chain([(test.case, test.truth)])))?;
            if let Some(checked) = &mut self.checked {
                checked.advice.retain(|new| failure.sentences().all(|said| said != new));
            }
        }
        Ok(())
    }

    /// The compiler's first warnings that may bear on a wrong answer.
    pub fn warnings(&self) -> &str {
        self.program().map_or("", |program| &program.warnings)
    }

    /// What the student should know even if it is right.
    pub fn note(&self) -> Option<&Sentence> {
        self.program()?.note()
    }

    /// If it was not graded, what the teacher can do about that. It may name the teacher's paths.
    pub fn trouble(&self) -> Option<Sentence> {
        let language = self.submission.language.title();
        Some(match &self.trouble {
            Some(cause) => sentence!(
                "Programs in {language} were not graded: {cause}",
                language = language,
                cause = cause
            ),
            None if self.runs.verdict() == Verdict::NotGraded => sentence!(
                "A program in {language} was not graded, as its processes share memory, and this system allows that only to a program that is not confined. Read the program, and grade again with --no-confine.",
                language = language
            ),
            None => return None,
        })
    }

    fn program(&self) -> Option<&Program> {
        self.runnable.as_ref()?.program()
    }
}
