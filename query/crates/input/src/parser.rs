//! The general parser: titles, then perhaps a count, then boards in one layout.

use std::marker::PhantomData;
use std::ops::RangeInclusive;

use super::cells::Layout;
use super::error::{InputError, excerpt};
use super::number::{self, Number};
use super::puzzle::Puzzle;
use super::rows::{Queue, Rows};
use super::words::{self, Words};

/// Input that has no board in this many lines of text is taken to have none.
const MAX_TITLES: u64 = 1000;
/// A longer number alone on the first line is a mistyped board, not a count.
const MAX_COUNT_DIGITS: usize = 12;

/// A number alone on its line above the first board. The next line decides if it is a count.
struct Lone {
    line: u64,
    text: Vec<u8>,
    value: u64,
    blank_after: bool,
}

pub struct Parser<P> {
    pub columns: Option<RangeInclusive<usize>>,
    /// The first and last title lines.
    pub titles: Option<RangeInclusive<u64>>,
    /// Boards and errors that are ready.
    pub queue: Queue,
    title_count: u64,
    lone: Option<Lone>,
    count: Option<Lone>,
    /// Set by the first line of the first board.
    layout: Option<Layout>,
    rows: Rows,
    puzzle: PhantomData<P>,
}

impl<P: Puzzle> Parser<P> {
    pub fn new() -> Self {
        Self {
            columns: None,
            titles: None,
            queue: Queue::new(),
            title_count: 0,
            lone: None,
            count: None,
            layout: None,
            rows: Rows::default(),
            puzzle: PhantomData,
        }
    }

    /// Whether the last line ended a good board, with nothing carried over to the next.
    pub fn ended_board(&self) -> bool {
        matches!(self.queue.back(), Some(Ok(_)))
            && (self.layout == Some(Layout::Line) || self.rows.at_rest())
    }

    pub fn line(&mut self, line: u64, text: &[u8]) {
        if words::is_remark(text) {
            return;
        }
        let words = words::split(text, self.columns.as_ref());
        if words.words.is_empty()
            && (self.columns.is_none() || words::split(text, None).words.is_empty())
        {
            self.blank();
        } else if self.layout.is_some() || self.ends_preamble(line, text, &words) {
            self.cells(line, text, &words);
        }
    }

    /// Queues what the end of the input reveals about the last board.
    pub fn end(&mut self) {
        if let Some(lone) = self.lone.take() {
            let is_row = P::ONE_DIGIT && lone.text.len() == 4;
            self.settle(lone, is_row);
        }
        self.rows.end(&mut self.queue);
    }

    /// What is wrong with the input as a whole, given the number of its boards, good and bad.
    pub fn total_error(&self, found: u64) -> Option<InputError> {
        match &self.count {
            Some(Lone { line, value, .. }) if *value != found => {
                let boards = if *value == 1 { "board" } else { "boards" };
                Some(InputError::fatal(*line, format!("{value} {boards} announced, {found} found")))
            }
            _ => (found == 0).then(|| InputError::fatal(None, "no boards")),
        }
    }

    fn blank(&mut self) {
        match &mut self.lone {
            Some(lone) => lone.blank_after = true,
            None => self.rows.blank(&mut self.queue),
        }
    }

    /// Takes in a line above the first board, or returns true if the boards start here.
    fn ends_preamble(&mut self, line: u64, text: &[u8], selected: &Words) -> bool {
        let all = words::split(text, None);
        if let Some(lone) = self.lone.take() {
            let digit_rows = selected.is_about_a_row::<P>()
                && Layout::guess::<P>(selected) == Some(Layout::DigitRows);
            if self.settle(lone, digit_rows) {
                return true;
            }
        }
        if let ([word], None, None) = (&all.words[..], all.flaw, &self.count)
            && let Some(Number::Whole(value @ 0..)) = number::parse(word)
            && word.len() <= MAX_COUNT_DIGITS
        {
            self.lone =
                Some(Lone { line, text: word.to_vec(), value: value as u64, blank_after: false });
            return false;
        }
        if selected.could_be_board::<P>() || all.could_be_board::<P>() {
            return true;
        }
        self.titles = Some(self.titles.as_ref().map_or(line, |titles| *titles.start())..=line);
        self.title_count += 1;
        if self.title_count > MAX_TITLES {
            self.fail(line, format!("no boards in the first {MAX_TITLES} lines of text"));
        }
        false
    }

    /// Takes a lone number as the first row if rows of digits follow, and else as the count.
    /// Returns whether it was a row.
    fn settle(&mut self, lone: Lone, digit_rows: bool) -> bool {
        if !digit_rows || lone.text.len() != 4 {
            self.count = Some(lone);
            return false;
        }
        self.cells(lone.line, &lone.text, &words::split(&lone.text, None));
        if lone.blank_after {
            self.blank();
        }
        true
    }

    fn cells(&mut self, line: u64, text: &[u8], words: &Words) {
        let is_first = self.layout.is_none();
        self.layout = self.layout.or_else(|| Layout::guess::<P>(words));
        if let (Some(Layout::DigitRows), Some(count)) = (self.layout, &self.count) {
            let text = excerpt(&count.text);
            let cause =
                format!("\"{text}\" is no row of a board, and rows of digits take no count");
            return self.fail(count.line, cause);
        }
        let codes = words.codes::<P>(self.layout).map_err(|cause| {
            let hint = match (is_first, words.could_be_board::<P>()) {
                (true, _) if words.numbers() < words.words.len() => {
                    " (if this is a title, start it with #)"
                }
                (false, false) => " (if this is a comment, start it with #)",
                _ => "",
            };
            InputError::bad_board(
                line,
                format!("{cause}; the line is \"{}\"{hint}", excerpt(text.trim_ascii())),
            )
        });
        match (self.layout, &codes) {
            (Some(Layout::Line), _) => self.queue.push_back(codes),
            (_, Ok(codes)) => self.rows.row(line, Ok(&codes[..4]), &mut self.queue),
            (layout, Err(error)) => {
                let fatal = layout.is_none() || !words.is_about_a_row::<P>();
                self.rows.row(line, Err(InputError { fatal, ..error.clone() }), &mut self.queue);
            }
        }
    }

    fn fail(&mut self, line: u64, cause: String) {
        self.queue.push_back(Err(InputError::fatal(line, cause)));
    }
}
