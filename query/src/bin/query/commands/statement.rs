//! `query statement`.

use anyhow::Result;
use bubble_judge::problem::Problem;
use bubble_judge::report::pages;

use super::grading::MemoryArgs;
use super::problem_parser;
use super::rules::RuleArgs;
use crate::console;

#[derive(clap::Args)]
pub struct Args {
    #[arg(value_parser = problem_parser())]
    problem: Problem,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    memory: MemoryArgs,
}

pub fn run(args: &Args) -> Result<()> {
    args.rules.choose_locale();
    let limits = args.rules.limits(args.memory.bytes());
    console::print(pages::statement(args.problem, &args.rules.problems(None), limits))
}
