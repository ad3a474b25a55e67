//! Puts boards together from rows of four cells.
//!
//! Blank lines stand between all of a board's rows or none of them. So where boards have none
//! inside, a blank line marks where one starts, and a missing row is noticed there and then.

use crate::batch::Batch;
use crate::cells::Codes;
use crate::error::InputError;
use crate::puzzle::Puzzle;

const MISALIGNED: &str =
    "; if a row is missing or extra further up, earlier answers may be misaligned";

/// Between boards it keeps nothing that differs from one board to the next.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Rows {
    codes: Codes,
    /// The rows of the board so far, and the lines of its first and last.
    count: usize,
    first_line: u64,
    last_line: u64,
    /// Whether there was a row before.
    has_begun: bool,
    /// Whether a blank line followed the last row.
    gap: bool,
    /// Whether the board has blank lines between its rows.
    spaced: bool,
    /// Whether the board starts at a place that only the count of rows has marked.
    adrift: bool,
    /// Whether an error already stands for the board.
    spoiled: bool,
    /// Whether the board before was short. A stray blank line looks the same, so this one is held
    /// back until a blank line or the end proves it whole.
    on_trial: bool,
}

impl Rows {
    /// The rows of the board so far.
    pub fn count(&self) -> usize {
        self.count
    }

    pub fn is_between_boards(&self) -> bool {
        self.count == 0 && !self.on_trial
    }

    /// Takes in the rule of a Markdown table. The row above is its header if it numbers the columns.
    /// No such row is good in 2048, where codes are not values.
    pub fn rule<P: Puzzle>(&mut self) {
        let is_labels = matches!(self.codes[..4], [0, 1, 2, 3] | [1, 2, 3, 4]);
        if P::ONE_DIGIT && self.count == 1 && !self.spoiled && is_labels {
            *self = Self::default();
        }
    }

    pub fn row(&mut self, line: u64, row: Result<&[u8], InputError>, out: &mut Batch<impl Puzzle>) {
        let gap = std::mem::take(&mut self.gap);
        match self.count {
            0 => {
                self.adrift = self.has_begun && (!gap || self.spaced);
                (self.first_line, self.spoiled, self.has_begun) = (line, false, true);
            }
            1 => self.spaced = gap,
            4 => return out.push(Err(self.lost())),
            _ if gap == self.spaced => {}
            _ => {
                let cause = format!(
                    "blank lines stand between only some rows of the board on lines {} to {line}{}",
                    self.first_line,
                    if self.adrift { MISALIGNED } else { "; is a row missing?" },
                );
                return out.push(Err(InputError::fatal(self.first_line, cause)));
            }
        }
        match row {
            Ok(row) => self.codes[4 * self.count..][..4].copy_from_slice(row),
            Err(error) => self.spoil(error, out),
        }
        (self.count, self.last_line) = (self.count + 1, line);
        if self.count == 4 && !self.on_trial {
            self.release(out);
        }
    }

    pub fn blank(&mut self, out: &mut Batch<impl Puzzle>) {
        self.gap = true;
        match self.count {
            4 => self.release(out),
            2 | 3 if !self.spaced => {
                self.spoil(InputError { fatal: self.adrift || self.on_trial, ..self.short() }, out);
                (self.count, self.on_trial) = (0, true);
            }
            _ => {}
        }
    }

    pub fn end(&mut self, out: &mut Batch<impl Puzzle>) {
        match self.count {
            0 => {}
            4 => self.release(out),
            _ if self.on_trial => out.push(Err(self.lost())),
            // The warning of misalignment must be given even if the board had an error before.
            _ => self.spoil(InputError { fatal: self.spoiled, ..self.short() }, out),
        }
    }

    fn release(&mut self, out: &mut Batch<impl Puzzle>) {
        if !self.spoiled {
            out.push(Ok(self.codes));
        }
        *self = Self { has_begun: true, gap: self.gap, spaced: self.spaced, ..Self::default() };
    }

    fn spoil(&mut self, error: InputError, out: &mut Batch<impl Puzzle>) {
        if !std::mem::replace(&mut self.spoiled, true) || error.fatal {
            out.push(Err(error));
        }
    }

    fn short(&self) -> InputError {
        let Self { count, first_line, last_line, .. } = self;
        let board = match count {
            1 => format!("the board on line {first_line} has 1 row"),
            _ => format!("the board on lines {first_line} to {last_line} has {count} rows"),
        };
        let warning = if self.adrift { MISALIGNED } else { "" };
        InputError::bad_board(*first_line, format!("{board} where 4 belong{warning}"))
    }

    fn lost(&self) -> InputError {
        InputError::fatal(
            self.first_line,
            "cannot tell where the next board starts, after a short one",
        )
    }
}
