//! The process that starts one command, holds it to its limits, and reports on it.

mod environment;
mod input;
mod streams;
mod watch;

use std::io::{self, ErrorKind};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{env, fs};

use self::input::Input;
use super::confinement::{Abilities, Confinement};
use super::message::{self, Job, Report, Trust, Word};
use super::tree::{self, Tree};

/// The first argument of a program that should [serve]. The second is the file of its job.
pub const FLAG: &str = "--supervise";

/// Does the job in this file, and returns what to print.
///
/// # Safety
///
/// This process must have only one thread.
pub unsafe fn serve(job_file: &Path) -> io::Result<Vec<u8>> {
    let (job, abilities): (Job, Option<Abilities>) =
        message::decode(&fs::read(job_file)?).ok_or(ErrorKind::InvalidInput)?;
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
    Ok(message::encode(&Report { read_input, lacked_shared_memory, ..report }))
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
