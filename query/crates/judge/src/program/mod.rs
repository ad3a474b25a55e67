//! A submission that is ready to run, and its runs on tests.

mod attempt;
mod run;
mod scratch;

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::Result;
use bubble_input::shown;
use tempfile::TempDir;

pub use self::attempt::Attempt;
pub use self::run::Run;
pub(crate) use self::run::printable_lines;
pub use self::scratch::Scratch;
use crate::problem::Case;
use crate::process::{self, Ending, Job, Limits, OUTPUT_LIMIT, Report, Runner, TimeLimit};
use crate::verdict::Verdict;

/// What is the same for all runs.
#[derive(Clone, Copy)]
pub struct Terms {
    pub time: TimeLimit,
    /// Whether the test is also in `input.txt`, and the answer may be in `output.txt`.
    pub file_io: bool,
}

pub struct Program {
    words: Vec<OsString>,
    build: Option<Build>,
}

/// A program that was made of a source runs in a folder of its own, within more limits.
struct Build {
    folder: TempDir,
    memory: u64,
    readable: Option<Vec<PathBuf>>,
}

impl Program {
    /// A command that runs in the current folder, with all the user's rights.
    pub fn command(words: Vec<OsString>) -> Self {
        Self { words, build: None }
    }

    pub(crate) fn built(
        words: Vec<OsString>,
        folder: TempDir,
        memory: u64,
        readable: Option<Vec<PathBuf>>,
    ) -> Self {
        Self { words, build: Some(Build { folder, memory, readable }) }
    }

    /// An error is the judge's own, never the submission's.
    pub fn run(
        &self,
        case: Case,
        truth: i64,
        terms: Terms,
        runner: &Runner,
        scratch: &Scratch,
    ) -> Result<Run> {
        let limits =
            Limits { time: terms.time, memory: self.build.as_ref().map(|build| build.memory) };
        let report =
            process::undisturbed(|| self.start(case, limits, terms.file_io, runner, scratch))?;
        let mut run = Run::of_a_program(&report, limits, truth);
        if let Some(build) = &self.build {
            let folder = shown(&build.folder.path().join(""));
            (run.message, run.reason) =
                (run.message.replace(&folder, ""), run.reason.replace(&folder, ""));
            if run.verdict != Verdict::Accepted {
                scratch.ensure_room()?;
            }
        }
        Ok(run)
    }

    fn start(
        &self,
        case: Case,
        limits: Limits,
        file_io: bool,
        runner: &Runner,
        scratch: &Scratch,
    ) -> Result<Report> {
        // The test lies apart, so that the program finds its own folder empty.
        let (text, apart) = (case.to_string(), scratch.folder()?);
        let input = apart.path().join("test");
        scratch.write(&input, text.as_bytes())?;
        let mut job =
            Job { words: self.words.clone(), input: Some(input.clone()), limits, readable: None };
        let Some(build) = &self.build else { return runner.run(&job, None) };

        let folder = scratch.folder()?;
        job.readable = build
            .readable
            .as_ref()
            .map(|paths| [&paths[..], &[input, build.folder.path().into()]].concat());
        // Programs that were written on Windows spell these names in either case.
        for name in ["input.txt", "INPUT.TXT"].into_iter().filter(|_| file_io) {
            scratch.write(&folder.path().join(name), text.as_bytes())?;
        }
        let mut report = runner.run(&job, Some(folder.path()))?;
        if let Some(output) = file_io.then(|| read_output_file(folder.path())).flatten() {
            report.output = output;
            if report.output.len() > OUTPUT_LIMIT {
                report.ending = Ending::TooMuchOutput;
            }
        }
        Ok(report)
    }
}

/// A link is not followed, as it could lead to the answers.
fn read_output_file(folder: &Path) -> Option<Vec<u8>> {
    let mut entries = fs::read_dir(folder).ok()?.flatten();
    let entry = entries.find(|entry| {
        entry.file_name().eq_ignore_ascii_case("output.txt")
            && entry.file_type().is_ok_and(|kind| kind.is_file())
    })?;
    let mut output = Vec::new();
    File::open(entry.path()).ok()?.take(OUTPUT_LIMIT as u64 + 1).read_to_end(&mut output).ok()?;
    Some(output)
}
