//! `--append`: each row as it came, with its results as more fields.

use bubble_input::{Batch, Delimiter, Event, Slot, SlotKind};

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
    let is_titles = |(_, event): &&(usize, Event)| matches!(event, Event::Titles(_));
    let mut events_at = vec![0; batch.events.iter().filter(is_titles).count()];
    let (mut results, mut copied) = (results.iter(), 0);
    for slot in &batch.slots {
        if slot.kind == SlotKind::Bad {
            events_at.push(text.len() + slot.start - copied);
        }
        text.extend_from_slice(&batch.text[copied..slot.end]);
        copied = slot.end;
        (0..slot.missing).for_each(|_| add_field(slot, &mut text, |_| {}));
        let result = (slot.kind == SlotKind::Board).then(|| results.next()).flatten();
        for (column, name) in NAMES[..columns].iter().enumerate() {
            add_field(slot, &mut text, |text| match (result, slot.kind) {
                (Some(result), _) => write(result, column, text),
                (_, SlotKind::Header) => text.extend(name.bytes()),
                (_, SlotKind::Rule) => text.extend(b"---"),
                _ if column == 0 => text.extend(b"error"),
                _ => {}
            });
        }
        // The last row may have no line end.
        if copied == batch.text.len() {
            text.push(b'\n');
        }
    }
    text.extend_from_slice(&batch.text[copied..]);
    events_at.resize(batch.events.len(), text.len());
    Printout { text, events_at }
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
