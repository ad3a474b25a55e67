//! Puts boards together from rows of four cells.
//!
//! Blank lines stand between all of a board's rows or none of them. So where boards have none
//! inside, a blank line marks where one starts, and a missing row is noticed there and then.

use std::collections::VecDeque;

use super::error::InputError;

/// Boards as cell codes, and errors, in input order.
pub type Queue = VecDeque<Result<[u8; 16], InputError>>;

const MISALIGNED: &str =
    "; if a row is missing or extra further up, earlier answers may be misaligned";

#[derive(Default)]
pub struct Rows {
    codes: [u8; 16],
    /// The rows of the board so far, and the lines of its first and last.
    count: usize,
    first_line: u64,
    last_line: u64,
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
    /// Whether the last line ended a board, and nothing is held back.
    pub fn at_rest(&self) -> bool {
        self.count == 0 && !self.gap && !self.on_trial
    }

    pub fn row(&mut self, line: u64, row: Result<&[u8], InputError>, queue: &mut Queue) {
        let gap = std::mem::take(&mut self.gap);
        match self.count {
            0 => {
                self.adrift = self.last_line > 0 && (!gap || self.spaced);
                (self.first_line, self.spoiled) = (line, false);
            }
            1 => self.spaced = gap,
            4 => return queue.push_back(Err(self.lost())),
            _ if gap == self.spaced => {}
            _ => {
                let cause = format!(
                    "blank lines stand between only some rows of the board on lines {} to {line}{}",
                    self.first_line,
                    if self.adrift { MISALIGNED } else { "; is a row missing?" },
                );
                return queue.push_back(Err(InputError::fatal(self.first_line, cause)));
            }
        }
        match row {
            Ok(row) => self.codes[4 * self.count..][..4].copy_from_slice(row),
            Err(error) => self.spoil(error, queue),
        }
        (self.count, self.last_line) = (self.count + 1, line);
        if self.count == 4 && !self.on_trial {
            self.release(queue);
        }
    }

    pub fn blank(&mut self, queue: &mut Queue) {
        self.gap = true;
        match self.count {
            4 => self.release(queue),
            2 | 3 if !self.spaced => {
                self.spoil(
                    InputError { fatal: self.adrift || self.on_trial, ..self.short() },
                    queue,
                );
                (self.count, self.on_trial) = (0, true);
            }
            _ => {}
        }
    }

    pub fn end(&mut self, queue: &mut Queue) {
        match self.count {
            0 => {}
            4 => self.release(queue),
            _ if self.on_trial => queue.push_back(Err(self.lost())),
            // The warning of misalignment must be given even if the board had an error before.
            _ => self.spoil(InputError { fatal: self.spoiled, ..self.short() }, queue),
        }
    }

    fn release(&mut self, queue: &mut Queue) {
        if !self.spoiled {
            queue.push_back(Ok(self.codes));
        }
        (self.count, self.on_trial) = (0, false);
    }

    fn spoil(&mut self, error: InputError, queue: &mut Queue) {
        if !std::mem::replace(&mut self.spoiled, true) || error.fatal {
            queue.push_back(Err(error));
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
