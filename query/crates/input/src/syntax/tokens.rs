//! Takes text that should hold only cells apart: into words, separators and square brackets.

use std::ops::Range;

use super::word;

#[derive(Clone, Copy, PartialEq)]
pub enum Token<'a> {
    Word(&'a [u8]),
    /// What stands between two quotes. Only [`Tokens::of_json`] has these.
    String(&'a [u8]),
    /// A comma, a semicolon or a bar.
    Separator(u8),
    Open,
    Close,
}

#[derive(Clone, Copy, PartialEq)]
enum Class {
    Letter,
    /// A space of any kind, a byte-order mark or Ctrl-Z.
    Blank,
    /// A quote, straight or curly, or a bracket that is not square.
    Wrapping,
    Punctuation,
}

static ASCII: [Class; 128] = {
    let mut classes = [Class::Letter; _];
    let mut byte = 0;
    while byte < 128 {
        classes[byte as usize] = match byte {
            b' ' | b'\t'..=b'\r' | 0x1A => Class::Blank,
            b'"' | b'\'' | b'(' | b')' | b'{' | b'}' => Class::Wrapping,
            b',' | b';' | b'|' | b'[' | b']' => Class::Punctuation,
            _ => Class::Letter,
        };
        byte += 1;
    }
    classes
};

/// The class and the length of the character that starts `text`.
#[inline(always)]
fn classify(text: &[u8]) -> (Class, usize) {
    match ASCII.get(usize::from(text[0])) {
        Some(&class) => (class, 1),
        None => classify_beyond_ascii(text),
    }
}

#[cold]
fn classify_beyond_ascii(text: &[u8]) -> (Class, usize) {
    let start = text[..text.len().min(4)].utf8_chunks().next();
    let Some(letter) = start.and_then(|start| start.valid().chars().next()) else {
        // Outside a UTF-8 letter, this is the non-breaking space of the old encodings.
        return (if text[0] == 0xA0 { Class::Blank } else { Class::Letter }, 1);
    };
    let class = match letter {
        '\u{A0}' | '\u{2000}'..='\u{200B}' | '\u{202F}' | '\u{3000}' | '\u{FEFF}' => Class::Blank,
        '‘' | '’' | '“' | '”' => Class::Wrapping,
        _ => Class::Letter,
    };
    (class, letter.len_utf8())
}

/// The text without its leading blanks. `stop` is a tab where tabs end fields, and is not skipped.
#[inline]
pub fn skip_blanks(mut text: &[u8], stop: Option<u8>) -> &[u8] {
    while text.first().is_some_and(|&byte| Some(byte) != stop)
        && let (Class::Blank, len) = classify(text)
    {
        text = &text[len..];
    }
    text
}

pub fn trim(text: &[u8]) -> &[u8] {
    skip_blanks(text, None).trim_ascii_end()
}

/// Turns each byte of each blank into a space. Line breaks stay.
pub fn flatten_blanks(mut text: &mut [u8]) {
    while !text.is_empty() {
        let (class, len) = classify(text);
        let letter = text.split_off_mut(..len).expect("it is part of the text");
        if class == Class::Blank && !matches!(letter[0], b'\r' | b'\n') {
            letter.fill(b' ');
        }
    }
}

/// The text before any comment.
pub fn uncommented(text: &[u8]) -> &[u8] {
    let mut tokens = Tokens::of_line(text);
    tokens.by_ref().for_each(drop);
    &text[..tokens.at]
}

/// The tokens of a text, up to any comment.
pub struct Tokens<'a> {
    text: &'a [u8],
    at: usize,
    source: Source,
}

#[derive(Clone, Copy, PartialEq)]
enum Source {
    Line,
    Field,
    Json,
}

impl<'a> Tokens<'a> {
    pub fn of_line(text: &'a [u8]) -> Self {
        Self { text, at: 0, source: Source::Line }
    }

    /// The tokens of one field of a table, in which a lone comma may be a decimal one.
    pub fn of_field(text: &'a [u8]) -> Self {
        Self { text, at: 0, source: Source::Field }
    }

    /// The tokens of a line, with each quoted string as one.
    pub fn of_json(text: &'a [u8]) -> Self {
        Self { text, at: 0, source: Source::Json }
    }

    #[inline(always)]
    fn word(&mut self) -> &'a [u8] {
        let start = self.at;
        let mut end = start;
        while end < self.text.len() {
            match classify(&self.text[end..]) {
                (Class::Letter, len) => end += len,
                _ if self.text[end] == b',' && self.is_decimal_comma(end) => end += 1,
                _ => break,
            }
        }
        self.at = end;
        &self.text[start..end]
    }

    /// Whether the comma at `at` is a decimal one: it stands between digits, in a field that has no
    /// other comma. So `2,0;4,0` has two, and `2,0,4,0` has none.
    fn is_decimal_comma(&self, at: usize) -> bool {
        let before = &self.text[..at];
        let after = &self.text[at + 1..];
        let is_digit = |byte: Option<&u8>| byte.is_some_and(u8::is_ascii_digit);
        if !is_digit(before.last()) || !is_digit(after.first()) {
            return false;
        }
        let ends_field = |byte: &&u8| matches!(byte, b',' | b';' | b'\t' | b'|' | b'"');
        let field_ends = [before.iter().rfind(ends_field), after.iter().find(ends_field)];
        let is_in_field = self.source == Source::Field || field_ends != [None; 2];
        is_in_field && !field_ends.contains(&Some(&b','))
    }
}

/// Whether an `array` or a `dtype=…` stands as in NumPy's `array([…], dtype=uint8)`. Anywhere else,
/// as in `2 4 array 3 4`, it is a word like any other.
#[cold]
fn is_numpy_wrapping(text: &[u8], word: Range<usize>) -> bool {
    let before = &text[..word.start];
    let after = trim(&text[word.end..]);
    let last_mark = before.iter().rfind(|byte| !b", \t".contains(byte));
    let follows_cell = last_mark.is_some_and(u8::is_ascii_digit);
    if &text[word] == b"array" {
        return after.starts_with(b"(") && !follows_cell;
    }
    // In source code, the `)` may stand on the next line.
    let ends_call = after.starts_with(b")") || !before.is_empty() && matches!(after, b"" | b",");
    ends_call && !follows_cell
}

/// What the quotes at the start of `text` hold. In `"[2, 4]"` they only wrap a list, and hold
/// nothing.
fn string_at(text: &[u8]) -> Option<&[u8]> {
    let [quote @ (b'"' | b'\''), rest @ ..] = text else { return None };
    let end = memchr::memchr3(*quote, b'[', b']', rest)?;
    (rest[end] == *quote).then_some(&rest[..end])
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Token<'a>> {
        const SPACES: u64 = u64::from_le_bytes([b' '; 8]);
        loop {
            // Skips up to eight spaces at once. A loop would mispredict where cells are lined up.
            if let Some(&next) = self.text[self.at..].first_chunk() {
                self.at += (u64::from_le_bytes(next) ^ SPACES).trailing_zeros() as usize / 8;
            }
            let rest = &self.text[self.at..];
            let byte = *rest.first()?;
            match classify(rest) {
                (Class::Wrapping, _)
                    if self.source == Source::Json
                        && let Some(string) = string_at(rest) =>
                {
                    self.at += string.len() + 2;
                    return Some(Token::String(string));
                }
                (Class::Blank | Class::Wrapping, len) => self.at += len,
                (Class::Punctuation, _) => {
                    self.at += 1;
                    return Some(match byte {
                        b'[' => Token::Open,
                        b']' => Token::Close,
                        _ => Token::Separator(byte),
                    });
                }
                _ if byte == b'#' && !word::starts_with_failed_cell(rest) => return None,
                _ => match self.word() {
                    word @ (b"array" | [b'd', b't', b'y', b'p', b'e', b'=', ..])
                        if is_numpy_wrapping(self.text, self.at - word.len()..self.at) => {}
                    word => return Some(Token::Word(word)),
                },
            }
        }
    }
}
