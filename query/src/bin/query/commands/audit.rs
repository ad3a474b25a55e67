//! `query audit`.

use bubble_input::shown;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use query::{Answer, Board, MAX_CLICKS};
use rayon::prelude::*;

use super::problem_parser;
use crate::console::{self, counted};
use crate::table_args::TableArgs;
use bubble_judge::case::{Case, Problem};
use bubble_judge::mistakes::Mistake;
use bubble_judge::suite::{Finding, Suite};

#[derive(clap::Args)]
pub struct Args {
    #[arg(value_parser = problem_parser())]
    problem: Problem,
    /// The folder of tests
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    #[command(flatten)]
    table: TableArgs,
}

pub fn run(args: &Args) -> Result<()> {
    args.table.start_pool()?;
    let solver = args.table.solver_for(args.problem)?;
    let Suite { tests, mut findings, notes } = Suite::load(args.problem, &args.folder, &solver)?;
    notes.iter().for_each(console::note);

    let mut boards = Vec::new();
    for test in &tests {
        if let Case::Bubble(board) = test.case {
            boards.push((board, solver.answer(board)?));
        }
    }
    if !boards.is_empty() {
        findings.extend(gaps(boards).into_iter().map(Finding::Advice));
    }

    let errors = findings.iter().filter(|finding| !matches!(finding, Finding::Advice(_))).count();
    let report: String = findings.iter().map(|finding| format!("{finding}\n")).collect();
    console::print(format!(
        "{report}{}, {}\n",
        counted(tests.len(), "readable test"),
        counted(errors, "error")
    ))?;
    ensure!(errors == 0, "{}: {}", shown(&args.folder), counted(errors, "error"));
    Ok(())
}

/// The answers and the common mistakes that a Bubble suite does not cover.
fn gaps(mut boards: Vec<(Board, Answer)>) -> Vec<String> {
    // Short solutions are the quickest to compare.
    boards.sort_by_key(|(_, answer)| answer.clicks().unwrap_or(u8::MAX));
    let answers = (-1..=MAX_CLICKS.into())
        .filter(|&wanted| boards.iter().all(|&(_, answer)| i32::from(answer) != wanted))
        .map(|answer| format!("no test has the answer {answer}"));
    let mistakes = Mistake::ALL
        .iter()
        .filter(|mistake| {
            !boards.par_iter().any(|&(board, answer)| mistake.is_caught_by(board, answer))
        })
        .map(|mistake| {
            format!("no test catches the mistake {} ({})", mistake.name, mistake.description)
        });
    answers.chain(mistakes).collect()
}
