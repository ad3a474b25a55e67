//! Runs a program on the tests.

mod file_io;
pub mod launcher;
mod program;
mod runs;

pub(crate) use self::file_io::mentioned_input_file;
pub use self::program::{Exam, Program};
pub use self::runs::Runs;
