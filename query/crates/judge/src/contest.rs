//! A whole contest: from a class's programs to staged standings, sheets and pages.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use rayon::prelude::*;

use crate::class::{Class, Contestant, Problems};
use crate::coach::Coach;
use crate::compile::{Graded, Toolchains};
use crate::locale::Sentence;
use crate::problem::{Problem, Test};
use crate::process::TimeLimit;
use crate::report::{self, Entry, SheetFormat, Standing, Work, pages};
use crate::results::{
    Changes, INDEX, Limits, PAGES, PageName, RUNS, Results, STANDINGS, page_names,
};
use crate::run::{Terms, mentioned_input_file};
use crate::verdict::Verdict;
use crate::{plural, sentence};

pub struct Contest<'a> {
    pub class: &'a Class,
    pub tasks: &'a [Task],
    pub problems: &'a Problems,
    pub limits: Limits,
    pub toolchains: &'a Toolchains<'a>,
    pub results: &'a Results,
    pub sheets: SheetFormat,
    /// Where the tests come from, for the index alone.
    pub origin: Sentence,
}

/// One problem of a contest.
pub struct Task {
    pub problem: Problem,
    /// All that it may be called.
    pub names: Vec<String>,
    pub tests: Vec<Test>,
}

impl Task {
    /// It follows from the tests, so the same tests give the same further boards.
    fn seed(&self) -> u64 {
        let boards = String::from_iter(self.tests.iter().map(|test| test.case.to_string()));
        crc32fast::hash(boards.as_bytes()).into()
    }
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
    ) -> Result<(Vec<Standing>, Changes)> {
        let contestants = &self.class.contestants;
        let pages = page_names(contestants, self.results);
        for page in &pages {
            self.results.ensure_free(&Path::new(PAGES).join(&page.file))?;
        }
        let coaches = Vec::from_iter(
            self.tasks.iter().map(|task| Coach::new(task.problem, &task.tests, task.seed())),
        );

        let grade_one = |(contestant, page)| {
            let works = self.tasks.iter().zip(&coaches);
            let works = works.map(|(task, coach)| self.work(contestant, task, coach, advance));
            self.stage_contestant(contestant, &works.collect::<Result<Vec<_>>>()?, page)
                .inspect(announce)
        };
        let graded = contestants.par_iter().zip(&pages).with_max_len(1).map(grade_one);
        let mut standings = graded.collect::<Result<Vec<_>>>()?;
        report::rank(&mut standings);

        self.stage_runs(&pages)?;
        self.stage(STANDINGS, &self.sheets.standings(&standings))?;
        let changes = Changes::find(self.results, &standings, self.limits);
        let index = pages::index(&standings, self.class, &changes, self.limits, &self.origin);
        self.stage(INDEX, index.as_bytes())?;
        Ok((standings, changes))
    }

    /// Grades and diagnoses a contestant's programs for one problem.
    fn work<'t>(
        &self,
        contestant: &Contestant,
        task: &'t Task,
        coach: &Coach,
        advance: &(dyn Fn(usize) + Sync),
    ) -> Result<Work<'t>> {
        let time = TimeLimit::Cpu(self.limits.cpu_time);
        let terms = Terms { time, file_io: self.limits.file_io.then_some(&task.names) };
        let mut graded = Vec::new();
        for program in contestant.programs.iter().filter(|one| one.problem == task.problem) {
            graded.push(self.toolchains.grade(&program.submission, &task.tests, terms, advance)?);
        }
        graded.sort_by_key(|one| Reverse(one.merit()));
        let examined = |graded: Graded| {
            let run_again = |case, truth| self.toolchains.run_again(&graded, case, truth, time);
            let findings = coach.examine(&graded.attempt, &run_again)?;
            let Graded { submission, attempt, .. } = graded;
            Ok(Entry { submission, attempt, findings, warnings: String::new() })
        };
        Ok(Work {
            problem: task.problem,
            tests: &task.tests,
            entries: graded.into_iter().map(examined).collect::<Result<_>>()?,
        })
    }

    /// Stages a contestant's page, and their part of the sheet of runs.
    fn stage_contestant(
        &self,
        contestant: &Contestant,
        works: &[Work],
        page: &PageName,
    ) -> Result<Standing> {
        let remarks =
            works.iter().zip(self.tasks).flat_map(|(work, task)| self.remarks(work, task));
        let fingerprints = works.iter().flat_map(|work| {
            let programs = work.entries.iter().map(|entry| &entry.submission);
            programs.filter_map(|program| Some((work.problem, report::fingerprint(program)?)))
        });
        let standing = Standing {
            place: 0,
            name: contestant.name.clone(),
            page: page.file.clone(),
            outcomes: works.iter().map(Work::outcome).collect(),
            remarks: remarks.collect(),
            fingerprints: fingerprints.collect(),
        };
        let footer = self.limits.footer();
        let html =
            pages::contestant(contestant, &standing, works, self.problems, &page.mark, &footer);
        self.stage(Path::new(PAGES).join(&page.file), html.as_bytes())?;
        let runs =
            Vec::from_iter(works.iter().flat_map(|work| self.sheets.runs(&contestant.name, work)));
        self.stage(runs_of(page), &runs)?;
        Ok(standing)
    }

    /// What the teacher should know.
    fn remarks(&self, work: &Work, task: &Task) -> Vec<Sentence> {
        let mut remarks = Vec::new();
        let Some(best) = work.entries.first() else { return remarks };
        let name = &best.submission.main().name;
        if work.entries.len() > 1 {
            remarks.push(plural!(
                work.entries.len(),
                "{n} source for {problem} was graded, and the best counts: {name}",
                "{n} sources for {problem} were graded, and the best counts: {name}",
                problem = task.problem.name(),
                name = name
            ));
        }
        if !self.limits.file_io
            && best.attempt.verdict() != Verdict::Accepted
            && let Some(file) = mentioned_input_file(&best.submission, &task.names)
        {
            remarks.push(sentence!(
                "{name} mentions {file}, which is only there with --file-io",
                name = name,
                file = file
            ));
        }
        remarks
    }

    /// Joins the contestants' parts.
    fn stage_runs(&self, pages: &[PageName]) -> Result<()> {
        self.results.stage(RUNS, |sheet| {
            sheet.write_all(&self.sheets.runs_header())?;
            for page in pages {
                let part = self.results.staged(runs_of(page));
                io::copy(&mut File::open(&part)?, sheet)?;
                fs::remove_file(part)?;
            }
            Ok(())
        })
    }

    fn stage(&self, name: impl AsRef<Path>, contents: &[u8]) -> Result<()> {
        self.results.stage(name, |file| file.write_all(contents))
    }
}

/// The part of the sheet of runs that belongs with a page.
fn runs_of(page: &PageName) -> PathBuf {
    Path::new(&page.mark).with_extension("csv")
}
