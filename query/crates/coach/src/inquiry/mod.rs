//! Runs a failing program again, to find a small board that it fails and to confirm its mistake.
//!
//! The program climbs a `ladder` of small boards until it fails one. Then `experiments` test the
//! theories about it, and last we `shrink` what it has failed. `trials` holds all runs to a budget.

mod boards;
mod experiments;
mod failure;
mod findings;
mod ladder;
mod shrink;
#[cfg(test)]
mod tests;
mod trials;

use anyhow::Result;

use self::failure::{Answer, Failure};
pub use self::findings::{Counterexample, Findings};
use self::ladder::Ladder;
pub use self::trials::RunAgain;
use self::trials::Trials;
use crate::mistakes::{CONSTANT, Diagnoser, Observation, RIGHT_NUMBERS, Theory};
use crate::problem::{Case, Problem, Test};
use crate::response::Response;
use crate::suite::{ENOUGH_TESTS, Random};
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

    /// `responses` are those to the tests. A program that passed them all is not run again.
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
            diagnoses
                .extend(self.has_right_numbers(&mut trials)?.then(|| Theory::of(&RIGHT_NUMBERS)));
        } else if on_tests.iter().any(Observation::is_wrong) || is_rounded {
            if self.is_constant(&mut trials)? {
                diagnoses.push(Theory::of(&CONSTANT));
            } else if trials.record.only_number().is_none() {
                theories = experiments::diagnose(&self.diagnoser, &mut trials, self.seed)?;
                if !theories.is_empty() {
                    trials.answer = Answer::Last;
                    // On these plain boards, a program with other rules soon parts from a theory.
                    self.ladder
                        .foot()
                        .into_iter()
                        .try_for_each(|case| trials.observe(case).map(drop))?;
                }
            }
        }

        let counterexample = self.counterexample(&theories, &mut trials)?;
        // Every run is evidence, whatever it was for.
        theories.retain(|&theory| self.diagnoser.fits(theory, &trials.record));
        diagnoses.extend(self.shown_parts(&theories, &trials));
        Ok(Findings { diagnoses, counterexample })
    }

    /// What may be named of the theories. If one has nothing to name, it may still be the true one,
    /// so its rivals are not named either.
    fn shown_parts(&self, theories: &[Theory], trials: &Trials) -> Vec<Theory> {
        let mut parts: Vec<Theory> = Vec::new();
        for &theory in theories {
            let Some(part) = self.diagnoser.shown_part(theory, &trials.record) else {
                return Vec::new();
            };
            if parts.iter().all(|other| other.name() != part.name()) {
                parts.push(part);
            }
        }
        parts
    }

    fn counterexample(
        &self,
        theories: &[Theory],
        trials: &mut Trials,
    ) -> Result<Option<Counterexample>> {
        trials.seek_a_stop_unless_wrong();
        if trials.failures().is_empty() {
            return Ok(None);
        }
        trials.run_until_it_fails(self.ladder.foot())?;
        let guide = |trials: &Trials| {
            let fits = |&theory: &Theory| self.diagnoser.fits(theory, &trials.record);
            theories.iter().copied().find(fits).filter(|_| trials.seeks_a_wrong_number())
        };
        if let Some(theory) = guide(trials) {
            shrink::by_theory(theory, &self.ladder, trials)?;
        }
        let guide = guide(trials);
        if guide.is_none() {
            shrink::by_running(&self.ladder, trials)?;
        }
        let Some(mut found) = trials.smallest_steady_failure()? else { return Ok(None) };
        found.contrast = contrast(found.case, guide, trials)?;
        Ok(Some(found))
    }

    /// On a test or two, any program may be right by chance.
    fn has_right_numbers(&self, trials: &mut Trials) -> Result<bool> {
        let mut random = Random::new(self.seed);
        experiments::fill_up(self.diagnoser.problem, trials, &mut random)?;
        let seen = &trials.record.observations;
        Ok(seen.len() >= ENOUGH_TESTS && seen.iter().all(Observation::is_right))
    }

    fn is_constant(&self, trials: &mut Trials) -> Result<bool> {
        // On one test, any program prints the same every time.
        let seems_constant = |trials: &Trials| {
            let record = &trials.record;
            record.tests > 1
                && record.only_number().is_some()
                && record.has_plain_answers()
                && record.observations.iter().all(|seen| seen.number.is_some())
        };
        for case in self.ladder.foot().into_iter().take(BOARDS_FOR_A_CONSTANT) {
            if !seems_constant(trials) || trials.observe(case)?.is_none() {
                return Ok(false);
            }
        }
        if seems_constant(trials) {
            experiments::fill_up(self.diagnoser.problem, trials, &mut Random::new(self.seed))?;
        }
        Ok(seems_constant(trials))
    }
}

/// A board nearly equal to a failed one, which the program gets right.
fn contrast(
    failed: Case,
    guide: Option<Theory>,
    trials: &mut Trials,
) -> Result<Option<Observation>> {
    let is_right = |seen: &Observation, trials: &Trials| {
        seen.is_right() && Failure::stop(trials.verdict(seen.case)).is_none()
    };
    let is_hopeless = if trials.seeks_a_wrong_number() {
        trials.record.only_number().is_some()
    } else {
        !trials.record.observations.iter().any(|seen| is_right(seen, trials))
    };
    if is_hopeless {
        return Ok(None);
    }
    let is_hopeful =
        |&case: &Case| guide.is_none_or(|one| !one.differs_from(Theory::NO_MISTAKE, case));
    for case in boards::nearly_equal(failed).filter(is_hopeful) {
        match trials.observe(case)? {
            Some(seen) if is_right(&seen, trials) => return Ok(Some(seen)),
            // The other boards may hang too, and are not worth a time limit each.
            Some(_) if trials.verdict(case) == Verdict::TimeLimit => break,
            _ => {}
        }
    }
    Ok(None)
}
