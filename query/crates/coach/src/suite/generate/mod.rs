//! Makes suites of tests. Within one version, a seed gives the same ones on any machine.

mod bubble;
mod candidate;
mod g2048;
mod moves;
mod pool;
mod random;
#[cfg(test)]
mod tests;
mod traps;
mod uniform;

use std::fs::File;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use bubble_core::Solver;
use bubble_text::shown;

pub use self::bubble::takes;
pub use self::random::{Random, keep_drawing};
pub use self::uniform::boards_with_answer;
use crate::Advance;
use crate::problem::{Case, Problem};

/// A suite is held in memory, and all its boards differ.
pub const MAX_TESTS: u64 = 100_000;
/// So many tests or more catch every known mistake.
pub const ENOUGH_TESTS: usize = 14;

/// Different tests, in an order that depends on the seed. `advance` is told of those that are found.
pub fn generate(problem: Problem, count: usize, seed: u64, advance: &Advance) -> Vec<Case> {
    let mut random = Random::new(seed);
    let mut cases = match problem {
        Problem::Bubble => bubble::find(count, &mut random, advance),
        Problem::G2048 => g2048::play(count, &mut random),
    };
    for last in (1..cases.len()).rev() {
        cases.swap(last, random.below(last + 1));
    }
    // A student's page shows the first failed test, so the first one is easy to add up by hand.
    let is_easy = |case: &Case| problem == Problem::G2048 && case.filled_cells() <= 8;
    if let Some(easy) = cases.iter().position(is_easy) {
        cases.swap(0, easy);
    }
    cases
}

/// Writes `01.in`, its answer with this extension, and so on. It overwrites nothing.
pub fn write_tests(cases: &[Case], folder: &Path, extension: &str, solver: &Solver) -> Result<()> {
    let digits = cases.len().to_string().len().max(2);
    for (number, case) in (1..).zip(cases) {
        let answer = format!("{}\n", case.answer(solver)?);
        for (extension, text) in [("in", case.to_string()), (extension, answer)] {
            let path = folder.join(format!("{number:0digits$}.{extension}"));
            let written =
                File::create_new(&path).and_then(|mut file| file.write_all(text.as_bytes()));
            written.with_context(|| shown(&path))?;
        }
    }
    Ok(())
}
