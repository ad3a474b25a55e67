//! A quick estimate of whether a board catches a wrong solver, without that solver's search.

use std::cell::OnceCell;

use bubble_core::bubble::{pack, search};
use bubble_core::{Board, Cell};

use crate::mistakes::Variant;

/// With more shortest solutions than this, a wrong solver is likely to find one.
const MOST_SOLUTIONS: usize = 6;
/// The most bubbles that a near miss leaves, and the most near misses that are kept.
const LEFT_BY_A_NEAR_MISS: u32 = 3;
const MOST_NEAR_MISSES: usize = 4;

/// A board with few solutions, and the clicks on which wrong solvers tend to go wrong.
pub struct Candidate {
    pub board: Board,
    pub clicks: u8,
    solutions: Vec<Vec<Cell>>,
    /// One click shorter than a solution, with the bubbles that each leaves.
    near_misses: OnceCell<Vec<(u32, Vec<Cell>)>>,
}

impl Candidate {
    /// There is none if the board has many solutions. `clicks` is its answer, and not 0.
    pub fn new(board: Board, clicks: u8) -> Option<Self> {
        let solutions = search::few_solutions(board, clicks, MOST_SOLUTIONS)?;
        Some(Self { board, clicks, solutions, near_misses: OnceCell::new() })
    }

    /// Whether the solver sees none of the true solutions. It may still find others of its own.
    pub fn hides_its_solutions_from(&self, variant: &Variant) -> bool {
        !self.solutions.iter().any(|clicks| variant.accepts(self.board, clicks))
    }

    /// Whether the solver sees none of the true solutions, or takes a near miss for one.
    pub fn seems_to_catch(&self, variant: &Variant) -> bool {
        self.hides_its_solutions_from(variant)
            || self.near_misses().iter().any(|(_, clicks)| variant.accepts(self.board, clicks))
    }

    /// Whether every solution has a click, before its last, that seems wasted: it does not lower the
    /// search's bound on the clicks that are left.
    pub fn needs_a_detour(&self) -> bool {
        let bound = |board| search::biased_least_clicks(pack(board));
        self.solutions.iter().all(|solution| {
            let but_last = &solution[..solution.len() - 1];
            let end = but_last.iter().fold(self.board, |board, &cell| board.click(cell));
            bound(end) + but_last.len() as u64 > bound(self.board)
        })
    }

    fn near_misses(&self) -> &[(u32, Vec<Cell>)] {
        self.near_misses.get_or_init(|| {
            let mut misses = search::near_misses(self.board, self.clicks, LEFT_BY_A_NEAR_MISS);
            misses.sort_unstable();
            misses.truncate(MOST_NEAR_MISSES);
            misses
        })
    }
}
