//! A whole contest: from a folder of sources to standings, sheets and pages.

mod class;
mod origin;
mod pages;
mod results;
mod sheets;
mod standings;

use std::cmp::Reverse;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use bubble_input::shown;
use rayon::prelude::*;

pub use self::class::Class;
use self::class::{Contestant, Source};
pub use self::origin::Origin;
pub use self::results::{INDEX, PAGES, RUNS, Results, STANDINGS, TESTS};
pub use self::standings::Standing;
use self::standings::{Outcome, Score};
use crate::mistakes::{Diagnoser, Diagnosis};
use crate::problem::Problem;
use crate::problem::Test;
use crate::process::Runner;
use crate::program::{Attempt, Scratch, Terms};
use crate::toolchain::{Toolchains, read_source};
use crate::verdict::Verdict;

pub struct Contest<'a> {
    pub class: &'a Class,
    /// Those of each problem.
    pub tests: &'a [Vec<Test>],
    pub terms: Terms,
    pub toolchains: &'a Toolchains<'a>,
    pub runner: &'a Runner,
    pub scratch: &'a Scratch,
    pub results: &'a Results,
    pub delimiter: u8,
    /// The limits in a sentence, for every page, and the tests' origin, for the index alone.
    pub limits_text: &'a str,
    pub origin_text: &'a str,
}

/// One source, and how it did.
struct Entry<'a> {
    source: &'a Source,
    text: Vec<u8>,
    attempt: Attempt,
    diagnoses: Vec<Diagnosis>,
}

impl Contest<'_> {
    /// Grades on the current pool of threads, and stages the results. `advance` is told of the runs
    /// that are done, and `announce` of each contestant.
    ///
    /// Each contestant's page and runs are written at once, so that memory does not grow with them.
    pub fn grade(
        &self,
        advance: &(dyn Fn(usize) + Sync),
        announce: &(dyn Fn(&Standing) + Sync),
    ) -> Result<Vec<Standing>> {
        let contestants = &self.class.contestants;
        let pages = Vec::from_iter(
            (1..).zip(contestants).map(|(number, one)| pages::file_name(number, &one.name)),
        );
        pages.iter().try_for_each(|page| self.results.ensure_free(&Path::new(PAGES).join(page)))?;
        let diagnosers = Vec::from_iter(
            Problem::ALL
                .into_iter()
                .zip(self.tests)
                .map(|(problem, tests)| Diagnoser::new(problem, tests)),
        );

        let graded = contestants.par_iter().zip(&pages).with_max_len(1);
        let graded = graded.map(|(contestant, page)| {
            self.grade_one(contestant, page, &diagnosers, advance).inspect(announce)
        });
        let mut standings = graded.collect::<Result<Vec<_>>>()?;
        standings::rank(&mut standings);

        self.results.stage(RUNS, |sheet| {
            sheet.write_all(&sheets::runs_header(self.delimiter))?;
            pages.iter().map(|page| self.results.staged(runs_of(page))).try_for_each(|part| {
                io::copy(&mut File::open(&part)?, sheet)?;
                fs::remove_file(part)
            })
        })?;
        self.stage(STANDINGS, &sheets::standings(&standings, self.delimiter))?;
        self.stage(
            INDEX,
            pages::index(&standings, self.class, self.limits_text, self.origin_text).as_bytes(),
        )?;
        Ok(standings)
    }

    fn grade_one(
        &self,
        contestant: &Contestant,
        page: &str,
        diagnosers: &[Diagnoser],
        advance: &(dyn Fn(usize) + Sync),
    ) -> Result<Standing> {
        let (mut all_entries, mut runs, mut remarks) = (Vec::new(), Vec::new(), Vec::new());
        for ((problem, tests), diagnoser) in
            Problem::ALL.into_iter().zip(self.tests).zip(diagnosers)
        {
            let sources = contestant.sources.iter().filter(|source| source.problem == problem);
            let mut entries = sources
                .map(|source| self.enter(source, tests, diagnoser, advance))
                .collect::<Result<Vec<_>>>()?;
            entries.sort_by_key(|entry| {
                (Reverse(entry.attempt.passed()), entry.attempt.runs().is_empty())
            });
            runs.extend(sheets::runs(&contestant.name, &entries, tests, self.delimiter));
            remarks.extend(self.remarks(&entries));
            all_entries.push(entries);
        }
        let outcomes = [0, 1].map(|problem| {
            let best = all_entries[problem].first();
            Outcome {
                score: Score::new(
                    best.map_or(0, |entry| entry.attempt.passed()),
                    self.tests[problem].len(),
                ),
                verdict: best.map_or(Verdict::NothingSubmitted, |entry| entry.attempt.verdict()),
                diagnoses: best.map(|entry| entry.diagnoses.clone()).unwrap_or_default(),
            }
        });
        let standing = Standing {
            place: 0,
            name: contestant.name.clone(),
            page: page.into(),
            outcomes,
            remarks,
        };
        let html =
            pages::contestant(contestant, &standing, &all_entries, self.tests, self.limits_text);
        self.stage(Path::new(PAGES).join(page), html.as_bytes())?;
        self.stage(runs_of(page), &runs)?;
        Ok(standing)
    }

    fn enter<'a>(
        &self,
        source: &'a Source,
        tests: &[Test],
        diagnoser: &Diagnoser,
        advance: &(dyn Fn(usize) + Sync),
    ) -> Result<Entry<'a>> {
        let text = read_source(&source.path).with_context(|| shown(&source.path))?;
        let program = self.toolchains.build(source.language, &text)?;
        let attempt =
            Attempt::new(program, tests, self.terms, (self.runner, self.scratch), advance)?;
        let diagnoses = diagnoser.diagnose(
            &Vec::from_iter(attempt.runs().iter().map(|run| run.number)),
            attempt.verdict() == Verdict::Accepted,
        );
        Ok(Entry { source, text, attempt, diagnoses })
    }

    /// What the teacher should know about one problem's entries, the best first.
    fn remarks(&self, entries: &[Entry]) -> Vec<String> {
        let Some(best) = entries.first() else { return Vec::new() };
        let (name, problem, mut remarks) =
            (&best.source.name, best.source.problem.name(), Vec::new());
        if entries.len() > 1 {
            remarks.push(format!(
                "{} sources for {problem} were graded, and the best counts: {name}",
                entries.len()
            ));
        }
        let uses_files = best.text.windows(9).any(|bytes| bytes.eq_ignore_ascii_case(b"input.txt"));
        if uses_files && !self.terms.file_io && best.attempt.verdict() != Verdict::Accepted {
            remarks.push(format!("{name} mentions input.txt, which is only there with --file-io"));
        }
        remarks
    }

    fn stage(&self, name: impl AsRef<Path>, contents: &[u8]) -> Result<()> {
        self.results.stage(name, |file| file.write_all(contents))
    }
}

/// The part of the sheet of runs that belongs with a page.
fn runs_of(page: &str) -> PathBuf {
    Path::new(page).with_extension("csv")
}
