//! Lists the theories about a program, and holds each to all the numbers that the program printed.

use std::collections::BTreeSet;

use bubble_core::MAX_CLICKS;

use super::answers::{ANY, Answers, DEEPEST, KnownAnswers, QUICK_DEPTH, more_than};
use super::clicks::Clicks;
use super::scorer::{ScoreSlip, score};
use super::solver::WrongSolver;
use super::{Mistake, Observation, Physics, Record, Theory, Variant};
use crate::number::LastNumber;
use crate::problem::{Case, Problem};

/// All programs must have the same tests. It shares its work on those between them, and between threads.
pub struct Diagnoser {
    pub problem: Problem,
    /// In the catalogue's order.
    variants: Vec<Variant>,
    known: KnownAnswers,
}

impl Diagnoser {
    pub fn new(problem: Problem) -> Self {
        let variants = Mistake::all(problem).iter().flat_map(Mistake::all_variants).collect();
        Self { problem, variants, known: KnownAnswers::default() }
    }

    pub fn singles(&self) -> impl Iterator<Item = Theory> {
        self.variants.iter().copied().map(Theory::single)
    }

    /// The theories of two mistakes, without some that cannot fit the record.
    pub fn pairs(&self, record: &Record) -> impl Iterator<Item = Theory> + use<'_> {
        let too_slow =
            Vec::from_iter(self.singles().map(|one| self.needs_too_many_clicks(one, record)));
        self.variants.iter().zip(too_slow).enumerate().flat_map(|(index, (&first, too_slow))| {
            // Only another mistake in the cascade can make up for needing too many clicks.
            let may_fit = move |second: &&Variant| {
                let skips_clicks = second.model.solver.search.clicks != Clicks::ALL;
                second.mistake.name != first.mistake.name && !(too_slow && skips_clicks)
            };
            let seconds = self.variants[index..].iter().filter(may_fit);
            seconds.filter_map(move |&second| Theory::pair(first, second))
        })
    }

    /// Whether the theory predicts every number in the record.
    pub fn fits(&self, theory: Theory, record: &Record) -> bool {
        if self.problem == Problem::G2048 {
            return score_fits(&theory.score_slips(), record);
        }
        numbers_for_no_solution(theory.solver, record).into_iter().any(|no_solution| {
            let allowed = |seen: &Observation| allowed(theory.solver, no_solution, seen);
            let fits = |depth| self.known.fit(theory.solver.search, record, &allowed, depth);
            // Most theories fail on some quick search, and then need no deep one.
            fits(QUICK_DEPTH) && fits(DEEPEST)
        })
    }

    /// Whether some run has isolated a mistake: that alone gives the wrong number that the program
    /// printed, on a board where the `rest` of its theory does no harm.
    pub fn has_shown(&self, variant: Variant, rest: Theory, record: &Record) -> bool {
        let may_show = |seen: &&Observation| {
            seen.is_wrong() || seen.number.is_some_and(|number| number.is_rounded)
        };
        let mut failed = Vec::from_iter(record.observations.iter().filter(may_show));
        // Short solutions are the quickest to compare.
        failed.sort_by_key(|seen| seen.truth.cast_unsigned());
        failed.into_iter().any(|&seen| {
            self.fits(Theory::single(variant), &Record::of_one(seen))
                && !rest.variants().any(|other| other.is_caught_by(seen.case, seen.truth))
        })
    }

    /// The theory without its mistakes that no run [has shown](Self::has_shown), if any is left.
    pub fn shown_part(&self, theory: Theory, record: &Record) -> Option<Theory> {
        let shown = theory.parts().filter(|&(one, rest)| self.has_shown(one, rest, record));
        match Vec::from_iter(shown)[..] {
            [] => None,
            [(only, _)] => Some(Theory::single(only)),
            _ => Some(theory),
        }
    }

    /// Whether its cascade, with every click to choose from, already needs more clicks than the
    /// program printed for some board.
    fn needs_too_many_clicks(&self, Theory { solver, .. }: Theory, record: &Record) -> bool {
        let at_most =
            |seen: &Observation| seen.number.and_then(clicks_in).map_or(ANY, |n| !more_than(n));
        solver.search.physics != Physics::TRUE
            && !self.known.fit(solver.search, record, &at_most, QUICK_DEPTH)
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
    solved.map_or(0, |clicks| 1 << clicks) | unsolved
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
