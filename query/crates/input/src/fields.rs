//! Splits a row of a table into fields. `csv_core` does the quoting.

use std::ops::{Range, RangeInclusive};

use csv_core::{ReadFieldResult, ReaderBuilder};

use crate::words::{self, Flaw, Tokens, Words};

/// What stands between the columns of a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Delimiter {
    Semicolon,
    Tab,
    Comma,
    Bar,
    /// Bars that also frame the row, and no quoting.
    Markdown,
    /// Any number of blanks.
    Blanks,
}

impl Delimiter {
    /// The byte that is written for it.
    pub fn byte(self) -> u8 {
        b";\t,|| "[self as usize]
    }

    /// Those that `row` could have, the likelier first. `hint` is that of the line above.
    pub(crate) fn candidates(row: &[u8], hint: Option<Self>) -> impl Iterator<Item = Self> {
        let is_framed = matches!(words::skip_blanks(row, None).trim_ascii(), [b'|', .., b'|']);
        let bars = if is_framed && hint != Some(Self::Bar) { Self::Markdown } else { Self::Bar };
        // One that is not there makes the whole row one field.
        let mut is_first_absent = true;
        [Self::Comma, Self::Semicolon, Self::Tab, bars, Self::Blanks].into_iter().filter(
            move |&one| {
                one == Self::Blanks
                    || row.contains(&one.byte())
                    || std::mem::take(&mut is_first_absent)
            },
        )
    }

    /// That of a line that holds nothing but cells, unless it is one word.
    pub(crate) fn between_cells(line: &[u8]) -> Option<Self> {
        let text = words::skip_blanks(Tokens::of_line(line).uncommented(), None).trim_ascii();
        let has = |byte| text.contains(&byte);
        match text {
            [b'|', .., b'|'] => Some(Self::Markdown),
            _ if has(b'|') => Some(Self::Bar),
            _ if has(b';') => Some(Self::Semicolon),
            _ if has(b'\t') && !has(b' ') => Some(Self::Tab),
            _ if has(b',') => Some(Self::Comma),
            _ => (Words::of_line(text).list.len() > 1).then_some(Self::Blanks),
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Quotes {
    #[default]
    Closed,
    /// The row goes on in the next line.
    Open,
    /// A line break stands outside quotes, or in quotes that do not wrap their whole field.
    Broken,
}

/// The fields of the row that was split last.
#[derive(Default)]
pub struct Fields {
    pub quotes: Quotes,
    /// The fields without their quotes, one after another.
    contents: Vec<u8>,
    list: Vec<Field>,
    /// For each delimiter, once it is needed.
    readers: [Option<Box<csv_core::Reader>>; 6],
}

struct Field {
    in_row: Range<usize>,
    in_contents: Range<usize>,
}

impl Fields {
    /// Splits a row, given without its line end. Blanks before a field are no part of it.
    pub fn split(&mut self, row: &[u8], delimiter: Delimiter) -> &Self {
        match delimiter {
            Delimiter::Blanks => {
                let mut row = row.to_vec();
                words::flatten_blanks(&mut row);
                self.read(row.trim_ascii_end(), delimiter);
            }
            Delimiter::Markdown => {
                let mut row = row.trim_ascii_end().to_vec();
                // An escaped bar, and the frame, separate nothing.
                for at in 0..row.len() {
                    let is_first = || words::skip_blanks(&row[..at], None).is_empty();
                    if row[at] == b'|'
                        && (at + 1 == row.len()
                            || row[..at].ends_with(b"\\")
                            || at < 8 && is_first())
                    {
                        row[at] = b' ';
                    }
                }
                self.read(&row, delimiter);
            }
            _ => self.read(row, delimiter),
        }
        let has_break = |index: &usize| self.get(*index).iter().any(|byte| b"\r\n".contains(byte));
        if self.quotes == Quotes::Closed
            && memchr::memchr2(b'\n', b'\r', row).is_some()
            && !(0..self.len()).filter(has_break).all(|index| self.is_well_quoted(row, index))
        {
            self.quotes = Quotes::Broken;
        }
        self
    }

    fn read(&mut self, row: &[u8], delimiter: Delimiter) {
        let reader = self.readers[delimiter as usize].get_or_insert_with(|| {
            let has_quotes = delimiter != Delimiter::Markdown;
            Box::new(ReaderBuilder::new().delimiter(delimiter.byte()).quoting(has_quotes).build())
        });
        reader.reset();
        self.list.clear();
        self.contents.resize(row.len() + 1, 0);
        let stop = (delimiter == Delimiter::Tab).then_some(b'\t');
        let (mut rest, mut written) = (row, 0);
        self.quotes = loop {
            rest = words::skip_blanks(rest, stop);
            let (start, output) = (row.len() - rest.len(), &mut self.contents[written..]);
            // What follows a lone `#` among blanks is a comment, whose quotes mean nothing.
            let is_comment = delimiter == Delimiter::Blanks && rest.starts_with(b"# ");
            if rest.is_empty() || is_comment {
                self.list.push(Field { in_row: start..start, in_contents: written..written });
                break Quotes::Closed;
            }
            let (result, read, len) = reader.read_field(rest, output);
            let is_last = result == ReadFieldResult::InputEmpty;
            let in_row = start..start + read - usize::from(!is_last);
            self.list.push(Field { in_row, in_contents: written..written + len });
            (rest, written) = (&rest[read..], written + len);
            match result {
                ReadFieldResult::Field { record_end: false } => {}
                ReadFieldResult::InputEmpty => match reader.read_field(b"\n", &mut [0; 2]).0 {
                    ReadFieldResult::InputEmpty => break Quotes::Open,
                    _ => break Quotes::Closed,
                },
                _ => break Quotes::Broken,
            }
        };
    }

    /// Whether a line that starts inside quotes also ends inside some.
    pub fn stay_open(&mut self, line: &[u8], delimiter: Delimiter) -> bool {
        self.split(&[b"\"", line].concat(), delimiter).quotes == Quotes::Open
    }

    pub fn len(&self) -> usize {
        self.list.len()
    }

    /// The field at this place, counted from 0. One that is missing is empty.
    pub fn get(&self, index: usize) -> &[u8] {
        self.list
            .get(index)
            .map_or(&[], |field| self.contents[field.in_contents.clone()].trim_ascii_end())
    }

    /// Whether the field of `row` has no quotes, or has them as a CSV writer puts them.
    pub fn is_well_quoted(&self, row: &[u8], index: usize) -> bool {
        let Field { in_row, in_contents } = &self.list[index];
        let inner = self.contents[in_contents.clone()].iter().filter(|&&byte| byte == b'"').count();
        match &row[in_row.clone()] {
            text @ [b'"', .., b'"'] => text.len() == in_contents.len() + inner + 2,
            text => !text.contains(&b'"'),
        }
    }

    /// The words in these columns, counted from 1.
    pub fn words(&self, columns: &RangeInclusive<usize>) -> Words<'_> {
        let mut words = Words::new();
        for column in (*columns.start()).max(1)..=self.len().min(*columns.end()) {
            words.add_field(self.get(column - 1), column);
        }
        if self.len() < *columns.end() {
            words.flaw = words.flaw.or(Some(Flaw::FewColumns(self.len())));
        }
        words
    }

    /// Where these columns stand in the row.
    pub fn span(&self, columns: &RangeInclusive<usize>) -> Option<Range<usize>> {
        let field = |column: usize| self.list.get(column.checked_sub(1)?);
        Some(field(*columns.start())?.in_row.start..field(*columns.end())?.in_row.end)
    }
}
