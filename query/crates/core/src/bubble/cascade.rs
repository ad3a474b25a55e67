//! The fast simulator: a second of a cascade is a few shifts, masks and adds.
//!
//! Drops are [`Nibbles`] too, with one bit in each cell for each direction. Two drops that share a
//! cell never share a direction: a bubble absorbs every drop in its cell before it bursts.

use super::nibbles::{
    self, CELL_BITS, Lanes, Nibbles, ONES, ROW_BITS, at_least, column, count_bits, row,
};
use super::{Board, Cell};

const LEFT: Nibbles = ONES;
const RIGHT: Nibbles = ONES << 1;
const UP: Nibbles = ONES << 2;
const DOWN: Nibbles = ONES << 3;

/// The drops that leave the board with their next move.
pub const LEAVING: Nibbles = LEFT & column(0) | RIGHT & column(3) | UP & row(0) | DOWN & row(3);

/// The drops one cell further on. Those that leave the board are gone.
#[inline(always)]
pub fn fly<N: Lanes>(drops: N) -> N {
    (drops & (LEFT & !LEAVING)) >> CELL_BITS
        | (drops & (RIGHT & !LEAVING)) << CELL_BITS
        | (drops & (UP & !LEAVING)) >> ROW_BITS
        | (drops & (DOWN & !LEAVING)) << ROW_BITS
}

/// Bubbles absorb the drops in their cells, and the overfull ones burst. Returns cells and drops.
#[inline(always)]
pub fn land<N: Lanes>(cells: N, drops: N) -> (N, N) {
    let bubbles = at_least(cells, 1);
    let (cells, new_drops) = burst(cells + (count_bits(drops) & bubbles));
    (cells, drops & !bubbles | new_drops)
}

/// Empties the overfull cells. Returns cells and drops.
#[inline(always)]
fn burst<N: Lanes>(cells: N) -> (N, N) {
    // A cell's mask is also its four new drops.
    let overfull = at_least(cells, 5);
    (cells & !overfull, overfull)
}

impl Board {
    /// The board after a click on `cell`, once no drop flies.
    #[must_use]
    pub fn click(self, cell: Cell) -> Self {
        let (mut cells, mut drops) = burst(self.0 + nibbles::at(cell.index(), 1));
        while drops != 0 {
            (cells, drops) = land(cells, fly(drops));
        }
        Self(cells)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::bubble::rules;
    use crate::testing::{boards, seeded};

    proptest! {
        #![proptest_config(seeded(5000))]

        #[test]
        fn clicks_follow_the_plain_rules(board in boards()) {
            for cell in Cell::all() {
                prop_assert_eq!(board.click(cell).cells(), rules::click(board.cells(), cell));
            }
        }
    }
}
