//! How one submission did on all the tests.

use anyhow::Result;
use rayon::prelude::*;

use super::{Program, Run, Scratch, Terms};
use crate::problem::Test;
use crate::process::Runner;
use crate::verdict::Verdict;

pub enum Attempt {
    /// A run for each test.
    Ran(Vec<Run>),
    /// Why there was no program to run.
    Failed(Run),
}

impl Attempt {
    /// Runs on the current pool of threads. `advance` is told of each test that is done.
    pub fn new(
        program: Result<Program, Run>,
        tests: &[Test],
        terms: Terms,
        (runner, scratch): (&Runner, &Scratch),
        advance: &(dyn Fn(usize) + Sync),
    ) -> Result<Self> {
        match program {
            Ok(program) => {
                let run = |test: &Test| {
                    program
                        .run(test.case, test.truth, terms, runner, scratch)
                        .inspect(|_| advance(1))
                };
                Ok(Self::Ran(tests.par_iter().with_max_len(1).map(run).collect::<Result<_>>()?))
            }
            Err(failure) => {
                advance(tests.len());
                Ok(Self::Failed(failure))
            }
        }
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

    /// With the place of its test, if it got as far as one.
    pub fn first_failure(&self) -> Option<(Option<usize>, &Run)> {
        match self {
            Self::Ran(runs) => {
                (0..).map(Some).zip(runs).find(|(_, run)| run.verdict != Verdict::Accepted)
            }
            Self::Failed(failure) => Some((None, failure)),
        }
    }

    pub fn verdict(&self) -> Verdict {
        self.first_failure().map_or(Verdict::Accepted, |(_, run)| run.verdict)
    }
}
