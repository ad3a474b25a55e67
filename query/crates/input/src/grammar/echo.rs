//! The *echo* is the input as `--append` prints it again. This finds the places for the answers.

use super::head::Head;
use super::header::Header;
use crate::batch::{Delimiter, Output, Slot, SlotKind};
use crate::lines;
use crate::puzzle::Game;
use crate::rules::json;
use crate::syntax::cells::{self, Layout};
use crate::syntax::fields::{Fields, Quotes};
use crate::syntax::row::Row;

const OF_FOUR_ROWS: &str = "--append takes one board a row, and here a board takes four; \
                            put each board on one line, or leave --append out";
pub const OF_BRACKETS: &str = "--append takes one board a row of a table, and would corrupt JSON \
                               or other lists in brackets; save the boards as CSV, or leave \
                               --append out";

/// Why a file that starts with this row cannot take answers, if it cannot.
pub fn refusal(game: Game, head: &Head, header: &Header, row: &Row) -> Option<&'static str> {
    // Under a header, `[2, 4, …]` is a field of a table, and no JSON.
    let is_in_table = row.table.is_some() && header.names_the_columns();
    if !is_in_table && (head.open_brackets > 0 || json::is_one_value(row.text)) {
        return Some(OF_BRACKETS);
    }
    let (layout, _) = cells::read_in_any_layout(game, &row.words)?;
    (layout != Layout::Line).then_some(OF_FOUR_ROWS)
}

/// The places for the names of the new columns: in the header, and in the Markdown rule under it.
pub fn add_header_slots(head: &Head, header: &Header, out: &mut Output) {
    let Some(title) = head.last_title().filter(|_| header.names_the_columns()) else { return };
    // `id board # in order` ends in a comment. In CSV, a `#` is part of a name.
    let by_blanks = header.delimiter == Some(Delimiter::Blanks);
    let comment = memchr::memmem::find(&title.text, b" # ").filter(|_| by_blanks);
    let end = title.offset + comment.unwrap_or(title.text.len());
    out.slots.push(Slot::new(SlotKind::Header, end, header.delimiter));
    if let Some(rule) = head.rule_under_header() {
        out.slots.push(Slot::new(SlotKind::Rule, rule.line().end(), header.delimiter));
    }
}

/// Drops the titles and the byte-order mark of a file that continues a table, as they would stand
/// among its rows.
pub fn drop_head(head: &Head, out: &mut Output) {
    const MARK: &[u8] = "\u{FEFF}".as_bytes();
    let len = match head.rule_under_header().or(head.last_title()) {
        Some(last) => {
            let end = last.line().end();
            end + lines::first_line(&out.text[end..]).unwrap_or(0)
        }
        None if out.text.starts_with(MARK) => MARK.len(),
        None => 0,
    };
    out.drop_text(len);
}

/// Moves a slot from the end of its row to where the answer belongs: before a comment, and right
/// after `header_width` fields unless that is 0. So a shorter row is padded, and a longer one keeps
/// its extra fields after the answer.
pub fn place_slot(mut slot: Slot, row: &Row, header: &Header, header_width: usize) -> Slot {
    let names = header_width.max(header.names.len());
    let before_comment = before_comment(row, slot.delimiter, names);
    slot.end = before_comment.map_or(slot.end, |text| slot.start + text.len());
    if header_width == 0 {
        return slot;
    }
    let fields = match (row.table, before_comment) {
        (Some(table), None) => table.fields,
        _ => &Fields::of(before_comment.unwrap_or(row.text), slot.delimiter),
    };
    slot.missing = header_width.saturating_sub(fields.len());
    // Without `--columns`, each field of a good row is a cell, unless it is empty.
    let would_part_cells =
        slot.kind == SlotKind::Board && row.table.is_none() && fields.filled_len() > header_width;
    if fields.len() > header_width && !would_part_cells {
        let closing_bar = usize::from(slot.delimiter == Delimiter::Markdown);
        slot.end = slot.start + fields.place(header_width - 1).end + closing_bar;
    }
    slot
}

/// The start of a row that ends in a comment, up to its last field. A `#` is part of a field if it
/// stands in quotes, in a Markdown cell, or in one of the `names` columns of the header, as in
/// `2434224433222333,#7` under `board,ticket`.
fn before_comment<'a>(row: &Row<'a>, delimiter: Delimiter, names: usize) -> Option<&'a [u8]> {
    memchr::memchr(b'#', row.text)?;
    let text = row.text[..row.comment_start()?].trim_ascii_end();
    if delimiter == Delimiter::Markdown {
        return text.ends_with(b"|").then_some(text);
    }
    let text = text.strip_suffix(&[delimiter.byte()]).unwrap_or(text);
    let all_fields = Fields::of(row.text, delimiter).filled_len();
    let before = Fields::of(text, delimiter);
    let fills_named_columns = before.len() < names && all_fields >= names;
    (before.quotes == Quotes::Closed && !fills_named_columns).then_some(text)
}
