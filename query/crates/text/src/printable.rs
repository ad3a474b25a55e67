//! Text for messages: names and input that are safe to show, and counts.

use std::ffi::OsStr;
use std::fmt::Display;

/// The most bytes that an [`excerpt`] quotes.
const MAX_EXCERPT: usize = 80;

/// Untrusted text on one line. It escapes what a terminal would act on, what would reorder the text
/// around it, and bytes that are not UTF-8. A name in any script stays as it was written.
pub fn printable(text: &[u8]) -> String {
    escape(text, |letter| {
        letter.is_control() || matches!(letter, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
    })
}

/// A [`printable`] path, or the name of a file.
pub fn shown(name: impl AsRef<OsStr>) -> String {
    printable(name.as_ref().as_encoded_bytes())
}

/// [`printable`] text that keeps its lines, whatever ends them.
pub fn printable_lines(text: &str) -> String {
    let text = text.replace("\r\n", "\n").replace('\r', "\n").replace('\t', "    ");
    Vec::from_iter(text.trim_end().lines().map(|line| printable(line.trim_end().as_bytes())))
        .join("\n")
}

/// At most so many letters, and dots for the rest.
pub fn shortened(text: &str, letters: usize) -> String {
    match text.char_indices().nth(letters) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.into(),
    }
}

/// The start of some bad input. It escapes all that cannot be seen, as that may be the fault:
/// `"4\u{ad}" is not a number`.
pub fn excerpt(text: &[u8]) -> String {
    if text.len() <= MAX_EXCERPT {
        return escape(text, is_invisible);
    }
    let is_letter_start = |&at: &usize| text[at] & 0xC0 != 0x80;
    let end = (MAX_EXCERPT - 3..=MAX_EXCERPT).rfind(is_letter_start).unwrap_or(MAX_EXCERPT);
    escape(&text[..end], is_invisible) + "..."
}

fn is_invisible(letter: char) -> bool {
    // Rust escapes an accent too, unless it follows a letter.
    let is_escaped_by_rust = || String::from_iter(['a', letter]).escape_debug().count() > 2;
    letter.is_control() || !letter.is_ascii() && is_escaped_by_rust()
}

fn escape(text: &[u8], needs_escape: fn(char) -> bool) -> String {
    let mut escaped = String::new();
    for chunk in text.utf8_chunks() {
        for letter in chunk.valid().chars() {
            if needs_escape(letter) {
                escaped.extend(letter.escape_debug());
            } else {
                escaped.push(letter);
            }
        }
        escaped += &chunk.invalid().escape_ascii().to_string();
    }
    escaped
}

/// A number and its English noun, as in `1 cell` and `2 cells`.
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}
