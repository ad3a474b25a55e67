//! One program, and how it did.

use bubble_coach::Findings;
use bubble_languages::{Submission, telling_warnings};

use crate::run::{Program, Runs};

pub struct Attempt<'a> {
    /// With the sources that the toolchain took.
    pub submission: Submission,
    pub runs: Runs,
    /// There are none until the coach has seen it.
    pub findings: Findings,
    /// If it compiled.
    pub(super) program: Option<Program<'a>>,
}

impl Attempt<'_> {
    /// The compiler's first warnings that may explain a wrong answer.
    pub fn warnings(&self) -> String {
        telling_warnings(self.program.as_ref().map_or("", |program| &program.text.warnings))
    }
}
