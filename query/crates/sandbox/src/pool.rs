//! The supervisors that the grader has started: at most one for each run at a time.

use std::collections::HashMap;
use std::ffi::OsString;
use std::io::{BufReader, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::{Mutex, MutexGuard};

use anyhow::{Context, Result, bail};
use bubble_text::excerpt;

use super::message::{self, Report};
use super::supervisor::{self, Order};
use super::tree;

pub struct Pool {
    /// The command that starts a supervisor.
    command: Vec<OsString>,
    idle: Mutex<Vec<Child>>,
    /// Each supervisor's standard input, by its process's number, until the pool is closed.
    inputs: Mutex<Option<HashMap<u32, ChildStdin>>>,
}

impl Pool {
    pub fn new(command: Vec<OsString>) -> Self {
        Self { command, idle: Mutex::default(), inputs: Mutex::new(Some(HashMap::new())) }
    }

    /// Ends the runs, and makes later ones fail.
    pub fn close(&self) {
        locked(&self.inputs).take();
        let idle = std::mem::take(&mut *locked(&self.idle));
        idle.into_iter().for_each(|mut supervisor| _ = supervisor.wait());
    }

    pub fn run(&self, order: &Order) -> Result<Report> {
        let idle = locked(&self.idle).pop();
        let mut supervisor = idle.map_or_else(|| self.start(), Ok)?;
        if let Some(input) =
            locked(&self.inputs).as_mut().and_then(|all| all.get_mut(&supervisor.id()))
        {
            // If it has died, its missing report shows that.
            let _ = input.write_all(&message::encode(order));
        }
        let output = supervisor.stdout.as_mut().expect("it is piped");
        match message::decode(&mut BufReader::new(output)) {
            Some(report) if supervisor::TAKES_MANY_ORDERS => {
                locked(&self.idle).push(supervisor);
                Ok(report)
            }
            report => self.dismiss(supervisor, report),
        }
    }

    fn start(&self) -> Result<Child> {
        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut supervisor =
            tree::set_apart(&mut command).spawn().context("cannot start a process")?;
        let input = supervisor.stdin.take().expect("it is piped");
        if let Some(inputs) = &mut *locked(&self.inputs) {
            inputs.insert(supervisor.id(), input);
        }
        Ok(supervisor)
    }

    /// Waits until it has ended. If it gave no report, the error says why.
    fn dismiss(&self, supervisor: Child, report: Option<Report>) -> Result<Report> {
        let input = locked(&self.inputs).as_mut().map(|all| all.remove(&supervisor.id()));
        let is_closed = input.map(drop).is_none();
        let output = supervisor.wait_with_output()?;
        match report {
            Some(report) => Ok(report),
            None if is_closed => bail!("interrupted"),
            None if output.stderr.is_empty() => bail!(
                "the process that watches over a run was killed ({}); grade again",
                output.status
            ),
            None => bail!("cannot start a process: {}", excerpt(output.stderr.trim_ascii())),
        }
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("nothing panics while it holds the lock")
}
