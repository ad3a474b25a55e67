//! `query info`.

use std::fmt::Write;

use anyhow::Result;
use bubble_text::shown;
use query::{MAX_CLICKS, Table};

use crate::console;
use crate::table_args::TableArgs;

#[derive(clap::Args)]
#[command(mut_arg("no_table", |option| option.hide(true)))]
#[command(mut_arg("threads", |option| option.hide(true)))]
pub struct Args {
    #[command(flatten)]
    table: TableArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let table = args.table.table()?;
    let mut text = String::new();
    writeln!(text, "path: {}", shown(table.path()))?;
    writeln!(text, "format version: {}", table.format_version())?;
    writeln!(text, "depth: {}", table.depth())?;
    writeln!(text, "size: {} bytes", table.size())?;
    writeln!(text, "checksum: {:08x}", table.checksum())?;
    console::print(text + &boards_per_answer(&table))
}

/// A line for each answer, with the number of boards that have it.
pub fn boards_per_answer(table: &Table) -> String {
    let [solved @ .., beyond] = table.counts();
    let mut text = String::new();
    for (answer, boards) in (0..=table.depth()).zip(solved) {
        text += &format!("answer {answer}: {boards}\n");
    }
    text += &match table.depth() {
        MAX_CLICKS => format!("answer -1: {beyond}\n"),
        depth => format!("beyond depth {depth}: {beyond}\n"),
    };
    text
}
