//! What one language's tools and programs find around them.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;

use bubble_sandbox::{Job, Limits, TimeLimit, Trust, Word};
use tempfile::TempDir;

/// For a compiler, a linker or the like.
const TOOL_TIME: Duration = Duration::from_secs(30);
const TOOL_MEMORY: u64 = 2 << 30;
const TOOL_STACK: u64 = 256 << 20;

pub struct Surroundings {
    /// What they may read beside their own files, if they are confined.
    pub(super) readable: Option<Vec<PathBuf>>,
    /// The files that the toolchain made for all its builds. They can only be read.
    pub(super) shared: TempDir,
    /// A folder in which tools may write, and which programs cannot see.
    pub(super) cache: Option<TempDir>,
    pub(super) variables: Vec<(String, Word)>,
    /// The limit of a program, in bytes.
    pub memory: u64,
    /// It is known once the trivial program has run.
    pub start_up: OnceLock<StartUp>,
}

/// What a program uses before it does anything.
#[derive(Clone, Copy, Default)]
pub struct StartUp {
    pub time: Duration,
    pub memory: u64,
}

impl Surroundings {
    /// A job that may read its `own` files too.
    pub(super) fn job(&self, command: &[OsString], limits: Limits, own: &[&Path]) -> Job {
        let mut job = Job::new(command, limits);
        job.variables = self.variables.clone();
        job.readable = self.readable.as_ref().map(|paths| {
            let own = own.iter().copied().chain([self.shared.path()]);
            paths.iter().map(Word::new).chain(own.map(Word::new)).collect()
        });
        job
    }

    pub(super) fn tool_job(&self, command: &[OsString]) -> Job {
        let trust = Trust::Stranger { memory: TOOL_MEMORY, stack: TOOL_STACK };
        let mut job = self.job(command, Limits { time: TimeLimit::Cpu(TOOL_TIME), trust }, &[]);
        job.writable.extend(self.cache.iter().map(|cache| Word::new(cache.path())));
        job
    }
}
