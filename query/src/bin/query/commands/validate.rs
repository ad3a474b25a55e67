//! `query validate`.

use std::ffi::OsString;
use std::process::ExitCode;

use bubble_coach::{Problem, unreachable_warning, validate};
use bubble_text::shown;

use super::convention::{Convention, PolygonArgs, without_polygon_args};
use super::problem_parser;
use crate::{console, system};

#[derive(clap::Args)]
pub struct Args {
    /// Exit 42 or 43, as Kattis expects, instead of testlib's 0 or 3
    #[arg(long)]
    kattis: bool,
    #[command(flatten)]
    polygon: PolygonArgs,
    #[arg(value_parser = problem_parser())]
    problem: Problem,
    /// What else the judge passes, which is ignored
    #[arg(value_name = "ARGS", trailing_var_arg = true, allow_hyphen_values = true)]
    others: Vec<OsString>,
}

pub fn run(args: &Args) -> ExitCode {
    let convention = Convention::of(args.kattis, false, false);
    // testlib's other options all start so, and all take a value.
    let others = without_polygon_args(&args.others);
    let stray = others.iter().step_by(2).find(|word| !shown(word).starts_with("--test"));
    if let Some(word) = stray.filter(|_| !args.kattis) {
        return convention.fail(format_args!(
            "unexpected \"{}\"; the test comes on standard input",
            shown(word)
        ));
    }
    match system::stdin_unless_closed().and_then(|input| validate(args.problem, input)) {
        Ok(Ok(case)) => {
            if let Some(warning) = unreachable_warning(case) {
                console::note(format_args!("warning: {warning}"));
            }
            ExitCode::from(if args.kattis { 42 } else { 0 })
        }
        Ok(Err(flaw)) if args.kattis => {
            console::say(flaw);
            ExitCode::from(43)
        }
        Ok(Err(flaw)) => convention.fail(flaw),
        Err(error) => convention.fail(format_args!("standard input: {error}")),
    }
}
