//! The exact forward search, for boards that no table answers.

use super::nibbles::{CELL_BITS, Nibbles, ONES, ROW_BITS, at_least, column, get};
use super::{Board, Cell};

/// The fewest clicks that empty `board`, if `limit` are enough.
pub fn fewest_clicks(board: Board, limit: u8) -> Option<u8> {
    (0..=limit).find(|&clicks| solvable(board, clicks, Cell(0)))
}

/// Whether `clicks` can empty the board, when the first may only grow a cell from `first_grown` on.
///
/// Clicks that burst nothing can be swapped, so only their ascending order is tried.
fn solvable(board: Board, clicks: u8, first_grown: Cell) -> bool {
    if board == Board::EMPTY {
        return true;
    }
    if clicks == 0 || least_clicks(board.0) > clicks.into() {
        return false;
    }
    Cell::all().any(|cell| {
        if get(board.0, cell.index()) == 4 {
            solvable(board.click(cell), clicks - 1, Cell(0))
        } else {
            clicks > 1 && cell >= first_grown && solvable(board.click(cell), clicks - 1, cell)
        }
    })
}

/// A lower bound on the clicks that empty a board. It may be negative.
///
/// Every bubble must be filled up to 5, by clicks or by drops. In a row or column of n bubbles,
/// the last to burst feeds none of the others, the one before it at most one, and the rest at most
/// two: 2n − 3 drops in all, or none if n < 2. A click on an empty cell never lowers the bound, as
/// the new bubble lacks 4 and adds at most 2 drops to its row and 2 to its column.
#[inline]
pub fn least_clicks(cells: Nibbles) -> i32 {
    let bubbles = at_least(cells, 1) & ONES;
    let in_rows = bubbles + (bubbles >> CELL_BITS);
    let in_rows = (in_rows + (in_rows >> (2 * CELL_BITS))) & const { column(0) };
    let in_columns = bubbles + (bubbles >> ROW_BITS);
    let in_columns = (in_columns + (in_columns >> (2 * ROW_BITS))) & 0xFFFF;
    sum(5 * bubbles - cells) - sum(most_drops(in_rows)) - sum(most_drops(in_columns))
}

/// Takes each line's number of bubbles, n, to 2n − 3 or 0.
fn most_drops(lines: Nibbles) -> Nibbles {
    let fed = at_least(lines, 2);
    2 * (lines & fed) - ((3 * ONES) & fed)
}

fn sum(nibbles: Nibbles) -> i32 {
    const BYTE_ONES: u64 = u64::MAX / 255;
    let pairs = (nibbles & (15 * BYTE_ONES)) + (nibbles >> CELL_BITS & (15 * BYTE_ONES));
    (pairs.wrapping_mul(BYTE_ONES) >> 56) as i32
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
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
            for cell in Cell::all() {
                prop_assert!(least_clicks(board.click(cell).0) >= least_clicks(board.0) - 1);
            }
        }

        #[test]
        fn answers_are_symmetric(board in boards()) {
            let answer = fewest_clicks(board, 5);
            for turn in Symmetry::all() {
                prop_assert_eq!(fewest_clicks(Board(turn.apply(board.0)), 5), answer);
            }
        }
    }
}
