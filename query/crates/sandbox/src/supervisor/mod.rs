//! The process that starts one command, holds it to its limits, and reports on it.

mod environment;
mod input;
mod streams;
mod watch;

use std::env;
use std::io::{self, ErrorKind, Write};
use std::process::{Command, Stdio};
use std::time::Instant;

use bincode::{Decode, Encode};

use self::input::Input;
use super::confinement::{Abilities, Confinement};
use super::message::{self, Job, Report, Trust, Word};
use super::tree::{self, Tree};

/// The first argument of a program that should [serve].
pub const FLAG: &str = "--supervise";

/// To start this program takes longer than most runs. So on Linux a supervisor stays, and forks a
/// fresh copy of itself for each order.
pub(super) const TAKES_MANY_ORDERS: bool = cfg!(target_os = "linux");

/// All that a supervisor must know for one run.
#[derive(Encode, Decode)]
pub(super) struct Order {
    pub job: Job,
    pub folder: Word,
    /// What there is to confine it with, if it is to be confined.
    pub abilities: Option<Abilities>,
}

/// Reads orders from standard input, and writes their reports to standard output.
///
/// # Safety
///
/// This process must have only one thread, and must exit when this returns.
pub unsafe fn serve() -> io::Result<()> {
    let next_order = || message::decode(&mut io::stdin());
    let order = loop {
        let Some(order) = next_order() else { return Ok(()) };
        // SAFETY: there is only one thread.
        if unsafe { is_left_to_this_process() }? {
            break order;
        }
    };
    // SAFETY: there is only one thread.
    let report = unsafe { carry_out(order) }?;
    io::stdout().write_all(&message::encode(&report))?;
    io::stdout().flush()
}

/// Forks. The copy gets `true`, and this process gets `false` once the copy has done its work.
#[cfg(target_os = "linux")]
unsafe fn is_left_to_this_process() -> io::Result<bool> {
    use rustix::process::{WaitOptions, wait};

    // SAFETY: the caller has only one thread, so the copy may do anything.
    match unsafe { libc::fork() } {
        -1 => return Err(io::Error::last_os_error()),
        0 => return Ok(true),
        _ => {}
    }
    // If the copy fails, this process ends in the same way, which the grader notices.
    let (_, status) = wait(WaitOptions::empty())?.ok_or(ErrorKind::NotFound)?;
    if let Some(signal) = status.terminating_signal() {
        crate::interrupt::die_of(signal);
    }
    match status.exit_status() {
        Some(0) => Ok(false),
        code => std::process::exit(code.unwrap_or(1)),
    }
}

#[cfg(not(target_os = "linux"))]
unsafe fn is_left_to_this_process() -> io::Result<bool> {
    Ok(true)
}

/// # Safety
///
/// This process must have only one thread.
unsafe fn carry_out(Order { job, folder, abilities }: Order) -> io::Result<Report> {
    env::set_current_dir(folder.text())?;
    let input = job.input.as_ref().map(Input::open).transpose()?;
    let mut command = command(&job, input.as_ref())?;
    // SAFETY: no thread starts until the command has.
    let confine = |abilities| unsafe { Confinement::prepare(&mut command, &job, abilities) };
    let confinement = abilities.map(confine).transpose()?;
    let lacked_shared_memory =
        job.shares_memory && confinement.as_ref().is_some_and(Confinement::hides_shared_memory);

    let started = Instant::now();
    // SAFETY: the caller has only one thread.
    let report = match unsafe { Tree::start(command, job.limits) } {
        Ok((tree, leader)) => {
            confinement.map(Confinement::attend).transpose()?;
            watch::watch(tree, leader, job.limits, started)?
        }
        Err(error) if tree::is_shortage(&error) => return Err(error),
        Err(error) => Report { status: error.to_string(), ..Report::default() },
    };
    let read_input = input.map_or(Ok(false), Input::was_read)?;
    Ok(Report { read_input, lacked_shared_memory, ..report })
}

fn command(job: &Job, input: Option<&Input>) -> io::Result<Command> {
    let (program, arguments) = job.words.split_first().ok_or(ErrorKind::InvalidInput)?;
    let mut command = Command::new(program.text());
    command.args(arguments.iter().map(Word::text));
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    match input {
        Some(input) => command.stdin(input.file.try_clone()?),
        None => command.stdin(Stdio::null()),
    };
    match job.limits.trust {
        Trust::Own => _ = command.envs(env::vars_os()),
        Trust::Stranger { .. } => environment::make_bare(&mut command)?,
    }
    command.envs(job.variables.iter().map(|(name, value)| (name, value.text())));
    Ok(command)
}
