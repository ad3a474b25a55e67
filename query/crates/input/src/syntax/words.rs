//! The words that should be a row's cells.

use super::tokens::{self, Token, Tokens};
use super::word;
use crate::puzzle::Game;

/// The words, without their separators, and any fault in the columns or brackets around them.
#[derive(Default)]
pub struct Words<'a> {
    pub list: Vec<&'a [u8]>,
    pub flaw: Option<Flaw>,
    pub brackets: BracketUse,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Flaw {
    /// This column, counted from 1, is empty, as 2 is in `2,,3,4`.
    EmptyColumn(usize),
    /// The row has only this many columns, fewer than were asked for.
    FewColumns(usize),
}

/// What the square brackets among some words hold.
#[derive(Default)]
pub struct BracketUse {
    /// The number of words before the last `[`, until a `]` closes it.
    opened_after: Option<usize>,
    /// The number of words in the first innermost pair.
    size: Option<usize>,
    /// Whether innermost pairs differ in size, or hold no cell, row or board:
    /// `[2,4,3],[4,2,2,4,4]`.
    pub is_ragged: bool,
    /// Whether the first bracket closes one of an earlier line.
    pub closes_earlier_line: bool,
}

impl BracketUse {
    fn close(&mut self, words_so_far: usize) {
        let Some(before) = self.opened_after.take() else {
            self.closes_earlier_line |= self.size.is_none();
            return;
        };
        let size = words_so_far - before;
        let first_size = *self.size.get_or_insert(size);
        self.is_ragged |= !matches!(size, 1 | 4 | 16) || size != first_size;
    }
}

impl<'a> Words<'a> {
    pub fn new() -> Self {
        Self { list: Vec::with_capacity(16), ..Self::default() }
    }

    /// The words of a whole line. They are all cells, so any separator will do between two.
    pub fn of_line(line: &'a [u8]) -> Self {
        let mut words = Self::new();
        // A bar may frame the row. Any other separator ends a column.
        let unframed = tokens::skip_blanks(line, None).strip_prefix(b"|").unwrap_or(line);
        let mut column = 0;
        let mut last_separator = None;
        let mut first_empty = None;
        for token in Tokens::of_line(unframed) {
            match token {
                Token::Separator(byte) => {
                    column += 1;
                    if last_separator == Some(byte) || words.list.is_empty() {
                        first_empty = first_empty.or(Some(Flaw::EmptyColumn(column)));
                    }
                    last_separator = Some(byte);
                }
                Token::Word(_) => {
                    words.flaw = first_empty;
                    last_separator = None;
                }
                _ => {}
            }
            words.add(token);
        }
        words
    }

    /// Adds the words of a field that `--columns` picks.
    pub fn add_field(&mut self, text: &'a [u8], column: usize) {
        let before = self.list.len();
        for token in Tokens::of_field(text) {
            self.add(token);
        }
        if self.list.len() == before {
            self.flaw = self.flaw.or(Some(Flaw::EmptyColumn(column)));
        }
    }

    #[inline(always)]
    fn add(&mut self, token: Token<'a>) {
        match token {
            Token::Word(word) | Token::String(word) => self.list.push(word),
            Token::Separator(_) => {}
            Token::Open => self.brackets.opened_after = Some(self.list.len()),
            Token::Close => self.brackets.close(self.list.len()),
        }
    }

    /// Whether the cells are written as `2434`, as 16 digits, or as `2434 2244 3322 2333`.
    #[inline]
    pub fn are_run_together(&self, game: Game) -> bool {
        game.has_one_digit_cells()
            && match self.list[..] {
                [word] => word.len() > 1,
                [_, _, _, _] => self.count(word::is_digit_row) >= 3,
                _ => false,
            }
    }

    /// The length of all the words together.
    pub fn total_len(&self) -> usize {
        self.list.iter().map(|word| word.len()).sum()
    }

    /// How many cells the words would be, if they were good.
    pub fn width(&self, game: Game) -> usize {
        if self.are_run_together(game) { self.total_len() } else { self.list.len() }
    }

    /// How many of the words are of some kind.
    pub fn count(&self, is_of_kind: fn(&[u8]) -> bool) -> usize {
        self.list.iter().filter(|word| is_of_kind(word)).count()
    }

    pub fn are_placeholders(&self) -> bool {
        !self.list.is_empty() && self.list.iter().all(|word| word::is_placeholder(word))
    }
}
