//! Makes suites of tests. Within one version, a seed gives the same ones on any machine.

mod bubble;
mod candidate;
mod g2048;
mod moves;
mod pool;
pub mod random;
#[cfg(test)]
mod tests;
pub mod uniform;

use std::fs::File;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use bubble_core::Solver;
use bubble_input::shown;

use crate::problem::{Case, Problem};
use crate::suite::generate::random::Random;

/// A suite is held in memory, and all its boards differ.
pub const MAX_TESTS: u64 = 100_000;
/// So many tests or more catch every known mistake.
pub const ENOUGH_TESTS: usize = 14;

/// Different tests, in an order that depends on the seed. `advance` is told of those that are found.
pub fn generate(
    problem: Problem,
    count: usize,
    seed: u64,
    advance: &(dyn Fn(usize) + Sync),
) -> Vec<Case> {
    let mut random = Random::new(seed);
    let mut cases: Vec<Case> = match problem {
        Problem::Bubble => {
            bubble::find(count, &mut random, advance).into_iter().map(Case::Bubble).collect()
        }
        Problem::G2048 => g2048::play(count, &mut random).into_iter().map(Case::G2048).collect(),
    };
    for last in (1..cases.len()).rev() {
        cases.swap(last, random.below(last + 1));
    }
    // A student's page shows the first failed test, so the first one is easy to add up by hand.
    if let Some(easy) = cases.iter().position(is_a_half_empty_position) {
        cases.swap(0, easy);
    }
    cases
}

fn is_a_half_empty_position(case: &Case) -> bool {
    let Case::G2048(position) = case else { return false };
    position.tiles().iter().filter(|&&tile| tile == 0).count() >= 8
}

/// Writes `01.in`, its answer with this extension, and so on. It overwrites nothing.
pub fn write(cases: &[Case], folder: &Path, extension: &str, solver: &Solver) -> Result<()> {
    let digits = cases.len().to_string().len().max(2);
    for (number, case) in (1..).zip(cases) {
        for (extension, text) in
            [("in", case.to_string()), (extension, format!("{}\n", case.answer(solver)?))]
        {
            let path = folder.join(format!("{number:0digits$}.{extension}"));
            let written =
                File::create_new(&path).and_then(|mut file| file.write_all(text.as_bytes()));
            written.with_context(|| shown(&path))?;
        }
    }
    Ok(())
}
