//! Runs a program on the tests.

mod file_io;
pub mod launcher;
mod runnable;
mod runs;

pub(crate) use self::file_io::mentioned_input_file;
pub use self::runnable::{Exam, Runnable};
pub use self::runs::Runs;
