//! One way to build and run a program, and the tests that it has been run on so far.

use anyhow::Result;
use bubble_coach::{Advance, Verdict};
use rayon::prelude::*;

use crate::run::{Runnable, Runs};
use crate::verdict::Run;

pub struct Way<'a> {
    pub runnable: Runnable<'a>,
    /// One for each test. None is run twice.
    runs: Vec<Option<Run>>,
}

impl<'a> Way<'a> {
    pub fn new(runnable: Runnable<'a>) -> Self {
        Self { runs: vec![None; runnable.exam.tests.len()], runnable }
    }

    /// Runs tests until one fails, and returns whether none did.
    pub fn passes_all(&mut self, advance: &Advance) -> Result<bool> {
        self.run_until(advance, |runnable, run| {
            run.verdict != Verdict::Accepted || runnable.may_have_read_own_test(run)
        })
    }

    pub fn run_on(&mut self, index: usize) -> Result<&Run> {
        let test = &self.runnable.exam.tests[index];
        let run =
            self.runs[index].take().map_or_else(|| self.runnable.run(test.case, test.truth), Ok)?;
        Ok(self.runs[index].insert(run))
    }

    /// Runs the remaining tests.
    pub fn finish(mut self, advance: &Advance) -> Result<(Runnable<'a>, Runs)> {
        self.run_until(advance, |_, _| false)?;
        Ok((self.runnable, Runs::of(self.runs.into_iter().flatten().collect())))
    }

    /// Runs the tests on the current pool of threads. Returns whether no run was one to stop at.
    fn run_until(&mut self, advance: &Advance, stops: fn(&Runnable, &Run) -> bool) -> Result<bool> {
        let runnable = &self.runnable;
        let tests = runnable.exam.tests.par_iter().zip(&mut self.runs).with_max_len(1);
        let stop = tests.filter(|(_, run)| run.is_none()).find_map_any(|(test, place)| {
            let run = runnable.run(test.case, test.truth).inspect(|_| advance(1));
            run.map(|run| stops(runnable, place.insert(run)).then_some(())).transpose()
        });
        Ok(stop.transpose()?.is_none())
    }
}
