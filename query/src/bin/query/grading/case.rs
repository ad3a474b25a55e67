//! The two problems, and one test's board in either.

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, bail};
use query::{Board, Position, Puzzle, Reader, Solver};

use crate::console;
use crate::table_args::TableArgs;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Problem {
    Bubble,
    #[value(name = "2048")]
    G2048,
}

/// It displays in the statement's strict format.
#[derive(Clone, Copy)]
pub enum Case {
    Bubble(Board),
    G2048(Position),
}

/// A test's input file.
pub struct Input {
    pub case: Case,
    pub is_strict: bool,
}

impl Problem {
    /// Looks for a table only if the problem has a use for one.
    pub fn solver(self, args: &TableArgs) -> Result<Solver> {
        match self {
            Self::Bubble => args.solver(),
            Self::G2048 => Ok(Solver::without_table()),
        }
    }

    /// Reads a file that holds exactly one board, in any accepted form.
    pub fn read(self, path: &Path) -> Result<Input> {
        let read = || {
            let mut file = File::open(path)?;
            // More than any board in the strict format takes.
            let mut start = Vec::new();
            file.by_ref().take(128).read_to_end(&mut start)?;
            let text = start.chain(file);
            let case = match self {
                Self::Bubble => Case::Bubble(only_board(text)?),
                Self::G2048 => Case::G2048(only_board(text)?),
            };
            anyhow::Ok(Input { case, is_strict: start == case.to_string().as_bytes() })
        };
        read().with_context(|| console::name(path))
    }
}

fn only_board<P: Puzzle>(text: impl Read) -> Result<P> {
    match Reader::new(text).take(2).collect::<Result<Vec<P>, _>>()?[..] {
        [board] => Ok(board),
        _ => bail!("more than one board; a test holds exactly one"),
    }
}

impl Case {
    pub fn answer(self, solver: &Solver) -> Result<i64> {
        Ok(match self {
            Self::Bubble(board) => i32::from(solver.answer(board)?).into(),
            Self::G2048(position) => position.score().into(),
        })
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bubble(board) => board.fmt(f),
            Self::G2048(position) => position.fmt(f),
        }
    }
}
