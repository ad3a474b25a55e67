//! What stands above the first row: titles, a header, and perhaps the count of boards.
//!
//! A first row that has lost its cells looks like a title. So titles are held until a row comes,
//! and those right above it are then compared with it.

use std::ops::{Range, RangeInclusive};

use crate::dialect::Row;
use crate::error::InputError;
use crate::fields::{Delimiter, Fields};
use crate::looks;
use crate::number::{self, Number};
use crate::puzzle::Puzzle;
use crate::words::{Flaw, Token, Tokens, Words};

/// Input that has no board in this many lines of text, or this many bytes, is taken to have none.
const MAX_TITLES: usize = 1000;
pub const MAX_BYTES: usize = 16 << 20;
/// A longer number alone on the first line is a mistyped board, not a count.
const MAX_COUNT_DIGITS: usize = 12;

/// A line that was held back.
pub struct Held {
    pub line: u64,
    pub text: Vec<u8>,
    /// Where it stands in the echo.
    pub echoed: Range<usize>,
    pub delimiter: Option<Delimiter>,
    pub blank_after: bool,
}

#[derive(Default)]
pub struct Head {
    pub titles: Vec<Held>,
    /// A number alone on its line. The next line decides if it is a count.
    pub lone: Option<Held>,
    pub count: Option<Held>,
    /// The square brackets that stand open.
    pub open_brackets: u32,
    /// Where the rule of a Markdown table ends in the echo.
    pub rule: Option<usize>,
    bytes: usize,
}

impl Head {
    /// The last title and its delimiter, if it has one.
    pub fn last_title(&self) -> Option<(&[u8], Delimiter)> {
        let title = self.titles.last()?;
        Some((&title.text, title.delimiter?))
    }

    pub fn blank(&mut self, text: &[u8]) {
        if let Some(held) = self.lone.as_mut().or(self.titles.last_mut()) {
            held.blank_after = true;
        }
        self.count_brackets(text);
    }

    /// Only a line that ends with a bracket, like `boards = [`, opens any for the boards.
    fn count_brackets(&mut self, text: &[u8]) {
        let tokens = Tokens::of_line(text);
        let opened = tokens.fold(0, |run, token| if token == Token::Open { run + 1 } else { 0 });
        let closed = Tokens::of_line(text).take_while(|&token| token == Token::Close).count();
        self.open_brackets =
            self.open_brackets.saturating_sub(closed as u32).saturating_add(opened);
    }

    pub fn could_be_count(&self, row: &Row, all: &Words) -> bool {
        // Before empty cells, a number is an id.
        if row.table.is_some_and(|(fields, columns)| fields.len() > 1 && *columns.start() > 1) {
            return false;
        }
        let [word] = all.list[..] else { return false };
        matches!(number::parse(word), Some(Number::Whole(0..)))
            && word.len() <= MAX_COUNT_DIGITS
            && !looks::is_rounded_board(word)
            && all.flaw.is_none()
            && self.count.is_none()
    }

    pub fn add_title(&mut self, title: Held) -> Result<(), InputError> {
        self.count_brackets(&title.text);
        self.bytes += title.text.len();
        let line = title.line;
        self.titles.push(title);
        if self.titles.len() > MAX_TITLES || self.bytes > MAX_BYTES {
            return Err(too_long(line));
        }
        Ok(())
    }

    /// Takes out the titles right above `row` that are rows as well.
    pub fn take_lost_rows<P: Puzzle>(&mut self, row: &Row) -> Vec<Held> {
        let is_row =
            |&len: &usize| is_lost_row::<P>(&self.titles[..len - 1], &self.titles[len - 1], row);
        let lost = (1..=self.titles.len()).rev().take_while(is_row).count();
        self.titles.split_off(self.titles.len() - lost)
    }

    /// The first and last lines of the titles.
    pub fn title_lines(&self) -> Option<RangeInclusive<u64>> {
        Some(self.titles.first()?.line..=self.titles.last()?.line)
    }

    /// What is wrong with the input as a whole, given the number of its boards, good and bad.
    pub fn total_error(&self, found: u64) -> Option<InputError> {
        let announced = self.count.as_ref().and_then(|count| {
            match number::parse(Words::of_line(&count.text).list.first()?)? {
                // pandas names a single column 0.
                Number::Whole(value @ 1..) if value as u64 != found => Some((count.line, value)),
                _ => None,
            }
        });
        match announced {
            Some((line, value)) => {
                let boards = if value == 1 { "board" } else { "boards" };
                Some(InputError::fatal(line, format!("{value} {boards} announced, {found} found")))
            }
            None => (found == 0).then(|| InputError::fatal(None, "no boards")),
        }
    }
}

pub fn too_long(line: u64) -> InputError {
    InputError::fatal(line, format!("no boards in the first {MAX_TITLES} lines or 16 MiB of text"))
}

/// Whether a line above the first row is a title or a header. `all` is the words of the whole line.
pub fn is_title<P: Puzzle>(row: &Row, all: &Words) -> bool {
    is_labels::<P>(row)
        || !all.list.is_empty() && !row.words.could_be_board::<P>() && !all.could_be_board::<P>()
}

/// Whether a line numbers the columns, as pandas does. Sixteen such numbers are never a board. Four
/// may be a row, unless they stand after an index that has no name.
fn is_labels<P: Puzzle>(row: &Row) -> bool {
    let (words, len) = (&row.words, row.words.list.len());
    let has_unnamed_index = match row.table {
        Some((fields, columns)) => *columns.start() > 1 && fields.get(0).is_empty(),
        None => matches!(words.flaw, Some(Flaw::EmptyColumn(1))),
    };
    let is_bad_row = || words.read_alone::<P>().is_none();
    let is_markdown = row.delimiter == Some(Delimiter::Markdown);
    words.count_up(0, 16)
        || words.count_up(1, 16)
        || len == 4 && words.count_up(0, 4) && (has_unnamed_index || is_bad_row())
        || len == 4 && words.count_up(1, 4) && is_markdown && is_bad_row()
        || len == 1 && words.list[0] == b"0" && has_unnamed_index
}

/// Whether a line that looks like a title is a row, given the titles `above` and the row `below`.
fn is_lost_row<P: Puzzle>(above: &[Held], title: &Held, below: &Row) -> bool {
    let Some((model, columns)) = below.table else {
        // `2434 my favourite`, above more such rows.
        let starts_with_row = matches!(title.text.split_first_chunk::<4>(), Some((row, [b' ' | b'\t' | b',' | b';', ..])) if row.iter().all(|digit| (b'0'..=b'4').contains(digit)));
        let is_above_row = matches!(below.words.list[..], [word] if looks::is_digit_row(word));
        return P::ONE_DIGIT && starts_with_row && is_above_row && !title.blank_after;
    };
    let Some(delimiter) = below.delimiter.or(title.delimiter) else { return false };
    let mut fields = Fields::default();
    let is_under_header = above.last().is_some_and(|header| {
        let names = fields.split(&header.text, delimiter);
        names.len() == model.len() && (1..names.len()).all(|index| !names.get(index).is_empty())
    });
    let row = Row::of_table(&title.text, delimiter, &mut fields, columns);
    let (own, _) = row.table.expect("it has columns");
    let (is_as_wide, by_blanks) = (own.len() == model.len(), delimiter == Delimiter::Blanks);

    let id = if *columns.start() > 1 { 0 } else { *columns.end() };
    let has_like_id = is_like(own.get(id), model.get(id)) && (is_as_wide || !by_blanks);
    // A spreadsheet pads a title with empty cells too, and often sets it off by an empty row.
    let has_empty_cells = row.words.list.is_empty()
        && matches!(row.words.flaw, Some(Flaw::EmptyColumn(_)))
        && (is_under_header || !title.blank_after)
        && own.get(0) != b"sep=";
    let is_underline = title.text.iter().all(|byte| b"-=_+ ".contains(byte));
    let fits_no_header = is_under_header && !is_as_wide && !by_blanks && !is_underline;
    !is_labels::<P>(&row) && (has_like_id || has_empty_cells || fits_no_header)
}

/// Whether two ids differ in nothing but their digits, as `A1` and `A2` do.
fn is_like(one: &[u8], other: &[u8]) -> bool {
    let letters =
        |id: &[u8]| Vec::from_iter(id.iter().copied().filter(|byte| !byte.is_ascii_digit()));
    [one, other].iter().all(|id| id.iter().any(u8::is_ascii_digit))
        && letters(one) == letters(other)
}

/// Says which lines of a file were skipped.
pub fn titles_note(name: &str, lines: RangeInclusive<u64>) -> String {
    match lines.into_inner() {
        (first, last) if first == last => {
            format!("{name}: skipped line {first} as a title or header")
        }
        (first, last) => format!("{name}: skipped lines {first} to {last} as titles or headers"),
    }
}
