//! `query bubble` and `query 2048`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use query::{Answer, Board, Position, Puzzle, Solver};

use crate::batch;
use crate::inputs::{ColumnArgs, Inputs};
use crate::table_args::TableArgs;

#[derive(clap::Args)]
pub struct Args {
    /// Files of boards; none, or -, is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print "error" for a bad board and go on, so that lines still match
    #[arg(long)]
    keep_going: bool,
    #[command(flatten)]
    columns: ColumnArgs,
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
    fn run<P: Puzzle>(
        self,
        batch_size: usize,
        answer: impl Fn(&[P]) -> Result<Vec<u8>> + Send + Sync + 'static,
    ) -> Result<()> {
        batch::run(
            Inputs::new(self.files, self.columns, batch_size),
            self.table.threads(),
            self.keep_going,
            answer,
        )
    }
}

pub fn bubble(args: BubbleArgs) -> Result<()> {
    let solver = args.common.table.solver()?;
    let batch_size = if solver.searches() { batch::SMALL } else { batch::LARGE };
    if args.moves {
        args.common.run(batch_size, move |boards| solution_lines(&solver, boards))
    } else {
        args.common.run(batch_size, move |boards| Ok(answer_lines(&solver.answer_all(boards)?)))
    }
}

pub fn g2048(args: Args) -> Result<()> {
    args.run(batch::LARGE, |positions: &[Position]| {
        let mut lines = Vec::with_capacity(9 * positions.len());
        for position in positions {
            lines.extend_from_slice(itoa::Buffer::new().format(position.score()).as_bytes());
            lines.push(b'\n');
        }
        Ok(lines)
    })
}

/// Answers are unpredictable, so no branch depends on them: each line is written as four bytes, and
/// the next overwrites the spare ones.
fn answer_lines(answers: &[Answer]) -> Vec<u8> {
    const LINES: [([u8; 4], u8); 7] = [
        (*b"-1\n ", 3),
        (*b"0\n  ", 2),
        (*b"1\n  ", 2),
        (*b"2\n  ", 2),
        (*b"3\n  ", 2),
        (*b"4\n  ", 2),
        (*b"5\n  ", 2),
    ];
    let (mut lines, mut len) = (vec![0; 3 * answers.len() + 1], 0);
    for &answer in answers {
        let (line, line_len) = LINES[(i32::from(answer) + 1) as usize];
        lines[len..len + 4].copy_from_slice(&line);
        len += usize::from(line_len);
    }
    lines.truncate(len);
    lines
}

fn solution_lines(solver: &Solver, boards: &[Board]) -> Result<Vec<u8>> {
    let mut lines = Vec::new();
    for &board in boards {
        match solver.solution(board)? {
            Some(clicks) => {
                write!(lines, "{}", clicks.len())?;
                clicks.iter().try_for_each(|cell| write!(lines, " {cell}"))?;
                writeln!(lines)?;
            }
            None => writeln!(lines, "-1")?,
        }
    }
    Ok(lines)
}
