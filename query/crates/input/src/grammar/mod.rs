//! A file as a whole: its head of titles, and then its body of rows, or its brackets.
//!
//! Each module imports only from those before it in this list: `options`, `picker`, `head`,
//! `header`, `echo`, `bad_row`, `body`, `file`.

mod bad_row;
mod body;
mod echo;
pub mod file;
mod head;
pub mod header;
pub mod options;
pub mod picker;
