//! Runs a command within limits, whatever it does.
//!
//! Each run has a [warden]: a second copy of this program, in a process group of its own,
//! that starts the command, measures it, and kills all that it leaves. So the limits hold while the
//! grader is suspended, the grader's memory never counts, and a grader that is killed leaves nothing
//! running: every warden reads one pipe from it, and stops when that closes.

mod confinement;
mod interrupt;
mod message;
#[cfg_attr(unix, path = "tree/unix.rs")]
#[cfg_attr(windows, path = "tree/windows.rs")]
mod tree;
pub mod warden;

use std::ffi::OsString;
use std::io::{self, PipeReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, bail, ensure};
use bubble_input::excerpt;

pub use self::confinement::{Reach, shortcomings};
pub use self::message::{Ending, Job, Limits, OUTPUT_LIMIT, Report, TimeLimit};

/// Under an emulator that the kernel does not start by itself, this variable holds its command.
const EMULATOR: &str = "BUBBLE_EMULATOR";
/// How often a run is tried if its warden was stopped meanwhile.
const TRIES: usize = 3;

pub struct Runner {
    warden: Vec<OsString>,
    lifeline: PipeReader,
    /// The signal that asked the grader to stop.
    signal: Arc<OnceLock<i32>>,
}

impl Runner {
    /// From now on, a signal that would end the program ends the runs, and makes later ones fail.
    pub fn new() -> Result<Self> {
        let emulator =
            shlex::split(&std::env::var(EMULATOR).unwrap_or_default()).unwrap_or_default();
        let this = std::env::current_exe().context("cannot find this program's own file")?;
        let warden =
            emulator.into_iter().map(OsString::from).chain([this.into(), warden::FLAG.into()]);
        let ((lifeline, grip), signal) = (io::pipe()?, Arc::new(OnceLock::new()));
        let (caught, mut grip) = (Arc::clone(&signal), Some(grip));
        interrupt::catch(move |number| {
            caught.get_or_init(|| number);
            grip.take();
        })?;
        tree::prepare_to_wait();
        Ok(Self { warden: warden.collect(), lifeline, signal })
    }

    /// Dies of the signal that was caught, if one was.
    pub fn die_if_interrupted(&self) {
        self.signal.get().copied().into_iter().for_each(interrupt::die_of);
    }

    /// An error is the judge's own, never the command's. `folder` is the current one if not given.
    pub fn run(&self, job: &Job, folder: Option<&Path>) -> Result<Report> {
        ensure!(self.signal.get().is_none(), "interrupted");
        let mut command = Command::new(&self.warden[0]);
        command.args(&self.warden[1..]).args(job.to_words());
        command.stdin(self.lifeline.try_clone()?).stdout(Stdio::piped());
        command.current_dir(folder.unwrap_or(Path::new(".")));
        let output = tree::set_apart(&mut command).output().context("cannot start a process")?;
        match Report::from_bytes(&output.stdout) {
            Some(Report { ending: Ending::Interrupted, .. }) => bail!("interrupted"),
            Some(report) => Ok(report),
            None if output.stderr.is_empty() => {
                bail!("a run's warden was killed ({})", output.status)
            }
            None => bail!("cannot start a process: {}", excerpt(output.stderr.trim_ascii())),
        }
    }
}

/// Calls `attempt` again while its time says nothing, as its warden was stopped.
pub fn undisturbed(attempt: impl Fn() -> Result<Report>) -> Result<Report> {
    for _ in 1..TRIES {
        if let done @ Report { was_stalled: false, .. } = attempt()? {
            return Ok(done);
        }
    }
    attempt()
}
