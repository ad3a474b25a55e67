//! Which delimiter splits a row.

use std::cmp::Reverse;
use std::ops::Range;

use super::dialect::Dialect;
use super::remarks;
use super::resemblance::could_be_cells;
use crate::batch::Delimiter;
use crate::lines::HeldLine;
use crate::puzzle::Game;
use crate::syntax::cells::{self, Layout};
use crate::syntax::fields::{Columns, Fields, Quotes};
use crate::syntax::row::{Row, TableRow};
use crate::syntax::tokens;
use crate::syntax::words::Words;

/// A delimiter, and whether another makes as good a row with other cells.
pub struct ChosenDelimiter {
    pub delimiter: Delimiter,
    pub is_ambiguous: bool,
}

/// The delimiter of a line that holds nothing but cells. `2434224433222333` has none.
pub fn between_cells(line: &[u8]) -> Option<Delimiter> {
    let text = tokens::trim(tokens::uncommented(line));
    let has = |byte| text.contains(&byte);
    match text {
        [b'|', .., b'|'] => Some(Delimiter::Markdown),
        _ if has(b'|') => Some(Delimiter::Bar),
        _ if has(b';') => Some(Delimiter::Semicolon),
        _ if has(b'\t') && !has(b' ') => Some(Delimiter::Tab),
        _ if has(b',') => Some(Delimiter::Comma),
        _ => (Words::of_line(text).list.len() > 1).then_some(Delimiter::Blanks),
    }
}

/// The delimiters that `row` could have, the likelier first. `above` is that of the line above.
pub fn candidates(row: &[u8], above: Option<Delimiter>) -> Vec<Delimiter> {
    let is_markdown = match tokens::trim(row) {
        [b'|', .., b'|'] => above != Some(Delimiter::Bar),
        // A Markdown row may lack its last bar, or have a comment after it.
        text => text.starts_with(b"|") && above == Some(Delimiter::Markdown),
    };
    let bars = if is_markdown { Delimiter::Markdown } else { Delimiter::Bar };
    let mut all = vec![Delimiter::Comma, Delimiter::Semicolon, Delimiter::Tab, bars];
    // Every delimiter that the row lacks leaves it as one field, so only the first is tried.
    let first_absent = all.iter().copied().find(|one| !row.contains(&one.byte()));
    all.retain(|&one| row.contains(&one.byte()) || Some(one) == first_absent);
    all.push(Delimiter::Blanks);
    all
}

/// How well a delimiter fits a row. The fields are compared in order, so earlier ones weigh more.
/// Blanks count for little, as notes and titles have them whatever the delimiter.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    /// The header has this delimiter too, and about as many fields.
    matches_header: bool,
    yields_cells: bool,
    yields_cells_without_blanks: bool,
    /// No other delimiter stands among the cells or before them, as `;` does in `A,2;4;3;4`.
    yields_clean_cells: bool,
    /// The row has all the columns, and cells in them that are good or damaged.
    fills_the_columns: bool,
    reaches_the_columns_without_blanks: bool,
    /// There are cells, good or damaged, even if the row ends early.
    finds_something_like_cells: bool,
    /// Each quote stands where a CSV writer would put it.
    explains_the_quotes: bool,
    is_not_blanks: bool,
    matches_line_above: bool,
    splits_the_row: bool,
}

impl Fit {
    /// `header_fields` is the width of the line above, if that is a header.
    fn of(game: Game, row: &Row, above: Option<Delimiter>, header_fields: Option<usize>) -> Self {
        let table = row.table.expect("it has columns");
        let delimiter = table.fields.delimiter.expect("it was split");
        let is_not_blanks = delimiter != Delimiter::Blanks;
        let splits_the_row = row.delimiter.is_some();
        let matches_line_above = splits_the_row && row.delimiter == above;
        let yields_cells =
            row.quotes != Quotes::Broken && cells::read_in_any_layout(game, &row.words).is_some();

        let is_as_wide = Layout::guess(game, &row.words).is_some() || row.words.are_placeholders();
        let is_damaged_row = could_be_cells(game, &row.words) && (is_as_wide || is_not_blanks);
        let finds_something_like_cells = yields_cells || is_damaged_row && splits_the_row;

        let closed_fields = table.fields.len() - usize::from(table.fields.quotes == Quotes::Open);
        let is_well_quoted =
            (0..closed_fields).all(|index| table.fields.is_well_quoted(row.text, index));
        let is_clean = |cells| has_no_other_delimiter(row.text, cells, delimiter);
        Self {
            matches_header: matches_line_above
                && header_fields.is_some_and(|names| names.abs_diff(table.fields.len()) <= 1),
            yields_cells,
            yields_cells_without_blanks: yields_cells && is_not_blanks,
            yields_clean_cells: yields_cells && table.cell_span().is_some_and(is_clean),
            fills_the_columns: table.reaches_cells() && finds_something_like_cells,
            reaches_the_columns_without_blanks: table.reaches_cells()
                && splits_the_row
                && is_not_blanks,
            finds_something_like_cells,
            explains_the_quotes: is_well_quoted && (is_not_blanks || is_damaged_row),
            is_not_blanks,
            matches_line_above,
            splits_the_row,
        }
    }
}

fn has_no_other_delimiter(text: &[u8], cells: Range<usize>, delimiter: Delimiter) -> bool {
    let own = delimiter.byte();
    let start = memchr::memrchr(own, &text[..cells.start]).unwrap_or(0);
    text[start..cells.end].iter().all(|byte| *byte == own || !b",;|\t".contains(byte))
}

/// The delimiter that fits a row best, while the file has none yet.
pub fn best_fit(
    game: Game,
    text: &[u8],
    columns: Columns,
    above: Option<&HeldLine>,
) -> ChosenDelimiter {
    struct Trial {
        delimiter: Delimiter,
        fit: Fit,
        fields: usize,
        cells: Option<(Layout, [u8; 16])>,
    }

    // `Round 2, group B` has two fields too. It takes three to be sure of a header.
    let header_fields = above
        .filter(|above| above.delimiter != Some(Delimiter::Blanks))
        .and_then(|above| Some(Fields::of(&above.text, above.delimiter?).len()))
        .filter(|&names| names > 2 && names >= columns.last);
    let above = above.and_then(|above| above.delimiter);
    let mut fields = Fields::default();
    let mut trials = Vec::new();
    for delimiter in candidates(text, above) {
        let row = Row::of_table(text, delimiter, &mut fields, columns);
        let fit = Fit::of(game, &row, above, header_fields);
        let cells = cells::read_in_any_layout(game, &row.words).filter(|_| fit.yields_cells);
        trials.push(Trial { delimiter, fit, fields: fields.len(), cells });
    }
    // Unlike `max_by_key`, this takes the first of equals, which is the likelier delimiter.
    let best = trials.iter().min_by_key(|trial| Reverse((trial.fit, trial.fields)));
    let best = best.expect("blanks are always tried");
    let is_ambiguous =
        trials.iter().any(|other| other.fit == best.fit && other.cells != best.cells);
    ChosenDelimiter { delimiter: best.delimiter, is_ambiguous }
}

/// Another delimiter for a row that is bad in the file's own, as `B;2434…` is under `A,2434…` where
/// two exports were joined.
pub fn alternative(game: Game, row: &Row, dialect: &Dialect) -> Option<ChosenDelimiter> {
    let columns = row.table?.columns;
    let layout = Some(dialect.layout);
    if row.quotes != Quotes::Broken && cells::read(game, &row.words, layout).is_ok() {
        return None;
    }
    let is_comment = remarks::starts_like_comment(row.text);
    let mut found: Option<(ChosenDelimiter, _)> = None;
    let mut has_delimiter = false;
    let mut fields = Fields::default();
    for delimiter in candidates(row.text, dialect.delimiter) {
        // Blanks separate columns only in a line that has nothing else to do so.
        if delimiter == Delimiter::Blanks && (has_delimiter || is_comment) {
            break;
        }
        let other = Row::of_table(row.text, delimiter, &mut fields, columns);
        let table = other.table?;
        has_delimiter |= delimiter != Delimiter::Bar && table.fields.len() > 1;
        let Ok(codes) = cells::read(game, &other.words, layout) else { continue };
        if other.quotes == Quotes::Broken
            || is_comment && !remarks::starts_with_id(table)
            || is_damaged_in_own_delimiter(game, row, dialect, table)
        {
            continue;
        }
        match &mut found {
            Some((choice, first_codes)) => choice.is_ambiguous |= codes != *first_codes,
            None => found = Some((ChosenDelimiter { delimiter, is_ambiguous: false }, codes)),
        }
    }
    found.map(|(choice, _)| choice)
}

/// Whether `row` is a damaged row with a board in its id or its note, and only by chance the good
/// row `other`. In a CSV file, `B,,was;2434…` has lost its board.
fn is_damaged_in_own_delimiter(game: Game, row: &Row, dialect: &Dialect, other: TableRow) -> bool {
    let Some(own) = row.table else { return false };
    let (Some(own_cells), Some(other_cells)) = (own.cell_span(), other.cell_span()) else {
        return false;
    };
    // Blanks split any line, so the number of its fields is no evidence.
    if dialect.delimiter == Some(Delimiter::Blanks) && !could_be_cells(game, &row.words) {
        return false;
    }
    let is_as_wide = dialect.shape.is_some_and(|first| first.fields == own.fields.len());
    let has_no_values = row.has_empty_cells() || row.words.are_placeholders();
    let is_in_note = other_cells.start >= own_cells.end;
    if is_in_note {
        is_as_wide || has_no_values || could_be_cells(game, &row.words)
    } else {
        is_as_wide && has_no_values
    }
}
