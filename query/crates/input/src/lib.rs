//! From text, as people and programs save it, to boards. `docs/input.md` lists the forms.
//!
//! One parser reads every input, in pieces of any size. [`Reader`] feeds it on one thread, and
//! [`Chunks`] on many. It keeps one promise: every line is part of a board, an error, a blank, a
//! comment, or a title that is reported as skipped.
//!
//! The modules stand in layers, and each imports only from those before it:
//!
//! | layer | knows |
//! |---|---|
//! | `error`, `text`, `lines`, `puzzle`, `batch` | the types that all others share |
//! | `syntax` | how one row comes apart into fields, words and cells |
//! | `rules` | what one row is: a comment, a title or a damaged row, and in which delimiter |
//! | `assembly` | how four lines, or brackets, make up a board |
//! | `grammar` | a file: its titles, and then its rows |
//! | `fast` | how to read more boards that look like the last one |
//! | `parser` | where lines end, and which of the last two reads them |
//! | `reader`, `chunks`, `preview` | where the bytes come from |

mod assembly;
mod batch;
mod chunks;
mod error;
mod fast;
mod grammar;
mod lines;
mod parser;
mod preview;
mod puzzle;
mod reader;
mod rules;
mod syntax;
#[cfg(test)]
mod tests;
mod text;

pub use self::batch::{Batch, Delimiter, InputEvent, Slot, SlotKind, titles_note};
pub use self::chunks::{Chunk, Chunks};
pub use self::error::InputError;
pub use self::grammar::header::Header;
pub use self::grammar::options::{ColumnChoice, Echo, Options};
pub use self::preview::read_header;
pub use self::puzzle::Puzzle;
pub use self::reader::Reader;
