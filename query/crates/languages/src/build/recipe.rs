//! All that a language's file has to say.

use anyhow::Result;

use super::bench::Bench;
use super::setup::Setup;
use super::tool::Installation;
use crate::messages::Wording;
use crate::source::Language;

pub struct Recipe {
    pub language: &'static Language,
    pub installation: Installation,
    /// A program that prints 0. It shows that the tools work, and what their start-up costs.
    pub trivial: &'static str,
    /// Finds the tools. An error is told to the teacher, and the language's programs are not graded.
    pub set_up: fn(&mut Setup) -> Result<Box<dyn Toolchain>>,
    pub wording: &'static Wording,
}

pub trait Toolchain: Send + Sync {
    /// Tries the ways in which the student may have built the program. An error is the grader's own.
    fn build(&self, bench: &mut Bench) -> Result<()>;
}
