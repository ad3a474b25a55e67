//! Finds Bubble boards that cover every answer and catch every common mistake.

use std::collections::HashSet;

use anyhow::Result;
use bubble_core::{Board, Solver};
use rayon::prelude::*;

use crate::dealer::Dealer;
use crate::mistakes::Mistake;

/// What a test is for.
#[derive(Clone, Copy)]
enum Goal {
    Answer(i32),
    Catch(Mistake),
}

/// `count` different boards. They depend on true answers only, so not on the solver's table.
///
/// The goals come round every 13 boards. The empty board, whose answer no other has, ends the first
/// round.
pub fn find(solver: &Solver, count: usize, mut dealer: Dealer) -> Result<Vec<Board>> {
    let round =
        [1, 2, 3, 4, 5, -1].map(Goal::Answer).into_iter().chain(Mistake::ALL.map(Goal::Catch));
    let goals = round.clone().chain([Goal::Answer(0)]).chain(round.cycle()).take(count);
    let mut hunts: Vec<(Goal, Dealer)> = goals.map(|goal| (goal, dealer.fork())).collect();

    let mut boards = hunts
        .par_iter_mut()
        .map(|(goal, dealer)| goal.hunt(solver, dealer))
        .collect::<Result<Vec<_>>>()?;
    let mut seen = HashSet::new();
    for (board, (goal, dealer)) in boards.iter_mut().zip(&mut hunts) {
        while !seen.insert(*board) {
            *board = goal.hunt(solver, dealer)?;
        }
    }
    Ok(boards)
}

impl Goal {
    fn hunt(self, solver: &Solver, dealer: &mut Dealer) -> Result<Board> {
        loop {
            let board =
                if matches!(self, Self::Answer(0)) { Board::EMPTY } else { dealer.varied_board() };
            let truth = solver.answer(board)?;
            // A wrong solver is slow, so it only sees boards that are quick or likely to catch it.
            let is_met = match (self, truth.clicks()) {
                (Self::Answer(answer), _) => i32::from(truth) == answer,
                (Self::Catch(mistake), Some(1..=3)) if !mistake.is_about_the_limit() => {
                    mistake.is_caught_by(board, truth)
                }
                (Self::Catch(mistake), Some(5) | None) if mistake.is_about_the_limit() => {
                    mistake.is_caught_by(board, truth)
                }
                _ => false,
            };
            if is_met {
                return Ok(board);
            }
        }
    }
}
