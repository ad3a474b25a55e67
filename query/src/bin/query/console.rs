//! Results go to standard output, and everything else to standard error.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use anyhow::Result;

use crate::system;

/// Nobody wants more results. This ends a command, quietly and with success.
#[derive(Debug, thiserror::Error)]
#[error("the output pipe is closed")]
pub struct ClosedPipe;

/// Writes results at once, with no buffer in which they could wait or be lost.
pub fn print(results: impl AsRef<[u8]>) -> Result<()> {
    system::write_stdout(results.as_ref()).map_err(|error| match error.kind() {
        ErrorKind::BrokenPipe => ClosedPipe.into(),
        _ => anyhow::Error::new(error).context("cannot write to standard output"),
    })
}

/// Writes a line to standard error. If that fails, there is nowhere left to say so.
pub fn say(line: impl Display) {
    let _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}

/// Says something in the program's name.
pub fn note(message: impl Display) {
    say(format_args!("query: {message}"));
}

/// Reports a command's error, if it has one, and returns its exit code.
pub fn finish(result: Result<()>) -> ExitCode {
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if error.is::<ClosedPipe>() => ExitCode::SUCCESS,
        Err(error) => {
            note(format_args!("{error:#}"));
            ExitCode::FAILURE
        }
    }
}
