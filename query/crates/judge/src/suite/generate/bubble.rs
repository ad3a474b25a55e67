//! Makes a Bubble suite in rounds, each of which holds a fair share of every answer.

use std::collections::HashSet;
use std::iter::repeat_with;
use std::mem::replace;
use std::ops::RangeInclusive;

use bubble_core::Board;
use bubble_core::bubble::{nibbles, pack, search, unpack};
use rayon::prelude::*;

use self::Slot::{Detour, EmptyBoard, EmptyClick, FiveClicks, FourClicks, Picked, SixClicks};
use super::ENOUGH_TESTS;
use super::candidate::Candidate;
use super::pool::{Pool, VariantSet, caught_by};
use super::random::Random;
use crate::mistakes::Variant;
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
}

/// Wherever a suite ends, no answer has more than 7 tests in 30, rounded up. Boards of five clicks
/// and more are few, as right programs take longest on them.
#[rustfmt::skip]
const FIRST_ROUND: [Slot; ENOUGH_TESTS] = [
    Picked(3), Picked(2), Picked(1), FourClicks, FiveClicks, SixClicks, EmptyClick,
    Picked(3), Picked(2), Picked(3), Detour, EmptyBoard, Picked(2), Picked(3),
];
#[rustfmt::skip]
const LATER_ROUND: [Slot; 13] = [
    FiveClicks, Picked(1), FourClicks, Picked(2), Picked(3), Picked(1), SixClicks,
    EmptyClick, Picked(3), Detour, Picked(1), Picked(2), Picked(3),
];

/// A suite has as many of these as it has tests.
pub fn slots() -> impl Iterator<Item = Slot> {
    FIRST_ROUND.into_iter().chain(LATER_ROUND.into_iter().cycle())
}

impl Slot {
    pub fn clicks(self) -> u8 {
        match self {
            Picked(clicks) => clicks,
            FourClicks => 4,
            FiveClicks | Detour => 5,
            SixClicks => 6,
            EmptyClick => 2,
            EmptyBoard => 0,
        }
    }
}

/// `count` different boards.
pub fn find(count: usize, random: &mut Random, advance: &(dyn Fn(usize) + Sync)) -> Vec<Board> {
    let variants = Variant::all(Problem::Bubble);
    let mut open = Vec::from_iter(slots().take(count));
    let mut seen = HashSet::new();
    let mut boards = Vec::new();
    while !open.is_empty() {
        let (first, later) =
            open.split_at(if boards.is_empty() { count.min(ENOUGH_TESTS) } else { 0 });
        let rounds = [(first, true)]
            .into_iter()
            .chain(later.chunks(LATER_ROUND.len()).map(|slots| (slots, false)));
        let rounds =
            Vec::from_iter(rounds.map(|(slots, is_first)| (slots, is_first, random.fork())));
        let found =
            rounds.into_par_iter().with_max_len(1).flat_map_iter(|(slots, is_first, random)| {
                let boards = round(&variants, slots, is_first, random);
                advance(boards.len());
                slots.iter().copied().zip(boards)
            });
        // The slot of a board that was found twice stays open.
        let (new, twice): (Vec<_>, Vec<_>) =
            found.collect::<Vec<_>>().into_iter().partition(|&(_, board)| seen.insert(board));
        boards.extend(new.into_iter().map(|(_, board)| board));
        open = twice.into_iter().map(|(slot, _)| slot).collect();
    }
    boards
}

/// A board for each slot.
fn round(variants: &[Variant], slots: &[Slot], is_first: bool, mut random: Random) -> Vec<Board> {
    let random = &mut random;
    let mut boards = Vec::from_iter(slots.iter().map(|slot| match slot {
        FourClicks => board_of_four_clicks(variants, random),
        FiveClicks => board_of_five_clicks(random),
        Detour => board_with_a_detour(random),
        SixClicks => board_of_six_clicks(random),
        EmptyClick => board_that_needs_an_empty_click(variants, random),
        // The picks take their places below.
        EmptyBoard | Picked(_) => Board::EMPTY,
    }));
    let places = Vec::from_iter((0..slots.len()).filter(|&at| matches!(slots[at], Picked(_))));
    if places.is_empty() {
        return boards;
    }
    let answers = Vec::from_iter(places.iter().map(|&at| slots[at].clicks()));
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
    let boards = repeat_with(|| random.varied_board());
    let candidates = boards.filter_map(|board| lengthen(board, 3..=4, |_| true));
    let misses = |one: &Candidate| {
        variants.iter().filter(|variant| one.hides_its_solutions_from(variant)).count()
    };
    candidates.take(COMPARED).max_by_key(misses).expect("the draws never end").board
}

/// Most searches that keep only their most promising boards fail on this one. With an empty cell,
/// many clicks would be plainly bad, and with many 4s the good ones would be plain to see.
fn board_of_five_clicks(random: &mut Random) -> Board {
    const FULL_WITH_FEW_FOURS: [usize; 5] = [0, 2, 2, 3, 1];
    let mut drawn = repeat_with(|| random.board(FULL_WITH_FEW_FOURS));
    drawn.find_map(|board| lengthen(board, 3..=5, |_| true)).expect("the draws never end").board
}

/// This one is for the searches that keep the boards on which no click and no drop seems wasted.
fn board_with_a_detour(random: &mut Random) -> Board {
    const FULL_AND_HIGH: [usize; 5] = [0, 1, 1, 2, 2];
    let mut drawn = repeat_with(|| random.board(FULL_AND_HIGH));
    let found = drawn.find_map(|board| lengthen(board, 2..=5, Candidate::needs_a_detour));
    found.expect("the draws never end").board
}

/// Takes one click after another back from a board, so that its answer runs through `answers`. At
/// each step it must have few solutions, and fit. That is twice as quick as to draw long boards.
fn lengthen(
    board: Board,
    answers: RangeInclusive<u8>,
    fits: fn(&Candidate) -> bool,
) -> Option<Candidate> {
    let (clicks, wanted) = answers.into_inner();
    let candidate = takes(board, clicks).then(|| Candidate::new(board, clicks))?.filter(fits)?;
    if clicks == wanted {
        return Some(candidate);
    }
    let cells = pack(board);
    let lowered = (0..16).filter(|&cell| nibbles::get(cells, cell) > 1);
    let mut lowered = lowered.map(|cell| unpack(cells - nibbles::at(cell, 1)));
    lowered.find_map(|board| lengthen(board, clicks + 1..=wanted, fits))
}

fn board_of_six_clicks(random: &mut Random) -> Board {
    let mut drawn = repeat_with(|| random.varied_board());
    drawn.find(|&board| takes(board, 6)).expect("the draws never end")
}

/// Only one board in thousands needs such a click, so no pool would hold one.
fn board_that_needs_an_empty_click(variants: &[Variant], random: &mut Random) -> Board {
    const GAPS_AMONG_FOURS: [usize; 5] = [3, 2, 2, 3, 6];
    let mistake = variants.iter().find(|variant| variant.mistake.name == "no-empty-click");
    let mistake = mistake.expect("it is known");
    let mut drawn = repeat_with(|| random.board(GAPS_AMONG_FOURS));
    let needs_one =
        |&board: &Board| takes(board, 2) && mistake.is_caught_by(Case::Bubble(board), 2);
    drawn.find(needs_one).expect("the draws never end")
}

fn takes(board: Board, clicks: u8) -> bool {
    search::fewest_clicks(board, clicks) == Some(clicks)
}
