//! Quotes that may not have been meant as quoting, such as the inch mark in `7" screen`.
//!
//! A field that starts with a quote runs to the next one, across lines. If that ends a field, this
//! is legal quoting and the lines are one row, unless they look like rows: that is an error. If it
//! ends no field, each line is read by itself.

use bubble_text::excerpt;

use super::names::NamedHeader;
use super::remarks;
use super::resemblance::could_be_cells;
use crate::batch::Delimiter;
use crate::lines;
use crate::puzzle::Game;
use crate::syntax::cells::{self, Layout};
use crate::syntax::fields::{Fields, Quotes};
use crate::syntax::row::{Row, TableRow};
use crate::syntax::word;

/// What the quotes make of the lines of a row so far.
#[derive(Clone, Copy, PartialEq)]
pub enum Joining {
    OneRow,
    /// One row whose quotes hold lines that look like rows, which would get no answers.
    TakesInRows,
    /// The row ends inside quotes, so the next line may belong to it.
    GoesOn(Delimiter),
    /// A quote was a stray one, so each line must be read by itself.
    NotOneRow,
}

/// Decides whether `row` is complete. Unless `may_go_on`, it ends here even inside quotes.
/// `table_width` gives the number of fields in the first row or the header, if there is one yet.
#[inline]
pub fn joining(
    game: Game,
    row: &Row,
    is_comment: bool,
    may_go_on: bool,
    table_width: impl FnOnce() -> Option<usize>,
) -> Joining {
    if let (Quotes::Open, Some(delimiter)) = (row.quotes, row.delimiter)
        && may_go_on
        && (!is_comment || remarks::may_have_cells_further_down(game, row))
    {
        return Joining::GoesOn(delimiter);
    }
    if !row.table.is_some_and(|table| table.fields.spans_lines) {
        return Joining::OneRow;
    }
    if row.quotes != Quotes::Closed || is_comment {
        return Joining::NotOneRow;
    }
    match cells::read_in_any_layout(game, &row.words) {
        Some((layout, _)) if takes_in_rows(game, row, layout) => Joining::TakesInRows,
        None if hides_good_row(game, row) => Joining::NotOneRow,
        _ if has_lines_as_wide_as_rows(game, row, table_width()) => Joining::TakesInRows,
        _ => Joining::OneRow,
    }
}

/// Whether several lines of a good row look like rows, as when `A1,…,"hard` is closed by `A2,…,7"`.
/// A line needs the row's `layout`, since a field may hold a board as four lines. It also needs a
/// delimiter, since a note may quote a bare board.
fn takes_in_rows(game: Game, row: &Row, layout: Layout) -> bool {
    let looks_like_row = |line: &Row| {
        line.delimiter.is_some()
            && Layout::guess(game, &line.words) == Some(layout)
            && could_be_cells(game, &line.words)
    };
    lines_with_digits(row.text).filter(|line| reads_as(line, row, looks_like_row)).count() > 1
}

/// Whether several lines each have as many fields as the table, or as the row that they make,
/// whatever stands for their cells: `A1,…,"hard` and `A2,tbd,7"`.
fn has_lines_as_wide_as_rows(game: Game, row: &Row, table_width: Option<usize>) -> bool {
    let Some(table) = row.table else { return false };
    // The four lines of a board in one field may be as wide by chance.
    if table.cell_span().is_some_and(|cells| lines::has_break(&row.text[cells]))
        && cells::read_in_any_layout(game, &row.words).is_some()
    {
        return false;
    }
    // A note has commas and blanks too, as in `red, green or blue`.
    let is_prose = |line: &Row| match line.delimiter {
        Some(Delimiter::Blanks) => !could_be_cells(game, &line.words),
        _ => line.is_spaced_like_prose() && !row.is_spaced_like_prose(),
    };
    table_width.into_iter().chain([table.fields.len()]).filter(|&width| width > 1).any(|width| {
        let is_as_wide = |line: &Row| {
            line.table.is_some_and(|table| table.fields.len() == width) && !is_prose(line)
        };
        lines::split(row.text).filter(|line| reads_as(line, row, is_as_wide)).count() > 1
    })
}

/// What to say if a header's quotes hold a good row. Only its names show where the cells stand.
pub fn rows_lost_in_header(game: Game, text: &[u8], header: NamedHeader) -> Option<String> {
    let mut fields = Fields::default();
    let row = Row::of_table(text, header.delimiter?, &mut fields, header.columns);
    hides_good_row(game, &row).then(|| lost_rows(&row, header.line))
}

/// Whether the joined lines of a bad row are better read apart: the first has all its columns, and
/// a later one is a good row.
fn hides_good_row(game: Game, row: &Row) -> bool {
    let is_wide = |line: &Row| line.table.is_some_and(TableRow::reaches_cells);
    let is_good = |line: &Row| cells::read_in_any_layout(game, &line.words).is_some();
    let mut lines = lines::split(row.text);
    lines.next().is_some_and(|first| reads_as(first, row, is_wide))
        && lines.any(|line| reads_as(line, row, is_good))
}

/// A quick test for the fast path: if it is false, the row [takes in](Joining::TakesInRows) no
/// rows.
pub fn could_take_in_rows(row: &[u8], delimiter: u8) -> bool {
    // Any blank may stand for a space.
    delimiter == b' '
        || lines::split(row).filter(|line| line.contains(&delimiter)).count() > 1
        || lines_with_digits(row).count() > 1
}

/// The lines that have at least the four digits of a row.
fn lines_with_digits(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    lines::split(text).filter(|line| word::count_digits(line) >= 4)
}

/// Whether `line`, one of the lines of `row`, passes a test when it is split by itself.
fn reads_as(line: &[u8], row: &Row, is_of_kind: impl Fn(&Row) -> bool) -> bool {
    let Some(table) = row.table else { return false };
    let Some(delimiter) = table.fields.delimiter else { return false };
    let text = lines::without_end(line);
    let is_row = |text: &[u8]| {
        is_of_kind(&Row::of_table(text, delimiter, &mut Fields::default(), table.columns))
    };
    // A stray quote may hide the line's delimiters.
    let unquoted = || Vec::from_iter(text.iter().copied().filter(|&byte| byte != b'"'));
    is_row(text) || is_row(&unquoted())
}

/// What to say about a row that starts on line `first`, and [takes in rows](Joining::TakesInRows).
pub fn lost_rows(row: &Row, first: u64) -> String {
    let fields = row.table.expect("only the quotes of a table join lines").fields;
    let mut texts = (0..fields.len()).map(|index| &row.text[fields.place(index)]);
    let quote = first_line_of(texts.find(|text| lines::has_break(text)).unwrap_or(row.text));
    let last = first + lines::split(row.text).count() as u64 - 1;
    format!(
        "the quote in `{quote}` opens here and takes in lines that look like rows, up to line \
         {last}; if they are rows, remove the quote, and if they are one note, put it on one line"
    )
}

/// What to say about a row whose last field opens a quote that nothing closes properly.
pub fn unclosed(row: &Row) -> Option<String> {
    let fields = row.table.filter(|_| row.quotes == Quotes::Open)?.fields;
    let quote = first_line_of(&row.text[fields.place(fields.len() - 1)]);
    Some(format!(
        "the quote in `{quote}` opens and is not closed at the end of a field; close or remove it"
    ))
}

fn first_line_of(field: &[u8]) -> String {
    excerpt(lines::without_end(lines::split(field).next().unwrap_or_default()))
}
