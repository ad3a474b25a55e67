//! A submission that is ready to run, and its run on one test.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use tempfile::TempDir;

use super::file_io::FileNames;
use crate::problem::Case;
use crate::process::{Ending, Job, Limits, OUTPUT_LIMIT, Report, Runner, TimeLimit, Trust, Word};
use crate::source::Submission;
use crate::verdict::{ProgramText, Run, Verdict};

/// Words of programs that take locks between processes, which live in `/dev/shm`.
const SHARING_MEMORY: [&str; 4] =
    ["multiprocessing", "ProcessPoolExecutor", "sem_open", "shm_open"];
/// How often a run is tried if it ran out of time only because its supervisor was stopped.
const TRIES: usize = 3;

/// What is the same for all runs on one problem.
#[derive(Clone, Copy)]
pub struct Rules<'a> {
    pub time: TimeLimit,
    /// Under `--file-io`, the names of the problem, which its files may have.
    pub file_io: Option<&'a [String]>,
}

#[derive(Clone, Default)]
pub struct Program {
    words: Vec<OsString>,
    text: Arc<ProgramText>,
    /// A program that was made of sources runs in a folder of its own, within more limits.
    build: Option<Build>,
    file_names: Option<FileNames>,
    shares_memory: bool,
    /// The student's files that each run finds in its folder: from where, and under which path.
    files: Vec<(PathBuf, PathBuf)>,
}

#[derive(Clone)]
pub struct Build {
    /// It holds the program, and the copy of its author's files.
    pub folder: Arc<TempDir>,
    /// The limit, in bytes.
    pub memory: u64,
    /// What it may read beside its own files, if it is confined.
    pub readable: Option<Vec<PathBuf>>,
}

impl Program {
    /// A command that runs in the current folder, with all the user's rights.
    pub fn command(words: Vec<OsString>) -> Self {
        Self { words, ..Self::default() }
    }

    pub(crate) fn built(
        words: Vec<OsString>,
        build: Build,
        text: ProgramText,
        submission: &Submission,
        rules: Rules,
    ) -> Self {
        let source = submission.searchable_text();
        Self {
            words,
            text: text.into(),
            files: Vec::new(),
            build: Some(build),
            file_names: rules.file_io.map(|names| FileNames::new(submission, names)),
            shares_memory: SHARING_MEMORY.iter().any(|word| source.contains(word)),
        }
    }

    /// The same program, but each run finds the student's data files in its folder, as it did at
    /// home. It is `None` if the sources name no such file. `copy` holds the student's files.
    pub(crate) fn with_files(&self, submission: &Submission, copy: &Path) -> Option<Self> {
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

    /// Whether it came from [`Self::with_files`].
    pub(crate) fn has_files(&self) -> bool {
        !self.files.is_empty()
    }

    /// The same program, started by another command.
    pub(crate) fn started_by(&self, words: Vec<OsString>) -> Self {
        Self { words, ..self.clone() }
    }

    /// What the compiler said, though it made the program.
    pub(crate) fn warnings(&self) -> &str {
        &self.text.warnings
    }

    /// An error is the judge's own, never the submission's.
    pub(crate) fn run(
        &self,
        case: Case,
        truth: i64,
        time: TimeLimit,
        runner: &Runner,
    ) -> Result<Run> {
        let stranger = self.build.as_ref().map(|build| Trust::Stranger { memory: build.memory });
        let limits = Limits { time, trust: stranger.unwrap_or(Trust::Own) };
        let input = case.to_string();
        let mut report = self.start(input.as_bytes(), limits, runner)?;
        for _ in 1..TRIES {
            if report.was_stalled {
                report = self.start(input.as_bytes(), limits, runner)?;
            }
        }
        let run = Run::of_a_program(&report, &self.text, limits, truth, self.file_names.is_some());
        if self.build.is_some() && run.verdict != Verdict::Accepted {
            runner.scratch.ensure_room()?;
        }
        Ok(run)
    }

    fn start(&self, input: &[u8], limits: Limits, runner: &Runner) -> Result<Report> {
        // The test lies apart, so that the program finds its own folder empty.
        let input_file = runner.scratch.file(input)?;
        let mut job = Job {
            words: Word::list(&self.words),
            input: Some(Word::new(&input_file)),
            limits,
            readable: None,
            shares_memory: self.shares_memory,
        };
        let Some(build) = &self.build else { return runner.run(&job, None) };
        if let Some(readable) = &build.readable {
            let own: [&Path; 2] = [&input_file, build.folder.path()];
            job.readable = Some([Word::list(readable), Word::list(own)].concat());
        }

        let folder = runner.scratch.folder()?;
        for (from, path) in &self.files {
            // Two files may ask for one path, as a file and as a folder. One of them is then missing.
            let _ = runner.scratch.write(&folder.path().join(path), &fs::read(from)?);
        }
        let Some(names) = &self.file_names else { return runner.run(&job, Some(folder.path())) };
        for name in &names.inputs {
            runner.scratch.write(&folder.path().join(name), input)?;
        }
        let mut report = runner.run(&job, Some(folder.path()))?;
        if let Some(output) = names.read_output(folder.path()) {
            report.output = output;
            if report.output.len() > OUTPUT_LIMIT {
                report.ending = Ending::TooMuchOutput;
            }
        }
        Ok(report)
    }
}
