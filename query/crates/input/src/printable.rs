//! Untrusted text, made safe to show in a message.

use std::path::Path;

/// Untrusted text, with everything escaped that a terminal could act on or hide.
pub fn printable(text: &[u8]) -> String {
    let mut shown = String::new();
    for chunk in text.utf8_chunks() {
        for run in chunk.valid().split_inclusive(['"', '\'', '\\']) {
            // A run at a time, so that accents stay on their letters.
            let plain = run.trim_end_matches(['"', '\'', '\\']);
            shown.extend(plain.escape_debug());
            shown += &run[plain.len()..];
        }
        shown += &chunk.invalid().escape_ascii().to_string();
    }
    shown
}

/// The start of some untrusted text, made [`printable`].
pub fn excerpt(text: &[u8]) -> String {
    let is_letter_start = |&at: &usize| text[at] & 0xC0 != 0x80;
    match text.len() {
        ..=80 => printable(text),
        _ => printable(&text[..(77..=80).rfind(is_letter_start).unwrap_or(80)]) + "...",
    }
}

/// A path that is safe to show, whoever chose it.
pub fn shown(path: &Path) -> String {
    printable(path.as_os_str().as_encoded_bytes())
}

/// A number and its noun, as in `1 cell` and `2 cells`.
pub(crate) fn counted(count: u64, noun: &str) -> String {
    if count == 1 { format!("1 {noun}") } else { format!("{count} {noun}s") }
}
