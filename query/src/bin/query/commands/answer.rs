//! `query bubble` and `query 2048`.

use std::array::from_fn;
use std::borrow::Cow;
use std::sync::LazyLock;

use anyhow::Result;
use bubble_core::Solution;
use bubble_core::solver::compact_solutions;
use bubble_input::Batch;
use query::{Answer, Board, Position, Puzzle};

use crate::append;
use crate::batch::{Plan, Printout};
use crate::inputs::{self, InputArgs};
use crate::system;
use crate::table_args::TableArgs;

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
        let plan = Plan {
            threads: self.table.threads(),
            keep_going: self.keep_going,
            in_groups: work == Work::Lookup && !system::is_address_space_tight(),
        };
        if plan.in_groups {
            system::keep_freed_memory();
        }
        let append = self.append;
        let answer_batches = move |batches: &[&Batch<P>]| {
            let results = answer(&boards_of(batches))?;
            Ok(printouts(batches, &results, append))
        };
        let chunk_size = if work == Work::Search { inputs::SMALL } else { inputs::LARGE };
        let chunks = self.input.chunks(command, self.append, chunk_size);
        plan.run(chunks, Box::new(answer_batches))
    }
}

pub fn bubble(args: BubbleArgs) -> Result<()> {
    let solver = args.common.table.solver()?;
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

/// The result for one board.
trait Printed: Sized {
    const FIELDS: usize = 1;

    fn write_field(&self, field: usize, text: &mut Vec<u8>);

    /// A line for each result, with a space before any later field that is not empty.
    fn write_lines(results: &[Self], text: &mut Vec<u8>) {
        text.reserve(9 * results.len());
        for result in results {
            for field in 0..Self::FIELDS {
                let start = text.len();
                result.write_field(field, text);
                text.extend((text.len() > start).then_some(b' '));
            }
            text.pop();
            text.push(b'\n');
        }
    }
}

impl Printed for u32 {
    fn write_field(&self, _: usize, text: &mut Vec<u8>) {
        text.extend_from_slice(itoa::Buffer::new().format(*self).as_bytes());
    }
}

impl Printed for Solution {
    const FIELDS: usize = 2;

    fn write_field(&self, field: usize, text: &mut Vec<u8>) {
        if field == 0 {
            return self.answer.write_field(0, text);
        }
        for (number, cell) in self.clicks().unwrap_or_default().iter().enumerate() {
            if number > 0 {
                text.push(b' ');
            }
            text.extend_from_slice(&[b'0' + cell.row() as u8, b',', b'0' + cell.column() as u8]);
        }
    }
}

impl Printed for Answer {
    fn write_field(&self, _: usize, text: &mut Vec<u8>) {
        match self.clicks() {
            Some(clicks) => text.push(b'0' + clicks),
            None => text.extend_from_slice(b"-1"),
        }
    }

    /// Answers are unpredictable, so no branch depends on them. Two lines are written as eight bytes,
    /// and the next overwrite the spare ones.
    fn write_lines(answers: &[Self], text: &mut Vec<u8>) {
        let place = |answer: Self| usize::from(answer.clicks().unwrap_or(6)) % 8;
        let (pairs, odd) = answers.as_chunks();
        let mut len = text.len();
        text.resize(len + 6 * pairs.len() + 2, 0);
        let lines = &mut text[..];
        let table = &*PAIRS;
        for &[first, second] in pairs {
            let pair = table[place(first)][place(second)];
            lines[len..len + 8].copy_from_slice(&pair);
            len += usize::from(pair[7]);
        }
        text.truncate(len);
        text.extend(odd.iter().flat_map(|&answer| LINES[place(answer)]));
    }
}

/// The line of each answer, with -1 as 6.
const LINES: [&[u8]; 7] = [b"0\n", b"1\n", b"2\n", b"3\n", b"4\n", b"5\n", b"-1\n"];

/// Any two of [`LINES`], with their length in the last byte.
static PAIRS: LazyLock<[[[u8; 8]; 8]; 8]> = LazyLock::new(|| {
    from_fn(|first| {
        from_fn(|second| {
            let lines = [LINES[first % 7], LINES[second % 7]].concat();
            let mut pair = [0; 8];
            pair[..lines.len()].copy_from_slice(&lines);
            pair[7] = lines.len() as u8;
            pair
        })
    })
});
