//! Picks short Bubble boards that catch wrong solvers, known or not.
//!
//! A board that catches one mistake says little about its relatives, and one that catches many at
//! once does. So boards are picked greedily from a pool, by how many wrong solvers they catch that
//! few others have.

use std::collections::VecDeque;
use std::mem::replace;

use bubble_core::Board;
use bubble_core::bubble::search;
use rayon::prelude::*;

use super::candidate::Candidate;
use super::random::Random;
use crate::mistakes::Variant;
use crate::problem::Case;

/// The boards that one thread draws at a time.
const PORTION: usize = 1000;
/// A mistake is subtle if fewer than one candidate in so many catches it.
const SUBTLE: usize = 20;

/// The points that a board gets for each wrong solver that it catches. The board with most is picked.
struct Worth {
    /// For a solver that no other picked board catches.
    first_catch: u32,
    /// For one that is caught by one other board, by two, and by more.
    second_catch: u32,
    third_catch: u32,
    later_catch: u32,
    /// The points for a [subtle](SUBTLE) mistake count so many times.
    subtle_factor: u32,
}

/// For the first picks. Nearly any board catches `adjacent-only`, and few catch `one-drop-a-cell`. So
/// a board that is the first to catch the latter gets 8 × 49 points for it, and 49 for the former.
const TO_CATCH_ALL: Worth =
    Worth { first_catch: 49, second_catch: 9, third_catch: 3, later_catch: 1, subtle_factor: 8 };
/// Then each pick may be exchanged for a better board. A first catch outweighs all the rest, so no
/// solver is let go for more catches of others. Those still count, as they may reach a relative.
const TO_CATCH_OFTEN: Worth = Worth {
    first_catch: 10_000,
    second_catch: 4,
    third_catch: 2,
    later_catch: 1,
    subtle_factor: 3,
};

/// A bit for each of [`Variant::all`].
pub type VariantSet = u128;

#[derive(Clone, Copy)]
struct Choice {
    board: Board,
    clicks: u8,
    /// An estimate, until it is confirmed.
    catches: VariantSet,
    is_confirmed: bool,
}

pub struct Pool<'a> {
    variants: &'a [Variant],
    choices: Vec<Choice>,
    /// The variants that a board of three clicks or fewer can catch.
    pub catchable: VariantSet,
    subtle: VariantSet,
}

impl<'a> Pool<'a> {
    /// Draws one portion, which shows the subtle mistakes.
    pub fn new(variants: &'a [Variant], random: &mut Random) -> Self {
        assert!(variants.len() <= VariantSet::BITS as usize);
        let choices = draw(variants, 1, random.fork(), |_| true);
        let catchable = set_where(variants, |_, variant| !variant.mistake.is_about_limits());
        let catching = |index| choices.iter().filter(|one| has(one.catches, index)).count();
        let subtle = set_where(variants, |index, _| SUBTLE * catching(index) < choices.len());
        Self { variants, choices, catchable, subtle: subtle & catchable }
    }

    /// Draws so many boards more, and keeps those that seem to catch a subtle mistake. To ask each
    /// mistake in one orientation is far quicker, and the boards that pass often catch its others.
    pub fn grow(&mut self, boards: usize, random: &mut Random) {
        let subtle = self.variants.iter().enumerate().filter(|&(index, _)| has(self.subtle, index));
        let wanted = Vec::from_iter(subtle.filter(|(_, one)| one.is_as_in_the_catalogue()));
        let is_kept =
            |one: &Candidate| wanted.iter().any(|(_, variant)| one.seems_to_catch(variant));
        let streams = Vec::from_iter((0..boards).step_by(PORTION).map(|_| random.fork()));
        let draw = |random| draw(self.variants, 2, random, is_kept);
        self.choices.par_extend(streams.into_par_iter().flat_map_iter(draw));
    }

    /// A board for each of the `answers`, and all that is `caught` with them. With `confirm`, the
    /// wrong solvers are run on each pick, so that this is no estimate.
    pub fn pick(
        &mut self,
        answers: &[u8],
        caught: VariantSet,
        confirm: bool,
    ) -> Option<(Vec<Board>, VariantSet)> {
        let mut picks = VecDeque::<Choice>::new();
        for worth in [TO_CATCH_ALL, TO_CATCH_OFTEN] {
            for &clicks in answers {
                let old = if picks.len() == answers.len() { picks.pop_front() } else { None };
                let groups = by_times_caught(picks.iter().map(|one| one.catches).chain([caught]));
                let gain = |one: &Choice| worth.of(one.catches, groups, self.subtle);
                let is_free = |one: &Choice| picks.iter().all(|pick| pick.board != one.board);
                let fitting =
                    self.choices.iter_mut().filter(|one| one.clicks == clicks && is_free(one));
                let best = fitting.max_by_key(|one| gain(one))?;
                if confirm && !replace(&mut best.is_confirmed, true) {
                    best.catches = caught_by(self.variants, best.board, clicks, best.catches);
                }
                picks.push_back(old.filter(|old| gain(old) >= gain(best)).unwrap_or(*best));
            }
        }
        let caught = picks.iter().fold(caught, |caught, one| caught | one.catches);
        Some((picks.iter().map(|one| one.board).collect(), caught))
    }
}

impl Worth {
    fn of(&self, catches: VariantSet, groups: [VariantSet; 4], subtle: VariantSet) -> u32 {
        let count = |set: VariantSet| {
            (set & !subtle).count_ones() + self.subtle_factor * (set & subtle).count_ones()
        };
        let points = [self.first_catch, self.second_catch, self.third_catch, self.later_catch];
        points.into_iter().zip(groups).map(|(points, group)| points * count(catches & group)).sum()
    }
}

/// The variants that are in none of the sets, those in one, in two, and in more.
fn by_times_caught(sets: impl Iterator<Item = VariantSet>) -> [VariantSet; 4] {
    let [once, twice, thrice] = sets.fold([0; 3], |[once, twice, thrice], set| {
        [once | set, twice | once & set, thrice | twice & set]
    });
    [!once, once & !twice, twice & !thrice, thrice]
}

/// The candidates of `fewest` to three clicks in a portion of boards. Wrong solvers are too slow on
/// longer ones.
fn draw(
    variants: &[Variant],
    fewest: u8,
    mut random: Random,
    is_kept: impl Fn(&Candidate) -> bool,
) -> Vec<Choice> {
    let candidates = (0..PORTION).filter_map(|_| {
        let board = random.varied_board();
        let clicks = search::fewest_clicks(board, 3).filter(|&clicks| clicks >= fewest)?;
        Candidate::new(board, clicks)
    });
    let choice = |one: Candidate| {
        let catches = set_where(variants, |_, variant| one.seems_to_catch(variant));
        Choice { board: one.board, clicks: one.clicks, catches, is_confirmed: false }
    };
    candidates.filter(is_kept).map(choice).collect()
}

/// Those of the `suspects` that are wrong on a board whose answer is `clicks`.
pub fn caught_by(
    variants: &[Variant],
    board: Board,
    clicks: u8,
    suspects: VariantSet,
) -> VariantSet {
    set_where(variants, |index, variant| {
        has(suspects, index) && variant.is_caught_by(Case::Bubble(board), clicks.into())
    })
}

fn has(set: VariantSet, index: usize) -> bool {
    set >> index & 1 == 1
}

fn set_where(variants: &[Variant], is_in: impl Fn(usize, &Variant) -> bool) -> VariantSet {
    let members = variants.iter().enumerate().filter(|&(index, variant)| is_in(index, variant));
    members.map(|(index, _)| 1 << index).sum()
}
