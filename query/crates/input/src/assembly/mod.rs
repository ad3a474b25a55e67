//! How a board comes together when it takes more than a line, or shares its line with others.

pub mod brackets;
pub mod four_rows;
mod items;
