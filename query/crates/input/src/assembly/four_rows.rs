//! Puts boards together from rows of four cells.
//!
//! Blank lines stand between all of a board's rows or none of them. So where boards have none
//! inside, a blank line marks where one starts, and a missing row is noticed there and then.

use std::mem::take;

use crate::batch::Output;
use crate::error::InputError;
use crate::puzzle::Codes;

const MISALIGNED: &str =
    "; if a row is missing or extra further up, earlier answers may be misaligned";

/// The board that is being read. It is the same after every good board, so that states compare
/// equal.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct FourRows {
    codes: Codes,
    /// The rows of the board so far, and the lines of its first and last.
    pub count: usize,
    first_line: u64,
    last_line: u64,
    has_had_row: bool,
    /// Whether a blank line followed the last row.
    is_after_blank: bool,
    /// Whether the board has blank lines between its rows.
    is_double_spaced: bool,
    /// Whether no blank line marks the board's start, so that a row missing above would shift it.
    has_unmarked_start: bool,
    /// Whether the board's error has been reported.
    is_reported: bool,
    /// Whether the board before was short. A stray blank line looks the same, so this one is held
    /// back until a blank line or the end proves it whole.
    follows_short_board: bool,
}

impl FourRows {
    pub fn is_between_boards(&self) -> bool {
        self.count == 0 && !self.follows_short_board
    }

    /// Whether the last row was the first of the file, or of a board after a blank line.
    pub fn is_under_top_row(&self) -> bool {
        self.count == 1 && !self.has_unmarked_start && !self.is_after_blank
    }

    /// Forgets the board's only row if it is `0 1 2 3` or `1 2 3 4`, and returns its line.
    pub fn take_column_numbers(&mut self) -> Option<u64> {
        let counts_up = matches!(self.codes[..4], [0, 1, 2, 3] | [1, 2, 3, 4]);
        (self.count == 1 && !self.is_reported && counts_up).then(|| take(self).first_line)
    }

    pub fn add_row(&mut self, line: u64, row: Result<Codes, InputError>, out: &mut Output) {
        let is_after_blank = take(&mut self.is_after_blank);
        match self.count {
            0 => self.start_board(line, is_after_blank),
            1 => self.is_double_spaced = is_after_blank,
            4 => return out.push(Err(self.lost_place())),
            _ if is_after_blank == self.is_double_spaced => {}
            _ => return out.push(Err(self.uneven_spacing(line))),
        }
        match row {
            Ok(row) => self.codes[4 * self.count..][..4].copy_from_slice(&row[..4]),
            Err(error) => self.report(error, out),
        }
        self.count += 1;
        self.last_line = line;
        if self.count == 4 && !self.follows_short_board {
            self.finish_board(out);
        }
    }

    pub fn add_blank(&mut self, out: &mut Output) {
        self.is_after_blank = true;
        match self.count {
            4 => self.finish_board(out),
            2 | 3 if !self.is_double_spaced => {
                let is_start_unsure = self.has_unmarked_start || self.follows_short_board;
                self.report(self.too_few_rows().fatal_if(is_start_unsure), out);
                self.count = 0;
                self.follows_short_board = true;
            }
            _ => {}
        }
    }

    pub fn end(&mut self, out: &mut Output) {
        match self.count {
            0 => {}
            4 => self.finish_board(out),
            _ if self.follows_short_board => out.push(Err(self.lost_place())),
            // The warning of misalignment must be given even if the board had an error before.
            _ => self.report(self.too_few_rows().fatal_if(self.is_reported), out),
        }
    }

    fn start_board(&mut self, line: u64, is_after_blank: bool) {
        self.has_unmarked_start = self.has_had_row && (!is_after_blank || self.is_double_spaced);
        self.first_line = line;
        self.is_reported = false;
        self.has_had_row = true;
    }

    fn finish_board(&mut self, out: &mut Output) {
        if !self.is_reported {
            out.push(Ok(self.codes));
        }
        *self = Self {
            has_had_row: true,
            is_after_blank: self.is_after_blank,
            is_double_spaced: self.is_double_spaced,
            ..Self::default()
        };
    }

    /// Reports only the first error of a board, and any that is fatal.
    fn report(&mut self, error: InputError, out: &mut Output) {
        if !self.is_reported || error.is_fatal() {
            out.push(Err(error));
        }
        self.is_reported = true;
    }

    fn too_few_rows(&self) -> InputError {
        let Self { count, first_line, last_line, .. } = self;
        let board = match count {
            1 => format!("the board on line {first_line} has 1 row"),
            _ => format!("the board on lines {first_line} to {last_line} has {count} rows"),
        };
        let warning = if self.has_unmarked_start { MISALIGNED } else { "" };
        InputError::bad_board(*first_line, format!("{board} where 4 belong{warning}"))
    }

    fn uneven_spacing(&self, line: u64) -> InputError {
        let first = self.first_line;
        let advice = if self.has_unmarked_start { MISALIGNED } else { "; is a row missing?" };
        let board = format!("the board on lines {first} to {line}");
        InputError::fatal(
            first,
            format!("blank lines stand between only some rows of {board}{advice}"),
        )
    }

    fn lost_place(&self) -> InputError {
        InputError::fatal(
            self.first_line,
            "cannot tell where the next board starts, after a short one; \
             look for a missing row or a stray blank line above",
        )
    }
}
