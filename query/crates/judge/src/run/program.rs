//! A submission that is ready to run, and its run on one test.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::Result;
use tempfile::TempDir;

use super::file_io::FileNames;
use crate::problem::Case;
use crate::process::{self, Ending, Job, Limits, OUTPUT_LIMIT, Report, Runner, TimeLimit, Word};
use crate::source::Submission;
use crate::verdict::{Background, Run, Setting, Verdict};

/// Words of programs that take locks between processes, which live in `/dev/shm`.
const SHARING_MEMORY: [&str; 4] =
    ["multiprocessing", "ProcessPoolExecutor", "sem_open", "shm_open"];

/// What is the same for all runs on one problem.
#[derive(Clone, Copy)]
pub struct Terms<'a> {
    pub time: TimeLimit,
    /// Under `--file-io`, the names of the problem, which its files may have.
    pub file_io: Option<&'a [String]>,
}

pub struct Program {
    words: Vec<OsString>,
    background: Background,
    /// A program that was made of sources runs in a folder of its own, within more limits.
    build: Option<Build>,
    file_names: Option<FileNames>,
    shares_memory: bool,
}

pub struct Build {
    pub folder: TempDir,
    /// The limit, in bytes.
    pub memory: u64,
    /// What it may read beside its own files, if it is confined.
    pub readable: Option<Vec<PathBuf>>,
}

impl Program {
    /// A command that runs in the current folder, with all the user's rights.
    pub fn command(words: Vec<OsString>) -> Self {
        Self {
            words,
            background: Background::default(),
            build: None,
            file_names: None,
            shares_memory: false,
        }
    }

    pub(crate) fn built(
        words: Vec<OsString>,
        build: Build,
        background: Background,
        submission: &Submission,
        terms: Terms,
    ) -> Self {
        let source = submission.searchable_text();
        Self {
            words,
            background,
            build: Some(build),
            file_names: terms.file_io.map(|names| FileNames::new(submission, names)),
            shares_memory: SHARING_MEMORY.iter().any(|word| source.contains(word)),
        }
    }

    /// An error is the judge's own, never the submission's.
    pub(crate) fn run(
        &self,
        case: Case,
        truth: i64,
        time: TimeLimit,
        runner: &Runner,
    ) -> Result<Run> {
        let limits = Limits { time, memory: self.build.as_ref().map(|build| build.memory) };
        let input = case.to_string();
        let report = process::repeat_if_stalled(|| self.start(input.as_bytes(), limits, runner))?;
        let setting = Setting { limits, truth, file_io: self.file_names.is_some() };
        let run = Run::of_a_program(&report, &setting, &self.background);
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
