//! `--append`: each row as it came, with its results as more fields.

use bubble_input::{Batch, Delimiter, InputEvent, Slot, SlotKind};

use crate::batch::Printout;

/// The names of the added columns, of which some are used.
const NAMES: [&str; 2] = ["answer", "moves"];

/// Adds the first `columns` of [`NAMES`]. `write` gives a board's result in one of them.
pub fn printout<P, T>(
    batch: &Batch<P>,
    results: &[T],
    columns: usize,
    write: impl Fn(&T, usize, &mut Vec<u8>),
) -> Printout {
    let mut text = Vec::with_capacity(batch.text.len() + 16 * batch.slots.len());
    let mut bad_row_starts = Vec::new();
    let mut results = results.iter();
    let mut copied = 0;
    for slot in &batch.slots {
        if slot.kind == SlotKind::Bad {
            bad_row_starts.push(text.len() + slot.start - copied);
        }
        text.extend_from_slice(&batch.text[copied..slot.end]);
        copied = slot.end;
        for _ in 0..slot.missing {
            add_field(slot, &mut text, |_| {});
        }
        let result = if slot.kind == SlotKind::Board { results.next() } else { None };
        for (column, name) in NAMES[..columns].iter().enumerate() {
            add_field(slot, &mut text, |text| match (result, slot.kind) {
                (Some(result), _) => write(result, column, text),
                (_, SlotKind::Header) => text.extend(name.bytes()),
                (_, SlotKind::Rule) => text.extend(b"---"),
                _ if column == 0 => text.extend(b"error"),
                _ => {}
            });
        }
    }
    text.extend_from_slice(&batch.text[copied..]);
    let events_at = places_of_events(batch, bad_row_starts, text.len());
    Printout { text, events_at }
}

/// An error comes right before its row or, if it has none, at the `end` of the text. Any other
/// event comes with the one before it.
fn places_of_events<P>(batch: &Batch<P>, bad_row_starts: Vec<usize>, end: usize) -> Vec<usize> {
    let mut bad_row_starts = bad_row_starts.into_iter();
    let mut places = Vec::new();
    let mut place = 0;
    for (_, event) in &batch.events {
        if matches!(event, InputEvent::Error(_)) {
            place = bad_row_starts.next().unwrap_or(end);
        }
        places.push(place);
    }
    places
}

/// The fields are the program's own, and never hold a quote or a line break.
fn add_field(slot: &Slot, text: &mut Vec<u8>, write: impl FnOnce(&mut Vec<u8>)) {
    if slot.delimiter == Delimiter::Markdown {
        text.push(b' ');
        write(text);
        return text.extend(b" |");
    }
    text.push(slot.delimiter.byte());
    let start = text.len();
    write(text);
    if text[start..].contains(&slot.delimiter.byte()) {
        text.insert(start, b'"');
        text.push(b'"');
    }
}
