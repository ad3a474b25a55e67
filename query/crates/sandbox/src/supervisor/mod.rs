//! The process that starts one command, holds it to its limits, and reports on it.

mod environment;
mod streams;
mod watch;

use std::fs::{self, File};
use std::io::{self, ErrorKind, Seek};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use super::confinement;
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
    let job: Job = message::decode(&fs::read(job_file)?).ok_or(ErrorKind::InvalidInput)?;
    let mut input = job.input.as_ref().map(|path| File::open(path.text())).transpose()?;
    let mut command = command(&job, input.as_ref())?;
    if let Some(readable) = &job.readable {
        let readable = Vec::from_iter(readable.iter().map(|path| PathBuf::from(path.text())));
        let writable = Vec::from_iter(job.writable.iter().map(|path| PathBuf::from(path.text())));
        // SAFETY: no thread starts until the command has.
        unsafe { confinement::confine(&mut command, &readable, &writable, job.shares_memory) }?;
    }

    let started = Instant::now();
    // SAFETY: the caller has only one thread.
    let mut report = match unsafe { Tree::start(command, job.limits) } {
        Ok((tree, leader)) => watch::watch(tree, leader, job.limits, started)?,
        Err(error) if tree::is_shortage(&error) => return Err(error),
        Err(error) => Report { status: error.to_string(), ..Report::default() },
    };
    // The command's copy of the file shares its position with this one.
    if let Some(input) = &mut input {
        report.read_input = input.stream_position()? > 0;
    }
    Ok(message::encode(&report))
}

fn command(job: &Job, input: Option<&File>) -> io::Result<Command> {
    let (program, arguments) = job.words.split_first().ok_or(ErrorKind::InvalidInput)?;
    let mut command = Command::new(program.text());
    command.args(arguments.iter().map(Word::text));
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    match input {
        Some(file) => command.stdin(file.try_clone()?),
        None => command.stdin(Stdio::null()),
    };
    if let Trust::Stranger { .. } = job.limits.trust {
        environment::make_bare(&mut command)?;
    }
    command.envs(job.variables.iter().map(|(name, value)| (name, value.text())));
    Ok(command)
}
