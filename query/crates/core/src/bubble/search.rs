//! The exact forward search, for boards that no table answers.
//!
//! A solution is a series of cascades, each after some clicks that burst nothing. Such a click can
//! wait until after the next cascade unless it changes that cascade's course. So the search starts
//! a cascade first, and decides on the way which clicks came before it.

use super::Board;
use super::cascade::{fly, land};
use super::nibbles::{
    CELL_BITS, Lanes, Nibbles, ONES, ROW_BITS, at, at_least, column, count_bits, get, row,
};

/// The fewest clicks that empty `board`, if `limit` are enough.
pub fn fewest_clicks(board: Board, limit: u8) -> Option<u8> {
    (0..=limit).find(|&clicks| solvable(board.0, clicks.into()))
}

fn solvable(cells: Nibbles, clicks: u64) -> bool {
    if cells == 0 || is_ruled_out(cells, clicks) {
        return cells == 0;
    }
    each_cell(at_least(cells, 5_u64.saturating_sub(clicks))).any(|cell| {
        let burst = at(cell, 15);
        let cascade = Cascade {
            cells: cells & !burst,
            drops: fly(burst),
            pristine: !at_least(cells, 1) & !burst,
        };
        cascade.solvable(clicks - (5 - get(cells, cell)), Nibbles::MAX)
    })
}

/// A cascade whose drops are about to land.
#[derive(Clone, Copy)]
struct Cascade {
    cells: Nibbles,
    drops: Nibbles,
    /// The mask of the cells that were empty from the start, and that no drop has crossed.
    pristine: Nibbles,
}

impl Cascade {
    /// Whether `clicks` more, before this cascade or after it, empty the board. In this second,
    /// only the `undecided` cells may still turn out to have been clicked.
    fn solvable(mut self, clicks: u64, mut undecided: Nibbles) -> bool {
        while self.drops != 0 {
            let arrivals = count_bits(self.drops);
            let hit = at_least(arrivals, 1);
            if clicks > 0 {
                // A click changes the course if it stops a drop, or makes a bubble burst now.
                let landed = self.cells + arrivals;
                let nearly =
                    at_least(landed, 5_u64.saturating_sub(clicks).max(1)) & !at_least(landed, 5);
                let changes = |cell: usize| {
                    let cost = if get(self.cells, cell) == 0 { 1 } else { 5 - get(landed, cell) };
                    let clicked = Self {
                        cells: self.cells + at(cell, cost),
                        pristine: self.pristine & !at(cell, 15),
                        ..self
                    };
                    clicked.solvable(clicks - cost, Nibbles::MAX << (cell as u32 * CELL_BITS))
                };
                if each_cell(hit & undecided & (self.pristine | nearly & at_least(self.cells, 1)))
                    .any(changes)
                {
                    return true;
                }
            }
            let (cells, drops) = land(self.cells, self.drops);
            self = Self { cells, drops: fly(drops), pristine: self.pristine & !hit };
            undecided = Nibbles::MAX;
        }
        solvable(self.cells, clicks)
    }
}

fn each_cell(mask: Nibbles) -> impl Iterator<Item = usize> {
    let rests = std::iter::successors(Some(mask & ONES), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| (rest.trailing_zeros() / CELL_BITS) as usize)
}

/// Whether a lower bound alone shows that so many clicks do not empty a board.
#[inline(always)]
pub fn is_ruled_out(cells: Nibbles, clicks: u64) -> bool {
    biased_least_clicks(cells) > BIAS + clicks
}

/// The most drops that the eight lines can give. Adding it keeps the bound from being negative.
pub(crate) const BIAS: u64 = 8 * 5;

/// A lower bound on the clicks that empty a board, plus [`BIAS`].
///
/// Every bubble must be filled up to 5, by clicks or by drops. In a row or column of n bubbles,
/// the last to burst feeds none of the others, the one before it at most one, and the rest at most
/// two: 2n − 3 drops in all, or none if n < 2. A click on an empty cell never lowers the bound, as
/// the new bubble lacks 4 and adds at most 2 drops to its row and 2 to its column.
#[inline(always)]
pub(crate) fn biased_least_clicks<N: Lanes>(cells: N) -> N {
    const BYTE_ONES: u64 = u64::MAX / 255;
    let bubbles = at_least(cells, 1) & ONES;
    let in_rows = bubbles + (bubbles >> CELL_BITS);
    let in_rows = (in_rows + (in_rows >> (2 * CELL_BITS))) & const { column(0) };
    let in_columns = bubbles + (bubbles >> ROW_BITS);
    let in_columns = (in_columns + (in_columns >> (2 * ROW_BITS))) & const { row(0) };
    // Lack and shortfall in one cell add up to 4 + 5 + 5 at most, so nothing carries.
    let terms = bubbles * 5 - cells
        + (shortfall(in_rows) & const { column(0) })
        + (shortfall(in_columns) & const { row(0) });
    let pairs = (terms & (15 * BYTE_ONES)) + (terms >> CELL_BITS & (15 * BYTE_ONES));
    let quads = pairs + (pairs >> 8);
    let halves = quads + (quads >> 16);
    (halves + (halves >> 32)) & 255
}

/// Takes each line's number of bubbles to how far its most drops fall short of a full line's 5.
#[inline(always)]
fn shortfall<N: Lanes>(lines: N) -> N {
    let fed = at_least(lines, 2);
    let most_drops = (lines & fed) * 2 - (fed & (3 * ONES));
    // In four bits, 5 − n is the complement of n + 10.
    !(most_drops + 10 * ONES)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::bubble::Cell;
    use crate::bubble::symmetry::Symmetry;
    use crate::testing::{boards, seeded};

    fn naive(board: Board, clicks: u8) -> bool {
        board == Board::EMPTY
            || clicks > 0 && Cell::all().any(|c| naive(board.click(c), clicks - 1))
    }

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn pruning_loses_no_solution(board in boards()) {
            prop_assert_eq!(fewest_clicks(board, 4), (0..=4).find(|&clicks| naive(board, clicks)));
        }

        /// With a bound of 0 for the empty board, this makes the bound sound, by induction.
        #[test]
        fn a_click_lowers_the_bound_by_one_at_most(board in boards()) {
            prop_assert_eq!(biased_least_clicks(0), BIAS);
            for cell in Cell::all() {
                prop_assert!(biased_least_clicks(board.click(cell).0) + 1 >= biased_least_clicks(board.0));
            }
        }

        #[test]
        fn answers_are_symmetric(board in boards()) {
            let answer = fewest_clicks(board, 5);
            for symmetry in Symmetry::all() {
                prop_assert_eq!(fewest_clicks(Board(symmetry.apply(board.0)), 5), answer);
            }
        }
    }
}
