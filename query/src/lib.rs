//! Exact answers for the 4 × 4 Bubble Puzzle, and scores for 2048.
//!
//! Add this line to `Cargo.toml`, with the path of your checkout, or with `git = "URL"` in its place.
//! It leaves out the feature `judge`, which only the program's grading commands need.
//!
//! ```toml
//! query = { path = "bubble-tables/query", default-features = false }
//! ```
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

pub use bubble_core::bubble::ParseBoardError;
pub use bubble_core::table::{Table, TableError};
pub use bubble_core::{Answer, Board, Cell, MAX_CLICKS, Position, Solver};
pub use bubble_input::{InputError, Puzzle, Reader};
