//! The `query` program: parses the command line and dispatches.

mod append;
mod batch;
mod commands;
mod console;
mod inputs;
mod ordered_map;
mod progress;
mod system;
mod table_args;

use std::process::ExitCode;

use bubble_judge::process::warden;
use clap::Parser;

use crate::commands::{
    answer, audit, check, contest, convention, explain, generate, grade, info, validate, verify,
};

/// Exact answers for the 4×4 Bubble Puzzle, 2048 scores, and offline grading of both.
#[derive(Parser)]
#[command(name = "query", version)]
enum Command {
    /// Print the fewest clicks that empty each Bubble board, or -1 for more than 5
    Bubble(answer::BubbleArgs),
    /// Print the score of each 2048 position
    #[command(name = "2048")]
    G2048(answer::Args),
    /// Draw a shortest Bubble solution, second by second
    Explain(explain::Args),
    /// Describe the table
    Info(info::Args),
    /// Check the whole table
    Verify(verify::Args),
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
}

fn main() -> ExitCode {
    if std::env::args_os().nth(1).is_some_and(|word| word == warden::FLAG) {
        let served =
            warden::serve(std::env::args_os().skip(2)).map_err(Into::into).and_then(console::print);
        return served.map_err(console::say).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS);
    }
    let command = match Command::try_parse() {
        Ok(command) => command,
        Err(error)
            if error.use_stderr()
                && std::env::args_os()
                    .nth(1)
                    .is_some_and(|name| name == "check" || name == "validate") =>
        {
            return convention::wrong_usage(&error);
        }
        Err(error) => error.exit(),
    };
    let result = match command {
        Command::Bubble(args) => answer::bubble(args),
        Command::G2048(args) => answer::g2048(args),
        Command::Explain(args) => explain::run(args),
        Command::Info(args) => info::run(&args),
        Command::Verify(args) => verify::run(&args),
        Command::Gen(args) => generate::run(&args),
        Command::Audit(args) => audit::run(&args),
        Command::Check(args) => return check::run(&args),
        Command::Validate(args) => return validate::run(&args),
        Command::Contest(args) => contest::run(&args),
        Command::Grade(args) => grade::run(&args),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if error.is::<console::ClosedPipe>() => ExitCode::SUCCESS,
        Err(error) => {
            console::note(format_args!("{error:#}"));
            ExitCode::FAILURE
        }
    }
}
