//! Picks short Bubble boards that catch wrong solvers, known or not.
//!
//! A board that catches one mistake says little about its relatives, and one that catches many at
//! once does. So boards are picked greedily from a pool, by how many wrong solvers they catch that
//! few others have.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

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
/// Nearly any pick catches the plain mistakes, so a subtle one counts as so many of them.
const WORTH_OF_A_SUBTLE_MISTAKE: u32 = 8;
/// What it is worth to catch a solver with a first board, a second, a third and any later one. The
/// first matters by far the most. The others are there to catch the solver's relatives.
const WORTH_OF_EACH_CATCH: [u32; 4] = [49, 9, 3, 1];

/// A bit for each of [`Variant::all`].
pub type VariantSet = u128;

struct Entry {
    board: Board,
    clicks: u8,
    /// An estimate, until it is confirmed.
    catches: VariantSet,
}

pub struct Pool<'a> {
    variants: &'a [Variant],
    entries: Vec<Entry>,
    /// The variants that a board of three clicks or fewer can catch.
    pub catchable: VariantSet,
    subtle: VariantSet,
}

impl<'a> Pool<'a> {
    /// Draws one portion, which shows the subtle mistakes. Wrong solvers are too slow on boards of
    /// more than three clicks.
    pub fn new(variants: &'a [Variant], random: &mut Random) -> Self {
        assert!(variants.len() <= VariantSet::BITS as usize);
        let entries = draw(variants, 1..=3, random.fork(), |_| true);
        let catchable = set_where(variants, |_, variant| !variant.mistake.is_about_limits());
        let catching = |index| entries.iter().filter(|one| has(one.catches, index)).count();
        let subtle = set_where(variants, |index, _| SUBTLE * catching(index) < entries.len());
        Self { variants, entries, catchable, subtle: subtle & catchable }
    }

    /// Draws so many boards more, and keeps those that seem to catch a subtle mistake. To ask each
    /// mistake in one orientation is far quicker, and the boards that pass often catch its others.
    pub fn grow(&mut self, boards: usize, random: &mut Random) {
        let subtle = self.variants.iter().enumerate().filter(|&(index, _)| has(self.subtle, index));
        let wanted = Vec::from_iter(subtle.filter(|(_, one)| one.symmetry.index() == 0));
        let is_kept =
            |one: &Candidate| wanted.iter().any(|(_, variant)| one.seems_to_catch(variant));
        let streams = Vec::from_iter((0..boards).step_by(PORTION).map(|_| random.fork()));
        let draw = |random| draw(self.variants, 2..=3, random, is_kept);
        self.entries.par_extend(streams.into_par_iter().flat_map_iter(draw));
    }

    /// Subtle mistakes that a long board catches. Only the likely ones are tried, as each is slow.
    pub fn subtle_catches(&self, board: Board, clicks: u8) -> VariantSet {
        let Some(candidate) = Candidate::new(board, clicks) else { return 0 };
        let likely = set_where(self.variants, |_, one| candidate.hides_its_solutions_from(one));
        caught_by(self.variants, board, clicks, likely & self.subtle)
    }

    /// A board for each of the `answers`, and all that is `caught` with them. With `confirm`, the
    /// wrong solvers are run on each pick, so that this is no estimate.
    pub fn pick(
        &mut self,
        answers: &[u8],
        caught: VariantSet,
        confirm: bool,
    ) -> Option<(Vec<Board>, VariantSet)> {
        let worth = |set: VariantSet| {
            (set & !self.subtle).count_ones()
                + WORTH_OF_A_SUBTLE_MISTAKE * (set & self.subtle).count_ones()
        };
        // The variants that no board has caught yet, those that one has, two, and more.
        let mut by_times_caught = [!caught, caught, 0, 0];
        let mut boards = Vec::new();
        for &clicks in answers {
            let gain = |catches: VariantSet| -> u32 {
                let groups = by_times_caught.iter().zip(WORTH_OF_EACH_CATCH);
                groups.map(|(group, weight)| weight * worth(catches & group)).sum()
            };
            let fitting = self.entries.iter_mut().filter(|one| one.clicks == clicks);
            let unused = fitting.filter(|one| !boards.contains(&one.board));
            let best = unused.min_by_key(|one| Reverse(gain(one.catches)))?;
            if confirm {
                best.catches = caught_by(self.variants, best.board, clicks, best.catches);
            }
            for times in (1..by_times_caught.len()).rev() {
                let caught_again = by_times_caught[times - 1] & best.catches;
                by_times_caught[times - 1] &= !caught_again;
                by_times_caught[times] |= caught_again;
            }
            boards.push(best.board);
        }
        Some((boards, !by_times_caught[0]))
    }
}

/// The candidates with these answers in a portion of boards.
fn draw(
    variants: &[Variant],
    answers: RangeInclusive<u8>,
    mut random: Random,
    is_kept: impl Fn(&Candidate) -> bool,
) -> Vec<Entry> {
    let candidates = (0..PORTION).filter_map(|_| {
        let board = random.varied_board();
        let clicks = search::fewest_clicks(board, *answers.end())?;
        answers.contains(&clicks).then(|| Candidate::new(board, clicks))?
    });
    let entry = |one: Candidate| {
        let catches = set_where(variants, |_, variant| one.seems_to_catch(variant));
        Entry { board: one.board, clicks: one.clicks, catches }
    };
    candidates.filter(is_kept).map(entry).collect()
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
