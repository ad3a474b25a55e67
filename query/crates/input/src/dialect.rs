//! A file's dialect: decided at its first good row, and then the measure of every row.

use std::cmp::Reverse;
use std::ops::{Range, RangeInclusive};

use crate::cells::{Codes, Layout};
use crate::fields::{Delimiter, Fields, Quotes};
use crate::looks;
use crate::puzzle::Puzzle;
use crate::words::{Flaw, Tokens, Words};

pub type Columns = RangeInclusive<usize>;

#[derive(Clone, Copy, PartialEq)]
pub struct Dialect {
    /// Until a row has shown one, there is none.
    pub delimiter: Option<Delimiter>,
    pub layout: Layout,
    /// The first row's, if columns were picked.
    pub shape: Option<Shape>,
}

/// Where the cells stand in a row. A row with another number of fields may have gained or lost a
/// note, or a cell. Only a cell moves the end of the numbers.
#[derive(Clone, Copy, PartialEq)]
pub struct Shape {
    pub fields: usize,
    /// The last column of the run of numbers that holds the cells.
    pub numbers_end: usize,
}

impl Shape {
    pub fn of(fields: &Fields, columns: &Columns) -> Self {
        let last = *columns.end();
        let more = (last..fields.len()).take_while(|&index| looks::is_number(fields.get(index)));
        // A board in one field cannot lose a cell to its neighbour, or gain one.
        let is_whole =
            columns.start() == columns.end() && fields.get(last.wrapping_sub(1)).len() >= 16;
        Self { fields: fields.len(), numbers_end: last + if is_whole { 0 } else { more.count() } }
    }

    /// Fails if this row's cells do not stand where those of `model` do.
    pub fn check(self, model: Self, model_name: &str) -> Result<(), String> {
        if self.fields == model.fields || self.numbers_end == model.numbers_end {
            return Ok(());
        }
        Err(format!(
            "{} columns where {model_name} has {}, and the numbers end at column {}, not {}; is a cell missing, extra or moved?",
            self.fields, model.fields, self.numbers_end, model.numbers_end
        ))
    }
}

/// One row, as a delimiter splits it.
pub struct Row<'a> {
    pub text: &'a [u8],
    /// Those that should be the cells.
    pub words: Words<'a>,
    pub delimiter: Option<Delimiter>,
    /// If columns were picked: all the fields, and those columns.
    pub table: Option<(&'a Fields, &'a Columns)>,
}

impl<'a> Row<'a> {
    /// A row that holds nothing but cells.
    #[inline]
    pub fn of_cells(text: &'a [u8], delimiter: Option<Delimiter>) -> Self {
        let mut words = Words::of_line(text);
        if delimiter == Some(Delimiter::Tab) {
            words.flaw = words.flaw.or_else(|| hole_between_tabs(text));
        }
        Self { text, words, delimiter, table: None }
    }

    pub fn of_table(
        text: &'a [u8],
        delimiter: Delimiter,
        fields: &'a mut Fields,
        columns: &'a Columns,
    ) -> Self {
        let fields = fields.split(text, delimiter);
        let delimiter = (fields.len() > 1
            || fields.quotes != Quotes::Closed
            || delimiter == Delimiter::Markdown)
            .then_some(delimiter);
        Self { text, words: fields.words(columns), delimiter, table: Some((fields, columns)) }
    }

    pub fn quotes(&self) -> Quotes {
        self.table.map_or(Quotes::Closed, |(fields, _)| fields.quotes)
    }

    pub fn shape(&self) -> Option<Shape> {
        self.table.map(|(fields, columns)| Shape::of(fields, columns))
    }

    /// Whether the row has nothing but separators and wrapping. `""` alone is how a CSV writer
    /// marks an empty field, where a blank line would be lost.
    pub fn is_blank(&self) -> bool {
        let has_other_fields =
            || self.text.contains(&b'#') || !Words::of_line(self.text).list.is_empty();
        self.words.list.is_empty()
            && self.text != b"\"\""
            && !(self.table.is_some() && has_other_fields())
    }

    /// Whether a row that starts like a comment is a row with such an id.
    pub fn has_remark_for_id<P: Puzzle>(&self) -> bool {
        let Some((fields, columns)) = self.table else { return false };
        let has_cells = self.words.are_placeholders()
            || Layout::guess::<P>(&self.words).is_some_and(|layout| {
                self.words.could_be_board::<P>()
                    && (layout != Layout::DigitRows || self.words.read_alone::<P>().is_some())
            });
        let is_one_word = !matches!(fields.get(0), [] | [_] | [_, b' ', ..]);
        match self.delimiter {
            Some(Delimiter::Blanks) => is_one_word && has_cells,
            _ => {
                has_cells
                    || fields.quotes == Quotes::Open
                    || is_one_word && fields.len() >= *columns.end()
            }
        }
    }

    /// The cells, if the row keeps to the dialect.
    pub fn codes<P: Puzzle>(&self, dialect: &Dialect) -> Result<Codes, String> {
        let codes = self.words.codes::<P>(Some(dialect.layout))?;
        if let (Some((fields, _)), Some(first)) = (self.table, dialect.shape)
            && fields.len() != first.fields
        {
            self.shape().map_or(Ok(()), |shape| shape.check(first, "the first row"))?;
        }
        Ok(codes)
    }
}

impl Words<'_> {
    /// The layout and the cells, if the words make a good row with nothing to hold it to.
    pub fn read_alone<P: Puzzle>(&self) -> Option<(Layout, Codes)> {
        let layout = Layout::guess::<P>(self)?;
        Some((layout, self.codes::<P>(Some(layout)).ok()?))
    }
}

/// Tabs that line cells up give the shorter ones more tabs. Any other extra tab ends an empty field.
fn hole_between_tabs(line: &[u8]) -> Option<Flaw> {
    memchr::memmem::find(line, b"\t\t")?;
    let text = Tokens::of_line(line).uncommented().trim_ascii_end();
    if text.trim_ascii_start().contains(&b' ') {
        return None;
    }
    let cells = text.split(|&byte| byte == b'\t').zip(1..).filter(|(cell, _)| !cell.is_empty());
    let cells: Vec<(&[u8], usize)> = cells.take(32).collect();
    // For each cell but the last: its length, the tabs after it, and its column.
    let gaps = || cells.windows(2).map(|pair| (pair[0].0.len(), pair[1].1 - pair[0].1, pair[0].1));
    let is_hole = |&(len, tabs, _): &_| gaps().any(|other| other.0 <= len && other.1 < tabs);
    gaps().find(is_hole).map(|(_, _, column)| Flaw::EmptyColumn(column + 1))
}

/// The delimiter that makes the best row of `text`, and whether another makes as good a row with
/// other cells. `above` is the line above, if that is a title.
pub fn sniff<P: Puzzle>(
    text: &[u8],
    fields: &mut Fields,
    columns: &Columns,
    above: Option<(&[u8], Delimiter)>,
) -> (Delimiter, bool) {
    let hint = above.map(|(_, delimiter)| delimiter);
    // A sentence may have one comma. A line with more, that reaches the cells, is a header.
    let header = above
        .map(|(text, delimiter)| fields.split(text, delimiter).len())
        .filter(|&names| names > 2 && names >= *columns.end() && hint != Some(Delimiter::Blanks));
    let try_out = |delimiter: Delimiter| {
        let row = Row::of_table(text, delimiter, fields, columns);
        let (fields, _) = row.table.expect("it has columns");
        let cells = row.words.read_alone::<P>().filter(|_| fields.quotes != Quotes::Broken);
        let is_open = fields.quotes == Quotes::Open;
        let closed = 0..fields.len() - usize::from(is_open);
        let reaches = fields.len() >= *columns.end();
        let is_as_wide = Layout::guess::<P>(&row.words).is_some() || row.words.are_placeholders();
        let is_damaged_row =
            row.words.could_be_board::<P>() && (is_as_wide || delimiter != Delimiter::Blanks);
        let is_bare = |cells: Range<usize>| {
            let from_delimiter =
                text[..cells.start].rsplit(|&byte| byte == delimiter.byte()).next();
            let mut bytes = from_delimiter.unwrap_or_default().iter().chain(&text[cells]);
            bytes.all(|byte| *byte == delimiter.byte() || !b",;|\t".contains(byte))
        };
        // In order of weight. Blanks stand in many a note and title, so they count for little.
        let merits = [
            row.delimiter == hint && header.is_some_and(|names| names.abs_diff(fields.len()) <= 1),
            cells.is_some(),
            cells.is_some() && delimiter != Delimiter::Blanks,
            cells.is_some() && fields.span(columns).is_some_and(is_bare),
            reaches && (is_damaged_row && row.delimiter.is_some() || cells.is_some()),
            reaches && row.delimiter.is_some_and(|delimiter| delimiter != Delimiter::Blanks),
            is_damaged_row && row.delimiter.is_some() || cells.is_some(),
            (delimiter != Delimiter::Blanks || is_damaged_row)
                && closed.into_iter().all(|index| fields.is_well_quoted(text, index)),
            delimiter != Delimiter::Blanks,
            row.delimiter.is_some() && row.delimiter == hint,
            row.delimiter.is_some(),
        ];
        (merits, fields.len(), cells, delimiter)
    };
    let tried: Vec<_> = Delimiter::candidates(text, hint).map(try_out).collect();
    let best = tried.iter().min_by_key(|&&(merits, fields, ..)| Reverse((merits, fields)));
    let &(merits, _, cells, delimiter) = best.expect("blanks are always tried");
    (delimiter, tried.iter().any(|other| other.0 == merits && other.2 != cells))
}
