//! The fast simulator: a second of a cascade is a few shifts, masks and adds.
//!
//! Drops are [`Nibbles`] too, with one bit in each cell for each direction. Two drops that share a
//! cell never share a direction: a bubble absorbs every drop in its cell before it bursts.

use fearless_simd::{Level, dispatch};

use super::nibbles::{
    self, CELL_BITS, Lanes, Nibbles, ONES, ROW_BITS, at_least, column, count_bits, row,
};
use super::{Board, Cell};
use crate::filter::places_where;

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
        Self(settle(self.0 + nibbles::at(cell.index(), 1)))
    }
}

/// Bursts the cell that a click has overfilled, if there is one, and lets the cascade end.
fn settle(cells: Nibbles) -> Nibbles {
    let (mut cells, mut drops) = burst(cells);
    while drops != 0 {
        (cells, drops) = land(cells, fly(drops));
    }
    cells
}

/// The cascades that run side by side: a few vectors of them, so that the processor need not wait
/// for one step's result.
const SIDE_BY_SIDE: usize = 32;

/// Does [`Board::click`] for each board and cell.
pub(crate) fn click_all(simd: Level, clicks: impl Iterator<Item = (Board, Cell)>) -> Vec<Board> {
    let mut boards: Vec<Nibbles> =
        clicks.map(|(board, cell)| board.0 + nibbles::at(cell.index(), 1)).collect();

    // Most clicks burst nothing.
    let bursting = places_where(boards.iter().map(|&cells| at_least(cells, 5) != 0));
    let (groups, others) = bursting.as_chunks::<SIDE_BY_SIDE>();
    for places in groups {
        let mut group = places.map(|place| boards[place as usize]);
        dispatch!(simd, _ => settle_side_by_side(&mut group));
        places.iter().zip(group).for_each(|(&place, cells)| boards[place as usize] = cells);
    }
    others.iter().for_each(|&place| boards[place as usize] = settle(boards[place as usize]));
    boards.into_iter().map(Board).collect()
}

/// Does [`settle`] for each board, in loops that the compiler vectorises.
#[inline(always)]
fn settle_side_by_side(cells: &mut [Nibbles; SIDE_BY_SIDE]) {
    let mut drops = [0; SIDE_BY_SIDE];
    for i in 0..SIDE_BY_SIDE {
        (cells[i], drops[i]) = burst(cells[i]);
    }
    while drops.iter().fold(0, |all, some| all | some) & !LEAVING != 0 {
        for i in 0..SIDE_BY_SIDE {
            (cells[i], drops[i]) = land(cells[i], fly(drops[i]));
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::bubble::rules;
    use crate::testing::{boards, levels, seeded};

    proptest! {
        #![proptest_config(seeded(5000))]

        #[test]
        fn clicks_follow_the_plain_rules(board in boards()) {
            for cell in Cell::all() {
                prop_assert_eq!(board.click(cell).cells(), rules::click(board.cells(), cell));
            }
        }
    }

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn clicks_in_bulk_agree_with_single_ones_on_every_instruction_set(
            boards in prop::collection::vec(boards(), 0..40),
        ) {
            let clicks = || boards.iter().flat_map(|&board| Cell::all().map(move |cell| (board, cell)));
            let single: Vec<Board> = clicks().map(|(board, cell)| board.click(cell)).collect();
            for level in levels() {
                prop_assert_eq!(&click_all(level, clicks()), &single);
            }
        }
    }
}
