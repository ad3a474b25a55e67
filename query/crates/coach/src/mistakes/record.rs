//! The numbers that one program printed.

use std::collections::HashSet;

use bubble_core::MAX_CLICKS;

use crate::number::LastNumber;
use crate::problem::{Case, Test};
use crate::response::Response;

pub struct Record {
    /// The tests in their order, and then the further boards.
    pub observations: Vec<Observation>,
    pub tests: usize,
    /// The hashes of outputs that went on to another number, such as `Enter 16`.
    prompts: HashSet<u64>,
}

#[derive(Clone, Copy)]
pub struct Observation {
    pub case: Case,
    pub truth: i64,
    /// There is none if the run printed no number, or only its prompt.
    pub number: Option<LastNumber>,
}

impl Observation {
    pub fn is_right(&self) -> bool {
        self.number.is_some_and(|number| number.is(self.truth))
    }

    pub fn is_wrong(&self) -> bool {
        self.number.is_some() && !self.is_right()
    }
}

impl Record {
    pub fn new(tests: &[Test], runs: &[Response]) -> Self {
        let prompts = runs.iter().filter_map(|run| run.last_number?.through_previous).collect();
        let mut record = Self { observations: Vec::new(), tests: tests.len(), prompts };
        for (test, run) in tests.iter().zip(runs) {
            record.add(test.case, test.truth, run.last_number);
        }
        record
    }

    pub(super) fn of_one(seen: Observation) -> Self {
        Self { observations: vec![seen], tests: 1, prompts: HashSet::new() }
    }

    pub fn add(&mut self, case: Case, truth: i64, number: Option<LastNumber>) {
        let number = number
            .filter(|number| number.is(truth) || !self.prompts.contains(&number.through_this));
        self.observations.push(Observation { case, truth, number });
    }

    pub(super) fn numbers(&self) -> impl Iterator<Item = LastNumber> {
        self.observations.iter().filter_map(|seen| seen.number)
    }

    /// Whether some number has lost digits, as `1.01482e+06` has.
    pub fn has_rounded_number(&self) -> bool {
        self.numbers().any(|number| number.is_rounded)
    }

    /// The number that the program printed every time, if it printed several.
    pub fn only_number(&self) -> Option<LastNumber> {
        let first = self.numbers().next()?;
        let integer = first.integer()?;
        (self.numbers().count() > 1 && self.numbers().all(|number| number.is(integer)))
            .then_some(first)
    }

    /// Whether the last numbers are plainly the program's answers. They are not if they are the 16
    /// of `Enter 16 numbers`, or end a trace such as `row 4: 0 2 2 8`.
    pub fn has_plain_answers(&self) -> bool {
        if let Some(number) = self.only_number() {
            let may_be_clicks = (-1..=i64::from(MAX_CLICKS) + 1).any(|clicks| number.is(clicks));
            return number.is_alone || number.is_at_the_end && may_be_clicks;
        }
        let nothing_else_changes = self.prompts.len() <= 1;
        let right = self.observations.iter().filter(|seen| seen.is_right()).count();
        nothing_else_changes || 2 * right > self.numbers().count()
    }
}
