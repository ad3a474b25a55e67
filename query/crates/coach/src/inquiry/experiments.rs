//! Confirms a theory by running the program on fresh boards.
//!
//! A wrong diagnosis is worse than none, and with hundreds of theories some fit the tests by chance.
//! So each must also predict the program's answers on boards that tell it from its rivals, and from
//! the same theory with a mistake fewer. Two mistakes together can mimic a third, so each of a pair
//! also gets a board on which the other does no harm.

use anyhow::Result;

use super::boards;
use super::trials::Trials;
use crate::mistakes::{Diagnoser, SPARSE, Theory, Variant};
use crate::problem::{Case, Problem};
use crate::suite::{ENOUGH_TESTS, Random};

/// The fresh boards on which each mistake of a theory must show.
const CONFIRMATIONS: usize = 4;
/// The most boards that are run to isolate one mistake of a pair.
const TRIES_TO_ISOLATE: usize = 3;
/// With more alternatives than these, a diagnosis is of no help.
const MOST_ALTERNATIVES: usize = 3;
/// The search for one board draws so many at random, and takes some walks of so many steps each.
const DRAWS: usize = 50;
const SPARSE_DRAWS: usize = 200;
const WALKS: usize = 8;
const STEPS: usize = 150;
/// A walk has left its start behind once it has made so many changes.
const FAR_ENOUGH: usize = 6;
/// Walks start from the latest boards of the record.
const LATEST_BOARDS: usize = 100;
/// A search that finds no board is the most costly. After so many, the program gets no diagnosis.
const MOST_FRUITLESS_SEARCHES: usize = 8;

struct Experiments<'a, 't> {
    diagnoser: &'a Diagnoser,
    trials: &'a mut Trials<'t>,
    random: Random,
    fruitless_searches: usize,
}

/// The confirmed theories. There are several if no board was found to tell them apart.
pub fn diagnose(diagnoser: &Diagnoser, trials: &mut Trials, seed: u64) -> Result<Vec<Theory>> {
    let mut random = Random::new(seed);
    // A theory must also be seen to hold where it predicts a right answer.
    fill_up(diagnoser.problem, trials, &mut random)?;
    let mut experiments = Experiments { diagnoser, trials, random, fruitless_searches: 0 };
    let singles = experiments.confirmed(&mut diagnoser.singles())?;
    // Any pair would fit that adds a harmless mistake to a single one.
    if diagnoser.singles().any(|single| experiments.fits(single)) {
        return Ok(singles);
    }
    let pairs = experiments.confirmed(&mut diagnoser.pairs(&experiments.trials.record))?;
    for (variant, rest) in pairs.iter().flat_map(|pair| pair.parts()) {
        experiments.isolate(variant, rest)?;
    }
    Ok(pairs)
}

/// Runs the program on random boards, until it has had as many as a full suite or the budget is spent.
pub fn fill_up(problem: Problem, trials: &mut Trials, random: &mut Random) -> Result<()> {
    while trials.record.observations.len() < ENOUGH_TESTS && !trials.is_spent() {
        trials.observe(boards::draw(problem, random))?;
    }
    Ok(())
}

impl Experiments<'_, '_> {
    fn confirmed(&mut self, theories: &mut dyn Iterator<Item = Theory>) -> Result<Vec<Theory>> {
        let mut confirmed: Vec<Theory> = Vec::new();
        // Other variants of the confirmed mistakes. They get their turn if one of those falls.
        let (mut set_aside, mut due) = (Vec::new(), Vec::new());
        while let Some(theory) = due.pop().or_else(|| theories.next()) {
            if confirmed.iter().any(|other| other.name() == theory.name()) {
                set_aside.push(theory);
                continue;
            }
            if !self.fits(theory) {
                continue;
            }
            if self.fruitless_searches >= MOST_FRUITLESS_SEARCHES {
                return Ok(Vec::new());
            }
            if self.survives(theory, &confirmed)? {
                confirmed.push(theory);
            } else if self.trials.is_spent() && self.fits(theory) {
                // It may be the true one, so its rivals cannot be named.
                return Ok(Vec::new());
            }
            let before = confirmed.len();
            confirmed.retain(|&theory| self.fits(theory));
            if confirmed.len() < before {
                due.append(&mut set_aside);
            }
        }
        Ok(if confirmed.len() <= MOST_ALTERNATIVES { confirmed } else { Vec::new() })
    }

    fn fits(&self, theory: Theory) -> bool {
        self.diagnoser.fits(theory, &self.trials.record)
    }

    fn survives(&mut self, theory: Theory, rivals: &[Theory]) -> Result<bool> {
        for &rival in rivals {
            if self.fits(theory) && self.fits(rival) {
                self.tell_apart(theory, rival)?;
            }
        }
        for simpler in theory.simpler() {
            for _ in 0..CONFIRMATIONS {
                if !self.fits(theory) || !self.tell_apart(theory, simpler)? {
                    return Ok(false);
                }
            }
        }
        Ok(self.fits(theory))
    }

    /// Runs the program on boards where the `variant` should show and the `rest` should not.
    fn isolate(&mut self, variant: Variant, rest: Theory) -> Result<()> {
        let is_harmless = |case| !rest.differs_from(Theory::NO_MISTAKE, case);
        for _ in 0..TRIES_TO_ISOLATE {
            if self.diagnoser.has_shown(variant, rest, &self.trials.record) {
                break;
            }
            let alone = Theory::single(variant);
            let Some(case) = self.telling_board(alone, Theory::NO_MISTAKE, &is_harmless) else {
                break;
            };
            self.trials.observe(case)?;
        }
        Ok(())
    }

    /// Gets the program's answer to a fresh board on which the two differ. Returns whether it did.
    fn tell_apart(&mut self, one: Theory, other: Theory) -> Result<bool> {
        while let Some(case) = self.telling_board(one, other, &|_| true) {
            // After a crash or a time limit, another board is tried.
            match self.trials.observe(case)? {
                Some(seen) if seen.number.is_none() => {}
                seen => return Ok(seen.is_some()),
            }
        }
        self.fruitless_searches += 1;
        Ok(false)
    }

    /// A crowded board comes before a sparse one, on which many mistakes look alike. A lone 1 is -1
    /// to a program that never clicks a 1, and also to one that never clicks a 2.
    fn telling_board(
        &mut self,
        one: Theory,
        other: Theory,
        is_fit: &dyn Fn(Case) -> bool,
    ) -> Option<Case> {
        let (problem, trials, random) = (self.diagnoser.problem, &self.trials, &mut self.random);
        let tells =
            |&case: &Case| !trials.has_seen(case) && one.differs_from(other, case) && is_fit(case);
        let latest = trials.record.observations.iter().rev().take(LATEST_BOARDS);
        let crowded = latest.map(|seen| seen.case).filter(|case| case.filled_cells() > SPARSE);
        let walk_apart_from = |baseline: Theory, random: &mut Random| {
            let differs = |&case: &Case| one.differs_from(baseline, case);
            walk(&Vec::from_iter(crowded.clone().filter(differs)), &differs, &tells, random)
        };
        (0..DRAWS)
            .map(|_| boards::draw(problem, random))
            .find(tells)
            .or_else(|| walk_apart_from(other, random))
            .or_else(|| (0..SPARSE_DRAWS).map(|_| boards::draw_sparse(problem, random)).find(tells))
            // Rivals have agreed on every board so far. They part most often where they are wrong.
            .or_else(|| walk_apart_from(Theory::NO_MISTAKE, random))
    }
}

/// Walks away from one of the `starts`, through boards that are `on_the_way`, to one that `is_goal`.
/// Some mistakes show on one random board in thousands, but often near a board where they have shown.
fn walk(
    starts: &[Case],
    on_the_way: &dyn Fn(&Case) -> bool,
    is_goal: &dyn Fn(&Case) -> bool,
    random: &mut Random,
) -> Option<Case> {
    for _ in 0..WALKS {
        let mut case = random.pick(starts)?;
        let mut changes = 0;
        for _ in 0..STEPS {
            let next = boards::mutate(case, random);
            if next != case && on_the_way(&next) {
                case = next;
                changes += 1;
                if changes >= FAR_ENOUGH && is_goal(&case) {
                    return Some(case);
                }
            }
        }
    }
    None
}
