//! Runs a wrong program again, to find a small board that it fails and to confirm its mistake.
//!
//! The program climbs a `ladder` of small boards until it fails one. Then `experiments` test the
//! theories about it, and last we `shrink` what it has failed. `trials` holds all runs to a budget.

mod boards;
mod experiments;
mod findings;
mod ladder;
mod shrink;
#[cfg(test)]
mod tests;
mod trials;

use anyhow::Result;

pub use self::findings::{Counterexample, Findings};
use self::ladder::Ladder;
pub use self::trials::RunAgain;
use self::trials::Trials;
use crate::mistakes::{CONSTANT, Diagnoser, Observation, RIGHT_NUMBERS, Theory};
use crate::problem::{Case, Problem, Test};
use crate::response::Response;
use crate::verdict::Verdict;

/// A program is called `constant` only if it also prints its number on so many small boards.
const BOARDS_FOR_A_CONSTANT: usize = 3;

/// It shares its work between all programs, and between threads. What it finds for one program
/// depends on no other.
pub struct Coach<'a> {
    tests: &'a [Test],
    seed: u64,
    diagnoser: Diagnoser,
    ladder: Ladder,
}

impl<'a> Coach<'a> {
    pub fn new(problem: Problem, tests: &'a [Test], seed: u64) -> Self {
        Self { tests, seed, diagnoser: Diagnoser::new(problem), ladder: Ladder::new(problem, seed) }
    }

    /// `responses` are those to the tests. A program that printed no wrong number is not run again.
    pub fn examine(&self, responses: &[Response], run: &RunAgain) -> Result<Findings> {
        if responses.iter().all(|one| one.verdict == Verdict::Accepted) {
            return Ok(Findings::default());
        }
        let mut trials = Trials::new(self.tests, responses, run);
        if !trials.failures().is_empty() {
            trials.run_until_it_fails(self.ladder.foot())?;
        }
        let (mut diagnoses, mut theories) = (Vec::new(), Vec::new());
        let on_tests = &trials.record.observations[..self.tests.len()];
        let is_rounded = trials.record.has_rounded_number();
        if on_tests.iter().all(Observation::is_right) && !is_rounded {
            diagnoses.push(Theory::of(&RIGHT_NUMBERS));
        } else if on_tests.iter().any(Observation::is_wrong) || is_rounded {
            if self.is_constant(&mut trials)? {
                diagnoses.push(Theory::of(&CONSTANT));
            } else if trials.record.only_number().is_none() {
                theories = experiments::diagnose(&self.diagnoser, &mut trials, self.seed)?;
                trials.trusts_last_numbers |= !theories.is_empty();
            }
        }

        if let Some(&theory) = theories.first() {
            shrink::by_theory(theory, &self.ladder, &mut trials)?;
            theories.retain(|&theory| self.diagnoser.fits(theory, &trials.record));
        }
        if theories.is_empty() {
            shrink::by_running(&self.ladder, &mut trials)?;
        }
        let mut counterexample = trials.smallest_steady_failure()?;
        if let Some(found) = &mut counterexample
            && trials.record.only_number().is_none()
        {
            found.contrast = contrast(found.case, &theories, &mut trials)?;
        }
        // Every run is evidence, whatever it was for.
        theories.retain(|&theory| self.diagnoser.fits(theory, &trials.record));
        diagnoses.extend(theories);
        Ok(Findings { diagnoses, counterexample })
    }

    fn is_constant(&self, trials: &mut Trials) -> Result<bool> {
        let seems_constant = |trials: &Trials| {
            let record = &trials.record;
            record.only_number().is_some()
                && record.has_plain_answers()
                && record.observations.iter().all(|seen| seen.number.is_some())
        };
        for case in self.ladder.foot().into_iter().take(BOARDS_FOR_A_CONSTANT) {
            if !seems_constant(trials) || trials.observe(case)?.is_none() {
                return Ok(false);
            }
        }
        Ok(seems_constant(trials))
    }
}

/// A board nearly equal to a failed one, which the program gets right.
fn contrast(failed: Case, theories: &[Theory], trials: &mut Trials) -> Result<Option<Observation>> {
    let is_hopeful = |&case: &Case| {
        theories.first().is_none_or(|one| !one.differs_from(Theory::NO_MISTAKE, case))
    };
    for case in boards::nearly_equal(failed).filter(is_hopeful) {
        let seen = trials.observe(case)?.filter(Observation::is_right);
        if seen.is_some() && !trials.fails(case)? {
            return Ok(seen);
        }
    }
    Ok(None)
}
