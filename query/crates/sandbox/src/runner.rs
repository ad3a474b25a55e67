//! The grader's side of a run: it gives a supervisor the job, and waits for the report.

use std::env;
use std::ffi::OsString;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, ensure};

use super::confinement::Abilities;
use super::message::{Ending, Job, Report, Word};
use super::pool::Pool;
use super::scratch::Scratch;
use super::supervisor::{self, Order};
use super::{interrupt, tree};

/// Under an emulator that the kernel does not start by itself, this variable holds its command.
const EMULATOR: &str = "BUBBLE_EMULATOR";

pub struct Runner {
    pub scratch: Scratch,
    pool: Arc<Pool>,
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

        let pool = Arc::new(Pool::new(supervisor));
        let signal = Arc::new(OnceLock::new());
        let (to_close, caught) = (Arc::downgrade(&pool), Arc::clone(&signal));
        interrupt::catch(move |number| {
            caught.get_or_init(|| number);
            to_close.upgrade().inspect(|pool| pool.close());
        })?;
        tree::prepare_to_wait();
        Ok(Self { scratch: Scratch::new()?, pool, signal })
    }

    /// Removes the temporary folders. Then it dies of the signal that was caught, if one was.
    pub fn finish(self) {
        self.pool.close();
        drop(self.scratch);
        if let Some(&signal) = self.signal.get() {
            interrupt::die_of(signal);
        }
    }

    /// An error is the judge's own, never the command's.
    pub fn run(&self, job: &Job, folder: &Path) -> Result<Report> {
        ensure!(self.signal.get().is_none(), "interrupted");
        let abilities = job.readable.is_some().then(Abilities::of_this_system);
        let report =
            self.pool.run(&Order { job: job.clone(), folder: Word::new(folder), abilities })?;
        ensure!(report.ending != Ending::Interrupted, "interrupted");
        Ok(report)
    }
}
