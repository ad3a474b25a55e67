//! Lines that stand for no row: blank ones, comments, code fences, and Markdown rules.

use super::dialect::Dialect;
use super::json;
use super::resemblance::could_be_cells;
use crate::batch::Delimiter;
use crate::puzzle::Game;
use crate::syntax::cells::{self, Layout};
use crate::syntax::fields::Quotes;
use crate::syntax::row::{Row, TableRow};
use crate::syntax::words::Words;
use crate::syntax::{tokens, word};

/// Whether a line has nothing but separators and wrapping. `[]` and `""` are not blank: they are
/// how JSON and CSV writers mark a board that is empty.
#[inline]
pub fn is_blank(row: &Row) -> bool {
    if !row.words.list.is_empty() {
        return false;
    }
    let Some(table) = row.table else { return !json::is_empty_item(row.text) };
    let has_other_fields = row.text.contains(&b'#') || !Words::of_line(row.text).list.is_empty();
    !has_other_fields && (table.fields.len() > 1 || !json::is_empty_item(row.text))
}

/// Whether a line starts like a comment or a code fence.
#[inline]
pub fn starts_like_comment(line: &[u8]) -> bool {
    match tokens::skip_blanks(line, None) {
        text @ [b'#', ..] => !word::starts_with_failed_cell(text),
        text => text.starts_with(b"```") || text.starts_with(b"~~~"),
    }
}

/// Whether a line's first column is a lone `#`, which is how many headers name the rows' numbers.
pub fn starts_with_hash_column(line: &[u8]) -> bool {
    matches!(line.trim_ascii_start(), [b'#', b',' | b';' | b'\t' | b'|', ..])
}

/// Whether a line is a comment or a code fence. With `--columns 2`, `#7,2434…` is a row with an id,
/// and `#7,oops` is a damaged one. `#TODO, later` is a comment.
pub fn is_comment(game: Game, row: &Row, dialect: Option<&Dialect>) -> bool {
    if !starts_like_comment(row.text) {
        return false;
    }
    let Some(table) = row.table.filter(|table| table.columns.follow_an_id()) else { return true };
    if row.delimiter == Some(Delimiter::Blanks) {
        return !(starts_with_id(table) && has_cells(game, row));
    }
    let is_sentence = row.is_spaced_like_prose()
        && !dialect.is_some_and(|dialect| dialect.is_spaced_like_prose)
        && word::count_digits(table.fields.get(0)) == 0;
    let has_lost_cells = starts_with_id(table) && table.reaches_cells() && !is_sentence;
    !has_cells(game, row) && !has_lost_cells
}

/// Whether a line such as `#7,"two` may yet be a row, with its cells after the quoted line break.
pub fn may_have_cells_further_down(game: Game, row: &Row) -> bool {
    let Some(table) = row.table.filter(|table| table.columns.follow_an_id()) else { return false };
    row.quotes == Quotes::Open
        && (table.fields.len() < table.columns.first || could_be_cells(game, &row.words))
}

/// `#7` may be an id. `#` and `# 7` more likely start a comment.
pub fn starts_with_id(table: TableRow) -> bool {
    !matches!(table.fields.get(0), [] | [_] | [_, b' ', ..])
}

fn has_cells(game: Game, row: &Row) -> bool {
    match Layout::guess(game, &row.words) {
        _ if row.words.are_placeholders() => true,
        // `2026` is as wide as a row of digits, so only a good row counts.
        Some(Layout::DigitRows) => cells::read_in_any_layout(game, &row.words).is_some(),
        Some(_) => could_be_cells(game, &row.words),
        None => false,
    }
}

/// Whether a line is written like the Markdown rule `|---|:-:|`. It is one only right under a
/// header. Anywhere else it is a row with dashes for cells.
#[inline]
pub fn looks_like_rule(line: &[u8]) -> bool {
    line.iter().all(|byte| b"|-:+ \t".contains(byte))
        && line.contains(&b'|')
        && [b"--", b":-", b"-:", b"|-"].into_iter().any(|part| word::contains(line, part))
}

/// Whether a line is part of a grid that is drawn around cells, as `|---+---|` is.
pub fn is_grid_line(line: &[u8]) -> bool {
    looks_like_rule(line) && word::contains(line, b"-+-")
}

/// Whether a rule has so few dashes that it could as well be a row, as `-|-|-|-` could.
pub fn rule_could_be_row(rule: &[u8]) -> bool {
    !rule.contains(&b':') && !word::contains(rule, b"---")
}
