//! The top of a table: the last title, if it names the columns.

use crate::batch::Delimiter;
use crate::lines::HeldLine;
use crate::rules::names::NamedHeader;
use crate::syntax::fields::Fields;
use crate::syntax::row::Row;
use crate::syntax::tokens;

/// The top of a file's table. It does not change after the first row.
#[derive(Clone, Default)]
pub struct Header {
    /// The last title, whether or not it names the columns.
    pub(super) title: Option<HeldLine>,
    /// The title's fields, or none if they end before the cells do.
    pub(super) names: Vec<Vec<u8>>,
    /// With `--columns` by name: the number of columns in the line that has the names.
    pub(super) named_width: Option<usize>,
    /// The delimiter of the first row, or else of the title.
    pub(super) delimiter: Option<Delimiter>,
    /// The line of the first row.
    pub(super) first_row: u64,
}

impl Header {
    pub(super) fn new(
        title: Option<&HeldLine>,
        named: Option<NamedHeader>,
        first_row: u64,
        row: &Row,
    ) -> Self {
        let title_delimiter =
            title.filter(|_| row.table.is_some()).and_then(|title| title.delimiter);
        let delimiter = row.delimiter.or(title_delimiter);
        let names = match title {
            Some(title) => names(&title.text, row, delimiter.unwrap_or(Delimiter::Comma)),
            None => Vec::new(),
        };
        let header = Self { title: title.cloned(), names, named_width: None, delimiter, first_row };
        Self { named_width: named.map(|named| named.width.max(header.width())), ..header }
    }

    /// The number of columns that it names, or 0 if that is unknown. Among blanks it always is, as
    /// `team name` would count as two.
    pub fn width(&self) -> usize {
        if self.delimiter == Some(Delimiter::Blanks) { 0 } else { self.names.len() }
    }

    /// Whether the rows of a later file can stand under this header.
    pub fn is_continued_by(&self, later: &Self) -> bool {
        let delimiters = self.delimiter.zip(later.delimiter);
        let has_same_delimiter = delimiters.is_none_or(|(own, other)| own == other);
        let has_same_names = !later.names_the_columns() || later.names == self.names;
        has_same_names && (has_same_delimiter || !self.names_the_columns())
    }

    pub(super) fn names_the_columns(&self) -> bool {
        !self.names.is_empty()
    }

    /// The text of the last title.
    pub(super) fn text(&self) -> &[u8] {
        self.title.as_ref().map_or(&[], |title| &title.text)
    }
}

/// The fields of a title, if they reach as far as the cells of `row`.
fn names(title: &[u8], row: &Row, delimiter: Delimiter) -> Vec<Vec<u8>> {
    let cells_end = match row.table {
        Some(table) => table.columns.last,
        None => Fields::of(tokens::uncommented(row.text), delimiter).filled_len(),
    };
    let names = Fields::of(title, delimiter);
    if names.len() < cells_end { Vec::new() } else { names.iter().map(Vec::from).collect() }
}
