//! `query bubble` and `query 2048`.

use anyhow::Result;
use bubble_core::solver::{compact_solutions, expect_boards};
use query::{Board, Position, Puzzle};

use crate::batch::{self, Printout};
use crate::inputs::{self, InputArgs};
use crate::printed::Printed;
use crate::table_args::TableArgs;
use crate::{append, system};

/// The size of a board in the statement's format.
const BOARD_BYTES: u64 = 32;

#[derive(clap::Args)]
pub struct Args {
    /// Print each row as it came, with the answer as one more field
    #[arg(long)]
    append: bool,
    /// Print "error" for a bad board and go on, so that lines still match
    #[arg(long)]
    keep_going: bool,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    table: TableArgs,
}

#[derive(clap::Args)]
pub struct BubbleArgs {
    /// Also print the first shortest solution, as row,column clicks
    #[arg(long)]
    moves: bool,
    #[command(flatten)]
    common: Args,
}

impl Args {
    fn run<P: Puzzle, T: Printed>(
        self,
        command: &'static str,
        chunk_size: usize,
        answer: impl Fn(&[P]) -> Result<Vec<T>> + Send + Sync + 'static,
    ) -> Result<()> {
        let append = self.append;
        let chunks = self.input.chunks(command, append, chunk_size);
        batch::run(chunks, self.table.threads(), self.keep_going, move |batch| {
            let results = answer(&batch.boards)?;
            Ok(if append {
                append::printout(batch, &results, T::FIELDS, T::write_field)
            } else {
                Printout::of_lines(batch, &results, T::write_lines)
            })
        })
    }
}

pub fn bubble(BubbleArgs { moves, common: args }: BubbleArgs) -> Result<()> {
    let solver = args.table.solver()?;
    expect_boards(&solver, (args.input.known_bytes() / BOARD_BYTES) as usize);
    system::keep_freed_memory();
    let chunk_size = if solver.searches() { inputs::SMALL } else { inputs::LARGE };
    if moves {
        args.run("bubble", chunk_size, move |boards| Ok(compact_solutions(&solver, boards)?))
    } else {
        args.run("bubble", chunk_size, move |boards: &[Board]| Ok(solver.answer_all(boards)?))
    }
}

pub fn g2048(args: Args) -> Result<()> {
    args.run("2048", inputs::LARGE, |positions: &[Position]| {
        Ok(positions.iter().map(|position| position.score()).collect())
    })
}
