//! From the words of one line to its cells.

use super::error::excerpt;
use super::number::{self, Number};
use super::puzzle::Puzzle;
use super::words::{Flaw, Words};

/// How an input lays its boards out. The first board decides.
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

    fn width(self) -> usize {
        if self == Self::Line { 16 } else { 4 }
    }
}

impl Words<'_> {
    /// Whether the cells are written as `2434`, as 16 digits, or as `2434 2244 3322 2333`.
    fn run_together<P: Puzzle>(&self) -> bool {
        let is_row = |word: &&&[u8]| word.len() == 4 && word.iter().all(u8::is_ascii_digit);
        P::ONE_DIGIT
            && match self.words[..] {
                [word] => word.len() > 1,
                [_, _, _, _] => self.words.iter().filter(is_row).count() >= 3,
                _ => false,
            }
    }

    fn width(&self, run_together: bool) -> usize {
        if run_together { self.words.iter().map(|word| word.len()).sum() } else { self.words.len() }
    }

    /// How many of the words are numbers.
    pub fn numbers(&self) -> usize {
        self.words.iter().filter(|word| number::parse(word).is_some()).count()
    }

    /// Whether a bad line is close enough to a row to have taken the place of exactly one.
    pub fn is_about_a_row<P: Puzzle>(&self) -> bool {
        self.could_be_board::<P>()
            && matches!(Layout::guess::<P>(self), Some(Layout::Rows | Layout::DigitRows))
    }

    /// Whether the line could be part of a board, however mistyped. Such a line is never a title.
    pub fn could_be_board<P: Puzzle>(&self) -> bool {
        let (fields, numbers) = (self.words.len(), self.numbers());
        let about_as_wide = matches!(fields, 3..=5 | 12..);
        let mostly_numbers = 4 * numbers >= 3 * fields || about_as_wide && 2 * numbers >= fields;
        fields > 0 && (mostly_numbers || P::ONE_DIGIT && self.has_cell_digits())
    }

    /// Whether the line, or a long word in it, is mostly the digits 0 to 4.
    fn has_cell_digits(&self) -> bool {
        let count = |word: &[u8]| word.iter().filter(|byte| matches!(byte, b'0'..=b'4')).count();
        let (digits, len) =
            (self.words.iter().map(|word| count(word)).sum::<usize>(), self.width(true));
        let short_or_long = matches!(len, 3..=5) || self.words.len() == 1 && matches!(len, 15..=17);
        short_or_long && 2 * digits >= len
            || self.words.iter().any(|word| count(word) >= 12 && 4 * count(word) >= 3 * word.len())
    }

    /// The codes of the line's cells, from the front of the array, or why it has none.
    pub fn codes<P: Puzzle>(&self, layout: Option<Layout>) -> Result<[u8; 16], String> {
        match self.flaw {
            Some(Flaw::EmptyColumn(1)) if matches!(self.words.len(), 4 | 16) => {
                return Err(format!(
                    "column 1 is empty; to leave it out, use --columns 2-{}",
                    self.words.len() + 1
                ));
            }
            Some(Flaw::EmptyColumn(column)) => return Err(format!("column {column} is empty")),
            Some(Flaw::FewColumns(last)) => {
                return Err(format!("the line ends at column {last}, before --columns does"));
            }
            Some(Flaw::RaggedRows) => return Err("a row in brackets does not have 4 cells".into()),
            None => {}
        }
        let run_together = layout != Some(Layout::Rows) && self.run_together::<P>();
        let found = self.width(run_together);
        if run_together
            && let Some(word) = self.words.iter().find(|word| !word.iter().all(u8::is_ascii_digit))
        {
            return Err(format!("\"{}\" is not all digits", excerpt(word)));
        }
        if layout.map(Layout::width) != Some(found) {
            return Err(wrong_width(found, layout, run_together));
        }

        let mut codes = [0; 16];
        for (index, slot) in codes[..found].iter_mut().enumerate() {
            let word = match self.words[..] {
                _ if !run_together => self.words[index],
                [word] => &word[index..=index],
                _ if self.words[index / 4].len() == 4 => &self.words[index / 4][index % 4..][..1],
                _ => return Err("a group does not have 4 digits".into()),
            };
            let code = match number::parse(word) {
                Some(Number::Whole(value)) => P::code(value),
                Some(Number::Fraction) => Err("is not a whole number"),
                None => Err("is not a number"),
            };
            *slot = code.map_err(|why| format!("\"{}\" {why}", excerpt(word)))?;
        }
        Ok(codes)
    }
}

fn wrong_width(found: usize, layout: Option<Layout>, run_together: bool) -> String {
    let cells = if found == 1 { "1 cell".into() } else { format!("{found} cells") };
    match layout.map(Layout::width) {
        Some(width) if found > width && found < 2 * width && !run_together => {
            let first = found - width + 1;
            format!(
                "{cells} where {width} belong; if some columns are not cells, pick the others, as in --columns {first}-{found} or 1-{width}"
            )
        }
        Some(width) => format!("{cells} where {width} belong"),
        None => format!(
            "{cells} where 4 or 16 belong; give each row or board its own line, or pick its cells with --columns"
        ),
    }
}
