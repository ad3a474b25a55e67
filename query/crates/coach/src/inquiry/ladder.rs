//! Small boards on which programs tend to fail, from the fewest filled cells up.

use std::sync::OnceLock;

use bubble_core::{Board, g2048};

use super::boards::{self, changed, filled};
use crate::mistakes::Variant;
use crate::problem::{Case, Problem};
use crate::suite::{Random, keep_drawing, takes};

const BUBBLE_FOOT: [&str; 15] = [
    "0000 0000 0000 0000",
    // One click, where loops start and end.
    "4000 0000 0000 0000",
    "0000 0000 0000 0004",
    // Two, three and four clicks on one cell.
    "0003 0000 0000 0000",
    "0000 0000 0000 2000",
    "0000 0100 0000 0000",
    // Drops along each edge, to a neighbour and across the board.
    "4400 0000 0000 0000",
    "0004 0004 0000 0000",
    "0000 0000 0000 4004",
    "4000 0000 0000 4000",
    // Drops that must not reach the other bubble, or not burst it.
    "0004 4000 0000 0000",
    "4000 0004 0000 0000",
    "0000 0430 0000 0000",
    // Five clicks, and six.
    "0000 0300 0020 0000",
    "0000 0200 0020 0000",
];

/// A lone tile's cell and exponent.
const G2048_FOOT: [(usize, u8); 4] = [(0, 1), (0, 2), (15, 2), (0, 3)];

/// The bubbles on each rung above the foot.
const RUNGS: [usize; 6] = [3, 4, 5, 6, 7, 8];
/// A rung has so many boards, picked from so many.
const PICKED: usize = 6;
const DRAWN: usize = 120;

/// A rung is made when the first program reaches it.
pub struct Ladder {
    problem: Problem,
    seed: u64,
    rungs: [OnceLock<Vec<Board>>; RUNGS.len()],
}

impl Ladder {
    pub fn new(problem: Problem, seed: u64) -> Self {
        Self { problem, seed, rungs: Default::default() }
    }

    /// The boards of up to two filled cells.
    pub fn foot(&self) -> Vec<Case> {
        let board = |rows: &str| Case::Bubble(rows.parse().expect("it is a board"));
        let tile =
            |(cell, power)| Case::G2048(g2048::from_exponents(changed([0; 16], cell, power)));
        match self.problem {
            Problem::Bubble => BUBBLE_FOOT.map(board).into(),
            Problem::G2048 => G2048_FOOT.map(tile).into(),
        }
    }

    /// The boards above the foot that have fewer bubbles than `limit`. 2048 needs none.
    pub fn rungs_below(&self, limit: usize) -> impl Iterator<Item = Case> {
        let is_wanted = move |(bubbles, _): &_| self.problem == Problem::Bubble && *bubbles < limit;
        RUNGS.into_iter().zip(&self.rungs).filter(is_wanted).flat_map(|(bubbles, rung)| {
            let make = || pick(bubbles, &mut Random::new(self.seed.wrapping_add(bubbles as u64)));
            rung.get_or_init(make).iter().copied().map(Case::Bubble)
        })
    }
}

/// Boards that together catch many known mistakes, and so probably unknown ones too.
fn pick(bubbles: usize, random: &mut Random) -> Vec<Board> {
    let variants = Variant::all(Problem::Bubble);
    let mut pool = Vec::from_iter((0..DRAWN).map(|index| {
        // Two clicks, one short of a tight board, catch a program whose drops do too much.
        let clicks = if index % 3 == 0 { 2 } else { 1 };
        let board = tight_board(bubbles, clicks, random);
        let catches =
            |&index: &usize| variants[index].is_caught_by(Case::Bubble(board), clicks.into());
        (board, Vec::from_iter((0..variants.len()).filter(catches)))
    }));
    // What it is worth to catch each variant. That falls to a quarter each time that it is caught.
    let mut worth = vec![1_u32 << (2 * PICKED); variants.len()];
    let mut picked = Vec::new();
    while picked.len() < PICKED
        && let Some((board, caught)) =
            pool.iter().max_by_key(|(_, caught)| caught.iter().map(|&one| worth[one]).sum::<u32>())
    {
        caught.iter().for_each(|&one| worth[one] /= 4);
        picked.push(*board);
        pool.retain(|(board, _)| !picked.contains(board));
    }
    picked
}

/// A board of so many clicks, with every bubble as low as it can be. So no drop may be lost.
fn tight_board(bubbles: usize, clicks: u8, random: &mut Random) -> Board {
    let takes_the_clicks = |&board: &Board| takes(board, clicks);
    let mut board =
        keep_drawing(|| Some(boards::with_bubbles(bubbles, random)).filter(takes_the_clicks));
    for cell in filled(board.cells()) {
        let lower = (1..board.cells()[cell]).map(|value| changed(board.cells(), cell, value));
        board = lower.filter_map(Board::new).find(takes_the_clicks).unwrap_or(board);
    }
    board
}
