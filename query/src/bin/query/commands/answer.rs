//! `query bubble` and `query 2048`.

use std::borrow::Cow;

use anyhow::Result;
use bubble_core::solver::{compact_solutions, expect_long_batch};
use bubble_input::Batch;
use query::{Board, Position, Puzzle};

use crate::append;
use crate::batch::{Pipeline, Printout};
use crate::inputs::{self, InputArgs};
use crate::printed::Printed;
use crate::system;
use crate::table_args::TableArgs;

/// The size of 262,144 boards in the statement's format.
const LONG_BATCH_BYTES: u64 = 8 << 20;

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

/// How long the answer for a board takes, which decides how the input is cut up.
#[derive(Clone, Copy, PartialEq)]
enum Work {
    Arithmetic,
    /// It is faster in large groups.
    Lookup,
    Search,
}

impl Args {
    fn run<P: Puzzle, T: Printed>(
        self,
        command: &'static str,
        work: Work,
        answer: impl Fn(&[P]) -> Result<Vec<T>> + Send + Sync + 'static,
    ) -> Result<()> {
        let pipeline = Pipeline {
            threads: self.table.threads(),
            keep_going: self.keep_going,
            in_groups: work == Work::Lookup && !system::is_address_space_tight(),
        };
        if pipeline.in_groups {
            system::keep_freed_memory();
        }
        let append = self.append;
        let answer_batches = move |batches: &[&Batch<P>]| {
            let results = answer(&boards_of(batches))?;
            Ok(printouts(batches, &results, append))
        };
        let chunk_size = if work == Work::Search { inputs::SMALL } else { inputs::LARGE };
        let chunks = self.input.chunks(command, self.append, chunk_size);
        pipeline.run(chunks, Box::new(answer_batches))
    }
}

pub fn bubble(args: BubbleArgs) -> Result<()> {
    let solver = args.common.table.solver()?;
    if args.common.input.known_bytes() >= LONG_BATCH_BYTES {
        expect_long_batch(&solver);
    }
    let work = if solver.searches() { Work::Search } else { Work::Lookup };
    if args.moves {
        args.common.run("bubble", work, move |boards| Ok(compact_solutions(&solver, boards)?))
    } else {
        args.common.run("bubble", work, move |boards: &[Board]| Ok(solver.answer_all(boards)?))
    }
}

pub fn g2048(args: Args) -> Result<()> {
    args.run("2048", Work::Arithmetic, |positions: &[Position]| {
        Ok(positions.iter().map(|position| position.score()).collect())
    })
}

fn boards_of<'a, P: Puzzle>(batches: &[&'a Batch<P>]) -> Cow<'a, [P]> {
    match batches {
        [batch] => Cow::Borrowed(&batch.boards),
        _ => batches.iter().map(|batch| &batch.boards[..]).collect::<Vec<_>>().concat().into(),
    }
}

/// Shares the results out among the batches whose boards they belong to.
fn printouts<P, T: Printed>(
    batches: &[&Batch<P>],
    mut results: &[T],
    append: bool,
) -> Vec<Printout> {
    let printout = |batch: &&Batch<P>| {
        let own = results.split_off(..batch.boards.len()).expect("each board has a result");
        if append {
            append::printout(batch, own, T::FIELDS, T::write_field)
        } else {
            Printout::of_lines(batch, own, T::write_lines)
        }
    };
    batches.iter().map(printout).collect()
}
