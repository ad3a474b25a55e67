//! All runs of one program: its tests, and further boards as far as its budget goes.

use std::borrow::Cow;
use std::collections::HashMap;
use std::time::Duration;

use anyhow::Result;

use super::boards::size;
use super::failure::{Answer, Failure};
use super::findings::Counterexample;
use crate::mistakes::{Observation, Record};
use crate::problem::{Case, Test};
use crate::response::Response;
use crate::verdict::Verdict;

/// The most further boards for one program.
pub const MOST_BOARDS: usize = 200;
/// Those may take as long as the program's tests did, and this much more.
const EXTRA_TIME: Duration = Duration::from_secs(5);
/// Each run that hangs costs a whole time limit. So many are spent on shrinking a board that hangs.
pub const MOST_HANGS: usize = 4;
/// A further board is shown only if the program does the same on it so many times more. A hang is
/// not repeated.
pub const REPEATS: usize = 2;

/// Runs the program on a board, whose true answer it is given.
pub type RunAgain<'a> = dyn Fn(Case, i64) -> Result<Response> + Sync + 'a;

pub struct Trials<'a> {
    pub record: Record,
    pub answer: Answer,
    /// The kind that [`fails`](Self::fails) and [`failures`](Self::failures) mean.
    sought: Failure,
    /// One for each observation in the record.
    runs: Vec<Cow<'a, Response>>,
    /// Where each board stands in the record.
    indices: HashMap<Case, usize>,
    run_again: &'a RunAgain<'a>,
    time_left: Duration,
    hangs_left: usize,
}

impl<'a> Trials<'a> {
    pub fn new(tests: &[Test], runs: &'a [Response], run_again: &'a RunAgain<'a>) -> Self {
        let record = Record::new(tests, runs);
        Self {
            answer: Answer::of(&record, runs),
            sought: Failure::WrongNumber,
            record,
            runs: runs.iter().map(Cow::Borrowed).collect(),
            indices: tests.iter().map(|test| test.case).zip(0..).collect(),
            run_again,
            time_left: EXTRA_TIME + runs.iter().map(|run| run.wall).sum::<Duration>(),
            hangs_left: MOST_HANGS,
        }
    }

    /// If no test has a wrong number, seeks the first crash or limit among them from now on.
    pub fn seek_a_stop_unless_wrong(&mut self) {
        if self.failed().iter().all(|&run| run >= self.record.tests) {
            let mut on_tests = self.runs[..self.record.tests].iter();
            self.sought =
                on_tests.find_map(|run| Failure::stop(run.verdict)).unwrap_or(self.sought);
        }
    }

    pub fn seeks_a_wrong_number(&self) -> bool {
        self.sought == Failure::WrongNumber
    }

    /// The verdict on a board that was run.
    pub fn verdict(&self, case: Case) -> Verdict {
        self.runs[self.indices[&case]].verdict
    }

    pub fn is_spent(&self) -> bool {
        self.time_left.is_zero()
            || self.hangs_left == 0
            || self.runs.len() >= self.record.tests + MOST_BOARDS
    }

    pub fn has_seen(&self, case: Case) -> bool {
        self.indices.contains_key(&case)
    }

    /// What the program does on a board. A board is run only once, and not if the budget is spent.
    pub fn observe(&mut self, case: Case) -> Result<Option<Observation>> {
        if !self.has_seen(case) && !self.is_spent() {
            let truth = case.truth();
            let run = (self.run_again)(case, truth)?;
            self.time_left = self.time_left.saturating_sub(run.wall);
            if run.verdict == Verdict::TimeLimit && !self.seeks_a_wrong_number() {
                self.hangs_left -= 1;
            }
            self.indices.insert(case, self.runs.len());
            self.record.add(case, truth, run.last_number);
            self.runs.push(Cow::Owned(run));
        }
        Ok(self.indices.get(&case).map(|&index| self.record.observations[index]))
    }

    /// Whether the program is seen to fail a board.
    pub fn fails(&mut self, case: Case) -> Result<bool> {
        Ok(self.observe(case)?.is_some() && self.failure(self.indices[&case]).is_some())
    }

    pub fn run_until_it_fails(&mut self, cases: impl IntoIterator<Item = Case>) -> Result<()> {
        for case in cases {
            if self.fails(case)? {
                break;
            }
        }
        Ok(())
    }

    /// The boards that the program has failed so far, the smallest first.
    pub fn failures(&self) -> Vec<Case> {
        self.failed().into_iter().map(|index| self.record.observations[index].case).collect()
    }

    /// The smallest board that the program has failed. If it does not do the same there again,
    /// the smallest test that it failed.
    pub fn smallest_steady_failure(&self) -> Result<Option<Counterexample>> {
        let failed = self.failed();
        let Some(&test) = failed.iter().find(|&&run| run < self.record.tests) else {
            return Ok(None);
        };
        let index = if failed[0] == test || self.is_steady(failed[0])? { failed[0] } else { test };
        let Observation { case, truth, .. } = self.record.observations[index];
        let response = Response::clone(&self.runs[index]);
        let found = |actual| Counterexample { case, truth, response, contrast: None, actual };
        Ok(self.failure(index).map(found))
    }

    fn is_steady(&self, index: usize) -> Result<bool> {
        let Observation { case, truth, .. } = self.record.observations[index];
        let outcome = |run: &Response| (run.verdict, run.last_number.map(|number| number.value));
        let is_same = |run: &Response| match self.sought {
            Failure::WrongNumber => outcome(run) == outcome(&self.runs[index]),
            Failure::Stop(verdict) => run.verdict == verdict,
        };
        if self.sought == Failure::Stop(Verdict::TimeLimit) {
            return Ok(true);
        }
        for _ in 0..REPEATS {
            if !is_same(&(self.run_again)(case, truth)?) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The indices of the failures, the smallest board first.
    fn failed(&self) -> Vec<usize> {
        let seen = &self.record.observations;
        let mut failed = Vec::from_iter((0..seen.len()).filter(|&run| self.failure(run).is_some()));
        failed.sort_by_key(|&run| size(seen[run].case, seen[run].truth));
        failed
    }

    fn failure(&self, index: usize) -> Option<String> {
        self.sought.of(&self.runs[index], self.record.observations[index], self.answer)
    }
}
