//! What one contestant's programs for one problem did.

use super::standings::{Outcome, Score};
use crate::coach::Findings;
use crate::locale::{Sentence, plural};
use crate::mistakes::Theory;
use crate::problem::{Problem, Test};
use crate::run::Attempt;
use crate::source::Submission;
use crate::verdict::Verdict;

pub struct Work<'a> {
    pub problem: Problem,
    pub tests: &'a [Test],
    /// The best comes first, and only that counts.
    pub entries: Vec<Examined>,
    /// What the student and the teacher should know.
    pub remarks: Vec<Sentence>,
}

/// One program, and how it did.
pub struct Examined {
    pub submission: Submission,
    pub attempt: Attempt,
    pub findings: Findings,
    /// The compiler's first warnings that may explain a wrong answer.
    pub warnings: String,
}

impl Work<'_> {
    pub(super) fn tests_passed(&self, attempt: &Attempt) -> Sentence {
        let (tests, passed) = (self.tests.len(), attempt.passed());
        plural!(
            tests,
            "{passed} of {n} test passed.",
            "{passed} of {n} tests passed.",
            passed = passed
        )
    }

    pub fn outcome(&self) -> Outcome {
        let best = self.entries.first();
        let diagnoses = best.iter().flat_map(|entry| &entry.findings.diagnoses);
        let found = best.and_then(|entry| entry.findings.counterexample.as_ref());
        Outcome {
            problem: self.problem,
            score: Score::new(best.map_or(0, |entry| entry.attempt.passed()), self.tests.len()),
            verdict: best.map_or(Verdict::NothingSubmitted, |entry| entry.attempt.verdict()),
            diagnosis: Vec::from_iter(diagnoses.map(Theory::name)).join(" "),
            counterexample: found.map(|found| (found.case, found.truth, found.actual.clone())),
        }
    }
}
