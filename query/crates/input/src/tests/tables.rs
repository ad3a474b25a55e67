//! Tables from a CSV writer, with hostile ids and notes, and perhaps one damaged row.

use std::fmt::Debug;

use bubble_core::testing::{boards, seeded};
use proptest::prelude::*;

use super::paths::{
    assert_all_paths_agree, assert_library_shows_all, positions, read_whole, sizes,
};
use crate::{ColumnChoice, Echo, InputEvent, Options, Puzzle};

const HOSTILE: [&str; 24] = [
    "#",
    "# ",
    "12",
    "4",
    "a",
    " ",
    ",",
    ";",
    "\t",
    "|",
    "\"",
    "\n",
    "\r\n",
    "à",
    "Р",
    "\u{a0}",
    "[",
    "]",
    "=1+1",
    "#N/A",
    "```",
    "-",
    "4444444444444444",
    "4,4,4,4",
];

#[derive(Clone, Copy, Debug)]
enum Damage {
    Replace(&'static str),
    ReplaceAll(&'static str),
    Remove,
    Insert,
}

#[derive(Clone, Debug)]
struct Style {
    delimiter: u8,
    quote_all: bool,
    crlf: bool,
    has_header: bool,
    run_together: bool,
}

fn styles() -> impl Strategy<Value = Style> {
    (prop::sample::select(b",;\t|".to_vec()), any::<[bool; 4]>()).prop_map(
        |(delimiter, [quote_all, crlf, has_header, run_together])| Style {
            delimiter,
            quote_all,
            crlf,
            has_header,
            run_together,
        },
    )
}

fn texts() -> impl Strategy<Value = String> {
    prop::collection::vec(prop::sample::select(&HOSTILE[..]), 1..4).prop_map(|parts| parts.concat())
}

/// A row, a cell, and what happens to it.
fn damages() -> impl Strategy<Value = Option<(prop::sample::Index, prop::sample::Index, Damage)>> {
    let values = prop::sample::select(&["", "NaN", "#N/A", "#ЗНАЧ!", "-", "None", "7", "2.5"][..]);
    let damage = prop_oneof![
        values.clone().prop_map(Damage::Replace),
        values.prop_map(Damage::ReplaceAll),
        Just(Damage::Remove),
        Just(Damage::Insert)
    ];
    prop::option::weighted(
        0.8,
        (any::<prop::sample::Index>(), any::<prop::sample::Index>(), damage),
    )
}

fn check<P: Puzzle + PartialEq + Debug>(
    rows: &[(String, P, String)],
    style: &Style,
    damage: Option<(prop::sample::Index, prop::sample::Index, Damage)>,
    sizes: &[usize],
) {
    let width = if style.run_together && P::GAME.has_one_digit_cells() { 1 } else { 16 };
    let write = |fields: Vec<String>| {
        let mut writer = csv::WriterBuilder::new();
        writer.delimiter(style.delimiter);
        writer.quote_style(if style.quote_all {
            csv::QuoteStyle::Always
        } else {
            csv::QuoteStyle::Necessary
        });
        writer.terminator(if style.crlf {
            csv::Terminator::CRLF
        } else {
            csv::Terminator::Any(b'\n')
        });
        let mut writer = writer.from_writer(Vec::new());
        writer.write_record(fields).unwrap();
        writer.into_inner().unwrap()
    };
    let names = (0..width + 2).map(|column| format!("name {}", char::from(b'a' + column as u8)));
    let mut text = if style.has_header { write(names.collect()) } else { Vec::new() };
    let mut good = Vec::new();
    let mut bad = Vec::new();
    for (index, (id, board, note)) in rows.iter().enumerate() {
        let mut cells = Vec::from_iter(board.to_string().split_whitespace().map(String::from));
        if width == 1 {
            cells = vec![cells.concat()];
        }
        // With no header, nothing shows that the first row is wider or narrower than it should be.
        let can_show = |damage| {
            style.has_header
                || index > 0
                || matches!(damage, Damage::Replace(_) | Damage::ReplaceAll(_))
        };
        // A row with no cells whose id reads as a comment is one.
        let damage = damage.filter(|&(row, _, damage)| {
            row.index(rows.len()) == index
                && can_show(damage)
                && id.contains(char::is_alphanumeric)
                && !id.trim_start().starts_with(['#', '`'])
        });
        match damage {
            Some((_, cell, Damage::Replace(value))) => cells[cell.index(width)] = value.into(),
            Some((_, _, Damage::ReplaceAll(value))) => cells.fill(value.into()),
            Some((_, cell, Damage::Remove)) => _ = cells.remove(cell.index(width)),
            Some((_, cell, Damage::Insert)) => cells.insert(cell.index(width), "2".into()),
            None => good.push(*board),
        }
        let line = 1 + text.iter().filter(|&&byte| byte == b'\n').count() as u64;
        bad.extend(damage.map(|_| (index, Some(line), false)));
        // The note is no number, or a row that lost a cell would be a good one that has no note.
        // With no header, a first row that has a second board in it may have another delimiter.
        // The same goes for a row that has lost the column of its own board.
        let shows_delimiter =
            (style.has_header || index > 0) && !matches!(damage, Some((_, _, Damage::Remove)));
        // A line of a note that has a delimiter and a board looks like a row, which is an error.
        let may_hold_row =
            |text: &str| text.contains('\n') && text.contains(style.delimiter as char);
        // So does a line with as many fields as the row.
        let delimiters = if cells.is_empty() { 1 } else { 2 };
        let [id, note] = [id, note].map(|text| {
            if may_hold_row(text) && text.matches(style.delimiter as char).count() >= delimiters {
                text.replace(style.delimiter as char, "").replace("4444", "")
            } else if shows_delimiter && !may_hold_row(text) {
                text.clone()
            } else {
                text.replace("4444", "")
            }
        });
        let note = if note.contains(['1', '4']) { format!("x{note}") } else { format!("{note}x") };
        text.extend(write([vec![id], cells, vec![note]].concat()));
    }

    let options = Options { columns: Some(ColumnChoice::Numbers(2, width + 1)), echo: Echo::Whole };
    let batch = read_whole::<P>(&text, options.clone(), None);
    let errors = batch.events.iter().filter_map(|(before, event)| match event {
        InputEvent::Error(error) => Some((*before, error.line(), error.is_fatal())),
        InputEvent::Titles(_) | InputEvent::Warning(_) => None,
    });
    let shown = format!("{}\n{:?}", String::from_utf8_lossy(&text), batch.events);
    assert_eq!(&batch.boards, &good, "{shown}");
    assert_eq!(Vec::from_iter(errors), bad, "{shown}");
    assert_eq!(&batch.text, &text, "{shown}");
    assert_eq!(batch.slots.len(), rows.len() + usize::from(style.has_header), "{shown}");
    assert_all_paths_agree::<P>(&text, &options, sizes);
    assert_library_shows_all(&text, &options, &batch);
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn each_row_gives_its_board_or_an_error_at_its_line(
        rows in prop::collection::vec((texts(), boards(), texts()), 2..12),
        style in styles(),
        damage in damages(),
        sizes in sizes(),
    ) {
        check(&rows, &style, damage, &sizes);
    }

    #[test]
    fn each_row_gives_its_position_or_an_error_at_its_line(
        rows in prop::collection::vec((texts(), positions(), texts()), 2..12),
        style in styles(),
        damage in damages(),
        sizes in sizes(),
    ) {
        check(&rows, &style, damage, &sizes);
    }
}
