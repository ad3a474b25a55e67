//! The subcommands that the cargo feature `judge` adds.

use std::env;
use std::process::ExitCode;

use bubble_sandbox::supervisor;

use super::{audit, check, contest, generate, grade, statement, try_program, validate};
use crate::console;

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Write a test suite, or random boards
    Gen(generate::Args),
    /// Check a folder of tests
    Audit(audit::Args),
    /// Check that a test is in the strict format, as another judge's input validator
    Validate(validate::Args),
    /// Judge one output, as another judge's checker
    Check(check::Args),
    /// Run submissions on a folder of tests, and print a results sheet
    Grade(grade::Args),
    /// Grade a folder of contestants' sources, and write standings and a page for each
    Contest(contest::Args),
    /// Grade one program as a contest would, and say what to fix
    Try(try_program::Args),
    /// Print a problem's statement as a page to hand out
    Statement(statement::Args),
}

impl Command {
    pub fn run(self) -> ExitCode {
        match self {
            Self::Gen(args) => console::finish(generate::run(&args)),
            Self::Audit(args) => console::finish(audit::run(&args)),
            Self::Validate(args) => validate::run(&args),
            Self::Check(args) => check::run(&args),
            Self::Grade(args) => console::finish(grade::run(&args)),
            Self::Contest(args) => console::finish(contest::run(&args)),
            Self::Try(args) => try_program::run(&args),
            Self::Statement(args) => console::finish(statement::run(&args)),
        }
    }
}

/// The grader starts a second `query` to watch over each run. If this process is one of those, it
/// does that job and returns its exit code.
///
/// # Safety
///
/// This process must have only one thread, and must exit if there is a code.
pub unsafe fn run_hidden_command() -> Option<ExitCode> {
    if env::args_os().nth(1)? != supervisor::FLAG {
        return None;
    }
    // SAFETY: the caller has only one thread, and exits with the code.
    match unsafe { supervisor::serve() } {
        Ok(()) => Some(ExitCode::SUCCESS),
        Err(error) => {
            console::say(error);
            Some(ExitCode::FAILURE)
        }
    }
}

/// Whether this is a wrong use of `check` or `validate`, which have other judges' exit codes.
pub fn is_misuse_by_another_judge(error: &clap::Error) -> bool {
    let subcommand = env::args_os().nth(1).unwrap_or_default();
    error.use_stderr() && (subcommand == "check" || subcommand == "validate")
}
