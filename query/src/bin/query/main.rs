//! The `query` program: parses the command line and dispatches.

mod append;
mod batch;
mod commands;
mod console;
mod inputs;
mod ordered_map;
mod printed;
#[cfg(feature = "judge")]
mod progress;
mod system;
mod table_args;

use std::process::ExitCode;

use clap::Parser;

#[cfg(feature = "judge")]
use crate::commands::judge;
use crate::commands::{answer, explain, info, verify};

const ABOUT: &str = if cfg!(feature = "judge") {
    "Exact answers for the 4×4 Bubble Puzzle, 2048 scores, and offline grading of both"
} else {
    "Exact answers for the 4×4 Bubble Puzzle, and 2048 scores"
};

// Deferred, only the subcommand that runs has its options described, which shortens the start.
#[derive(Parser)]
#[command(name = "query", version, about = ABOUT, defer = true)]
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
    #[cfg(feature = "judge")]
    #[command(flatten)]
    Judge(Box<judge::Command>),
}

fn main() -> ExitCode {
    // SAFETY: no thread has started yet.
    #[cfg(feature = "judge")]
    if let Some(code) = unsafe { judge::run_hidden_command() } {
        return code;
    }
    let command = match Command::try_parse() {
        Ok(command) => command,
        #[cfg(feature = "judge")]
        Err(error) if judge::is_misuse_by_another_judge(&error) => {
            return commands::convention::wrong_usage(&error);
        }
        Err(error) => error.exit(),
    };
    let result = match command {
        Command::Bubble(args) => answer::bubble(args),
        Command::G2048(args) => answer::g2048(args),
        Command::Explain(args) => explain::run(args),
        Command::Info(args) => info::run(&args),
        Command::Verify(args) => verify::run(&args),
        #[cfg(feature = "judge")]
        Command::Judge(command) => return command.run(),
    };
    console::finish(result)
}
