//! From the words of one row to its cells.

use crate::looks;
use crate::number::{self, Number};
use crate::puzzle::Puzzle;
use crate::text::excerpt;
use crate::words::{Flaw, Words};

/// Each cell's [code](crate::puzzle::Sealed::code). A row of four fills only the front.
pub type Codes = [u8; 16];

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
    pub fn guess<P: Puzzle>(words: &Words) -> Option<Self> {
        match words.width(words.run_together::<P>()) {
            3..=5 if words.run_together::<P>() => Some(Self::DigitRows),
            3..=5 => Some(Self::Rows),
            12..=20 => Some(Self::Line),
            _ => None,
        }
    }

    pub fn width(self) -> usize {
        if self == Self::Line { 16 } else { 4 }
    }
}

/// The code of a cell, or why the word is none.
#[inline(always)]
pub fn code<P: Puzzle>(word: &[u8]) -> Result<u8, String> {
    let code = match number::parse(word) {
        Some(Number::Whole(value)) => P::code(value),
        Some(Number::Fraction) => Err("is not a whole number"),
        None => Err("is not a number"),
    };
    code.map_err(|why| complaint(word, why))
}

#[cold]
fn complaint(word: &[u8], why: &str) -> String {
    format!("\"{}\" {why}", excerpt(word))
}

/// A number of cells, in words.
pub fn counted(cells: usize) -> String {
    if cells == 1 { "1 cell".into() } else { format!("{cells} cells") }
}

impl Words<'_> {
    /// Whether the cells are written as `2434`, as 16 digits, or as `2434 2244 3322 2333`.
    #[inline]
    fn run_together<P: Puzzle>(&self) -> bool {
        P::ONE_DIGIT
            && match self.list[..] {
                [word] => word.len() > 1,
                [_, _, _, _] => {
                    self.list.iter().filter(|word| looks::is_digit_row(word)).count() >= 3
                }
                _ => false,
            }
    }

    pub fn width(&self, run_together: bool) -> usize {
        if run_together { self.list.iter().map(|word| word.len()).sum() } else { self.list.len() }
    }

    /// The row's cells in this layout, or why it has none.
    pub fn codes<P: Puzzle>(&self, layout: Option<Layout>) -> Result<Codes, String> {
        self.read::<P>(layout).map_err(|cause| self.deeper_cause::<P>().unwrap_or(cause))
    }

    fn read<P: Puzzle>(&self, layout: Option<Layout>) -> Result<Codes, String> {
        match self.flaw {
            Some(Flaw::EmptyColumn(column)) => return Err(format!("column {column} is empty")),
            Some(Flaw::FewColumns(last)) => {
                return Err(format!("the line ends at column {last}, before --columns does"));
            }
            None => {}
        }
        let run_together = layout != Some(Layout::Rows) && self.run_together::<P>();
        let found = self.width(run_together);
        if run_together
            && let Some(word) = self.list.iter().find(|word| !word.iter().all(u8::is_ascii_digit))
        {
            return Err(format!("\"{}\" is not all digits", excerpt(word)));
        }
        match layout.map(Layout::width) {
            Some(width) if width == found => {}
            Some(width) => return Err(format!("{} where {width} belong", counted(found))),
            None => return Err(format!("{} where 4 or 16 belong", counted(found))),
        }
        if self.brackets.are_ragged {
            return Err("a row in brackets does not have 4 cells".into());
        }

        let mut codes = [0; 16];
        if !run_together {
            for (slot, word) in codes.iter_mut().zip(&self.list) {
                *slot = code::<P>(word)?;
            }
        } else if self.list.len() == 1 || self.list.iter().all(|word| word.len() == 4) {
            for (slot, digit) in
                codes.iter_mut().zip(self.list.iter().flat_map(|word| word.chunks(1)))
            {
                *slot = code::<P>(digit)?;
            }
        } else {
            return Err("a group does not have 4 digits".into());
        }
        Ok(codes)
    }

    /// What went wrong before the text was saved, if that shows.
    fn deeper_cause<P: Puzzle>(&self) -> Option<String> {
        let find = |is: fn(&[u8]) -> bool| {
            self.list.iter().find(|word| is(word)).map(|word| excerpt(word))
        };
        if let Some(word) = find(looks::starts_with_failed_cell) {
            return Some(format!("\"{word}\" is a failed spreadsheet cell"));
        }
        if let Some(word) = find(looks::is_rounded_board).filter(|_| P::ONE_DIGIT) {
            return Some(format!(
                "\"{word}\" is a board that a spreadsheet rounded, as it keeps only 15 digits of a number; store boards as text"
            ));
        }
        let [word] = self.list[..] else { return None };
        looks::is_placeholder(word).then(|| format!("\"{}\" is not a number", excerpt(word)))
    }
}
