//! `query gen`.

use std::fmt::{Display, Write};
use std::fs;
use std::iter::repeat_with;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use bubble_coach::{MAX_TESTS, Problem, Random, boards_with_answer, generate, write_tests};
use bubble_text::{counted, shown};
use clap::error::ErrorKind;
use clap::value_parser;
use query::Solver;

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
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = value_parser!(u64).range(1..))]
    count: u64,
    /// In one release, the same seed gives the same bytes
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
    /// With --uniform, print each board on one line
    #[arg(long, conflicts_with = "out")]
    one_line: bool,
    /// With --uniform, print only Bubble boards with this answer, from -1 to 5
    #[arg(long, value_name = "N", conflicts_with = "out", allow_negative_numbers = true)]
    #[arg(value_parser = value_parser!(i8).range(-1..=5))]
    answer: Option<i8>,
    #[command(flatten)]
    table: TableArgs,
}

pub fn run(args: &Args) -> Result<()> {
    if let Some(folder) = &args.out {
        return write_suite(args, folder);
    }
    let mut random = Random::new(args.seed);
    match (args.problem, args.answer) {
        (Problem::Bubble, None) => print(args, repeat_with(|| random.uniform_board()), args.count),
        (Problem::G2048, None) => {
            print(args, repeat_with(|| random.uniform_position()), args.count)
        }
        (Problem::Bubble, Some(answer)) => print_with_answer(args, answer, random),
        (Problem::G2048, Some(_)) => {
            clap::Error::raw(ErrorKind::ArgumentConflict, "--answer is only for bubble\n").exit()
        }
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
    let cases = generate(args.problem, count, args.seed, &|found| progress.advance(found));
    drop(progress);
    write_tests(&cases, folder, &args.ext, &solver)?;
    console::note(format_args!("wrote {} to {}", counted(count, "test"), shown(folder)));
    Ok(())
}

fn print_with_answer(args: &Args, answer: i8, mut random: Random) -> Result<()> {
    args.table.start_pool()?;
    let solver = if answer == 0 { Solver::without_table() } else { args.table.solver()? };
    let mut missing = args.count;
    while missing > 0 {
        let boards = boards_with_answer(u8::try_from(answer).ok(), &mut random, &solver)?;
        let count = missing.min(boards.len() as u64);
        print(args, boards.into_iter(), count)?;
        missing -= count;
    }
    Ok(())
}

/// Prints the first `count` boards.
fn print(args: &Args, boards: impl Iterator<Item = impl Display>, count: u64) -> Result<()> {
    const PRINTED_AT_ONCE: usize = 1 << 16;
    let mut text = String::new();
    for board in boards.take(count as usize) {
        if args.one_line {
            writeln!(text, "{}", board.to_string().trim_end().replace('\n', " "))?;
        } else {
            write!(text, "{board}")?;
        }
        if text.len() >= PRINTED_AT_ONCE {
            console::print(&text)?;
            text.clear();
        }
    }
    console::print(text)
}
