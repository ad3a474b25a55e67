//! What one contestant's programs for one problem did.

use bubble_coach::{Problem, Test, Theory, Verdict};
use bubble_languages::Submission;
use bubble_locale::{Sentence, plural};

use super::attempt::Attempt;
use crate::run::Runs;
use crate::standings::{Mark, Score};

pub struct Work<'a> {
    pub problem: Problem,
    pub tests: &'a [Test],
    /// The best comes first, and only that counts.
    pub attempts: Vec<Attempt<'a>>,
    /// The other sources at which a program may start, if one was right.
    pub(super) passed_over: Vec<Submission>,
    /// What the student and the teacher should know.
    pub remarks: Vec<Sentence>,
}

impl Work<'_> {
    /// All the programs that were graded or passed over.
    pub fn submissions(&self) -> impl Iterator<Item = &Submission> {
        self.attempts.iter().map(|attempt| &attempt.submission).chain(&self.passed_over)
    }

    /// Why some programs were not graded, for the teacher alone.
    pub fn troubles(&self) -> impl Iterator<Item = Sentence> {
        self.attempts.iter().filter_map(Attempt::trouble)
    }

    /// That is not known of a program that was not graded.
    pub(crate) fn tests_passed(&self, runs: &Runs) -> Option<Sentence> {
        let (tests, passed) = (self.tests.len(), runs.passed());
        (runs.verdict() != Verdict::NotGraded).then(|| {
            plural!(
                tests,
                "{passed} of {n} test passed.",
                "{passed} of {n} tests passed.",
                passed = passed
            )
        })
    }

    pub fn mark(&self) -> Mark {
        let best = self.attempts.first();
        let diagnoses = best.iter().flat_map(|attempt| &attempt.findings.diagnoses);
        let found = best.and_then(|attempt| attempt.findings.counterexample.as_ref());
        Mark {
            problem: self.problem,
            score: Score::new(best.map_or(0, |attempt| attempt.runs.passed()), self.tests.len()),
            verdict: best.map_or(Verdict::NothingSubmitted, |attempt| attempt.runs.verdict()),
            diagnosis: Vec::from_iter(diagnoses.map(Theory::name)).join(" "),
            counterexample: found.map(|found| (found.case, found.truth, found.actual.clone())),
        }
    }
}
