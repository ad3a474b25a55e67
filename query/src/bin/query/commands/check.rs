//! `query check`. Every error here is the judge's fault, never the contestant's.

use bubble_input::shown;
use std::fs::{self, File};
use std::io::{self, BufReader, ErrorKind};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use query::Solver;

use super::problem_parser;
use crate::console;
use bubble_judge::case::Problem;
use bubble_judge::reply::{Reply, Verdict};
use bubble_judge::suite::check_answer_file;

const JUDGE_FAULT: u8 = 3;

#[derive(clap::Args)]
#[command(override_usage = "query check PROBLEM INPUT OUTPUT [ANSWER [REPORT]]\n       \
                            query check --kattis PROBLEM INPUT ANSWER FEEDBACK_DIR [ARGS]... < OUTPUT")]
pub struct Args {
    /// Exit 42 or 43, as Kattis and DOMjudge expect, instead of testlib's 0, 1 or 2
    #[arg(long)]
    kattis: bool,
    #[arg(value_parser = problem_parser())]
    problem: Problem,
    /// The paths that the judge passes
    #[arg(
        value_name = "PATH",
        required = true,
        trailing_var_arg = true,
        allow_hyphen_values = true
    )]
    paths: Vec<std::ffi::OsString>,
}

pub fn wrong_usage(error: &clap::Error) -> ExitCode {
    let text = error.to_string();
    let cause = text.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ");
    fail(&cause.split_whitespace().collect::<Vec<_>>().join(" "))
}

pub fn run(args: &Args) -> ExitCode {
    let paths: Vec<&Path> = args.paths.iter().map(Path::new).collect();
    // Some judges pass an empty word for a file that they do not have.
    let given =
        |index: usize| paths.get(index).copied().filter(|path| !path.as_os_str().is_empty());
    let (judged, report) = match (args.kattis, &paths[..]) {
        (false, [input, output, ..]) if paths.len() <= 4 => {
            (judge(args.problem, input, Some(output), given(2)), given(3).map(PathBuf::from))
        }
        (true, [input, answer, feedback, ..]) => (
            judge(args.problem, input, None, Some(answer)),
            Some(feedback.join("judgemessage.txt")),
        ),
        (false, _) => return fail("usage: query check PROBLEM INPUT OUTPUT [ANSWER [REPORT]]"),
        (true, _) => {
            return fail("usage: query check --kattis PROBLEM INPUT ANSWER FEEDBACK_DIR [ARGS]...");
        }
    };

    let (verdict, message) = match judged {
        Ok((verdict, message)) => (Some(verdict), message),
        Err(error) => (None, format!("{error:#}")),
    };
    if let Some(report) = report
        && let Err(error) = fs::write(&report, format!("{message}\n"))
    {
        return fail(&format!("cannot write {}: {error}", shown(&report)));
    }
    let (prefix, testlib, kattis) = match verdict {
        Some(Verdict::Accepted) => ("ok", 0, 42),
        Some(Verdict::WrongAnswer) => ("wrong answer", 1, 43),
        Some(_) => ("wrong output format", 2, 43),
        None => return fail(&message),
    };
    // A Kattis validator has said it all in its feedback file.
    if !args.kattis {
        console::say(format_args!("{prefix} {message}"));
    }
    ExitCode::from(if args.kattis { kattis } else { testlib })
}

fn fail(message: &str) -> ExitCode {
    console::say(format_args!("FAIL {message}"));
    ExitCode::from(JUDGE_FAULT)
}

/// Judges the file `output`, or else standard input. The judge's own files are checked first.
fn judge(
    problem: Problem,
    input: &Path,
    output: Option<&Path>,
    answer: Option<&Path>,
) -> Result<(Verdict, String)> {
    let truth = problem.read(input)?.case.answer(&Solver::without_table())?;
    answer.map_or(Ok(()), |answer| check_answer_file(answer, truth))?;
    let reply = match output {
        None => Reply::read(io::stdin().lock()).context("standard input")?,
        Some(output) => match File::open(output) {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                return Ok((
                    Verdict::PresentationError,
                    format!("{}: no such file", shown(output)),
                ));
            }
            file => file
                .and_then(|file| Reply::read(BufReader::new(file)))
                .with_context(|| shown(output))?,
        },
    };
    Ok(reply.judge(truth))
}
