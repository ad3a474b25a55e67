//! A quick estimate of whether a board catches a wrong solver, without that solver's search.

use bubble_core::bubble::{pack, search};
use bubble_core::{Board, Cell};

use crate::mistakes::Variant;

/// With more shortest solutions than this, a wrong solver is likely to find one.
const MOST_SOLUTIONS: usize = 6;
/// The most bubbles that a near miss leaves, and the most near misses that are kept.
const LEFT_BY_A_NEAR_MISS: usize = 3;
const MOST_NEAR_MISSES: usize = 4;

/// A board of one to three clicks, with the clicks on which wrong solvers tend to go wrong.
pub struct Probe {
    pub board: Board,
    pub clicks: u8,
    solutions: Vec<Vec<Cell>>,
    /// One click shorter than a solution, with the bubbles that each leaves.
    near_misses: Vec<(usize, Vec<Cell>)>,
}

impl Probe {
    pub fn new(board: Board) -> Option<Self> {
        let clicks = search::fewest_clicks(board, 3).filter(|&clicks| clicks > 0)?;
        let mut probe = Self { board, clicks, solutions: Vec::new(), near_misses: Vec::new() };
        probe.explore(board, &mut Vec::new())?;
        probe.near_misses.sort_unstable();
        probe.near_misses.truncate(MOST_NEAR_MISSES);
        Some(probe)
    }

    /// Whether the solver takes a near miss for a solution, or sees none of the true ones. It may
    /// still find others of its own.
    pub fn seems_to_catch(&self, variant: Variant) -> bool {
        let accepts = |clicks: &[Cell]| variant.accepts(self.board, clicks);
        !self.solutions.iter().any(|clicks| accepts(clicks))
            || self.near_misses.iter().any(|(_, clicks)| accepts(clicks))
    }

    /// Gives up once there are too many solutions.
    fn explore(&mut self, board: Board, path: &mut Vec<Cell>) -> Option<()> {
        let left = self.clicks - path.len() as u8;
        let bubbles = || board.cells().iter().filter(|&&cell| cell > 0).count();
        if board == Board::EMPTY {
            self.solutions.push(path.clone());
            return (self.solutions.len() <= MOST_SOLUTIONS).then_some(());
        }
        if left == 1 && !path.is_empty() && bubbles() <= LEFT_BY_A_NEAR_MISS {
            self.near_misses.push((bubbles(), path.clone()));
        }
        if left > 0 && !search::is_ruled_out(pack(board), left.into()) {
            let cells = board.cells();
            // The last click of a solution bursts a bubble.
            for cell in Cell::all().filter(|cell| left > 1 || cells[cell.index()] == 4) {
                path.push(cell);
                self.explore(board.click(cell), path)?;
                path.pop();
            }
        }
        Some(())
    }
}
