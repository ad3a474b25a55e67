//! How one submission did on all the tests.

use anyhow::Result;
use rayon::prelude::*;

use super::program::Program;
use crate::problem::Test;
use crate::process::{Runner, TimeLimit};
use crate::verdict::{Run, Verdict};

pub enum Attempt {
    /// A run for each test.
    Ran(Vec<Run>),
    /// Why there was no program to run.
    Failed(Box<Run>),
}

impl Attempt {
    /// Runs on the current pool of threads. `advance` is told of each test that is done.
    pub fn run(
        program: &Program,
        tests: &[Test],
        time: TimeLimit,
        runner: &Runner,
        advance: &(dyn Fn(usize) + Sync),
    ) -> Result<Self> {
        let run =
            |test: &Test| program.run(test.case, test.truth, time, runner).inspect(|_| advance(1));
        let mut runs: Vec<Run> =
            tests.par_iter().with_max_len(1).map(run).collect::<Result<_>>()?;
        // An interpreter finds a syntax error anew in each run.
        if runs.iter().all(|run| run.verdict == Verdict::CompileError)
            && let Some(failure) = runs.pop()
        {
            return Ok(Self::Failed(failure.into()));
        }
        Ok(Self::Ran(runs))
    }

    pub fn runs(&self) -> &[Run] {
        match self {
            Self::Ran(runs) => runs,
            Self::Failed(_) => &[],
        }
    }

    pub fn passed(&self) -> usize {
        self.runs().iter().filter(|run| run.verdict == Verdict::Accepted).count()
    }

    /// Whether every run crashed. That is true too if it never ran.
    pub fn always_crashed(&self) -> bool {
        self.runs().iter().all(|run| run.verdict == Verdict::RuntimeError)
    }

    /// With the index of its test, if it got as far as one.
    pub fn first_failure(&self) -> Option<(Option<usize>, &Run)> {
        match self {
            Self::Ran(runs) => {
                let index = runs.iter().position(|run| run.verdict != Verdict::Accepted)?;
                Some((Some(index), &runs[index]))
            }
            Self::Failed(failure) => Some((None, failure)),
        }
    }

    pub fn verdict(&self) -> Verdict {
        self.first_failure().map_or(Verdict::Accepted, |(_, run)| run.verdict)
    }
}
