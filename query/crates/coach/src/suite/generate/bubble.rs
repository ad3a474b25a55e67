//! Makes a Bubble suite in rounds, each of which holds a fair share of every answer.

use std::collections::HashSet;
use std::iter::repeat_with;
use std::mem::replace;

use bubble_core::Board;
use bubble_core::bubble::symmetry::Symmetry;
use bubble_core::bubble::{nibbles, pack, search, unpack};
use rayon::prelude::*;

use self::Slot::{Detour, EmptyBoard, EmptyClick, FiveClicks, FourClicks, Picked, SixClicks, Trap};
use super::candidate::Candidate;
use super::pool::{Pool, VariantSet, caught_by};
use super::random::{Random, keep_drawing};
use super::{ENOUGH_TESTS, traps};
use crate::Advance;
use crate::mistakes::{Mistake, Variant};
use crate::problem::{Case, Problem};

/// The boards that a round draws for its pool. The first draws more, and goes on in the smaller
/// steps until it catches everything.
const FIRST_DRAW: usize = 80_000;
const LATER_DRAW: usize = 4_000;

/// The kind of board that stands at one place of a round.
#[derive(Clone, Copy)]
pub enum Slot {
    /// One of so many clicks from the [`Pool`].
    Picked(u8),
    FourClicks,
    FiveClicks,
    /// Five clicks, of which one seems wasted.
    Detour,
    /// The answer is -1, and a search that goes too deep finds another.
    SixClicks,
    /// It takes two clicks, one of them on an empty cell.
    EmptyClick,
    EmptyBoard,
    /// The one of the [`traps`] with this number.
    Trap(usize),
}

/// Wherever a suite ends, no answer has more than 7 tests in 30, rounded up. Boards of five clicks
/// and more are few, as right programs take longest on them.
#[rustfmt::skip]
const FIRST_ROUND: [Slot; ENOUGH_TESTS] = [
    Picked(3), Picked(2), Picked(1), FourClicks, FiveClicks, SixClicks, EmptyClick,
    Picked(3), Picked(2), Picked(3), Detour, EmptyBoard, Picked(2), Picked(3),
];
#[rustfmt::skip]
const SECOND_ROUND: [Slot; LATER_ROUND.len()] = [
    FiveClicks, Picked(1), FourClicks, Picked(2), Trap(2), Picked(1), SixClicks,
    EmptyClick, Trap(0), Detour, Picked(1), Picked(2), Trap(1),
];
#[rustfmt::skip]
const LATER_ROUND: [Slot; 13] = [
    FiveClicks, Picked(1), FourClicks, Picked(2), Picked(3), Picked(1), SixClicks,
    EmptyClick, Picked(3), Detour, Picked(1), Picked(2), Picked(3),
];

/// A suite has as many of these as it has tests.
pub fn slots() -> impl Iterator<Item = Slot> {
    FIRST_ROUND.into_iter().chain(SECOND_ROUND).chain(LATER_ROUND.into_iter().cycle())
}

/// `count` different boards.
pub fn find(count: usize, random: &mut Random, advance: &Advance) -> Vec<Case> {
    let variants = Variant::all(Problem::Bubble);
    let mut open = Vec::from_iter(slots().take(count));
    let mut seen = HashSet::new();
    let mut boards = Vec::new();
    while !open.is_empty() {
        let (first, later) =
            open.split_at(if boards.is_empty() { count.min(ENOUGH_TESTS) } else { 0 });
        let rounds = [first].into_iter().chain(later.chunks(LATER_ROUND.len()));
        let rounds = Vec::from_iter(rounds.map(|slots| (slots, random.fork())));
        let make = |(number, (slots, random)): (usize, (&[Slot], _))| {
            round(&variants, slots, number == 0, random).into_iter().inspect(|_| advance(1))
        };
        let found = rounds.into_par_iter().with_max_len(1).enumerate().flat_map_iter(make);
        let mut found = found.collect::<Vec<_>>().into_iter();
        // The slot of a board that was found twice stays open.
        open.retain(|_| {
            let new = found.next().filter(|&board| seen.insert(board));
            boards.extend(new.map(Case::Bubble));
            new.is_none()
        });
    }
    boards
}

/// A board for each slot.
fn round(variants: &[Variant], slots: &[Slot], is_first: bool, mut random: Random) -> Vec<Board> {
    let random = &mut random;
    let turn = Symmetry::from_bits(random.clone().below(8));
    let mut boards = Vec::from_iter(slots.iter().map(|slot| match slot {
        Trap(number) => traps::board(*number, turn),
        FourClicks => board_of_four_clicks(variants, random),
        FiveClicks => keep_drawing(|| five_clicks(random)).board,
        Detour => keep_drawing(|| five_clicks_with_a_detour(random)).board,
        SixClicks => keep_drawing(|| Some(random.varied_board()).filter(|&board| takes(board, 6))),
        EmptyClick => keep_drawing(|| two_clicks_with_an_empty_one(random)),
        // The picks take their places below.
        EmptyBoard | Picked(_) => Board::EMPTY,
    }));
    let to_pick =
        |at: usize| if let Picked(clicks) = slots[at] { Some((at, clicks)) } else { None };
    let (places, answers): (Vec<_>, Vec<_>) = (0..slots.len()).filter_map(to_pick).unzip();
    if places.is_empty() {
        return boards;
    }
    let mut pool = Pool::new(variants, random);
    let empty_click = slots.iter().position(|slot| matches!(slot, EmptyClick));
    let caught = empty_click.map_or(0, |at| caught_by(variants, boards[at], 2, VariantSet::MAX));
    let mut draws = if is_first { FIRST_DRAW } else { LATER_DRAW };
    loop {
        pool.grow(replace(&mut draws, LATER_DRAW), random);
        if let Some((picked, caught)) = pool.pick(&answers, caught, is_first)
            && (slots.len() < ENOUGH_TESTS || pool.catchable & !caught == 0)
        {
            places.into_iter().zip(picked).for_each(|(at, board)| boards[at] = board);
            return boards;
        }
    }
}

/// Of some boards with few solutions, the one on which most wrong solvers see none of them.
fn board_of_four_clicks(variants: &[Variant], random: &mut Random) -> Board {
    const COMPARED: usize = 12;
    let candidates = repeat_with(|| lengthen(random.varied_board(), 3, 4, |_| true)).flatten();
    let misses = |one: &Candidate| {
        variants.iter().filter(|variant| one.hides_its_solutions_from(variant)).count()
    };
    candidates.take(COMPARED).max_by_key(misses).expect("the draws never end").board
}

/// Most searches that keep only their most promising boards fail on this one. With an empty cell,
/// many clicks would be plainly bad, and with many 4s the good ones would be plain to see.
fn five_clicks(random: &mut Random) -> Option<Candidate> {
    const FULL_WITH_FEW_FOURS: [usize; 5] = [0, 2, 2, 3, 1];
    lengthen(random.board(FULL_WITH_FEW_FOURS), 3, 5, |_| true)
}

/// This one is for the searches that keep the boards on which no click and no drop seems wasted.
fn five_clicks_with_a_detour(random: &mut Random) -> Option<Candidate> {
    const FULL_AND_HIGH: [usize; 5] = [0, 1, 1, 2, 2];
    lengthen(random.board(FULL_AND_HIGH), 2, 5, Candidate::needs_a_detour)
}

/// Takes one click after another back from a board, so that its answer runs from `clicks` to `goal`. At
/// each step it must have few solutions, and fit. That is twice as quick as to draw long boards.
fn lengthen(board: Board, clicks: u8, goal: u8, fits: fn(&Candidate) -> bool) -> Option<Candidate> {
    let candidate = takes(board, clicks).then(|| Candidate::new(board, clicks))?.filter(fits)?;
    if clicks == goal {
        return Some(candidate);
    }
    let cells = pack(board);
    let lowered = (0..16).filter(|&cell| nibbles::get(cells, cell) > 1);
    let mut lowered = lowered.map(|cell| unpack(cells - nibbles::at(cell, 1)));
    lowered.find_map(|board| lengthen(board, clicks + 1, goal, fits))
}

/// Only one board in thousands needs such a click, so no pool would hold one.
fn two_clicks_with_an_empty_one(random: &mut Random) -> Option<Board> {
    const GAPS_AMONG_FOURS: [usize; 5] = [3, 2, 2, 3, 6];
    let board = Some(random.board(GAPS_AMONG_FOURS)).filter(|&board| takes(board, 2))?;
    let skips_empty_cells =
        Mistake::named("no-empty-click").expect("it is known").variants().next()?;
    skips_empty_cells.is_caught_by(Case::Bubble(board), 2).then_some(board)
}

pub fn takes(board: Board, clicks: u8) -> bool {
    search::fewest_clicks(board, clicks) == Some(clicks)
}
