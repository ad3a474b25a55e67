//! The two problems, and one test's board in either.

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use bubble_core::bubble::search;
use bubble_core::{Board, MAX_CLICKS, Position, Solver, g2048};
use bubble_input::{Puzzle, Reader};
use bubble_text::shown;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Problem {
    Bubble,
    G2048,
}

/// It displays in the statement's strict format.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Case {
    Bubble(Board),
    G2048(Position),
}

pub struct Test {
    /// The input's path under the folder.
    pub name: String,
    /// The input and its answer files.
    pub files: Vec<PathBuf>,
    pub case: Case,
    /// Computed, never read from a file.
    pub truth: i64,
}

/// A test's input file.
pub struct Input {
    pub case: Case,
    pub is_strict: bool,
    pub skipped_titles: Option<RangeInclusive<u64>>,
}

impl Problem {
    pub const ALL: [Self; 2] = [Self::Bubble, Self::G2048];

    /// As it stands in commands, file names and sheets.
    pub fn name(self) -> &'static str {
        match self {
            Self::Bubble => "bubble",
            Self::G2048 => "2048",
        }
    }

    /// The board with these [cells](Case::cells), if the problem allows them.
    pub fn case(self, cells: [u8; 16]) -> Option<Case> {
        match self {
            Self::Bubble => Board::new(cells).map(Case::Bubble),
            Self::G2048 => Position::new(cells.map(g2048::tile)).map(Case::G2048),
        }
    }

    /// Reads a file that holds exactly one board, in any accepted form.
    pub fn read(self, path: &Path) -> Result<Input> {
        let input = match self {
            Self::Bubble => only_board(path, Case::Bubble),
            Self::G2048 => only_board(path, Case::G2048),
        };
        input.with_context(|| shown(path))
    }
}

fn only_board<P: Puzzle>(path: &Path, case: fn(P) -> Case) -> Result<Input> {
    let mut file = File::open(path)?;
    let mut start = Vec::new();
    // More than any board in the strict format takes.
    file.by_ref().take(128).read_to_end(&mut start)?;
    let mut reader = Reader::new(start.chain(file));
    let [board] = reader.by_ref().take(2).collect::<Result<Vec<P>, _>>()?[..] else {
        bail!("more than one board; a test holds exactly one");
    };
    let is_strict = start == board.to_string().as_bytes();
    Ok(Input { case: case(board), is_strict, skipped_titles: reader.skipped_titles() })
}

impl Case {
    pub fn problem(self) -> Problem {
        if let Self::Bubble(_) = self { Problem::Bubble } else { Problem::G2048 }
    }

    /// Bubbles, or the exponents of tiles. So in both problems 0 is empty, and adding 1 is a small step.
    pub fn cells(self) -> [u8; 16] {
        match self {
            Self::Bubble(board) => board.cells(),
            Self::G2048(position) => position.tiles().map(|tile| tile.max(1).ilog2() as u8),
        }
    }

    pub fn filled_cells(self) -> usize {
        self.cells().iter().filter(|&&cell| cell > 0).count()
    }

    /// The answer, by search.
    pub fn truth(self) -> i64 {
        match self {
            Self::Bubble(board) => search::fewest_clicks(board, MAX_CLICKS).map_or(-1, i64::from),
            Self::G2048(position) => position.score().into(),
        }
    }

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
