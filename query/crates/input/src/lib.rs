//! From text, as people and programs save it, to boards. `docs/input.md` lists the forms.
//!
//! One parser reads every input, in pieces of any size. It decides the file's dialect at the first
//! good row, and holds every later row to it. [`Reader`] feeds it on one thread, and [`Chunks`] on
//! many.

mod advice;
mod batch;
mod cells;
mod chunks;
mod dialect;
mod error;
mod fast;
mod fields;
mod head;
mod lines;
mod looks;
mod nested;
mod number;
mod parser;
mod puzzle;
mod reader;
mod rows;
#[cfg(test)]
mod tests;
mod text;
mod words;

pub use self::batch::{Batch, Event, Slot, SlotKind};
pub use self::chunks::{Chunk, Chunks};
pub use self::error::InputError;
pub use self::fields::Delimiter;
pub use self::head::titles_note;
pub use self::parser::Options;
pub use self::puzzle::Puzzle;
pub use self::reader::Reader;
pub use self::text::{decode, excerpt, printable, shown};
