//! Bubble boards drawn uniformly from those with one answer.
//!
//! It draws from all boards and drops those with another answer, which is exact. The rarest answer
//! but 0 is 1, which one board in 89 has.

use std::iter::repeat_with;

use anyhow::Result;
use bubble_core::bubble::search;
use bubble_core::{Board, MAX_CLICKS, Solver};
use rayon::prelude::*;

use super::Random;

/// The boards that one thread draws at a time.
const PORTION: usize = 2048;

/// The next boards, perhaps none, of an endless series that depends on `random` alone. `clicks` is
/// their answer, or `None` for -1.
pub fn boards_with_answer(
    clicks: Option<u8>,
    random: &mut Random,
    solver: &Solver,
) -> Result<Vec<Board>> {
    if clicks == Some(0) {
        return Ok(vec![Board::EMPTY; PORTION]);
    }
    let streams = Vec::from_iter((0..rayon::current_num_threads()).map(|_| random.fork()));
    let portions = streams.into_par_iter().map(|random| portion(clicks, random, solver));
    Ok(portions.collect::<Result<Vec<_>>>()?.concat())
}

fn portion(clicks: Option<u8>, mut random: Random, solver: &Solver) -> Result<Vec<Board>> {
    let mut boards = Vec::from_iter(repeat_with(|| random.any_board()).take(PORTION));
    if solver.searches() {
        // Unlike the solver, this searches no deeper than the answer that is wanted.
        let limit = clicks.unwrap_or(MAX_CLICKS);
        boards.retain(|&board| search::fewest_clicks(board, limit) == clicks);
    } else {
        let mut answers = solver.answer_all(&boards)?.into_iter();
        boards.retain(|_| answers.next().is_some_and(|answer| answer.clicks() == clicks));
    }
    Ok(boards)
}
