//! `query audit`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use bubble_coach::{Finding, Mistake, Problem, Suite, audit};
use bubble_text::{counted, shown};

use super::problem_parser;
use crate::console;
use crate::progress::Progress;
use crate::table_args::TableArgs;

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

    if !tests.is_empty() {
        let progress = Progress::new(Mistake::all(args.problem).len(), "mistakes tried");
        let advice = audit(args.problem, &tests, &|done| progress.advance(done));
        findings.extend(advice.into_iter().map(Finding::Advice));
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
