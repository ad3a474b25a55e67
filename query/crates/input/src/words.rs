//! Takes text that should hold only cells apart: into words, separators and brackets.

use crate::looks;

#[derive(Clone, Copy, PartialEq)]
pub enum Token<'a> {
    Word(&'a [u8]),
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

const SPACES: u64 = u64::from_le_bytes([b' '; 8]);

static ASCII: [Class; 128] = {
    let (mut classes, mut byte) = ([Class::Letter; _], 0);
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
    ASCII.get(usize::from(text[0])).map_or_else(|| classify_other(text), |&class| (class, 1))
}

#[cold]
fn classify_other(text: &[u8]) -> (Class, usize) {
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

/// The text after its first blanks, or from the first `stop` among them.
#[inline]
pub fn skip_blanks(mut text: &[u8], stop: Option<u8>) -> &[u8] {
    while text.first().is_some_and(|&byte| Some(byte) != stop)
        && let (Class::Blank, len) = classify(text)
    {
        text = &text[len..];
    }
    text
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

/// The tokens of a text, up to any comment.
pub struct Tokens<'a> {
    text: &'a [u8],
    at: usize,
    /// Whether the text is one field of a row, as opposed to a whole line.
    is_field: bool,
}

impl<'a> Tokens<'a> {
    pub fn of_line(text: &'a [u8]) -> Self {
        Self { text, at: 0, is_field: false }
    }

    /// The text before the comment.
    pub fn uncommented(mut self) -> &'a [u8] {
        self.by_ref().for_each(drop);
        &self.text[..self.at]
    }

    #[inline(always)]
    fn word(&mut self) -> &'a [u8] {
        let (start, mut end) = (self.at, self.at);
        while end < self.text.len() {
            match classify(&self.text[end..]) {
                (Class::Letter, len) => end += len,
                _ if self.text[end] == b',' && is_decimal_comma(self.text, end, self.is_field) => {
                    end += 1
                }
                _ => break,
            }
        }
        self.at = end;
        &self.text[start..end]
    }
}

/// A comma is one if it stands between digits, in a field that has no other.
fn is_decimal_comma(text: &[u8], at: usize, is_field: bool) -> bool {
    let (before, after) = (&text[..at], &text[at + 1..]);
    let is_stop = |byte: &&u8| matches!(byte, b',' | b';' | b'\t' | b'|' | b'"');
    let is_digit = |byte: Option<&u8>| byte.is_some_and(u8::is_ascii_digit);
    is_digit(before.last()) && is_digit(after.first()) && {
        let stops = [before.iter().rfind(is_stop), after.iter().find(is_stop)];
        !stops.contains(&Some(&b',')) && (is_field || stops != [None; 2])
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Token<'a>> {
        loop {
            // Spacing is often uneven, so it is stepped over without a branch.
            if let Some(&next) = self.text[self.at..].first_chunk() {
                self.at += (u64::from_le_bytes(next) ^ SPACES).trailing_zeros() as usize / 8;
            }
            let rest = &self.text[self.at..];
            let byte = *rest.first()?;
            match classify(rest) {
                (Class::Blank | Class::Wrapping, len) => self.at += len,
                (Class::Punctuation, _) => {
                    self.at += 1;
                    return Some(match byte {
                        b'[' => Token::Open,
                        b']' => Token::Close,
                        _ => Token::Separator(byte),
                    });
                }
                _ if byte == b'#' && !looks::starts_with_failed_cell(rest) => return None,
                // NumPy prints `array([...], dtype=uint8)`.
                _ => match self.word() {
                    b"array" | [b'd', b't', b'y', b'p', b'e', b'=', ..] => {}
                    word => return Some(Token::Word(word)),
                },
            }
        }
    }
}

/// The words that should be a row's cells, and what is wrong with the way that they stand.
#[derive(Default)]
pub struct Words<'a> {
    pub list: Vec<&'a [u8]>,
    pub flaw: Option<Flaw>,
    pub brackets: Brackets,
}

#[derive(Clone, Copy)]
pub enum Flaw {
    /// This column, counted from 1, is empty although a later one is not, or it was asked for.
    EmptyColumn(usize),
    /// The row has only this many columns, fewer than were asked for.
    FewColumns(usize),
}

/// What the square brackets among some words hold.
#[derive(Default)]
pub struct Brackets {
    /// The words before the last bracket, if that opened.
    opened_after: Option<usize>,
    /// The words in the first innermost pair.
    size: Option<usize>,
    /// Whether the innermost pairs do not all hold a cell, all a row or all a board.
    pub are_ragged: bool,
    /// Whether the first bracket closes one of an earlier line.
    pub close_earlier: bool,
}

impl<'a> Words<'a> {
    pub fn new() -> Self {
        Self { list: Vec::with_capacity(16), ..Self::default() }
    }

    /// The words of a whole line. They are all cells, so any separator will do between two.
    pub fn of_line(line: &'a [u8]) -> Self {
        let mut words = Self::new();
        // A bar may frame the row. Any other separator ends a column.
        let framed = skip_blanks(line, None).strip_prefix(b"|");
        let (mut column, mut last, mut empty) = (0, None, None);
        for token in Tokens::of_line(framed.unwrap_or(line)) {
            match token {
                Token::Separator(byte) => {
                    column += 1;
                    if last == Some(byte) || words.list.is_empty() {
                        empty = empty.or(Some(Flaw::EmptyColumn(column)));
                    }
                    last = Some(byte);
                }
                Token::Word(_) => (words.flaw, last) = (empty, None),
                Token::Open | Token::Close => {}
            }
            words.add(token);
        }
        words
    }

    /// Adds the words of a field that was asked for.
    pub fn add_field(&mut self, text: &'a [u8], column: usize) {
        let before = self.list.len();
        Tokens { text, at: 0, is_field: true }.for_each(|token| self.add(token));
        if self.list.len() == before {
            self.flaw = self.flaw.or(Some(Flaw::EmptyColumn(column)));
        }
    }

    #[inline(always)]
    fn add(&mut self, token: Token<'a>) {
        let brackets = &mut self.brackets;
        match token {
            Token::Word(word) => self.list.push(word),
            Token::Separator(_) => {}
            Token::Open => brackets.opened_after = Some(self.list.len()),
            Token::Close => match brackets.opened_after.take() {
                Some(before) => {
                    let size = self.list.len() - before;
                    brackets.are_ragged |=
                        !matches!(size, 1 | 4 | 16) || *brackets.size.get_or_insert(size) != size;
                }
                None => brackets.close_earlier |= brackets.size.is_none(),
            },
        }
    }
}
