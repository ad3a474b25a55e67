//! Lists the theories about a program, and holds each to all the numbers that the program printed.

use std::collections::BTreeSet;
use std::slice;

use bubble_core::MAX_CLICKS;

use super::answers::{self, ANY, Answers, DEEPEST, KnownAnswers, QUICK_DEPTH, exactly, more_than};
use super::catalogue::Mistake;
use super::clicks::Clicks;
use super::number::LastNumber;
use super::physics::Physics;
use super::record::{Observation, Record};
use super::scorer::{ScoreSlip, score};
use super::solver::WrongSolver;
use super::theory::Theory;
use super::variant::Variant;
use crate::problem::{Case, Problem, Test};

/// It shares its work on the tests between all programs, and between threads.
pub struct Diagnoser<'a> {
    problem: Problem,
    tests: &'a [Test],
    /// In the catalogue's order.
    variants: Vec<Variant>,
    known: KnownAnswers,
}

impl<'a> Diagnoser<'a> {
    pub fn new(problem: Problem, tests: &'a [Test]) -> Self {
        let boards = tests.iter().filter_map(|test| match test.case {
            Case::Bubble(board) => Some(board),
            Case::G2048(_) => None,
        });
        let variants = Mistake::all(problem).iter().flat_map(Mistake::all_variants).collect();
        Self { problem, tests, variants, known: KnownAnswers::new(boards.collect()) }
    }

    pub fn singles(&self) -> impl Iterator<Item = Theory> {
        self.variants.iter().copied().map(Theory::single)
    }

    /// The theories of two mistakes, without some that cannot fit the record.
    pub fn pairs(&self, record: &Record) -> impl Iterator<Item = Theory> + use<'_, 'a> {
        let too_slow = Vec::from_iter(
            self.singles().map(|one| self.needs_too_many_clicks(one.solver, record)),
        );
        self.variants.iter().zip(too_slow).enumerate().flat_map(|(index, (&first, too_slow))| {
            // Only another mistake in the cascade can make up for needing too many clicks.
            let may_fit = move |second: &&Variant| {
                let skips_clicks = Theory::single(**second).solver.search.clicks != Clicks::ALL;
                second.mistake.name != first.mistake.name && !(too_slow && skips_clicks)
            };
            let seconds = self.variants[index..].iter().filter(may_fit);
            seconds.filter_map(move |&second| Theory::pair(first, second))
        })
    }

    /// Whether the theory predicts every number in the record.
    pub fn fits(&self, theory: Theory, record: &mut Record) -> bool {
        match self.problem {
            Problem::Bubble => numbers_for_no_solution(theory.solver, record)
                .into_iter()
                .any(|no_solution| self.solver_fits(theory.solver, no_solution, record)),
            Problem::G2048 => score_fits(&theory.score_slips(), record),
        }
    }

    /// The single mistakes that fit the tests alone, with no experiment.
    #[cfg(test)]
    pub fn diagnose(&self, printed: &[Option<LastNumber>], _: bool) -> Vec<super::Diagnosis> {
        let mut record = Record::new(self.tests, printed);
        let mut fitting = Vec::from_iter(self.singles().filter(|&one| self.fits(one, &mut record)));
        fitting.dedup_by(|one, other| one.names_the_same_as(*other));
        fitting.into_iter().map(super::Diagnosis::of).collect()
    }

    fn solver_fits(&self, solver: WrongSolver, no_solution: i64, record: &mut Record) -> bool {
        let (tests, further) = record.observations.split_at(self.tests.len());
        let allowed_on = |seen: &Observation| allowed(solver, no_solution, seen);
        let on_tests = Vec::from_iter(tests.iter().map(allowed_on));
        // Most theories fail on some quick search, and then need no deep one.
        [QUICK_DEPTH, DEEPEST].into_iter().all(|depth| {
            self.known.fit(solver.search, &on_tests, depth)
                && further.iter().all(|seen| {
                    let Case::Bubble(board) = seen.case else { return true };
                    let possible = record.possible.entry((solver.search, board)).or_insert(ANY);
                    let possible = slice::from_mut(possible);
                    answers::narrow(solver.search, &[board], &[allowed_on(seen)], depth, possible)
                })
        })
    }

    /// Whether the solver's cascade, with every click to choose from, already needs more clicks
    /// than the program printed on some test.
    fn needs_too_many_clicks(&self, solver: WrongSolver, record: &Record) -> bool {
        let at_most = |seen: &Observation| match seen.number.and_then(clicks_in) {
            Some(clicks) => !more_than(clicks),
            None => ANY,
        };
        let allowed = Vec::from_iter(record.observations[..self.tests.len()].iter().map(at_most));
        solver.search.physics != Physics::TRUE
            && !self.known.fit(solver.search, &allowed, QUICK_DEPTH)
    }
}

fn score_fits(slips: &[ScoreSlip], record: &Record) -> bool {
    record.has_rounded_number() == slips.contains(&ScoreSlip::PrintsFloat)
        && record.observations.iter().all(|seen| match (seen.case, seen.number) {
            (Case::G2048(position), Some(number)) => number.is(score(slips, position.tiles())),
            _ => true,
        })
}

/// The results of its search with which the solver prints what the program did.
fn allowed(solver: WrongSolver, no_solution: i64, seen: &Observation) -> Answers {
    let Some(number) = seen.number else { return ANY };
    if solver.never_zero && seen.truth == 0 {
        // It counts from one, or clicks a cell until that bursts, or finds nothing.
        let is_usual = [1, 5, no_solution].into_iter().any(|usual| number.is(usual));
        return if is_usual { ANY } else { 0 };
    }
    let solved = clicks_in(number).filter(|&clicks| clicks <= solver.limit);
    let unsolved = if number.is(no_solution) { more_than(solver.limit) } else { 0 };
    solved.map_or(0, exactly) | unsolved
}

fn clicks_in(number: LastNumber) -> Option<u8> {
    u8::try_from(number.integer()?).ok().filter(|&clicks| clicks <= DEEPEST)
}

/// What the program may be printing where it finds no solution, if it is this solver.
fn numbers_for_no_solution(solver: WrongSolver, record: &Record) -> BTreeSet<i64> {
    /// 0 to 5, and the one for no solution.
    const DIFFERENT_ANSWERS: usize = MAX_CLICKS as usize + 2;
    if !solver.never_minus_one {
        return BTreeSet::from([-1]);
    }
    let printed = BTreeSet::from_iter(record.numbers().filter_map(LastNumber::integer));
    let is_possible = !printed.contains(&-1) && printed.len() <= DIFFERENT_ANSWERS;
    if is_possible { printed } else { BTreeSet::new() }
}
