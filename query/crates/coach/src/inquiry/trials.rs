//! All runs of one program: its tests, and further boards as far as its budget goes.

use std::borrow::Cow;
use std::collections::HashMap;
use std::time::Duration;

use anyhow::Result;

use super::boards::size;
use super::findings::Counterexample;
use crate::mistakes::{Observation, Record};
use crate::problem::{Case, Test};
use crate::response::Response;
use crate::verdict::Verdict;

/// The most further boards for one program.
pub const MOST_BOARDS: usize = 200;
/// Those may take as long as the program's tests did, and this much more.
const EXTRA_TIME: Duration = Duration::from_secs(5);
/// A further board is shown only if the program prints the same on it so many times more.
pub const REPEATS: usize = 2;

/// Runs the program on a board, whose true answer it is given.
pub type RunAgain<'a> = dyn Fn(Case, i64) -> Result<Response> + Sync + 'a;

pub struct Trials<'a> {
    pub record: Record,
    /// Whether the last number of a run with `PE` or `RE` is taken for its answer.
    pub trusts_last_numbers: bool,
    /// One for each observation in the record.
    runs: Vec<Cow<'a, Response>>,
    /// Where each board stands in the record.
    indices: HashMap<Case, usize>,
    run_again: &'a RunAgain<'a>,
    time_left: Duration,
}

impl<'a> Trials<'a> {
    pub fn new(tests: &[Test], runs: &'a [Response], run_again: &'a RunAgain<'a>) -> Self {
        let record = Record::new(tests, runs);
        Self {
            trusts_last_numbers: record.has_plain_answers(),
            record,
            runs: runs.iter().map(Cow::Borrowed).collect(),
            indices: tests.iter().map(|test| test.case).zip(0..).collect(),
            run_again,
            time_left: EXTRA_TIME + runs.iter().map(|run| run.wall).sum::<Duration>(),
        }
    }

    pub fn is_spent(&self) -> bool {
        self.time_left.is_zero() || self.runs.len() >= self.record.tests + MOST_BOARDS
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
            self.indices.insert(case, self.runs.len());
            self.record.add(case, truth, run.last_number);
            self.runs.push(Cow::Owned(run));
        }
        Ok(self.indices.get(&case).map(|&index| self.record.observations[index]))
    }

    /// Whether the program is seen to print a wrong number on a board.
    pub fn fails(&mut self, case: Case) -> Result<bool> {
        Ok(self.observe(case)?.is_some() && self.wrong_number(self.indices[&case]).is_some())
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

    /// The smallest board that the program has failed. If it does not repeat its number there,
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
        Ok(self.wrong_number(index).map(found))
    }

    fn is_steady(&self, index: usize) -> Result<bool> {
        let Observation { case, truth, .. } = self.record.observations[index];
        let outcome = |run: &Response| (run.verdict, run.last_number.map(|number| number.value));
        for _ in 0..REPEATS {
            if outcome(&(self.run_again)(case, truth)?) != outcome(&self.runs[index]) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The indices of the failures, the smallest board first.
    fn failed(&self) -> Vec<usize> {
        let seen = &self.record.observations;
        let mut failed =
            Vec::from_iter((0..seen.len()).filter(|&run| self.wrong_number(run).is_some()));
        failed.sort_by_key(|&run| size(seen[run].case, seen[run].truth));
        failed
    }

    fn wrong_number(&self, index: usize) -> Option<String> {
        let (run, seen) = (&self.runs[index], self.record.observations[index]);
        let trusted = seen.number.filter(|_| seen.is_wrong() && self.trusts_last_numbers);
        match run.verdict {
            // The verdict went by the first number. Its text has every digit, however many.
            Verdict::WrongAnswer if trusted.is_none_or(|number| number.is_alone) => {
                let mut words =
                    run.printout.split(|sign: char| !sign.is_ascii_digit() && sign != '-');
                words.find(|word| !word.is_empty()).map(String::from)
            }
            Verdict::WrongAnswer | Verdict::PresentationError | Verdict::RuntimeError => {
                trusted.map(|number| number.value.to_string())
            }
            _ => None,
        }
    }
}
