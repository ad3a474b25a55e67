//! Exact answers for the 4 × 4 Bubble Puzzle, and scores for 2048.
//!
//! ```
//! use query::{Board, Position, Reader, Solver};
//!
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! // `Solver::new(Table::open("data/bubble.tbl")?)` gives the same answers, far faster.
//! let solver = Solver::without_table();
//!
//! let text = "2434 2244 3322 2333\n4444 4444 4444 4444\n";
//! let boards: Vec<Board> = Reader::new(text.as_bytes()).collect::<Result<_, _>>()?;
//! let answers = solver.answer_all(&boards)?;
//! assert_eq!([answers[0].clicks(), answers[1].clicks()], [Some(3), Some(1)]);
//!
//! let clicks = solver.solution(boards[0])?.expect("it takes three clicks");
//! assert_eq!(clicks.into_iter().fold(boards[0], Board::click), Board::EMPTY);
//!
//! let position = Position::new([0, 0, 0, 2, 2, 0, 0, 0, 0, 0, 2, 4, 0, 2, 4, 8]);
//! assert_eq!(position.map(Position::score), Some(24));
//! # Ok(())
//! # }
//! ```

mod bubble;
mod g2048;
mod grid;
mod input;
mod prefetch;
mod solver;
mod table;
#[cfg(test)]
mod testing;

pub use bubble::{Answer, Board, Cell, MAX_CLICKS};
pub use g2048::Position;
pub use input::{InputError, Puzzle, Reader};
pub use solver::Solver;
pub use table::{Table, TableError};

/// What this workspace's two programs share. It is no part of the API, and may change at any time.
#[doc(hidden)]
pub mod internal {
    pub use crate::bubble::{cascade, key, nibbles, rules, search, symmetry};
    pub use crate::input::{excerpt, printable};
    pub use crate::prefetch::prefetch;
    pub use crate::table::{CHECKOUT_PATH, Contents, Counts};
}

const _: () = assert!(usize::BITS == 64, "offsets into a table need 64 bits");
