//! The grader's side of a run: it starts a supervisor, and waits for its report.

use std::ffi::OsString;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::{Arc, OnceLock};
use std::{env, io};

use anyhow::{Context, Result, bail, ensure};
use bubble_text::excerpt;

use super::confinement::Abilities;
use super::message::{self, Ending, Job, Report};
use super::scratch::Scratch;
use super::{interrupt, supervisor, tree};

/// Under an emulator that the kernel does not start by itself, this variable holds its command.
const EMULATOR: &str = "BUBBLE_EMULATOR";

pub struct Runner {
    pub scratch: Scratch,
    /// The command that starts a supervisor.
    supervisor: Vec<OsString>,
    /// Nothing is ever written to this pipe. It closes when the grader is interrupted or dies.
    alive: io::PipeReader,
    /// The signal that asked the grader to stop.
    signal: Arc<OnceLock<i32>>,
}

impl Runner {
    /// From now on, a signal that would end the program ends the runs, and makes later ones fail.
    pub fn new() -> Result<Self> {
        let emulator = shlex::split(&env::var(EMULATOR).unwrap_or_default()).unwrap_or_default();
        let this = env::current_exe().context("cannot find this program's own file")?;
        let mut supervisor = Vec::from_iter(emulator.into_iter().map(OsString::from));
        supervisor.extend([this.into(), supervisor::FLAG.into()]);

        let (alive, writing_end) = io::pipe()?;
        let mut writing_end = Some(writing_end);
        let signal = Arc::new(OnceLock::new());
        let caught = Arc::clone(&signal);
        interrupt::catch(move |number| {
            caught.get_or_init(|| number);
            drop(writing_end.take());
        })?;
        tree::prepare_to_wait();
        Ok(Self { scratch: Scratch::new()?, supervisor, alive, signal })
    }

    /// Removes the temporary folders. Then it dies of the signal that was caught, if one was.
    pub fn finish(self) {
        drop(self.scratch);
        if let Some(&signal) = self.signal.get() {
            interrupt::die_of(signal);
        }
    }

    /// An error is the judge's own, never the command's.
    pub fn run(&self, job: &Job, folder: &Path) -> Result<Report> {
        ensure!(self.signal.get().is_none(), "interrupted");
        let abilities = job.readable.is_some().then(Abilities::of_this_system);
        let job_file = self.scratch.file(&message::encode(&(job, abilities)))?;
        let mut command = Command::new(&self.supervisor[0]);
        command.args(&self.supervisor[1..]).arg(&job_file).current_dir(folder);
        command.stdin(self.alive.try_clone()?).stdout(Stdio::piped());
        let output = tree::set_apart(&mut command).output().context("cannot start a process")?;
        match message::decode(&output.stdout) {
            Some(Report { ending: Ending::Interrupted, .. }) => bail!("interrupted"),
            Some(report) => Ok(report),
            None if output.stderr.is_empty() => bail!(
                "the process that watches over a run was killed ({}); grade again",
                output.status
            ),
            None => bail!("cannot start a process: {}", excerpt(output.stderr.trim_ascii())),
        }
    }
}
