//! A whole contest: from a class's programs to staged standings, sheets and pages.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::num::NonZero;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use bubble_coach::{Advance, Verdict};
use bubble_languages::Toolchains;
use bubble_locale::Locale;
use rayon::prelude::*;

use crate::class::{Class, Contestant, Problems, Roster};
use crate::grading::{Task, Work};
use crate::layout::{COUNTEREXAMPLES, MARKS, PAGES, RUNS, STANDINGS};
use crate::report::{SheetFormat, marks, pages};
use crate::results::{Changes, Origin, PageName, Results, page_names};
use crate::rules::Rules;
use crate::standings::{Standing, fingerprint, rank};

pub struct Contest<'a> {
    pub class: &'a Class,
    pub tasks: &'a [Task<'a>],
    pub problems: &'a Problems,
    pub rules: Rules,
    pub locale: &'a Locale,
    pub toolchains: &'a Toolchains<'a>,
    pub results: &'a Results,
    pub sheets: SheetFormat,
    pub origin: &'a Origin,
    pub roster: Option<&'a Roster>,
    /// The best mark.
    pub scale: Option<NonZero<u32>>,
}

impl<'a> Contest<'a> {
    /// Grades on the current pool of threads, and stages the results. `advance` is told of the runs
    /// that are done, and `announce` of each contestant.
    ///
    /// Each contestant's page and runs are written at once, so that memory does not grow with them.
    pub fn grade(
        &self,
        advance: &Advance,
        announce: &(dyn Fn(&Standing) + Sync),
    ) -> Result<(Vec<Standing>, Changes)> {
        let contestants = &self.class.contestants;
        let pages = page_names(contestants, self.results);
        for page in &pages {
            self.results.ensure_free(&Path::new(PAGES).join(&page.file))?;
        }

        let grade_one = |(contestant, page): (&Contestant, _)| {
            let work = |task: &'a Task<'a>| {
                let own = contestant.programs.iter().filter(|one| one.problem == task.problem);
                let candidates = Vec::from_iter(own.map(|one| &one.submission));
                task.grade(&candidates, self.toolchains, advance)
            };
            let works = self.tasks.iter().map(work).collect::<Result<Vec<_>>>()?;
            let standing = self.stage_contestant(contestant, &works, page).inspect(announce)?;
            Ok((standing, Vec::from_iter(works.iter().flat_map(Work::troubles))))
        };
        let graded = contestants.par_iter().zip(&pages).with_max_len(1).map(grade_one);
        let (mut standings, troubles): (Vec<_>, Vec<_>) = graded.collect::<Result<_>>()?;
        let mut known = HashSet::new();
        let troubles =
            Vec::from_iter(troubles.into_iter().flatten().filter(|one| known.insert(one.clone())));
        let verdicts = standings.iter().flat_map(|one| &one.marks).map(|mark| mark.verdict);
        let mut found = verdicts.filter(|&one| one != Verdict::NothingSubmitted).peekable();
        ensure!(
            found.peek().is_none() || found.any(|one| one != Verdict::NotGraded),
            "no program could be graded, so no results were written{}",
            String::from_iter(troubles.iter().map(|one| format!("\n{}", one.english())))
        );

        let mut sheets = vec![STANDINGS, RUNS, COUNTEREXAMPLES];
        if self.roster.is_some() || self.scale.is_some() {
            self.stage(MARKS, &marks(self.sheets, &standings, self.roster, self.scale))?;
            sheets.insert(0, MARKS);
        }
        rank(&mut standings);
        self.stage_runs(&pages)?;
        self.stage(STANDINGS, &self.sheets.standings(&standings))?;
        self.stage(COUNTEREXAMPLES, &self.sheets.counterexamples(&standings))?;
        let origin = self.origin.describe(self.results);
        let with_troubles = |changes: &Changes| Changes {
            warnings: [&changes.warnings[..], &troubles].concat(),
            marks: changes.marks.clone(),
        };
        let index = |changes: &Changes| {
            pages::index(
                self.locale,
                &standings,
                self.class,
                &with_troubles(changes),
                &self.rules,
                &origin,
                &sheets,
            )
        };
        let changes = self.results.conclude(&standings, &pages, &self.rules, self.origin, index)?;
        Ok((standings, with_troubles(&changes)))
    }

    /// Stages a contestant's page, and their part of the sheet of runs.
    fn stage_contestant(
        &self,
        contestant: &Contestant,
        works: &[Work],
        page: &PageName,
    ) -> Result<Standing> {
        let fingerprints = works.iter().flat_map(|work| {
            work.submissions().filter_map(|program| Some((work.problem, fingerprint(program)?)))
        });
        let remarks = contestant.remarks.iter().chain(works.iter().flat_map(|work| &work.remarks));
        let standing = Standing {
            place: None,
            name: contestant.own_name.clone(),
            page: page.file.clone(),
            marks: works.iter().map(Work::mark).collect(),
            remarks: remarks.cloned().collect(),
            unused: contestant.unused(works.iter().flat_map(Work::submissions)),
            fingerprints: fingerprints.collect(),
        };
        let footer = self.rules.footer(self.locale);
        let html = pages::contestant(
            self.locale,
            &standing,
            works,
            self.problems,
            self.toolchains.languages(),
            &page.checksum,
            &footer,
        );
        self.stage(Path::new(PAGES).join(&page.file), html.as_bytes())?;
        let runs =
            Vec::from_iter(works.iter().flat_map(|work| self.sheets.runs(&contestant.name, work)));
        self.stage(runs_of(page), &runs)?;
        // What tells namesakes apart is for the teacher alone.
        Ok(Standing { name: contestant.name.clone(), ..standing })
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
    Path::new(&page.checksum).with_extension("csv")
}
