//! The ways in which one submission is built, until one is right.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use anyhow::Result;
use bubble_sandbox::{Ending, Runner};

use super::program::{Program, Refusal};
use super::site::{Compiled, Site};
use super::surroundings::Surroundings;
use crate::messages::Wording;
use crate::source::{Source, Submission};

/// The most times that a compiler is asked which sources it misses.
const MAX_ROUNDS: usize = 12;

type Files = Vec<Arc<Source>>;
type Compile<'c> = &'c dyn Fn(&mut Site) -> Result<Compiled>;

pub struct Bench<'a> {
    pub submission: &'a Submission,
    runner: &'a Runner,
    wording: &'static Wording,
    surroundings: &'a Arc<Surroundings>,
    /// It is given each program, and says whether that is right.
    is_right: &'a mut dyn FnMut(Program) -> Result<bool>,
    is_done: bool,
    has_program: bool,
    refusal: Option<Refusal>,
    /// The numbers of the files of each way so far.
    tried: HashSet<BTreeSet<usize>>,
}

impl<'a> Bench<'a> {
    pub fn new(
        submission: &'a Submission,
        runner: &'a Runner,
        wording: &'static Wording,
        surroundings: &'a Arc<Surroundings>,
        is_right: &'a mut dyn FnMut(Program) -> Result<bool>,
    ) -> Self {
        let tried = HashSet::new();
        Self {
            submission,
            runner,
            wording,
            surroundings,
            is_right,
            is_done: false,
            has_program: false,
            refusal: None,
            tried,
        }
    }

    /// Whether a program was right, so that no further way is needed.
    pub fn is_done(&self) -> bool {
        self.is_done
    }

    pub fn has_program(&self) -> bool {
        self.has_program
    }

    /// The main source, and the files that it names.
    pub fn named(&self) -> Files {
        self.submission.files().cloned().collect()
    }

    /// Those, and the other sources of its project.
    pub fn project(&self) -> Files {
        [self.named(), self.submission.project()].concat()
    }

    /// Those that it names, and all the others.
    pub fn whole_folder(&self) -> Files {
        [self.named(), self.submission.folder.files.clone()].concat()
    }

    /// An empty folder, for a way that uses these files.
    pub fn site(&self, mut files: Files) -> Result<Site<'a>> {
        let mut known = HashSet::new();
        files.retain(|file| file.is_copied() && known.insert(file.number));
        let Self { submission, runner, wording, surroundings, .. } = *self;
        let folder = Arc::new(runner.scratch.folder()?);
        Ok(Site { submission, files, runner, wording, surroundings, folder, renamed: Vec::new() })
    }

    /// Builds the program of these files, unless that was done before or is no longer needed.
    pub fn try_with(&mut self, files: Files, compile: Compile) -> Result<()> {
        if self.is_done || !self.tried.insert(numbers(&files)) {
            return Ok(());
        }
        let mut site = self.site(files)?;
        let compiled = compile(&mut site)?;
        // The errors of a later way may be those of a source that the program does not need.
        match compiled.start.is_some() || self.refusal.is_none() {
            true => self.offer(&site, compiled),
            false => Ok(()),
        }
    }

    /// The ways of a language in which all the sources of a project see each other, as in Java.
    pub fn try_as_a_project(&mut self, compile: Compile) -> Result<()> {
        self.try_with(self.named(), compile)?;
        self.try_with(self.project(), compile)?;
        self.try_with_what_is_missed(compile)
    }

    /// Starts with the main source alone, and adds only the sources whose names the compiler misses. So
    /// the library comes before an old lesson `Scanner.java`. Where several sources offer a name, it
    /// tries the nearest, and then the next.
    pub fn try_with_what_is_missed(&mut self, compile: Compile) -> Result<()> {
        if self.is_done || self.submission.others().is_empty() {
            return Ok(());
        }
        let had_a_choice = self.add_what_is_missed(0, compile)?;
        if had_a_choice && !self.is_done {
            self.add_what_is_missed(1, compile)?;
        }
        Ok(())
    }

    /// Returns whether a name had several sources. Of those it takes the one of this `rank`.
    fn add_what_is_missed(&mut self, rank: usize, compile: Compile) -> Result<bool> {
        let Submission { language, folder, .. } = self.submission;
        let main = self.submission.main();
        let mut sources = vec![Arc::clone(main)];
        let mut had_a_choice = false;
        for _ in 0..MAX_ROUNDS {
            let files = Vec::from_iter(self.submission.built_of(&sources).files().cloned());
            let is_new = self.tried.insert(numbers(&files));
            if !is_new && self.has_program && sources.len() == 1 {
                break;
            }
            let mut site = self.site(files)?;
            let compiled = compile(&mut site)?;
            let known = sources.len();
            for name in site.missing_names(&compiled.report) {
                let names = (language.mentions)(&name, &[&name]).into_iter();
                let mut offering =
                    Vec::from_iter(names.flat_map(|name| folder.offering(language, name, main)));
                offering.sort_by_key(|source| !self.submission.has(source));
                had_a_choice |= offering.len() > 1;
                if !offering.iter().any(|one| sources.iter().any(|own| own.number == one.number)) {
                    sources.extend(offering.get(rank).or(offering.first()).copied().cloned());
                }
            }
            if compiled.report.ending != Ending::Failure || sources.len() == known {
                if compiled.start.is_some() && is_new || compiled.start.is_none() && rank == 0 {
                    self.offer(&site, compiled)?;
                }
                break;
            }
        }
        Ok(had_a_choice)
    }

    /// Has a program tried. A refusal takes the place of the one before.
    pub fn offer(&mut self, site: &Site, compiled: Compiled) -> Result<()> {
        let submission = self.submission.built_of(&compiled.sources);
        match compiled.start {
            Some(start) => {
                self.has_program = true;
                self.is_done = (self.is_right)(site.program(&compiled.report, submission, start))?;
            }
            None => self.refusal = Some(site.refusal(&compiled.report, submission)),
        }
        Ok(())
    }

    /// Why no way made a program, if none did.
    pub fn refusal(self) -> Option<Refusal> {
        self.refusal.filter(|_| !self.has_program)
    }
}

fn numbers(files: &[Arc<Source>]) -> BTreeSet<usize> {
    files.iter().filter(|file| file.is_copied()).map(|file| file.number).collect()
}
