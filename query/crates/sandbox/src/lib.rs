//! Runs one command, confined and measured. It knows nothing of languages or boards.
//!
//! A [`Runner`] takes a [`Job`] with its [`Limits`], and returns a [`Report`]. Its [`Scratch`] has the
//! temporary folders.
//!
//! Each run has a [supervisor]: a second copy of this program, in a process group of its own,
//! that starts the command, measures it, and kills all that it leaves. So the limits hold while the
//! grader is suspended, the grader's memory never counts, and a grader that is killed leaves nothing
//! running: each supervisor reads a pipe from it, and stops when that closes.

#![expect(missing_docs, reason = "it is no API, and most names say it all")]

mod confinement;
mod interrupt;
mod message;
mod pool;
#[cfg(target_os = "linux")]
mod proc;
mod runner;
mod scratch;
pub mod supervisor;
#[cfg_attr(unix, path = "tree/unix.rs")]
#[cfg_attr(windows, path = "tree/windows.rs")]
mod tree;
mod usage;

pub use self::confinement::{ReadablePaths, shortcomings};
pub use self::message::{Ending, Job, Limits, OUTPUT_LIMIT, Report, TimeLimit, Trust, Word};
pub use self::runner::Runner;
pub use self::scratch::Scratch;
