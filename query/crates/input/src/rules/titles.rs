//! What stands above the first row: titles, a header, the count of boards, and first rows that have
//! lost their cells and so look like titles.

use super::remarks;
use super::resemblance::{could_be_cells, could_be_row_of_four};
use crate::batch::Delimiter;
use crate::lines::HeldLine;
use crate::puzzle::Game;
use crate::syntax::cells::{self, Layout};
use crate::syntax::fields::{Columns, Fields};
use crate::syntax::number::{self, Number};
use crate::syntax::row::{Row, TableRow};
use crate::syntax::words::{Flaw, Words};
use crate::syntax::{tokens, word};

/// A longer number alone on the first line is a mistyped board, not a count.
const MAX_COUNT_DIGITS: usize = 12;

/// What headers call a column of boards.
const BOARD_NAMES: [&str; 8] =
    ["board", "cell", "digit", "grid", "position", "puzzle", "state", "tile"];

/// Whether a line above the first row is a title or a header.
pub fn is_title(game: Game, row: &Row) -> bool {
    let all = Words::of_line(row.text);
    numbers_the_columns(game, row)
        || !all.list.is_empty() && !could_be_cells(game, &row.words) && !could_be_cells(game, &all)
}

/// Whether a line above the first row starts with `#` and yet is the header, as `#,code,note` and
/// `#id,board` are. Under another header, `#,off` is a comment.
pub fn is_header_with_hash(game: Game, row: &Row, above: Option<&HeldLine>) -> bool {
    let Some(table) = row.table.filter(|table| table.columns.follow_an_id()) else { return false };
    if !row.text.trim_ascii_start().starts_with(b"#") || !table.reaches_cells() {
        return false;
    }
    let is_header = |above: &HeldLine| {
        let Some(delimiter) = above.delimiter.filter(|&by| by != Delimiter::Blanks) else {
            return false;
        };
        let mut names = Fields::default();
        is_header_of(above, &Row::of_table(&above.text, delimiter, &mut names, table.columns))
    };
    if remarks::starts_with_hash_column(row.text) {
        let are_names = !row.words.list.is_empty() && !could_be_cells(game, &row.words);
        (are_names || numbers_the_columns(game, row))
            && (board_name(row).is_some() || !above.is_some_and(is_header))
    } else {
        remarks::starts_with_id(table) && board_name(row).is_some() && !above.is_some_and(is_header)
    }
}

/// The number that stands alone in a line, if it could be the count of boards.
pub fn lone_number(row: &Row) -> Option<u64> {
    // In `7,,` with `--columns 2`, the number is an id.
    if row.table.is_some_and(|table| table.fields.len() > 1 && table.columns.follow_an_id()) {
        return None;
    }
    let all = Words::of_line(row.text);
    let [word] = all.list[..] else { return None };
    if word.len() > MAX_COUNT_DIGITS || word::is_rounded_board(word) || all.flaw.is_some() {
        return None;
    }
    match number::parse(word)? {
        Number::Whole(value) => value.try_into().ok(),
        Number::Fraction => None,
    }
}

/// Whether a line is four Bubble cells run together, good or bad.
pub fn is_digit_row(game: Game, row: &Row) -> bool {
    could_be_row_of_four(game, &row.words)
        && Layout::guess(game, &row.words) == Some(Layout::DigitRows)
}

/// Whether a line numbers the columns, as pandas does. `0,1,…,15` is never a board. `0,1,2,3` is a
/// good Bubble row, so it is a header only after an unnamed index: `,0,1,2,3`.
fn numbers_the_columns(game: Game, row: &Row) -> bool {
    let words = &row.words;
    let has_unnamed_index = match row.table {
        Some(table) => table.columns.follow_an_id() && table.fields.get(0).is_empty(),
        None => words.flaw == Some(Flaw::EmptyColumn(1)),
    };
    let is_bad_row = || cells::read_in_any_layout(game, words).is_none();
    let is_markdown = row.delimiter == Some(Delimiter::Markdown);
    match words.list.len() {
        1 => words.list[0] == b"0" && has_unnamed_index,
        4 if count_up(words, 0, 4) => has_unnamed_index || is_bad_row(),
        4 if count_up(words, 1, 4) => is_markdown && is_bad_row(),
        _ => count_up(words, 0, 16) || count_up(words, 1, 16),
    }
}

/// Whether the words hold `len` numbers that count up from `first`.
fn count_up(words: &Words, first: i64, len: usize) -> bool {
    let is_label = |(word, label): (&&[u8], i64)| number::parse(word) == Some(Number::Whole(label));
    words.list.windows(len).any(|labels| labels.iter().zip(first..).all(is_label))
}

/// Whether a line only underlines the one above it, as `-----` or `== ====` does.
pub fn is_underline(line: &[u8]) -> bool {
    line.iter().all(|byte| b"-=_+ ".contains(byte))
}

/// Whether a title is surely the header of the row `below`, as `board` and `id,note,code` are, and
/// `Round 2` is not. A number between the two is then a damaged row, and no count.
pub fn is_header_of(title: &HeldLine, below: &Row) -> bool {
    let delimiter = below.delimiter.or(title.delimiter).unwrap_or(Delimiter::Comma);
    let mut names = Fields::default();
    let fields = &Fields::of(below.text, delimiter);
    let columns = below.table.map_or(Columns { first: 1, last: fields.len() }, |row| row.columns);
    let header = Row::of_table(&title.text, delimiter, &mut names, columns);
    let are_names = match (fields.len(), delimiter) {
        (1, _) if below.table.is_some() => Words::of_line(&title.text).list.len() == 1,
        // The words of any title would pass for a list of names.
        (1, _) | (_, Delimiter::Blanks) => board_name(&header).is_some(),
        _ => are_plain_names(&header) || board_name(&header).is_some(),
    };
    let is_markdown = title.has_rule_after && below.delimiter == Some(Delimiter::Markdown);
    let fits = are_names && names_every_column(&header, TableRow { fields, columns });
    !title.has_blank_after && (is_markdown || fits)
}

/// Whether a line that looks like a title is a row, given the titles `above` and the row `below`.
pub fn is_lost_row(game: Game, above: &[HeldLine], title: &HeldLine, below: &Row) -> bool {
    if is_in_markdown_body(above, title, below) || is_empty_row_of_drawing(above.last(), title) {
        return true;
    }
    match below.table {
        Some(_) => is_lost_table_row(game, above.last(), title, below),
        None => !title.has_blank_after && is_lost_digit_row(game, &title.text, &below.words),
    }
}

/// Under the rule of a Markdown table, there is nothing but rows.
fn is_in_markdown_body(above: &[HeldLine], title: &HeldLine, below: &Row) -> bool {
    let mut same_table = above.iter().rev().take_while(|line| !line.has_blank_after);
    matches!(below.delimiter, Some(Delimiter::Markdown | Delimiter::Bar))
        && !title.has_blank_after
        && !title.has_rule_after
        && same_table.any(|line| line.has_rule_after)
}

/// Whether a line is a row of empty cells such as `|____|____|____|____|`, and underlines no title.
fn is_empty_row_of_drawing(above: Option<&HeldLine>, title: &HeldLine) -> bool {
    let is_drawn = |line: &HeldLine| {
        let words = Words::of_line(&line.text);
        matches!(words.list.len(), 4 | 16) && are_all_marks(&words)
    };
    match above.filter(|above| !above.has_blank_after) {
        Some(above) => is_drawn(title) && is_drawn(above),
        // With blanks alone, it may be the top of a frame.
        None => is_drawn(title) && title.delimiter.is_some_and(|by| by != Delimiter::Blanks),
    }
}

/// Above Bubble cells that are run together: `2434 my favourite`, or an empty row drawn as `____`.
fn is_lost_digit_row(game: Game, title: &[u8], below: &Words) -> bool {
    let starts_with_row = match title.split_first_chunk::<4>() {
        Some((row, [b' ' | b'\t' | b',' | b';', ..])) => row.iter().all(word::is_bubble_digit),
        _ => false,
    };
    let is_above_row = matches!(below.list[..], [row] if word::is_digit_row(row));
    below.are_run_together(game)
        && (starts_with_row && is_above_row || are_drawn_empty(&Words::of_line(title), below))
}

/// Whether the words have a `_` or a `.` for each digit below them, as `____` has above `2434`.
fn are_drawn_empty(words: &Words, below: &Words) -> bool {
    !words.list.is_empty() && are_all_marks(words) && words.total_len() == below.total_len()
}

fn are_all_marks(words: &Words) -> bool {
    words.list.concat().iter().all(|byte| b"_.".contains(byte))
}

/// With `--columns`, a title is a row if it has an id like the row below (`A1,oops` above `A2,…`),
/// if its cells are empty (`red,`), or if it stands under a header (`red,tbd` under `team,board`).
fn is_lost_table_row(game: Game, above: Option<&HeldLine>, title: &HeldLine, below: &Row) -> bool {
    let model = below.table.expect("it has columns");
    let columns = model.columns;
    let Some(delimiter) = below.delimiter.or(title.delimiter) else {
        return !title.has_blank_after && is_lost_digit_row(game, &title.text, &below.words);
    };
    let mut fields = Fields::default();
    let row = Row::of_table(&title.text, delimiter, &mut fields, columns);
    let own = row.table.expect("it has columns").fields;
    if numbers_the_columns(game, &row) {
        return false;
    }
    let is_as_wide = own.len() == model.fields.len();
    let by_blanks = delimiter == Delimiter::Blanks;

    let id = if columns.follow_an_id() { 0 } else { columns.last };
    let has_like_id = are_like_ids(own.get(id), model.fields.get(id)) && (is_as_wide || !by_blanks);
    if has_like_id || are_drawn_empty(&row.words, &below.words) && !is_underline(&title.text) {
        return true;
    }

    let mut names = Fields::default();
    let header = above.map(|above| Row::of_table(&above.text, delimiter, &mut names, columns));
    let header = header.filter(|header| names_every_column(header, model));
    // A spreadsheet saves a title as `Round 2,,` too, but often with an empty row after it. `sep=;`
    // is Excel's way to name the delimiter.
    if row.has_empty_cells() && own.get(0) != b"sep=" {
        return header.is_some() || !title.has_blank_after;
    }
    let Some(header) = header.filter(|_| !is_underline(&title.text)) else { return false };
    if !is_as_wide {
        return !by_blanks;
    }
    // Either line could be the header: `Round 2, group B` is as wide as `id,board` under it.
    let is_set_off = above.is_some_and(|above| above.has_blank_after) || title.has_rule_after;
    let is_upper_header = names_the_cells(&header) || !by_blanks && are_plain_names(&header);
    // Under `team,board`, the row `red,no board` only repeats the name of its column.
    let repeats_name = board_name(&header).is_some_and(|name| cell_names(&row)[0].contains(name));
    let is_lower_header =
        names_the_cells(&row) && (by_blanks || !repeats_name || row.text == header.text);
    !is_set_off && is_upper_header && !is_lower_header
}

/// Whether a line is as wide as the rows, and has no empty field but perhaps that of an index.
fn names_every_column(line: &Row, model: TableRow) -> bool {
    let names = line.table.expect("it has columns").fields;
    names.len() == model.fields.len() && names.iter().skip(1).all(|name| !name.is_empty())
}

/// Whether a line reads as a list of names, unlike `Round 2, group B` and `Date:,2026-12-25`.
fn are_plain_names(line: &Row) -> bool {
    let names = line.table.expect("it has columns").fields;
    let is_name = |name: &[u8]| {
        !name.ends_with(b":") && !tokens::trim(name).first().is_some_and(u8::is_ascii_digit)
    };
    !line.is_spaced_like_prose() && names.iter().all(is_name)
}

/// Whether the columns of the cells hold what a header would: a name such as `start board`, or a
/// different name for each cell.
fn names_the_cells(line: &Row) -> bool {
    match &cell_names(line)[..] {
        [name] => BOARD_NAMES.iter().any(|word| name.contains(word)),
        names => names.array_windows().all(|[one, next]| one != next),
    }
}

/// The name of the only column of cells, if that is exactly one of [`BOARD_NAMES`].
fn board_name(line: &Row) -> Option<&'static str> {
    let names = cell_names(line);
    BOARD_NAMES.into_iter().find(|&word| names == [word])
}

/// What a line has in the columns of the cells, in small letters.
fn cell_names(line: &Row) -> Vec<String> {
    let TableRow { fields, columns } = line.table.expect("it has columns");
    let names = fields.iter().skip(columns.indices().start).take(columns.len());
    names.map(|name| String::from_utf8_lossy(name).to_lowercase()).collect()
}

/// Whether two ids differ in nothing but their digits, as `A1` and `A2` do.
fn are_like_ids(one: &[u8], other: &[u8]) -> bool {
    let is_letter = |byte: &&u8| !byte.is_ascii_digit();
    word::count_digits(one) > 0
        && word::count_digits(other) > 0
        && one.iter().filter(is_letter).eq(other.iter().filter(is_letter))
}
