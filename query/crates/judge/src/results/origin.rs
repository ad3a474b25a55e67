//! Where a contest's tests come from, and their copy among its results.

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use bubble_coach::{Case, Problem, Test, write_tests};
use bubble_core::Solver;
use bubble_locale::{Sentence, plural, sentence};
use bubble_text::shown;

use super::Results;
use super::state::Generated;
use crate::layout::{TESTS, files_in, is_same_folder};

pub const DEFAULT_COUNT: usize = 30;
/// Holds the seed, the count and the version that generated the tests beside it.
pub(super) const RECORD: &str = "seed.txt";

pub enum Origin {
    /// Those of an earlier run, with their seed if they have one.
    Earlier {
        seed: Option<u64>,
    },
    Folder(PathBuf),
    Generated {
        seed: u64,
        count: usize,
    },
}

impl Origin {
    /// The tests that are there are used again, unless the options ask for others. They are never
    /// made again from their seed, since another release may make other tests of it.
    pub fn choose(
        results: &Results,
        folder: Option<&Path>,
        seed: Option<u64>,
        count: Option<usize>,
    ) -> Result<Self> {
        let earlier = results.path(TESTS);
        let has_tests = Problem::ALL.iter().any(|problem| earlier.join(problem.name()).exists());
        let old = results.earlier.tests.filter(|_| has_tests);
        let (old_seed, old_count) = (old.map(|old| old.seed), old.map(|old| old.count));
        let is_same = match folder {
            Some(folder) => is_same_folder(folder, &earlier),
            None => {
                has_tests
                    && seed.is_none_or(|seed| Some(seed) == old_seed)
                    && count.is_none_or(|count| Some(count) == old_count)
            }
        };
        if is_same {
            return Ok(Self::Earlier { seed: old_seed });
        }
        for name in files_in(&results.path(""), &[TESTS]) {
            results.ensure_free(&name)?;
        }
        let fresh_seed = || RandomState::new().hash_one(()) % 1_000_000_000_000;
        Ok(match folder {
            Some(folder) => Self::Folder(folder.into()),
            None => Self::Generated {
                seed: seed.or(old_seed).unwrap_or_else(fresh_seed),
                count: count.or(old_count).unwrap_or(DEFAULT_COUNT),
            },
        })
    }

    /// For the next grading's state.
    pub(super) fn generated(&self, results: &Results) -> Option<Generated> {
        match *self {
            Self::Earlier { .. } => results.earlier.tests,
            Self::Folder(_) => None,
            Self::Generated { seed, count } => Some(Generated { seed, count }),
        }
    }

    pub fn describe(&self, results: &Results) -> Sentence {
        let earlier = shown(results.path(TESTS));
        match self {
            Self::Earlier { seed: Some(seed) } => sentence!(
                "The tests are those in {folder}, from seed {seed}.",
                folder = earlier,
                seed = seed
            ),
            Self::Earlier { seed: None } => {
                sentence!("The tests are those in {folder}.", folder = earlier)
            }
            Self::Folder(folder) => {
                sentence!("The tests are copied from {folder}.", folder = shown(folder))
            }
            Self::Generated { seed, count } => plural!(
                *count,
                "There is {n} test for each problem, from seed {seed}.",
                "There are {n} tests for each problem, from seed {seed}.",
                seed = seed
            ),
        }
    }

    /// The folder to read a problem's tests from. New ones must have been [staged](Self::stage_generated).
    pub fn folder(&self, problem: Problem, results: &Results) -> PathBuf {
        let all = match self {
            Self::Earlier { .. } => results.path(TESTS),
            Self::Folder(folder) => folder.clone(),
            Self::Generated { .. } => results.staged(TESTS),
        };
        all.join(problem.name())
    }

    /// Stages the tests that were generated for each problem, if they are new.
    pub fn stage_generated(
        &self,
        cases: &[Vec<Case>],
        results: &Results,
        solver: &Solver,
    ) -> Result<()> {
        let Self::Generated { seed, count } = self else { return Ok(()) };
        let record = format!("seed {seed}\ncount {count}\nversion {}\n", env!("CARGO_PKG_VERSION"));
        results.stage(Path::new(TESTS).join(RECORD), |file| file.write_all(record.as_bytes()))?;
        Problem::ALL.into_iter().zip(cases).try_for_each(|(problem, cases)| {
            let folder = self.folder(problem, results);
            fs::create_dir(&folder).with_context(|| shown(&folder))?;
            write_tests(cases, &folder, "ans", solver)
        })
    }

    /// Stages a copy of a problem's tests, if they come from another folder.
    pub fn stage_copy(&self, tests: &[Test], results: &Results) -> Result<()> {
        let Self::Folder(folder) = self else { return Ok(()) };
        tests.iter().flat_map(|test| &test.files).try_for_each(|path| {
            let name = Path::new(TESTS).join(path.strip_prefix(folder)?);
            results.stage(name, |copy| io::copy(&mut File::open(path)?, copy).map(drop))
        })
    }
}
