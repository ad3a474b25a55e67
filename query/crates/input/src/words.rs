//! Takes the dress off one line: separators, quotes, brackets and comments.

use std::ops::RangeInclusive;

/// The words of a line, and what is wrong with the way that they stand.
#[derive(Default)]
pub struct Words<'a> {
    pub words: Vec<&'a [u8]>,
    pub flaw: Option<Flaw>,
}

#[derive(Clone, Copy)]
pub enum Flaw {
    /// This column, counted from 1, is empty although a later one is not, or it was asked for.
    EmptyColumn(usize),
    /// The line has only this many columns, fewer than were asked for.
    FewColumns(usize),
    /// A bracket closes in the middle of a row.
    RaggedRows,
}

/// Whether a line is a comment or a code fence. These do not even count as blank lines.
pub fn is_remark(line: &[u8]) -> bool {
    let line = skip_blanks(line);
    is_comment(line) || line.starts_with(b"```") || line.starts_with(b"~~~")
}

/// A spreadsheet's failed cell, such as `#N/A` or `#REF!`, is no comment: it must not hide a board.
fn is_comment(text: &[u8]) -> bool {
    let Some(rest) = text.strip_prefix(b"#") else { return false };
    let len =
        rest.iter().take_while(|byte| matches!(byte, b'A'..=b'Z' | b'/' | b'0' | b'#')).count();
    let failed_cell = matches!(
        rest.split_at(len),
        ([b'A'..=b'Z', b'/', b'A'..=b'Z'], _)
            | ([b'A'..=b'Z', _, ..], [b'!' | b'?', ..])
            | ([_, ..], [b',' | b';' | b'\t', b'0'..=b'9', ..])
    );
    !failed_cell
}

/// Splits a line into words, keeping those in `columns` (counted from 1) if any are given.
pub fn split<'a>(line: &'a [u8], columns: Option<&RangeInclusive<usize>>) -> Words<'a> {
    // Columns before the wanted ones are free text, in which `#` means nothing.
    let first = columns.map_or(1, |columns| *columns.start());
    let delimiter = delimiter(if first == 1 { before_comment(line) } else { line });
    let mut found = Words { words: Vec::with_capacity(16), flaw: None };
    let (mut rest, mut column, mut empty) = (Some(line), 0, None);
    while let Some(text) = rest {
        let field;
        (field, rest) = next_field(text, delimiter);
        if delimiter == b' ' && is_dress(field) {
            continue;
        }
        column += 1;
        if columns.is_some_and(|columns| !columns.contains(&column)) {
            continue;
        }
        let (content, before) = (before_comment(field), found.words.len());
        found.add(content);
        if found.words.len() == before && (delimiter != b'\t' || columns.is_some()) {
            empty = empty.or(Some(Flaw::EmptyColumn(column)));
        } else {
            found.flaw = found.flaw.or(empty);
        }
        if content.len() < field.len() {
            break;
        }
    }
    if let Some(columns) = columns {
        found.flaw =
            found.flaw.or(empty).or((column < *columns.end()).then_some(Flaw::FewColumns(column)));
    }
    found.flaw = found.flaw.or(has_ragged_rows(line, &found.words).then_some(Flaw::RaggedRows));
    found
}

impl<'a> Words<'a> {
    /// Adds the words of one field. If it has just one comma, between digits, that is a decimal
    /// one.
    fn add(&mut self, mut field: &'a [u8]) {
        let commas = field.iter().filter(|&&byte| byte == b',').count();
        let decimal = commas == 1
            && field
                .windows(3)
                .any(|w| w[0].is_ascii_digit() && w[1] == b',' && w[2].is_ascii_digit());
        let gap = |text: &[u8]| dress(text).or((!decimal && text[0] == b',').then_some(1));
        while !field.is_empty() {
            let len = gap(field).unwrap_or_else(|| {
                let len =
                    (1..field.len()).find(|&at| gap(&field[at..]).is_some()).unwrap_or(field.len());
                // NumPy prints `array([...], dtype=uint8)`.
                if &field[..len] != b"array" && !field.starts_with(b"dtype=") {
                    self.words.push(&field[..len]);
                }
                len
            });
            field = &field[len..];
        }
    }
}

/// Whether a `]` stands between two words that belong to one row of four.
fn has_ragged_rows(line: &[u8], words: &[&[u8]]) -> bool {
    let offset = |word: &[u8]| word.as_ptr().addr() - line.as_ptr().addr();
    let mut pairs = words.windows(2).enumerate();
    words.len() == 16
        && pairs.any(|(index, pair)| {
            index % 4 != 3 && line[offset(pair[0])..offset(pair[1])].contains(&b']')
        })
}

/// What separates the line's columns: the first of semicolon, tab and comma that stands outside
/// quotes, or else blanks.
fn delimiter(line: &[u8]) -> u8 {
    let outside_quotes = |delimiter: &u8| next_field(line.trim_ascii(), *delimiter).1.is_some();
    [b';', b'\t', b','].into_iter().find(outside_quotes).unwrap_or(b' ')
}

/// The text up to the first delimiter outside quotes, and what follows that, if there is one.
fn next_field(text: &[u8], delimiter: u8) -> (&[u8], Option<&[u8]>) {
    let mut quoted = false;
    for (at, &byte) in text.iter().enumerate() {
        quoted ^= byte == b'"';
        let len =
            if delimiter == b' ' { blank(&text[at..]) } else { (byte == delimiter).then_some(1) };
        if let Some(len) = len.filter(|_| !quoted) {
            return (&text[..at], Some(&text[at + len..]));
        }
    }
    (text, None)
}

/// A comment starts with a `#` that follows no word.
fn before_comment(text: &[u8]) -> &[u8] {
    let starts_comment = |&at: &usize| {
        (at == 0 || !text[at - 1].is_ascii_alphanumeric() && text[at - 1] != b'#')
            && is_comment(&text[at..])
    };
    &text[..memchr::memchr_iter(b'#', text).find(starts_comment).unwrap_or(text.len())]
}

/// The length of the blank that starts `text`: a space of any kind, a byte-order mark or Ctrl-Z.
fn blank(text: &[u8]) -> Option<usize> {
    match text {
        [b' ' | b'\t' | 0x0B | 0x0C | 0x1A | 0xA0, ..] => Some(1),
        [0xC2, 0xA0, ..] => Some(2),
        [0xE2, 0x80, 0x80..=0x8B | 0xAF, ..] | [0xE3, 0x80, 0x80, ..] | [0xEF, 0xBB, 0xBF, ..] => {
            Some(3)
        }
        _ => None,
    }
}

/// The length of the blank, bracket or quote, straight or curly, that starts `text`.
fn dress(text: &[u8]) -> Option<usize> {
    match text {
        [b'[' | b']' | b'(' | b')' | b'{' | b'}' | b'"' | b'\'', ..] => Some(1),
        [0xE2, 0x80, 0x98 | 0x99 | 0x9C | 0x9D, ..] => Some(3),
        _ => blank(text),
    }
}

fn skip_blanks(mut text: &[u8]) -> &[u8] {
    while let Some(len) = blank(text) {
        text = &text[len..];
    }
    text
}

fn is_dress(mut text: &[u8]) -> bool {
    while let Some(len) = dress(text) {
        text = &text[len..];
    }
    text.is_empty()
}
