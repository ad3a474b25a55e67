//! Splits a row of a table into fields. `csv_core` does the quoting.

use std::cell::RefCell;
use std::fmt;
use std::ops::Range;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use super::tokens;
use super::words::{Flaw, Words};
use crate::batch::Delimiter;
use crate::lines;

/// The columns that hold the cells, counted from 1. It displays as it is typed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Columns {
    pub first: usize,
    pub last: usize,
}

impl Columns {
    pub fn len(self) -> usize {
        self.indices().len()
    }

    /// The same columns, counted from 0.
    pub fn indices(self) -> Range<usize> {
        self.first.saturating_sub(1)..self.last
    }

    /// Whether another column stands before them.
    pub fn follow_an_id(self) -> bool {
        self.first > 1
    }
}

impl fmt::Display for Columns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { first, last } = self;
        if first == last { write!(f, "{first}") } else { write!(f, "{first}-{last}") }
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Quotes {
    #[default]
    Closed,
    /// The text ends inside quotes.
    Open,
    /// A line break stands outside quotes, or in quotes that do not wrap their whole field.
    Broken,
}

/// The fields of the row that was split last.
#[derive(Default)]
pub struct Fields {
    pub quotes: Quotes,
    /// Whether the row has a line break in it.
    pub spans_lines: bool,
    /// The delimiter that it was split by, even if the row has none of it.
    pub delimiter: Option<Delimiter>,
    /// The fields without their quotes, one after another.
    contents: Vec<u8>,
    list: Vec<Field>,
}

thread_local! {
    /// A CSV reader for each delimiter. Building one is too slow to repeat for each chunk.
    static READERS: RefCell<[Option<Box<Reader>>; 6]> = RefCell::default();
}

struct Field {
    in_row: Range<usize>,
    in_contents: Range<usize>,
}

impl Fields {
    /// Splits a row, given without its line end. Blanks before a field are no part of it.
    pub fn of(row: &[u8], delimiter: Delimiter) -> Self {
        let mut fields = Self::default();
        fields.split(row, delimiter);
        fields
    }

    /// As [`Self::of`], but it reuses the memory of the last row.
    pub fn split(&mut self, row: &[u8], delimiter: Delimiter) -> &Self {
        self.quotes = match delimiter {
            Delimiter::Blanks => {
                let mut row = row.to_vec();
                tokens::flatten_blanks(&mut row);
                self.read(row.trim_ascii_end(), delimiter)
            }
            Delimiter::Markdown => self.read(&without_frame(row), delimiter),
            _ => self.read(row, delimiter),
        };
        self.delimiter = Some(delimiter);
        self.spans_lines = lines::has_break(row);
        let is_broken =
            |index| lines::has_break(self.get(index)) && !self.is_well_quoted(row, index);
        let closed = self.len() - usize::from(self.quotes == Quotes::Open);
        if self.spans_lines && (0..closed).any(is_broken) {
            self.quotes = Quotes::Broken;
        }
        self
    }

    fn read(&mut self, row: &[u8], delimiter: Delimiter) -> Quotes {
        let new_reader = || {
            let has_quotes = delimiter != Delimiter::Markdown;
            Box::new(ReaderBuilder::new().delimiter(delimiter.byte()).quoting(has_quotes).build())
        };
        READERS.with_borrow_mut(|readers| {
            let reader = readers[delimiter as usize].get_or_insert_with(new_reader);
            self.read_with(reader, row, delimiter)
        })
    }

    fn read_with(&mut self, reader: &mut Reader, row: &[u8], delimiter: Delimiter) -> Quotes {
        reader.reset();
        self.list.clear();
        self.list.reserve(32); // Room for 16 cells, ids and notes.
        self.contents.resize(row.len() + 1, 0);
        let stop = (delimiter == Delimiter::Tab).then_some(b'\t');
        let mut rest = row;
        let mut written = 0;
        loop {
            rest = tokens::skip_blanks(rest, stop);
            let start = row.len() - rest.len();
            // What follows a lone `#` among blanks is a comment, whose quotes mean nothing.
            let is_comment = delimiter == Delimiter::Blanks && rest.starts_with(b"# ");
            if rest.is_empty() || is_comment {
                self.list.push(Field { in_row: start..start, in_contents: written..written });
                return Quotes::Closed;
            }
            let (result, read, len) = reader.read_field(rest, &mut self.contents[written..]);
            let is_last = result == ReadFieldResult::InputEmpty;
            let in_row = start..start + read - usize::from(!is_last);
            self.list.push(Field { in_row, in_contents: written..written + len });
            rest = &rest[read..];
            written += len;
            if is_last {
                // Only inside quotes does a line end leave the field unfinished.
                let (after_line_end, ..) = reader.read_field(b"\n", &mut [0; 2]);
                let is_open = after_line_end == ReadFieldResult::InputEmpty;
                return if is_open { Quotes::Open } else { Quotes::Closed };
            }
            if result != (ReadFieldResult::Field { record_end: false }) {
                return Quotes::Broken;
            }
        }
    }

    /// Whether a line that starts inside quotes also ends inside quotes.
    pub fn stays_open(line: &[u8], delimiter: Delimiter) -> bool {
        Self::of(&[b"\"", line].concat(), delimiter).quotes == Quotes::Open
    }

    pub fn len(&self) -> usize {
        self.list.len()
    }

    /// The number of fields up to the last one that is not empty.
    pub fn filled_len(&self) -> usize {
        (0..self.len()).rfind(|&index| !self.get(index).is_empty()).map_or(0, |index| index + 1)
    }

    /// The field at this place, counted from 0. One that is missing is empty.
    pub fn get(&self, index: usize) -> &[u8] {
        match self.list.get(index) {
            Some(field) => self.contents[field.in_contents.clone()].trim_ascii_end(),
            None => &[],
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &[u8]> {
        (0..self.len()).map(|index| self.get(index))
    }

    /// Where a field stands in the row, with its quotes.
    pub fn place(&self, index: usize) -> Range<usize> {
        self.list[index].in_row.clone()
    }

    /// Where these columns stand in the row, if it has them all.
    pub fn span(&self, columns: Columns) -> Option<Range<usize>> {
        let picked = self.list.get(columns.first.checked_sub(1)?..columns.last)?;
        Some(picked.first()?.in_row.start..picked.last()?.in_row.end)
    }

    /// Whether the field of `row` has no quotes, or has them as a CSV writer puts them.
    pub fn is_well_quoted(&self, row: &[u8], index: usize) -> bool {
        let Field { in_row, in_contents } = &self.list[index];
        let contents = &self.contents[in_contents.clone()];
        let doubled = contents.iter().filter(|&&byte| byte == b'"').count();
        match &row[in_row.clone()] {
            text @ [b'"', .., b'"'] => text.len() == contents.len() + doubled + 2,
            text => !text.contains(&b'"'),
        }
    }

    /// The words in these columns.
    pub fn words(&self, columns: Columns) -> Words<'_> {
        let mut words = Words::new();
        for index in columns.indices().take_while(|&index| index < self.len()) {
            words.add_field(self.get(index), index + 1);
        }
        if self.len() < columns.last {
            words.flaw = words.flaw.or(Some(Flaw::FewColumns(self.len())));
        }
        words
    }
}

/// A Markdown row with spaces for the bars that separate nothing: the outer two, and `\|`.
fn without_frame(row: &[u8]) -> Vec<u8> {
    let mut row = row.trim_ascii_end().to_vec();
    let first = row.len() - tokens::skip_blanks(&row, None).len();
    for at in 0..row.len() {
        let is_frame = at == first || at + 1 == row.len();
        if row[at] == b'|' && (is_frame || row[..at].ends_with(b"\\")) {
            row[at] = b' ';
        }
    }
    row
}
