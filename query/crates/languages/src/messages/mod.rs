//! Reads what compilers and dying programs print.
//!
//! All advice comes from one of two sources: the tool's own words made `plain`, and what the `checks`
//! have seen in the student's line. Where neither says anything, there is only the place and the words.

mod checks;
mod own_line;
mod own_names;
pub mod plain;
mod reader;
mod wording;

pub use self::own_line::OwnLine;
pub use self::reader::{Diagnostic, Reader, Trace};
pub use self::wording::{Wording, regex};
