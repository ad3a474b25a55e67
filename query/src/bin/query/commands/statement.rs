//! `query statement`.

use anyhow::Result;
use bubble_coach::Problem;
use bubble_judge::report::pages;

use super::grading::{LanguageArgs, MemoryArgs};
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
    #[command(flatten)]
    languages: LanguageArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let languages = args.languages.get();
    let rules = args.rules.rules(args.memory.bytes(), &languages)?;
    console::print(pages::statement(
        args.rules.locale,
        args.problem,
        &args.rules.problems(None),
        &rules,
        &languages,
    ))
}
