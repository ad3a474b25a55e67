//! Boards for searches that forget a board which they need, because they take it for one already seen.
//!
//! A set of seen boards that ignores the depth is wrong on about one board in 80 with the answer 3. A
//! key in base 4, in which the cells `0 4` equal `1 0`, is wrong on one in 1,000, and mostly in only
//! one order of the cells. So these are not drawn: they were found once, by changing a cell or two
//! at a time towards boards that catch more orders. `tests/forgetful.rs` checks them.

use bubble_core::Board;
use bubble_core::bubble::symmetry::Symmetry;

/// Each takes three clicks. Together they catch a key in base 4 in all eight orders of the cells, with its highest digit first
/// or last. The third also catches the set that ignores the depth, in every order.
const TRAPS: [&str; 3] = ["4434 4231 0400 3240", "4320 2002 4043 2034", "4140 4334 4311 0443"];

/// They are complete only if all have the same `turn`.
pub fn board(number: usize, turn: Symmetry) -> Board {
    let board: Board = TRAPS[number].parse().expect("it is a board");
    Board::new(turn.rearrange(board.cells())).expect("these are cell values")
}
