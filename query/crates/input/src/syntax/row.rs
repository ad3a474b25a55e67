//! One row, as a delimiter splits it.

use std::ops::Range;

use super::fields::{Columns, Fields, Quotes};
use super::tokens;
use super::words::{Flaw, Words};
use crate::batch::Delimiter;

pub struct Row<'a> {
    pub text: &'a [u8],
    /// Those that should be the cells.
    pub words: Words<'a>,
    /// A row of one field has none.
    pub delimiter: Option<Delimiter>,
    pub quotes: Quotes,
    /// If columns were picked.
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

    /// Whether a comment starts in the last column of the cells.
    fn has_comment_after_cells(self, text: &[u8]) -> bool {
        let last = Columns { first: self.columns.last, ..self.columns };
        let Some(span) = self.fields.span(last) else { return false };
        let field = &text[span];
        let cells = tokens::uncommented(field);
        !cells.is_empty() && cells.len() < field.len() && !field.starts_with(b"\"")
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
            Quotes::Open if table.has_comment_after_cells(text) => Quotes::Closed,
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

/// Tabs that line cells up give the shorter ones more tabs. Any other extra tab ends an empty field.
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
