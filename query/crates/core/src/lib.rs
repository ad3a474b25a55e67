//! The Bubble Puzzle's rules, search and table, and 2048's scores. It starts no process, and
//! the only text that it parses is a single board, in `Board::from_str`.
//!
//! The `query` library exports some of these types, so their methods are API for good. What only
//! this workspace needs of them is a free function.

pub mod bubble;
mod filter;
pub mod g2048;
mod grid;
mod prefetch;
mod sieve;
mod solution;
pub mod solver;
pub mod table;
#[cfg(feature = "testing")]
pub mod testing;

pub use bubble::{Answer, Board, Cell, MAX_CLICKS};
pub use g2048::Position;
pub use prefetch::prefetch;
pub use solution::Solution;
pub use solver::Solver;

const _: () = assert!(usize::BITS == 64, "offsets into a table need 64 bits");
