//! The words and strings that stand between one square bracket and the next.

use std::mem::take;

use bubble_text::{counted, excerpt};

use crate::error::InputError;
use crate::puzzle::{Codes, Game};
use crate::rules::causes;
use crate::syntax::tokens::{Token, Tokens};
use crate::syntax::words::Words;
use crate::syntax::{cells, word};

/// More cells than this were meant as a board, not as a row.
pub const WIDEST_ROW: usize = 8;

/// Some cells: those of one word or string, or of a pair of brackets.
pub struct Item {
    pub line: u64,
    pub len: usize,
    codes: Codes,
    /// The first thing wrong with a cell. It is boxed, as most items are small and good.
    error: Option<Box<InputError>>,
}

impl Item {
    pub fn empty(line: u64) -> Self {
        Self { line, len: 0, codes: [0; 16], error: None }
    }

    /// A cell, or Bubble cells that are run together.
    #[inline]
    pub fn of_word(game: Game, line: u64, text: &[u8]) -> Self {
        let mut item = Self::empty(line);
        item.add_word(game, text);
        item.name_the_cause(game, text);
        item
    }

    /// The cells in a pair of quotes. An empty string is one bad cell.
    pub fn of_string(game: Game, line: u64, text: &[u8]) -> Self {
        let mut item = Self::empty(line);
        for token in Tokens::of_field(text) {
            if let Token::Word(word) = token {
                item.add_word(game, word);
            }
        }
        if item.len == 0 {
            item.add_cell(Err(format!("\"{}\" is empty: it has no cells", excerpt(text))));
        }
        item.name_the_cause(game, text);
        item
    }

    #[inline]
    fn add_word(&mut self, game: Game, text: &[u8]) {
        let is_run_together =
            game.has_one_digit_cells() && text.len() >= 4 && word::is_digits(text);
        for cell in text.chunks(if is_run_together { 1 } else { text.len() }) {
            self.add_cell(cells::code(game, cell));
        }
    }

    #[inline]
    fn add_cell(&mut self, code: Result<u8, String>) {
        match code {
            Ok(code) if self.len < 16 => self.codes[self.len] = code,
            Err(cause) if self.error.is_none() => {
                self.error = Some(Box::new(InputError::bad_board(self.line, cause)));
            }
            _ => {}
        }
        self.len += 1;
    }

    /// Makes an item of a wrong length an error, and names the [cause](causes::deeper) of an error.
    #[inline]
    fn name_the_cause(&mut self, game: Game, text: &[u8]) {
        let plain = match &self.error {
            Some(error) => error.cause.clone(),
            None if matches!(self.len, 1 | 4 | 16) => return,
            None => format!("\"{}\" has {} where 16 belong", excerpt(text), cell_count(self.len)),
        };
        let words = Words::of_line(text);
        let deeper = causes::deeper(game, text, &words, None, &plain);
        let cause = deeper.filter(|_| !words.list.is_empty()).unwrap_or(plain);
        self.error = Some(Box::new(InputError::bad_board(self.line, cause)));
    }

    pub fn is_good_cell(&self) -> bool {
        self.len == 1 && self.error.is_none()
    }

    /// Adds the cells of a later item.
    #[inline]
    pub fn append(&mut self, other: Self) {
        for (slot, &code) in
            self.codes.iter_mut().skip(self.len).zip(other.codes.iter().take(other.len))
        {
            *slot = code;
        }
        self.len += other.len;
        self.error = take(&mut self.error).or(other.error);
    }

    /// Makes the item a bad one, unless it has `len` cells.
    pub fn expect_len(&mut self, len: usize) {
        if self.len != len && self.error.is_none() {
            let cause = format!("brackets hold {} where {len} belong", cell_count(self.len));
            self.error = Some(Box::new(InputError::bad_board(self.line, cause)));
        }
    }

    pub fn into_board(mut self) -> Result<Codes, InputError> {
        self.expect_len(16);
        match self.error {
            Some(error) => Err(*error),
            None => Ok(self.codes),
        }
    }
}

fn cell_count(len: usize) -> String {
    if len == 0 { "no cells".into() } else { counted(len, "cell") }
}
