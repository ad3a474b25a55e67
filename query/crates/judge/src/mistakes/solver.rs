//! The plain Bubble solver, with a switch for each way to get it wrong.

use bubble_core::bubble::nibbles::{self, Nibbles};
use bubble_core::bubble::{pack, search};
use bubble_core::{Board, Cell, MAX_CLICKS};

use super::physics::Physics;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WrongSolver {
    pub physics: Physics,
    pub clicks: Clicks,
    /// The numbers of clicks that it tries.
    pub fewest: u8,
    pub most: u8,
}

/// Which clicks a solver tries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clicks {
    All,
    /// None on a cell that holds this much.
    NotOn(u8),
    NotLastCell,
    OnlyFours,
    OneCellUntilItBursts,
    InReadingOrder,
    /// So many on any one cell.
    AtMost(u8),
}

/// A board, and the clicks that led to it.
#[derive(Clone, Copy)]
struct Path {
    board: Board,
    times_clicked: Nibbles,
    last: Option<Cell>,
    last_grew: bool,
}

impl WrongSolver {
    pub const RIGHT: Self =
        Self { physics: Physics::True, clicks: Clicks::All, fewest: 0, most: MAX_CLICKS };

    /// Whether it may answer a turned or mirrored board differently.
    pub fn has_orientation(self) -> bool {
        self.physics.has_orientation()
            || matches!(self.clicks, Clicks::InReadingOrder | Clicks::NotLastCell)
    }

    /// What it prints.
    pub fn answer(self, board: Board) -> i64 {
        (self.fewest..=self.most).find(|&clicks| self.solves(board, clicks)).map_or(-1, i64::from)
    }

    /// Whether it does not print `truth`. This is quicker than its answer.
    pub fn is_wrong(self, board: Board, truth: i64) -> bool {
        // By the true physics, no fewer clicks will do.
        let may_beat_truth = self.physics != Physics::True || self.most > MAX_CLICKS;
        match u8::try_from(truth) {
            Ok(clicks) if !(self.fewest..=self.most).contains(&clicks) => true,
            Ok(clicks) => {
                may_beat_truth && clicks > self.fewest && self.solves(board, clicks - 1)
                    || !self.solves(board, clicks)
            }
            Err(_) => may_beat_truth && self.solves(board, self.most),
        }
    }

    /// Whether it would try these clicks, and see them empty the board.
    pub fn accepts(self, board: Board, clicks: impl IntoIterator<Item = Cell>) -> bool {
        let end =
            clicks.into_iter().try_fold(Path::from(board), |path, cell| self.click(path, cell));
        end.is_some_and(|end| end.board == Board::EMPTY)
    }

    /// Whether it finds a solution of so many clicks or fewer.
    fn solves(self, board: Board, clicks: u8) -> bool {
        match (self.physics, self.clicks) {
            (Physics::True, Clicks::All) => search::fewest_clicks(board, clicks).is_some(),
            _ => self.search(Path::from(board), clicks),
        }
    }

    fn search(self, path: Path, clicks: u8) -> bool {
        let cells = pack(path.board);
        if cells == 0
            || clicks == 0
            || self.physics.keeps_the_bound() && search::is_ruled_out(cells, clicks.into())
        {
            return cells == 0;
        }
        Cell::all().any(|cell| {
            // Clicks that burst nothing can be swapped, so only their ascending order is tried.
            let is_needed = nibbles::get(cells, cell.index()) == 4
                || clicks > 1 && (!path.last_grew || Some(cell) >= path.last);
            is_needed && self.click(path, cell).is_some_and(|next| self.search(next, clicks - 1))
        })
    }

    /// The path after a click, if the solver tries that one and it is no dead end.
    fn click(self, path: Path, cell: Cell) -> Option<Path> {
        let value = nibbles::get(pack(path.board), cell.index());
        let is_tried = match self.clicks {
            Clicks::All => true,
            Clicks::NotOn(skipped) => value != skipped.into(),
            Clicks::NotLastCell => cell.index() < 15,
            Clicks::OnlyFours => value == 4,
            Clicks::OneCellUntilItBursts => !path.last_grew || path.last == Some(cell),
            Clicks::InReadingOrder => Some(cell) >= path.last,
            Clicks::AtMost(times) => nibbles::get(path.times_clicked, cell.index()) < times.into(),
        };
        Some(Path {
            board: is_tried.then(|| self.physics.click(path.board, cell))??,
            times_clicked: path.times_clicked + nibbles::at(cell.index(), 1),
            last: Some(cell),
            last_grew: value < 4,
        })
    }
}

impl From<Board> for Path {
    fn from(board: Board) -> Self {
        Self { board, times_clicked: 0, last: None, last_grew: false }
    }
}
