//! From the words of one row to its cells.

use bubble_text::{counted, excerpt};

use super::number::{self, Number};
use super::word;
use super::words::{Flaw, Words};
use crate::puzzle::{Codes, Game};

/// A line with this many cells was meant as a whole board.
pub const NEARLY_A_BOARD: usize = 12;

/// How an input lays its boards out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// Four lines of four separate cells.
    Rows,
    /// Four lines of four digits run together.
    DigitRows,
    /// One line of 16 cells, separate or run together.
    Line,
}

impl Layout {
    /// The layout whose lines are about as wide as these words, if there is one.
    pub fn guess(game: Game, words: &Words) -> Option<Self> {
        match words.width(game) {
            3..=5 if words.are_run_together(game) => Some(Self::DigitRows),
            3..=5 => Some(Self::Rows),
            NEARLY_A_BOARD..=20 => Some(Self::Line),
            _ => None,
        }
    }

    /// The number of cells on a line.
    pub fn width(self) -> usize {
        if self == Self::Line { 16 } else { 4 }
    }
}

/// The code of a cell, or why the word is none.
#[inline(always)]
pub fn code(game: Game, word: &[u8]) -> Result<u8, String> {
    let code = match number::parse(word) {
        Some(Number::Whole(value)) => game.code(value),
        Some(Number::Fraction) => Err("is not a whole number"),
        None => Err("is not a number"),
    };
    code.map_err(|why| complaint(word, why))
}

#[cold]
fn complaint(word: &[u8], why: &str) -> String {
    format!("\"{}\" {why}", excerpt(word))
}

/// The cells, if the words make a good row in any layout.
pub fn read_in_any_layout(game: Game, words: &Words) -> Option<(Layout, Codes)> {
    let layout = Layout::guess(game, words)?;
    Some((layout, read(game, words, Some(layout)).ok()?))
}

/// The row's cells, or what is wrong with them. With no `layout`, its width is wrong.
pub fn read(game: Game, words: &Words, layout: Option<Layout>) -> Result<Codes, String> {
    match words.flaw {
        Some(Flaw::EmptyColumn(column)) => return Err(format!("column {column} is empty")),
        Some(Flaw::FewColumns(last)) => {
            return Err(format!("the line ends at column {last}, before --columns does"));
        }
        None => {}
    }
    if layout != Some(Layout::Rows) && words.are_run_together(game) {
        return read_digits(game, words, layout);
    }
    check_width(words, words.list.len(), layout)?;
    let mut codes = [0; 16];
    for (slot, word) in codes.iter_mut().zip(&words.list) {
        *slot = code(game, word)?;
    }
    Ok(codes)
}

/// Reads cells that are run together, as in `2434 2244 3322 2333`.
fn read_digits(game: Game, words: &Words, layout: Option<Layout>) -> Result<Codes, String> {
    if let Some(word) = words.list.iter().find(|word| !word::is_digits(word)) {
        return Err(complaint(word, "is not all digits"));
    }
    check_width(words, words.total_len(), layout)?;
    if words.list.len() > 1 && words.list.iter().any(|word| word.len() != 4) {
        return Err("a group does not have 4 digits".into());
    }
    let mut codes = [0; 16];
    let digits = words.list.iter().flat_map(|word| word.chunks(1));
    for (slot, digit) in codes.iter_mut().zip(digits) {
        *slot = code(game, digit)?;
    }
    Ok(codes)
}

fn check_width(words: &Words, found: usize, layout: Option<Layout>) -> Result<(), String> {
    let cells = || counted(found, "cell");
    match layout.map(Layout::width) {
        None => Err(format!("{} where 4 or 16 belong", cells())),
        Some(width) if width != found => Err(format!("{} where {width} belong", cells())),
        _ if words.brackets.is_ragged => Err("a row in brackets does not have 4 cells".into()),
        _ => Ok(()),
    }
}
