//! The Bubble Puzzle: boards, clicks and answers.

mod answer;
mod board;
pub mod cascade;
mod from_str;
pub mod key;
pub mod nibbles;
pub(crate) mod quad;
pub mod rules;
pub mod search;
pub mod symmetry;

pub use answer::{Answer, KNOWN_COUNTS, MAX_CLICKS};
pub use board::{Board, Cell, pack, unpack};
pub use from_str::ParseBoardError;
