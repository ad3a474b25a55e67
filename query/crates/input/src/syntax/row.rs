//! One row, as a delimiter splits it.

use std::ops::Range;

use super::fields::{Columns, Fields, Quotes};
use super::words::{Flaw, Words};
use super::{tokens, word};
use crate::batch::Delimiter;

pub struct Row<'a> {
    pub text: &'a [u8],
    /// The words that should be the cells.
    pub words: Words<'a>,
    /// A row of one field has none.
    pub delimiter: Option<Delimiter>,
    pub quotes: Quotes,
    /// With `--columns`: all the fields.
    pub table: Option<TableRow<'a>>,
    /// Whether another delimiter makes as good a row, with other cells.
    pub is_ambiguous: bool,
}

/// All the fields of a row, and which of them hold the cells.
#[derive(Clone, Copy)]
pub struct TableRow<'a> {
    pub fields: &'a Fields,
    pub columns: Columns,
}

impl TableRow<'_> {
    pub fn reaches_cells(self) -> bool {
        self.fields.len() >= self.columns.last
    }

    /// Where the cells stand in the row's text.
    pub fn cell_span(self) -> Option<Range<usize>> {
        self.fields.span(self.columns)
    }

    /// Where a comment starts in the last column of the cells, as in `A1,2434224433222333 # hard`.
    fn comment_after_cells(self, text: &[u8]) -> Option<usize> {
        let span = self.fields.span(Columns { first: self.columns.last, ..self.columns })?;
        let field = &text[span.clone()];
        let len = tokens::uncommented(field).len();
        let is_after_quotes = matches!(field[..len].trim_ascii_end(), [_, _, .., b'"']);
        let is_in_quotes = field.starts_with(b"\"") && !is_after_quotes;
        ((1..field.len()).contains(&len) && !is_in_quotes).then_some(span.start + len)
    }
}

impl<'a> Row<'a> {
    /// A row that holds nothing but cells.
    #[inline]
    pub fn of_cells(text: &'a [u8], delimiter: Option<Delimiter>) -> Self {
        let mut words = Words::of_line(text);
        if delimiter == Some(Delimiter::Tab) {
            words.flaw = words.flaw.or_else(|| hole_between_tabs(text));
        }
        Self { text, words, delimiter, quotes: Quotes::Closed, table: None, is_ambiguous: false }
    }

    /// A row that has its cells in some of its columns.
    pub fn of_table(
        text: &'a [u8],
        delimiter: Delimiter,
        fields: &'a mut Fields,
        columns: Columns,
    ) -> Self {
        let fields = fields.split(text, delimiter);
        let table = TableRow { fields, columns };
        let quotes = match fields.quotes {
            Quotes::Open if table.comment_after_cells(text).is_some() => Quotes::Closed,
            quotes => quotes,
        };
        let shows_delimiter =
            fields.len() > 1 || quotes != Quotes::Closed || delimiter == Delimiter::Markdown;
        Self {
            text,
            words: fields.words(columns),
            delimiter: shows_delimiter.then_some(delimiter),
            quotes,
            table: Some(table),
            is_ambiguous: false,
        }
    }

    /// Where a comment starts that follows the cells. Among blanks it may also follow a note, but
    /// `#7` is a field.
    pub fn comment_start(&self) -> Option<usize> {
        let Some(table @ TableRow { fields, columns }) = self.table else {
            return Some(tokens::uncommented(self.text).len()).filter(|&at| at < self.text.len());
        };
        if fields.delimiter != Some(Delimiter::Blanks) {
            return table.comment_after_cells(self.text);
        }
        let mut starts = (columns.last..fields.len()).map(|index| fields.place(index).start);
        starts.find(|&start| match &self.text[start..] {
            [b'#', b'0'..=b'9', ..] => false,
            rest => rest.starts_with(b"#") && !word::starts_with_failed_cell(rest),
        })
    }

    /// Whether the columns of the cells are there, but hold nothing.
    pub fn has_empty_cells(&self) -> bool {
        self.words.list.is_empty() && matches!(self.words.flaw, Some(Flaw::EmptyColumn(_)))
    }

    /// Whether a space follows the first delimiter, as it does in a sentence.
    pub fn is_spaced_like_prose(&self) -> bool {
        let Some(table) = self.table else { return false };
        matches!(self.text[table.fields.place(0).end..], [b',' | b';', b' ', ..])
    }
}

/// Finds an empty field between tabs. Tabs may also line cells up, but then only a shorter cell has
/// more tabs after it: `2\t\t1024\t4` is lined up, and `2\t4\t\t4` has a hole.
fn hole_between_tabs(line: &[u8]) -> Option<Flaw> {
    struct Cell {
        column: usize,
        len: usize,
        tabs_after: usize,
    }

    memchr::memmem::find(line, b"\t\t")?;
    let text = tokens::uncommented(line).trim_ascii_end();
    if text.trim_ascii_start().contains(&b' ') {
        return None;
    }
    let fields = text.split(|&byte| byte == b'\t').zip(1..);
    let filled = Vec::from_iter(fields.filter(|(field, _)| !field.is_empty()).take(32));
    let cells = Vec::from_iter(filled.array_windows().map(|&[(field, column), (_, next)]| Cell {
        column,
        len: field.len(),
        tabs_after: next - column,
    }));
    let has_extra_tab = |cell: &&Cell| {
        cells.iter().any(|other| other.len <= cell.len && other.tabs_after < cell.tabs_after)
    };
    cells.iter().find(has_extra_tab).map(|cell| Flaw::EmptyColumn(cell.column + 1))
}
