//! `query verify`.

use anyhow::{Result, ensure};
use bubble_core::bubble::rules;
use bubble_core::table::rebuild_command;
use bubble_input::shown;
use query::{Board, Solver};
use rayon::prelude::*;

use super::info;
use crate::console;
use crate::table_args::TableArgs;
use bubble_judge::suite::generate::random::Dealer;

#[derive(clap::Args)]
pub struct Args {
    /// Boards to check against the rules
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    samples: u64,
    #[command(flatten)]
    table: TableArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let table = args.table.table()?;
    args.table.start_pool()?;
    table.verify()?;
    console::print(format!("checksums: ok\nrecount: ok\n{}", info::boards_per_answer(&table)))?;

    let (path, rebuild) = (shown(table.path()), rebuild_command(table.path(), true));
    let solver = Solver::new(table);
    (0..args.samples).into_par_iter().try_for_each(|sample| {
        let mut dealer = Dealer::new(sample);
        let board = if sample % 2 == 0 { dealer.varied_board() } else { dealer.uniform_board() };
        ensure!(
            follows_the_rules(&solver, board)?,
            "{path}: wrong about the board {board:?}; rebuild it with \"{rebuild}\""
        );
        Ok(())
    })?;
    console::print(format!("samples: {} ok\n", args.samples))
}

/// Whether the search agrees with the table, and the table's solution works on the plain simulator.
fn follows_the_rules(solver: &Solver, board: Board) -> Result<bool> {
    Ok(solver.answer(board)? == Solver::without_table().answer(board)?
        && solver
            .solution(board)?
            .is_none_or(|clicks| clicks.into_iter().fold(board.cells(), rules::click) == [0; 16]))
}
