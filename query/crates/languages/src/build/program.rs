//! What comes of a build.

use std::ffi::OsString;
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use bubble_locale::Sentence;
use bubble_sandbox::{Ending, Job, Limits, Report, Runner, TimeLimit, Trust, Word};
use tempfile::TempDir;

use super::surroundings::Surroundings;
use crate::messages::{Diagnostic, Reader, Trace};
use crate::source::Submission;

/// A checked build keeps notes on all its memory, and so needs this many times as much.
const CHECKED_MEMORY: u64 = 4;

/// A submission as one way has built it.
#[derive(Clone)]
pub struct Program {
    /// With the files that it was built of.
    pub submission: Submission,
    /// The compiler's warnings that may bear on a wrong answer, safe to show.
    pub warnings: String,
    pub(super) start: Start,
    pub(super) reader: Arc<Reader>,
    pub(super) folder: Arc<TempDir>,
    pub(super) surroundings: Arc<Surroundings>,
    pub(super) is_checked: bool,
}

/// How a program is started, and what else its toolchain knows of it.
#[derive(Clone, Default)]
pub struct Start {
    pub command: Vec<OsString>,
    /// Those that the program gets, and its tools do not.
    pub variables: Vec<(&'static str, String)>,
    /// What the student should know even if it is right.
    pub note: Option<Sentence>,
    /// Whether its exit code is left to chance, as by `void main`.
    pub has_no_exit_code: bool,
    /// Whether it may take locks between processes, which live in `/dev/shm`.
    pub shares_memory: bool,
    /// Whether it may look for its modules in the current folder.
    pub imports_from_current_folder: bool,
    /// The command that builds it again with checks, and the one that starts what this makes.
    pub checked: Option<[Vec<OsString>; 2]>,
    /// Adds what only the toolchain knows to the words of a crash.
    pub advise: Option<Adviser>,
}

pub type Adviser = Arc<dyn Fn(&str) -> Option<Sentence> + Send + Sync>;

/// Why no way made a program. Its texts are safe to show.
pub struct Refusal {
    /// With the files that the compiler was given.
    pub submission: Submission,
    /// How the compiler ended.
    pub ending: Ending,
    pub message: String,
    /// The line of the message that says it best.
    pub summary: String,
    pub error: Option<Diagnostic>,
}

impl Program {
    /// A run on an input file. The limits grow by the runtime's own start-up. The time of that is
    /// counted twice, as it varies.
    pub fn job(&self, time: TimeLimit, input: &Path) -> Job {
        let start_up = self.surroundings.start_up.get().copied().unwrap_or_default();
        let time = match time {
            TimeLimit::Cpu(limit) => TimeLimit::Cpu(limit.saturating_add(2 * start_up.time)),
            TimeLimit::Wall(limit) => TimeLimit::Wall(limit.saturating_add(2 * start_up.time)),
        };
        let stack = self.memory_limit();
        let memory = if self.is_checked { CHECKED_MEMORY * stack } else { stack } + start_up.memory;
        let limits = Limits { time, trust: Trust::Stranger { memory, stack } };
        let mut job =
            self.surroundings.job(&self.start.command, limits, &[input, self.folder.path()]);
        job.variables.extend(
            self.start.variables.iter().map(|(name, value)| (name.to_string(), Word::new(value))),
        );
        job.input = Some(Word::new(input));
        job.shares_memory = self.start.shares_memory;
        job
    }

    /// In bytes, as the student was told.
    pub fn memory_limit(&self) -> u64 {
        self.surroundings.memory
    }

    pub fn note(&self) -> Option<&Sentence> {
        self.start.note.as_ref()
    }

    pub fn has_no_exit_code(&self) -> bool {
        self.start.has_no_exit_code
    }

    pub fn imports_from_current_folder(&self) -> bool {
        self.start.imports_from_current_folder
    }

    /// Reads what a run wrote on standard error.
    pub fn trace(&self, report: &Report) -> Trace {
        let mut trace = self.reader.trace(&report.errors);
        if let (Some(error), Some(advise)) = (&mut trace.error, &self.start.advise) {
            error.advice.extend(advise(&error.words));
        }
        trace
    }

    /// The same program, built so that it stops at a bad index and the like, and names the line. There
    /// is none if the toolchain cannot do that.
    pub fn checked(&self, runner: &Runner) -> Result<Option<Self>> {
        let Some([build, start]) = &self.start.checked else { return Ok(None) };
        let report = runner.run(&self.surroundings.tool_job(build), self.folder.path())?;
        let start = Start { command: start.clone(), ..self.start.clone() };
        Ok((report.ending == Ending::Success).then(|| Self {
            start,
            is_checked: true,
            ..self.clone()
        }))
    }
}
