//! How one submission did on all the tests.

use crate::verdict::{Run, Verdict};

pub enum Attempt {
    /// A run for each test.
    Ran(Vec<Run>),
    /// Why there was no program to run.
    Failed(Box<Run>),
}

impl Attempt {
    pub fn failed(why: Run) -> Self {
        Self::Failed(why.into())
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
