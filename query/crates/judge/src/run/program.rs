//! A submission that is ready to run, and its run on one test.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use bubble_coach::{Advance, Case, Test, Verdict};
use bubble_languages::{Build, Submission};
use bubble_sandbox::{Ending, Job, Limits, OUTPUT_LIMIT, Report, Runner, TimeLimit, Trust, Word};
use rayon::prelude::*;
use tempfile::TempDir;

use super::Runs;
use super::file_io::FileNames;
use crate::verdict::{ProgramText, Run};

/// How often a run is tried if it ran out of time only because its supervisor was stopped.
const TRIES: usize = 3;

/// What is the same for all runs on one problem.
#[derive(Clone, Copy)]
pub struct Exam<'a> {
    pub runner: &'a Runner,
    pub tests: &'a [Test],
    pub time: TimeLimit,
    /// Under `--file-io`, the names of the problem, which its files may have.
    pub file_io: Option<&'a [String]>,
}

#[derive(Clone)]
pub struct Program<'a> {
    pub(crate) exam: Exam<'a>,
    pub(crate) words: Vec<OsString>,
    pub(crate) text: Arc<ProgramText>,
    /// A program that was made of sources runs in a folder of its own, within more limits.
    place: Option<Place>,
    /// What a confined command may read, and the folders that it may list.
    reach: Option<(Vec<PathBuf>, Vec<PathBuf>)>,
    pub(crate) file_names: Option<FileNames>,
    /// The student's files that each run finds in its folder: from where, and under which path.
    pub(crate) files: Vec<(PathBuf, PathBuf)>,
}

#[derive(Clone)]
struct Place {
    /// It holds the program, and the copy of its author's files.
    pub folder: Arc<TempDir>,
    /// The limit, in bytes.
    pub memory: u64,
    /// What it may read beside its own files, if it is confined.
    pub readable: Option<Vec<PathBuf>>,
}

impl<'a> Program<'a> {
    /// A command that runs in the current folder, with all the user's rights.
    pub fn command(words: Vec<OsString>, exam: Exam<'a>) -> Self {
        Self {
            exam,
            words,
            text: Arc::default(),
            place: None,
            reach: None,
            file_names: None,
            files: Vec::new(),
        }
    }

    /// The same command in an empty folder of its own, as a stranger's, but with no limit on memory.
    pub fn confined(self, readable: Vec<PathBuf>, listable: Vec<PathBuf>) -> Self {
        Self { reach: Some((readable, listable)), ..self }
    }

    /// The ways to run what was built, with the usual one first, or why there are none.
    pub(crate) fn ways(build: Build, exam: Exam<'a>) -> Result<Vec<Self>, Runs> {
        let Build { submission, report, names, commands, folder, copy, memory, readable } = build;
        let text = ProgramText::new(&submission, names, &report);
        let Some((first, others)) = commands.split_first() else {
            return Err(Runs::failed(text.refusal(&report)));
        };
        let usual = Self {
            text: text.into(),
            place: Some(Place { folder, memory, readable }),
            file_names: exam.file_io.map(|names| FileNames::new(&submission, names)),
            ..Self::command(first.clone(), exam)
        };
        let others = others.iter().map(|words| Self { words: words.clone(), ..usual.clone() });
        Ok([usual.clone()]
            .into_iter()
            .chain(usual.with_files(&submission, &copy))
            .chain(others)
            .collect())
    }

    /// The same program, but each run finds the student's data files in its folder, as it did at
    /// home. It is `None` if the sources name no such file. `copy` holds the student's files.
    fn with_files(&self, submission: &Submission, copy: &Path) -> Option<Self> {
        // After `sys.path.append("lib")`, Python looks for modules from that folder too.
        let sets_path = submission.searchable_text().contains("sys.path");
        let modules = submission.sources[1..].iter().filter(|_| sets_path);
        let mut files: Vec<(PathBuf, PathBuf)> = Vec::new();
        for file in submission.data.iter().chain(modules).filter(|file| file.is_copied()) {
            // `src/data/table.txt` may also be opened as `data/table.txt` or `table.txt`.
            for skipped in 0..file.path.iter().count() {
                files.push((copy.join(&file.path), file.path.iter().skip(skipped).collect()));
            }
        }
        // The student's own `input.txt` or `output.txt` must not pass for the test or the answer.
        let reserved = self.file_names.clone().unwrap_or_else(|| FileNames::new(submission, &[]));
        files.retain(|(_, path)| !reserved.contains(path));
        (!files.is_empty()).then(|| Self { files, ..self.clone() })
    }

    /// Runs all the tests, on the current pool of threads. `advance` is told of each that is done.
    pub fn run_tests(&self, advance: &Advance) -> Result<Runs> {
        let run = |test: &Test| self.run(test.case, test.truth).inspect(|_| advance(1));
        let tests = self.exam.tests.par_iter().with_max_len(1);
        let mut runs: Vec<Run> = tests.map(run).collect::<Result<_>>()?;
        // An interpreter finds a syntax error anew in each run.
        let is_refused = runs.iter().all(|run| run.verdict == Verdict::CompileError);
        Ok(runs.pop_if(|_| is_refused).map_or(Runs::Ran(runs), Runs::failed))
    }

    /// An error is the judge's own, never the submission's.
    pub(crate) fn run(&self, case: Case, truth: i64) -> Result<Run> {
        let stranger = self
            .place
            .as_ref()
            .map(|place| Trust::Stranger { memory: place.memory, stack: place.memory });
        let stranger = stranger.or(self.reach.as_ref().map(|_| Trust::ANY_MEMORY));
        let limits = Limits { time: self.exam.time, trust: stranger.unwrap_or(Trust::Own) };
        let input = case.to_string();
        let mut report = self.start(input.as_bytes(), limits)?;
        for _ in 1..TRIES {
            if report.was_stalled {
                report = self.start(input.as_bytes(), limits)?;
            }
        }
        let run = self.text.judge(&report, limits, truth, self.file_names.is_some());
        if stranger.is_some() && run.verdict != Verdict::Accepted {
            self.exam.runner.scratch.ensure_room()?;
        }
        Ok(run)
    }

    fn start(&self, input: &[u8], limits: Limits) -> Result<Report> {
        let runner = self.exam.runner;
        // The test lies apart, so that the program finds its own folder empty.
        let input_file = runner.scratch.file(input)?;
        let job = Job {
            input: Some(Word::new(&input_file)),
            shares_memory: self.text.shares_memory,
            ..Job::new(&self.words, limits)
        };
        if let Some((readable, listable)) = &self.reach {
            let job = Job { listable: listable.iter().map(Word::new).collect(), ..job };
            let job = job.confined(&Some(readable.clone()), [&input_file; 2]);
            return runner.run(&job, runner.scratch.folder()?.path());
        }
        let Some(place) = &self.place else { return runner.run(&job, Path::new(".")) };
        let job = job.confined(&place.readable, [&input_file, place.folder.path()]);

        let folder = runner.scratch.folder()?;
        for (from, path) in &self.files {
            // Two files may ask for one path, as a file and as a folder. One of them is then missing.
            let _ = runner.scratch.write(&folder.path().join(path), &fs::read(from)?);
        }
        for name in self.file_names.iter().flat_map(|names| &names.inputs) {
            runner.scratch.write(&folder.path().join(name), input)?;
        }
        let mut report = runner.run(&job, folder.path())?;
        if let Some(output) =
            self.file_names.as_ref().and_then(|one| one.read_output(folder.path()))
        {
            report.output = output;
            if report.output.len() > OUTPUT_LIMIT {
                report.ending = Ending::TooMuchOutput;
            }
        }
        Ok(report)
    }
}
