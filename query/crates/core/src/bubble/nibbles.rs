//! Sixteen small numbers in a `u64`, worked on all at once.

use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Not, Shl, Shr, Sub};

/// One 4-bit number for each cell, in reading order from the low end.
pub type Nibbles = u64;

/// [`Nibbles`], or a vector of them: the builder runs the same code on many boards at once.
pub trait Lanes:
    Copy
    + Add<Output = Self>
    + Add<u64, Output = Self>
    + Sub<Output = Self>
    + BitAnd<Output = Self>
    + BitAnd<u64, Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Mul<u64, Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
}

impl<N> Lanes for N where
    N: Copy
        + Add<Output = N>
        + Add<u64, Output = N>
        + Sub<Output = N>
        + BitAnd<Output = N>
        + BitAnd<u64, Output = N>
        + BitOr<Output = N>
        + BitXor<Output = N>
        + Mul<u64, Output = N>
        + Not<Output = N>
        + Shl<u32, Output = N>
        + Shr<u32, Output = N>
{
}

/// The width of a cell.
pub const CELL_BITS: u32 = 4;
/// The width of a row.
pub const ROW_BITS: u32 = 4 * CELL_BITS;
/// A 1 in every cell.
pub const ONES: Nibbles = Nibbles::MAX / 15;

/// `value` in one cell, and 0 in the others.
pub const fn at(cell: usize, value: u64) -> Nibbles {
    value << (cell as u32 * CELL_BITS)
}

/// The number in one cell.
#[inline(always)]
pub fn get<N: Lanes>(nibbles: N, cell: usize) -> N {
    nibbles >> (cell as u32 * CELL_BITS) & 15
}

/// The number whose digits stand in `cells`, the most significant first.
#[inline(always)]
pub fn in_base<N: Lanes>(base: u64, nibbles: N, cells: &[usize]) -> N {
    let mut number = get(nibbles, cells[0]);
    for &cell in &cells[1..] {
        number = number * base + get(nibbles, cell);
    }
    number
}

/// The mask of some cells.
pub const fn mask(cells: &[usize]) -> Nibbles {
    match cells {
        [] => 0,
        [first, rest @ ..] => at(*first, 15) | mask(rest),
    }
}

/// The mask of a row.
pub const fn row(row: usize) -> Nibbles {
    mask(&[4 * row, 4 * row + 1, 4 * row + 2, 4 * row + 3])
}

/// The mask of a column.
pub const fn column(column: usize) -> Nibbles {
    mask(&[column, column + 4, column + 8, column + 12])
}

/// The mask of the cells that hold `least` or more. No cell may hold over `7 + least`.
#[inline(always)]
pub fn at_least<N: Lanes>(nibbles: N, least: u64) -> N {
    let eights = (nibbles + (8 - least) * ONES) & (8 * ONES);
    eights | (eights - (eights >> 3))
}

/// The number of set bits in each cell.
#[inline(always)]
pub fn count_bits<N: Lanes>(nibbles: N) -> N {
    let pairs = nibbles - (nibbles >> 1 & (0b0101 * ONES));
    (pairs & (0b0011 * ONES)) + (pairs >> 2 & (0b0011 * ONES))
}
