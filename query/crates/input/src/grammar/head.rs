//! What stands above the first row: titles, a header, and perhaps the count of boards.
//!
//! A first row that has lost its cells looks like a title. So titles are held until a row comes,
//! and those right above it are then compared with it.

use std::ops::RangeInclusive;

use bubble_text::counted;

use crate::error::InputError;
use crate::lines::{self, HeldLine, Line};
use crate::puzzle::Game;
use crate::rules::names::NamedHeader;
use crate::rules::{causes, json, names, remarks, titles};
use crate::syntax::row::Row;
use crate::syntax::tokens::{self, Token, Tokens};
use crate::syntax::word;
use crate::syntax::words::Words;

/// Input that has no board in this many lines of text, or this many bytes, is taken to have none.
const MAX_TITLES: usize = 1000;
pub const MAX_BYTES: usize = 16 << 20;

/// What a line shows about the rest of the file.
pub enum Next {
    /// The rows have not started.
    MoreHead,
    /// The rows start with this line.
    Rows,
    /// The rows have started with the line before, which was held back as a possible count.
    RowsFrom(HeldLine),
    /// The file is read by brackets from this line on.
    Brackets,
}

/// A number alone on its line.
pub struct LoneNumber {
    pub line: HeldLine,
    pub value: u64,
}

#[derive(Default)]
pub struct Head {
    titles: Vec<HeldLine>,
    title_bytes: usize,
    /// A number that the next line will show to be the count or a row.
    undecided: Option<LoneNumber>,
    pub count: Option<LoneNumber>,
    /// The square brackets that stand open.
    pub open_brackets: u32,
    /// The Markdown rule under the last title that had one.
    rule: Option<HeldLine>,
    /// Whether the last line could be the header of a Markdown table.
    is_under_bars: bool,
}

impl Head {
    /// Takes in any line but a comment.
    pub fn read(&mut self, game: Game, line: Line, row: &Row) -> Result<Next, InputError> {
        let may_be_list = row.table.is_none();
        if may_be_list && self.closes_empty_item(row.text) {
            return Ok(Next::Brackets);
        }
        if self.add_if_blank_or_rule(line, row) {
            return Ok(Next::MoreHead);
        }
        if let Some(first) = self.settle_lone_number(game, titles::is_digit_row(game, row)) {
            return Ok(Next::RowsFrom(first));
        }
        if may_be_list && json::is_text_in_list(row.text, self.open_brackets) {
            return Ok(Next::Brackets);
        }
        if titles::is_title(game, row) {
            self.add_title(HeldLine::new(line, row.delimiter))?;
            return Ok(Next::MoreHead);
        }
        if may_be_list && json::needs_brackets(game, row.text, self.open_brackets) {
            return Ok(Next::Brackets);
        }
        let Some(value) = self.possible_count(row) else { return Ok(Next::Rows) };
        self.undecided = Some(LoneNumber { line: HeldLine::new(line, row.delimiter), value });
        Ok(Next::MoreHead)
    }

    /// Takes in a line while no header has had the `wanted` names. A row is then an error.
    pub fn read_above_names(
        &mut self,
        game: Game,
        line: Line,
        row: &Row,
        wanted: &str,
    ) -> Result<Next, InputError> {
        if self.add_if_blank_or_rule(line, row) {
            return Ok(Next::MoreHead);
        }
        let whole = Row::of_cells(row.text, row.delimiter);
        let line = HeldLine::new(line, row.delimiter);
        if titles::is_title(game, &whole) {
            self.add_title(line).map_err(|_| self.unknown_names(wanted))?;
        } else if let Some(value) = self.possible_count(&whole) {
            self.count = Some(LoneNumber { line, value });
        } else {
            return Err(self.unknown_names(wanted));
        }
        Ok(Next::MoreHead)
    }

    /// The error for names that no title has. The header is likely the last of the widest titles.
    pub fn unknown_names(&self, wanted: &str) -> InputError {
        let header = self.titles.iter().max_by_key(|title| names::count(&title.text));
        let cause = names::unknown(wanted, header.map(|title| &title.text[..]));
        InputError::fatal(header.map(|title| title.number), cause)
    }

    pub fn last_title(&self) -> Option<&HeldLine> {
        self.titles.last()
    }

    /// The Markdown rule under the last title.
    pub fn rule_under_header(&self) -> Option<&HeldLine> {
        self.rule.as_ref().filter(|_| self.titles.last().is_some_and(|title| title.has_rule_after))
    }

    pub fn add_title(&mut self, title: HeldLine) -> Result<(), InputError> {
        self.note_punctuation(&title.text);
        self.title_bytes += title.text.len();
        if self.titles.len() == MAX_TITLES || self.title_bytes > MAX_BYTES {
            return Err(too_long(title.number));
        }
        self.titles.push(title);
        Ok(())
    }

    /// Returns whether the line was a blank one or a rule.
    fn add_if_blank_or_rule(&mut self, line: Line, row: &Row) -> bool {
        let is_rule = self.is_under_bars && remarks::looks_like_rule(row.text);
        if remarks::is_blank(row) {
            let undecided = self.undecided.as_mut().map(|number| &mut number.line);
            if let Some(held) = undecided.or(self.titles.last_mut()) {
                held.has_blank_after = true;
            }
            self.note_punctuation(row.text);
        } else if is_rule || remarks::is_grid_line(row.text) {
            self.is_under_bars = false;
            if let Some(title) = self.titles.last_mut() {
                title.has_rule_after = true;
                self.rule = Some(HeldLine::new(line, None));
            }
        } else {
            return false;
        }
        true
    }

    /// Only a line that ends with a bracket, like `boards = [`, opens any for the boards.
    fn note_punctuation(&mut self, text: &[u8]) {
        let tokens = Tokens::of_line(text);
        let opened = tokens.fold(0, |run, token| if token == Token::Open { run + 1 } else { 0 });
        let closed = Tokens::of_line(text).take_while(|&token| token == Token::Close).count();
        self.open_brackets = self.open_brackets.saturating_sub(closed as u32);
        self.open_brackets = self.open_brackets.saturating_add(opened);
        self.is_under_bars = text.contains(&b'|');
    }

    /// Whether a line closes an empty first item, as `]` does under two lines of `[`.
    fn closes_empty_item(&self, text: &[u8]) -> bool {
        self.open_brackets >= 2 && Tokens::of_line(text).next() == Some(Token::Close)
    }

    /// The number in a line, if it could be the count of boards.
    fn possible_count(&self, row: &Row) -> Option<u64> {
        let value = titles::lone_number(row).filter(|_| self.count.is_none())?;
        // pandas names a single column 0. Under another name, that is a board without its zeros.
        let is_under_title = self.titles.last().is_some_and(|title| !title.has_blank_after);
        let is_row_of_zeros = word::count_digits(row.text) == 4;
        (value > 0 || is_row_of_zeros || !is_under_title).then_some(value)
    }

    /// Returns the undecided number as the first row, if it is like `1000` and rows of four digits
    /// follow. Otherwise it becomes the count.
    pub fn settle_lone_number(&mut self, game: Game, digit_rows_follow: bool) -> Option<HeldLine> {
        let number = self.undecided.take()?;
        let has_four_digits = Words::of_line(&number.line.text).total_len() == 4;
        if game.has_one_digit_cells() && has_four_digits && digit_rows_follow {
            return Some(number.line);
        }
        self.count = Some(number);
        None
    }

    /// Takes out the lines above `row` that passed for titles or the count, but are damaged rows.
    /// Under a header that `--columns` has `named`, every line is one, except an underline.
    pub fn take_lost_rows(
        &mut self,
        game: Game,
        row: &Row,
        named: Option<NamedHeader>,
    ) -> Vec<HeldLine> {
        let is_under_names = |line: &HeldLine| {
            named.is_some_and(|header| !header.is_comment && header.line < line.number)
        };
        let mut kept = &self.titles[..];
        while let [above @ .., title] = kept
            && (is_under_names(title) && !titles::is_underline(&title.text)
                || titles::is_lost_row(game, above, title, row))
        {
            kept = above;
        }
        let mut lost = self.titles.split_off(kept.len());
        let is_row = |LoneNumber { line, .. }: &mut LoneNumber| {
            let title = self.titles.last().filter(|title| title.number < line.number);
            is_under_names(line) || title.is_some_and(|title| titles::is_header_of(title, row))
        };
        lost.extend(self.count.take_if(is_row).map(|count| count.line));
        lost.sort_by_key(|line| line.number);
        lost
    }

    /// The first and last of the lines to report as skipped: the titles, a rule that could be a row
    /// of dashes, and a count of 0, which is the name of a column.
    pub fn skipped_lines(&self) -> Option<RangeInclusive<u64>> {
        let rule = self.rule_under_header().filter(|rule| remarks::rule_could_be_row(&rule.text));
        let zero = self.count.as_ref().filter(|count| count.value == 0).map(|count| &count.line);
        let skipped = || self.titles.iter().chain(rule).chain(zero);
        let first = skipped().map(|held| held.number).min()?;
        let last = skipped().max_by_key(|held| held.number)?;
        let line_breaks = lines::split(&last.text).count() as u64 - 1;
        Some(first..=last.number + line_breaks)
    }

    /// What is wrong with the input as a whole, given the number of its boards, good and bad.
    pub fn total_error(&self, game: Game, found: u64) -> Option<InputError> {
        let Some(count) = self.count.as_ref().filter(|count| ![0, found].contains(&count.value))
        else {
            let cause = "no boards; give four lines of four cells, or 16 cells on a line";
            return (found == 0).then(|| InputError::fatal(None, cause));
        };
        let announced = counted(count.value, "board");
        let mut cause = format!("{announced} announced, {found} found; correct the count");
        let could_be_board = tokens::trim(&count.line.text).iter().all(word::is_bubble_digit);
        if game.has_one_digit_cells() && could_be_board {
            cause += &format!(" or, if this line is a board, {}", causes::DROPPED_ZEROS);
        }
        Some(InputError::fatal(count.line.number, cause))
    }
}

pub fn too_long(line: u64) -> InputError {
    let cause = format!(
        "no boards in the first {MAX_TITLES} lines or 16 MiB of text; is this the right file?"
    );
    InputError::fatal(line, cause)
}
