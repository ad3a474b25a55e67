//! Runs a program on the tests.

mod attempt;
mod file_io;
pub mod launcher;
mod program;

pub use self::attempt::Attempt;
pub(crate) use self::file_io::mentioned_input_file;
pub(crate) use self::program::Build;
pub use self::program::{Program, Rules};
