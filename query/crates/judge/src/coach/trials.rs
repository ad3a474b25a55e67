//! All runs of one program: its tests, and further boards as far as its budget goes.

use std::borrow::Cow;
use std::collections::HashMap;
use std::time::Duration;

use anyhow::Result;

use super::boards::{size, truth};
use super::findings::Counterexample;
use crate::mistakes::{Observation, Record};
use crate::problem::{Case, Test};
use crate::verdict::{Run, Verdict};

/// The most further boards for one program.
pub const MOST_BOARDS: usize = 200;
/// Those may take as long as the program's tests did, and this much more.
const EXTRA_TIME: Duration = Duration::from_secs(5);
/// A further board is shown only if the program prints the same on it so many times more.
pub const REPEATS: usize = 2;

/// Runs the program on a board, whose true answer it is given.
pub type RunAgain<'a> = dyn Fn(Case, i64) -> Result<Run> + Sync + 'a;

pub struct Trials<'a> {
    pub record: Record,
    /// Whether the last number of a run with `PE` or `RE` is taken for its answer.
    pub trusts_last_numbers: bool,
    /// One for each observation in the record.
    runs: Vec<Cow<'a, Run>>,
    /// Where each board stands in the record.
    indices: HashMap<Case, usize>,
    tests: usize,
    run_again: &'a RunAgain<'a>,
    time_left: Duration,
}

impl<'a> Trials<'a> {
    pub fn new(tests: &[Test], runs: &'a [Run], run_again: &'a RunAgain<'a>) -> Self {
        let record = Record::new(tests, &Vec::from_iter(runs.iter().map(|run| run.last_number)));
        Self {
            trusts_last_numbers: record.has_plain_answers(),
            record,
            runs: runs.iter().map(Cow::Borrowed).collect(),
            indices: tests.iter().map(|test| test.case).zip(0..).collect(),
            tests: tests.len(),
            run_again,
            time_left: EXTRA_TIME + runs.iter().map(|run| run.wall).sum::<Duration>(),
        }
    }

    pub fn is_spent(&self) -> bool {
        self.time_left.is_zero() || self.runs.len() >= self.tests + MOST_BOARDS
    }

    pub fn has_seen(&self, case: Case) -> bool {
        self.indices.contains_key(&case)
    }

    /// What the program does on a board. A board is run only once, and not if the budget is spent.
    pub fn observe(&mut self, case: Case) -> Result<Option<Observation>> {
        if !self.has_seen(case) && !self.is_spent() {
            let truth = truth(case);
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

    pub fn first_failure(&mut self, cases: impl Iterator<Item = Case>) -> Result<Option<Case>> {
        for case in cases {
            if self.fails(case)? {
                return Ok(Some(case));
            }
        }
        Ok(None)
    }

    /// The boards that the program has failed so far, the smallest first.
    pub fn failures(&self) -> Vec<Case> {
        let failed = self.failed(self.runs.len()).into_iter();
        failed.map(|index| self.record.observations[index].case).collect()
    }

    /// The smallest board that the program has failed. If it does not repeat its number there,
    /// the smallest test that it failed.
    pub fn smallest_steady_failure(&self) -> Result<Option<Counterexample>> {
        let (Some(&test), Some(&smallest)) =
            (self.failed(self.tests).first(), self.failed(self.runs.len()).first())
        else {
            return Ok(None);
        };
        let index = if smallest == test || self.is_steady(smallest)? { smallest } else { test };
        let Observation { case, truth, .. } = self.record.observations[index];
        let run = Run::clone(&self.runs[index]);
        let found = |actual| Counterexample { case, truth, run, contrast: None, actual };
        Ok(self.wrong_number(index).map(found))
    }

    fn is_steady(&self, index: usize) -> Result<bool> {
        let Observation { case, truth, .. } = self.record.observations[index];
        for _ in 0..REPEATS {
            let again = (self.run_again)(case, truth)?;
            let number = |run: &Run| run.last_number.map(|number| number.to_string());
            if again.verdict != self.runs[index].verdict
                || number(&again) != number(&self.runs[index])
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The indices of the failures among so many first runs, the smallest board first.
    fn failed(&self, runs: usize) -> Vec<usize> {
        let mut failed = Vec::from_iter((0..runs).filter(|&run| self.wrong_number(run).is_some()));
        failed.sort_by_key(|&index| {
            let seen = self.record.observations[index];
            size(seen.case, seen.truth)
        });
        failed
    }

    fn wrong_number(&self, index: usize) -> Option<String> {
        let (run, seen) = (&self.runs[index], self.record.observations[index]);
        let last = seen.number.filter(|_| seen.is_wrong());
        let trusted = last.filter(|_| self.trusts_last_numbers);
        match run.verdict {
            Verdict::WrongAnswer => match trusted.filter(|number| !number.is_alone) {
                Some(number) => Some(number.to_string()),
                // The verdict went by the first number. Its text has every digit, however many.
                None => first_integer(&run.printout).map(String::from),
            },
            Verdict::PresentationError | Verdict::RuntimeError => {
                trusted.map(|number| number.to_string())
            }
            _ => None,
        }
    }
}

fn first_integer(text: &str) -> Option<&str> {
    text.split(|letter: char| !letter.is_ascii_digit() && letter != '-')
        .find(|word| !word.is_empty())
}
