//! The plain Bubble solver, with a switch for each way to get it wrong.

use std::collections::HashSet;

use bubble_core::bubble::{nibbles, pack, search};
use bubble_core::{Board, Cell, MAX_CLICKS};

use super::clicks::{Clicks, History};
use super::physics::{Physics, Slip};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WrongSolver {
    pub search: Search,
    /// The most clicks that it tries.
    pub limit: u8,
    /// It does not answer 0 for the empty board.
    pub never_zero: bool,
    /// It prints another number in place of -1.
    pub never_minus_one: bool,
}

/// The part of a solver that looks for solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Search {
    pub physics: Physics,
    pub clicks: Clicks,
}

impl WrongSolver {
    pub const RIGHT: Self = Self {
        search: Search::RIGHT,
        limit: MAX_CLICKS,
        never_zero: false,
        never_minus_one: false,
    };

    /// The solver with the mistakes of both, if one program can have them.
    pub fn and(self, other: Self) -> Option<Self> {
        if self.limit != MAX_CLICKS && other.limit != MAX_CLICKS {
            return None;
        }
        // To click a cell until it bursts, and at most twice, is to click only 3s and 4s. A program that
        // does just that has neither mistake.
        let clicks = self.search.clicks.and(other.search.clicks);
        if clicks.until_it_bursts && clicks.most_on_a_cell != Clicks::ALL.most_on_a_cell {
            return None;
        }
        Some(Self {
            search: Search { physics: self.search.physics.and(other.search.physics)?, clicks },
            limit: if self.limit == MAX_CLICKS { other.limit } else { self.limit },
            never_zero: self.never_zero || other.never_zero,
            never_minus_one: self.never_minus_one || other.never_minus_one,
        })
    }

    /// Whether it does not print `truth`. That is quicker to find than its answer.
    pub fn is_wrong(self, board: Board, truth: i64) -> bool {
        let solves = |clicks| self.search.solves(board, clicks);
        // By the true physics, no fewer clicks will do.
        let may_beat_truth = self.search.physics != Physics::TRUE || self.limit > MAX_CLICKS;
        match u8::try_from(truth) {
            Ok(0) => self.never_zero,
            Ok(clicks) if clicks > self.limit => true,
            Ok(clicks) => may_beat_truth && solves(clicks - 1) || !solves(clicks),
            Err(_) => self.never_minus_one || may_beat_truth && solves(self.limit),
        }
    }
}

/// A board, and the clicks that led to it.
type Path = (Board, History);
/// Boards that so many clicks are known not to empty.
type DeadEnds = HashSet<(Board, u8)>;

impl Search {
    pub const RIGHT: Self = Self { physics: Physics::TRUE, clicks: Clicks::ALL };

    /// Whether it would try these clicks, and see them empty the board.
    pub fn accepts(self, board: Board, clicks: &[Cell]) -> bool {
        let start = (board, History::default());
        let end = clicks.iter().try_fold(start, |path, &cell| self.click(path, cell));
        end.is_some_and(|(board, _)| board == Board::EMPTY)
    }

    /// Whether it finds a solution of so many clicks or fewer.
    pub fn solves(self, board: Board, clicks: u8) -> bool {
        // The true search is far quicker, and skipping clicks never finds more than it does.
        if self.physics == Physics::TRUE && search::fewest_clicks(board, clicks).is_none() {
            return false;
        }
        self == Self::RIGHT || self.solution(board, clicks).is_some()
    }

    /// What it takes for a solution of so many clicks or fewer.
    pub fn solution(self, board: Board, clicks: u8) -> Option<Vec<Cell>> {
        // Where empty cells absorb drops, the last burst always leaves new bubbles around it.
        if board != Board::EMPTY && self.physics.slips.contains(Slip::FillsEmpty) {
            return None;
        }
        self.finish((board, History::default()), clicks, &mut DeadEnds::new())
    }

    fn finish(&self, path: Path, clicks: u8, dead_ends: &mut DeadEnds) -> Option<Vec<Cell>> {
        let (cells, history) = (pack(path.0), path.1);
        if cells == 0 {
            return Some(Vec::new());
        }
        // The lower bound on clicks holds only if drops stay in their line.
        let has_a_bound = !self.physics.slips.contains(Slip::WrapsAround);
        if clicks == 0 || has_a_bound && search::is_ruled_out(cells, clicks.into()) {
            return None;
        }
        for cell in Cell::all() {
            let bursts = nibbles::get(cells, cell.index()) == 4;
            if !bursts && (clicks == 1 || !self.clicks.ascends(history, cell)) {
                continue;
            }
            let Some(next) = self.click(path, cell) else { continue };
            // Many cascades end in the same board. A success ends the search, so one seen is dead.
            let may_remember = bursts && clicks > 1 && !self.clicks.has_memory();
            if may_remember && !dead_ends.insert((next.0, clicks - 1)) {
                continue;
            }
            if let Some(mut solution) = self.finish(next, clicks - 1, dead_ends) {
                solution.insert(0, cell);
                return Some(solution);
            }
        }
        None
    }

    /// The path after a click, if the solver tries that one and no cell is stuck after it.
    #[inline(always)]
    fn click(&self, (board, history): Path, cell: Cell) -> Option<Path> {
        let history = self.clicks.after(history, cell, nibbles::get(pack(board), cell.index()))?;
        Some((self.physics.click(board, cell)?, history))
    }
}
