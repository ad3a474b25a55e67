//! Boards and their cells.

use std::fmt;

use super::nibbles::{self, Nibbles};

/// A 4 × 4 Bubble board. Each cell holds 0 (empty) to 4.
///
/// It displays in the statement's format: four lines of four numbers.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Board(pub(crate) Nibbles);

impl Board {
    /// The goal of the puzzle.
    pub const EMPTY: Self = Self(0);

    /// The board with these cells, row by row, or `None` if one is above 4.
    pub fn new(cells: [u8; 16]) -> Option<Self> {
        let packed = cells.iter().enumerate().map(|(cell, &value)| nibbles::at(cell, value.into()));
        cells.iter().all(|&value| value <= 4).then(|| Self(packed.sum()))
    }

    /// The cells, row by row.
    pub fn cells(self) -> [u8; 16] {
        std::array::from_fn(|cell| nibbles::get(self.0, cell) as u8)
    }
}

/// A board's cells in one word.
#[inline(always)]
pub fn pack(board: Board) -> Nibbles {
    board.0
}

/// The board of these cells, of which none may be above 4.
#[inline(always)]
pub fn unpack(cells: Nibbles) -> Board {
    debug_assert_eq!(nibbles::at_least(cells, 5), 0);
    Board(cells)
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        crate::grid::write(f, self.cells())
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cells().iter().try_for_each(|value| write!(f, "{value}"))
    }
}

/// A place on the board. It displays as `row,column`, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(pub(crate) u8);

impl Cell {
    /// The cell in this row and column, or `None` if there is none. Both count from 1 to 4, from
    /// the top left.
    ///
    /// ```
    /// # use bubble_core::Cell;
    /// assert_eq!(Cell::new(2, 3).unwrap().to_string(), "2,3");
    /// assert_eq!(Cell::new(0, 3), None);
    /// assert_eq!(Cell::new(2, 5), None);
    /// ```
    pub fn new(row: usize, column: usize) -> Option<Self> {
        let is_on_board = (1..=4).contains(&row) && (1..=4).contains(&column);
        is_on_board.then(|| Self((4 * (row - 1) + column - 1) as u8))
    }

    /// The row, from 1 at the top to 4.
    ///
    /// ```
    /// # use bubble_core::Cell;
    /// assert_eq!(Cell::new(2, 3).unwrap().row(), 2);
    /// ```
    #[inline]
    pub fn row(self) -> usize {
        self.index() / 4 + 1
    }

    /// The column, from 1 on the left to 4.
    ///
    /// ```
    /// # use bubble_core::Cell;
    /// assert_eq!(Cell::new(2, 3).unwrap().column(), 3);
    /// ```
    #[inline]
    pub fn column(self) -> usize {
        self.index() % 4 + 1
    }

    /// Every cell, in reading order.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..16).map(Self)
    }

    /// The place in reading order, 0 to 15, as in [`Board::cells`].
    pub fn index(self) -> usize {
        self.0.into()
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.row(), self.column())
    }
}
