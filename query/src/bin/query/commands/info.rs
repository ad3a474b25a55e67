//! `query info`.

use bubble_input::shown;
use std::fmt::Write;

use anyhow::Result;
use query::{MAX_CLICKS, Table};

use crate::console;
use crate::table_args::TableArgs;

#[derive(clap::Args)]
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

pub fn boards_per_answer(table: &Table) -> String {
    let ([solved @ .., beyond], depth) = (table.counts(), table.depth());
    let lines =
        (0..=depth).zip(solved).map(|(answer, boards)| format!("answer {answer}: {boards}\n"));
    let rest =
        if depth == MAX_CLICKS { "answer -1".into() } else { format!("beyond depth {depth}") };
    lines.collect::<String>() + &format!("{rest}: {beyond}\n")
}
