//! How one submission did on all the tests.

use bubble_coach::Verdict;

use crate::verdict::Run;

pub enum Runs {
    /// A run for each test.
    Ran(Vec<Run>),
    /// Why there was no program to run.
    Failed(Box<Run>),
}

impl Runs {
    /// An interpreter finds a syntax error anew in each run. And one run that the grader could not
    /// give what it needs leaves the mark unknown.
    pub(crate) fn of(mut runs: Vec<Run>) -> Self {
        let is_refused = runs.iter().all(|run| run.verdict == Verdict::CompileError);
        match runs.iter().position(|run| is_refused || run.verdict == Verdict::NotGraded) {
            Some(index) => Self::failed(runs.swap_remove(index)),
            None => Self::Ran(runs),
        }
    }

    pub fn failed(why: Run) -> Self {
        Self::Failed(why.into())
    }

    pub fn on_tests(&self) -> &[Run] {
        match self {
            Self::Ran(runs) => runs,
            Self::Failed(_) => &[],
        }
    }

    pub fn passed(&self) -> usize {
        self.on_tests().iter().filter(|run| run.verdict == Verdict::Accepted).count()
    }

    /// Whether every run crashed. That is true too if it never ran.
    pub fn always_crashed(&self) -> bool {
        self.on_tests().iter().all(|run| run.verdict == Verdict::RuntimeError)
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
