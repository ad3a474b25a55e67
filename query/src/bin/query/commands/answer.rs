//! `query bubble` and `query 2048`.

use std::array::from_fn;
use std::sync::LazyLock;

use anyhow::Result;
use bubble_core::solver::{Solution, solutions};
use bubble_input::Batch;
use query::{Answer, Board, Position, Puzzle};

use crate::append;
use crate::batch::{self, Printout};
use crate::inputs::{self, InputArgs};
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

impl Args {
    fn run<P: Puzzle, T: Printed>(
        self,
        command: &'static str,
        chunk_size: usize,
        answer: impl Fn(&[P]) -> Result<Vec<T>> + Send + Sync + 'static,
    ) -> Result<()> {
        let chunks = self.input.chunks(command, self.append, chunk_size);
        batch::run(chunks, self.table.threads(), self.keep_going, move |batch: &Batch<P>| {
            let results = answer(&batch.boards)?;
            Ok(match self.append {
                true => append::printout(batch, &results, T::FIELDS, T::write_field),
                false => Printout::of_lines(batch, &results, T::write_lines),
            })
        })
    }
}

pub fn bubble(args: BubbleArgs) -> Result<()> {
    let solver = args.common.table.solver()?;
    let size = if solver.searches() { inputs::SMALL } else { inputs::LARGE };
    if args.moves {
        args.common.run("bubble", size, move |boards| Ok(solutions(&solver, boards)?))
    } else {
        args.common.run("bubble", size, move |boards: &[Board]| Ok(solver.answer_all(boards)?))
    }
}

pub fn g2048(args: Args) -> Result<()> {
    args.run("2048", inputs::LARGE, |positions: &[Position]| {
        Ok(positions.iter().map(|position| position.score()).collect())
    })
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
            let (row, column) = (cell.index() as u8 / 4, cell.index() as u8 % 4);
            text.extend_from_slice(
                &[b' ', b'1' + row, b',', b'1' + column][usize::from(number == 0)..],
            );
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
        let (lines, table) = (&mut text[..], &*PAIRS);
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
            let (mut pair, lines) = ([0; 8], [LINES[first % 7], LINES[second % 7]].concat());
            pair[..lines.len()].copy_from_slice(&lines);
            pair[7] = lines.len() as u8;
            pair
        })
    })
});
