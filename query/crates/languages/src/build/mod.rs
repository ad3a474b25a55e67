//! What every language builds with.
//!
//! A language's [`Recipe`] finds its tools once, in a [`Setup`], and makes a [`Toolchain`] of them.
//! That gets a [`Bench`] for each submission, and tries one way after another. Each way has a [`Site`],
//! a folder with a copy of some of the student's files, in which the real tool runs. What comes of it is
//! a [`Program`] or a [`Refusal`].

mod bench;
mod program;
mod recipe;
mod setup;
mod site;
mod surroundings;
mod tool;

pub use self::bench::Bench;
pub use self::program::{Program, Refusal, Start};
pub use self::recipe::{Recipe, Toolchain};
pub use self::setup::Setup;
pub use self::site::{Compiled, Site, program_file, rewritten};
pub use self::surroundings::{StartUp, Surroundings};
pub use self::tool::{Installation, Tool, ask, words};
