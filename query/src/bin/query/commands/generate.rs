//! `query gen`.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use bubble_input::shown;
use bubble_judge::problem::Problem;
use bubble_judge::suite::generate::random::Random;
use bubble_judge::suite::generate::{self, MAX_TESTS};
use clap::value_parser;

use super::problem_parser;
use crate::console;
use crate::progress::Progress;
use crate::table_args::TableArgs;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("target").required(true))]
pub struct Args {
    #[arg(value_parser = problem_parser())]
    problem: Problem,
    /// The number of tests, or of boards
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    count: u64,
    /// The same seed gives the same bytes
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// Write a suite into this new or empty folder
    #[arg(long, value_name = "DIR", group = "target")]
    out: Option<PathBuf>,
    /// The extension of the answer files
    #[arg(long, default_value = "ans", value_parser = ["ans", "out"], conflicts_with = "uniform")]
    ext: String,
    /// Print uniformly random boards instead, for load
    #[arg(long, group = "target")]
    uniform: bool,
    #[command(flatten)]
    table: TableArgs,
}

pub fn run(args: &Args) -> Result<()> {
    match &args.out {
        Some(folder) => write_suite(args, folder),
        None => print_uniform(args, Random::new(args.seed)),
    }
}

fn write_suite(args: &Args, folder: &Path) -> Result<()> {
    ensure!(
        args.count <= MAX_TESTS,
        "a suite has at most {MAX_TESTS} tests; for load, use --uniform"
    );
    args.table.start_pool()?;
    let solver = args.table.solver_for(args.problem)?;
    let entries = fs::create_dir_all(folder).and_then(|()| fs::read_dir(folder));
    let is_empty = entries.with_context(|| shown(folder))?.next().is_none();
    ensure!(is_empty, "{}: already holds files; give a new or empty folder", shown(folder));

    let count = args.count as usize;
    let progress = Progress::new(count, "tests found");
    let cases =
        generate::generate(args.problem, count, args.seed, &|found| progress.advance(found));
    drop(progress);
    generate::write(&cases, folder, &args.ext, &solver)?;
    console::note(format_args!("wrote {} to {}", console::counted(count, "test"), shown(folder)));
    Ok(())
}

fn print_uniform(args: &Args, mut random: Random) -> Result<()> {
    let mut text = Vec::new();
    for _ in 0..args.count {
        match args.problem {
            Problem::Bubble => write!(text, "{}", random.uniform_board())?,
            Problem::G2048 => write!(text, "{}", random.uniform_position())?,
        }
        if text.len() >= 1 << 16 {
            console::print(&text)?;
            text.clear();
        }
    }
    console::print(text)
}
