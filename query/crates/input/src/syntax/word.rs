//! The kinds of words that stand where a cell belongs.

use super::number::{self, Number};

pub fn is_number(word: &[u8]) -> bool {
    number::parse(word).is_some()
}

pub fn count_digits(text: &[u8]) -> usize {
    text.iter().filter(|byte| byte.is_ascii_digit()).count()
}

pub fn contains(text: &[u8], part: &[u8]) -> bool {
    text.windows(part.len()).any(|window| window == part)
}

pub fn is_digits(word: &[u8]) -> bool {
    word.iter().all(u8::is_ascii_digit)
}

/// Whether a word is a row of Bubble cells run together, as `2434` is.
pub fn is_digit_row(word: &[u8]) -> bool {
    word.len() == 4 && is_digits(word)
}

pub fn is_bubble_digit(byte: &u8) -> bool {
    matches!(byte, b'0'..=b'4')
}

/// Whether people draw an empty cell with this character.
pub fn is_empty_mark(byte: &u8) -> bool {
    b"._-*x".contains(byte)
}

/// Whether a word is what programs and people write for a cell that has no value.
pub fn is_placeholder(word: &[u8]) -> bool {
    const NAMES: &str = "nan na n/a <na> none null nil inf -inf tbd tba - – — ? _ .";
    NAMES.split(' ').any(|name| word.eq_ignore_ascii_case(name.as_bytes()))
        || word.starts_with(b"Err:")
        || starts_with_failed_cell(word)
}

/// A spreadsheet's failed cell is `#` and a name in capitals: `#N/A`, `#WERT!`, `#ИМЯ?`.
pub fn starts_with_failed_cell(text: &[u8]) -> bool {
    /// Names that have no `/`, `!` or `?` to tell them from a comment.
    const UNMARKED: &str = "NV YOK BRAK SAKNAS HIÁNYZIK NEDOSTUPNÝ NENÍ_K_DISPOZICI GETTING_DATA";
    let Some(rest) = text.strip_prefix(b"#").filter(|rest| !rest.starts_with(b" ")) else {
        return false;
    };
    let len = rest.iter().take(64).take_while(|byte| !b" \t,;|\"'])".contains(byte)).count();
    let name = String::from_utf8_lossy(&rest[..len]);
    if name.contains(char::is_lowercase) {
        return false;
    }
    let has_letters = name.contains(|letter: char| letter.is_alphabetic() || !letter.is_ascii());
    let is_marked = name.contains('/') || name.ends_with(['!', '?']);
    // Before another cell, as in `####,4`, any name will do, except an id such as `#7`.
    let is_before_cell = matches!(rest[len..], [b',' | b';' | b'\t', b'0'..=b'9' | b'#', ..]);
    let is_id = name.is_empty() || name.contains(|digit| matches!(digit, '1'..='9'));
    has_letters && is_marked
        || UNMARKED.split(' ').any(|unmarked| name == unmarked)
        || is_before_cell && !is_id
}

/// Whether a word is a board that a spreadsheet took for a number, and wrote as `2.43422E+15`.
pub fn is_rounded_board(word: &[u8]) -> bool {
    word.iter().any(|byte| matches!(byte, b'e' | b'E'))
        && matches!(number::parse(word), Some(Number::Whole(1_000_000_000..)))
}
