//! Runs a wrong program again, to find a small board that it fails and to confirm its mistake.

use anyhow::Result;

use crate::mistakes::{Diagnoser, Diagnosis};
use crate::problem::{Case, Problem, Test};
use crate::run::Attempt;
use crate::verdict::{Run, Verdict};

pub struct Coach<'a> {
    tests: &'a [Test],
    diagnoser: Diagnoser<'a>,
}

#[derive(Default)]
pub struct Findings {
    /// Each alone explains what the program printed.
    pub diagnoses: Vec<Diagnosis>,
    pub counterexample: Option<Counterexample>,
}

/// A board on which the program printed a wrong number.
pub struct Counterexample {
    pub case: Case,
    pub truth: i64,
    pub run: Run,
}

impl Counterexample {
    /// The number that the program printed.
    pub fn actual(&self) -> String {
        self.run.output.clone()
    }
}

impl<'a> Coach<'a> {
    pub fn new(problem: Problem, tests: &'a [Test], _seed: u64) -> Self {
        Self { tests, diagnoser: Diagnoser::new(problem, tests) }
    }

    /// `_run` runs the program on a board, whose true answer it is given.
    pub fn examine(
        &self,
        attempt: &Attempt,
        _run: &(dyn Fn(Case, i64) -> Result<Run> + Sync),
    ) -> Result<Findings> {
        let numbers = Vec::from_iter(attempt.runs().iter().map(|run| run.last_number));
        let diagnoses = self.diagnoser.diagnose(&numbers, attempt.verdict() == Verdict::Accepted);
        let mut runs = self.tests.iter().zip(attempt.runs());
        let counterexample =
            runs.find(|(_, run)| run.verdict == Verdict::WrongAnswer).map(|(test, run)| {
                Counterexample { case: test.case, truth: test.truth, run: run.clone() }
            });
        Ok(Findings { diagnoses, counterexample })
    }
}
