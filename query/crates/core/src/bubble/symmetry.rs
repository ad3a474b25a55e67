//! The eight symmetries of the square. The rules, and so the answers, are the same under each.

use super::Cell;
use super::nibbles::{CELL_BITS, Lanes, Nibbles, at, get, mask};

/// Each cell holds its own index.
const LABELS: Nibbles = 0xFEDC_BA98_7654_3210;

/// Up to three reflections, a bit for each, done in the order of their bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symmetry(u8);

impl Symmetry {
    /// Swaps left and right.
    pub const MIRROR: Self = Self(1);
    /// Reflects in the diagonal from the top left.
    pub const DIAGONAL: Self = Self(2);
    /// Reflects in the diagonal from the top right.
    pub const ANTIDIAGONAL: Self = Self(4);

    /// The bits of an [`index`](Self::index).
    pub const BITS: u32 = 3;

    /// All eight, the identity first.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(Self)
    }

    /// The symmetry that the low three bits name.
    pub const fn from_bits(bits: usize) -> Self {
        Self((bits % 8) as u8)
    }

    /// A number below 8.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Whether `reflection` is one of this symmetry's steps.
    pub const fn includes(self, reflection: Self) -> bool {
        self.0 & reflection.0 != 0
    }

    /// Reflects or rotates a board.
    #[inline(always)]
    pub fn apply<N: Lanes>(self, mut cells: N) -> N {
        if self.includes(Self::MIRROR) {
            cells = swap(cells, const { mask(&[0, 4, 8, 12]) }, 3);
            cells = swap(cells, const { mask(&[1, 5, 9, 13]) }, 1);
        }
        if self.includes(Self::DIAGONAL) {
            cells = swap(cells, const { mask(&[1, 6, 11]) }, 3);
            cells = swap(cells, const { mask(&[2, 7]) }, 6);
            cells = swap(cells, const { mask(&[3]) }, 9);
        }
        if self.includes(Self::ANTIDIAGONAL) {
            cells = swap(cells, const { mask(&[2, 5, 8]) }, 5);
            cells = swap(cells, const { mask(&[1, 4]) }, 10);
            cells = swap(cells, const { mask(&[0]) }, 15);
        }
        cells
    }

    /// Does to any 16 cells what [`apply`](Self::apply) does to a board.
    pub fn rearrange<T: Copy>(self, cells: [T; 16]) -> [T; 16] {
        let sources = self.apply(LABELS);
        std::array::from_fn(|cell| cells[get(sources, cell) as usize])
    }

    /// Where a cell goes.
    pub fn move_cell(self, cell: Cell) -> Cell {
        Cell((self.apply(at(cell.index(), 1)).trailing_zeros() / CELL_BITS) as u8)
    }

    /// The symmetry that undoes this one. Only the quarter turns do not undo themselves.
    pub const fn inverse(self) -> Self {
        Self(match self.0 {
            0b011 => 0b101,
            0b101 => 0b011,
            own => own,
        })
    }
}

/// Swaps each cell of `firsts` with the one that is `distance` cells later.
#[inline(always)]
fn swap<N: Lanes>(cells: N, firsts: Nibbles, distance: u32) -> N {
    let difference = (cells ^ cells >> (distance * CELL_BITS)) & firsts;
    cells ^ difference ^ difference << (distance * CELL_BITS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_move_as_in_geometry() {
        for symmetry in Symmetry::all() {
            for cell in 0..16 {
                let mut row = cell / 4;
                let mut column = cell % 4;
                if symmetry.includes(Symmetry::MIRROR) {
                    column = 3 - column;
                }
                if symmetry.includes(Symmetry::DIAGONAL) {
                    (row, column) = (column, row);
                }
                if symmetry.includes(Symmetry::ANTIDIAGONAL) {
                    (row, column) = (3 - column, 3 - row);
                }
                assert_eq!(get(symmetry.apply(LABELS), row * 4 + column), cell as u64);
            }
        }
    }

    #[test]
    fn inverses_undo() {
        for symmetry in Symmetry::all() {
            assert_eq!(symmetry.inverse().apply(symmetry.apply(LABELS)), LABELS);
        }
    }
}
