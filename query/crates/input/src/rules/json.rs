//! JSON and its like: Python's lists, and NumPy's printing.

use crate::puzzle::Game;
use crate::syntax::cells::{Layout, NEARLY_A_BOARD};
use crate::syntax::tokens::{self, Token, Tokens};
use crate::syntax::word;
use crate::syntax::words::Words;

pub const OBJECTS: &str = "JSON objects are not read; give a list of the boards alone, \
                           as from jq -c '.board' or jq -c '.[].board'";

/// Whether only brackets can tell where boards end, given the first line of cells and the brackets
/// that earlier lines left open. If each line is one row or one board, the file is read by lines.
pub fn needs_brackets(game: Game, line: &[u8], open_before: u32) -> bool {
    let leading = Tokens::of_line(line).take_while(|&token| token == Token::Open).count();
    if open_before == 0 && leading == 0 {
        return false;
    }
    let words = Words::of_line(line);
    let len = words.list.len();
    let is_one_board = len == 16 && words.count(|word| word.len() == 16) == 0;
    if !is_one_board && has_board_beside_more(line) || len > 0 && has_empty_item(line) {
        return true;
    }
    let Some(layout) = Layout::guess(game, &words) else { return true };
    let count = |wanted| Tokens::of_line(line).filter(|&token| token == wanted).count();
    let stays_open = count(Token::Open) > count(Token::Close);
    let is_whole_row_or_board = matches!(len, 1 | 4) || len == layout.width();
    match (open_before, leading) {
        // `[2 4 … 3]` is complete, but NumPy wraps a later line if its tiles are wider.
        (0, 1) if !stays_open => len >= NEARLY_A_BOARD && is_numpy(line),
        // `[2, 4, 3, 4,`, or the same under a line with `[`.
        (0, 1) | (1, 0) => !is_whole_row_or_board,
        // `[[2, 4, 3, 4], …]]` is a board on one line.
        (0, 2) => stays_open || layout != Layout::Line,
        _ => true,
    }
}

/// Whether a line has several items of a list, as `["2434224433222333", null]` and `[null, [2, …]]`
/// have.
fn has_board_beside_more(line: &[u8]) -> bool {
    let mut depth = 0;
    let mut depths = Vec::new();
    let mut has_whole_board = false;
    for token in Tokens::of_json(line) {
        match token {
            Token::Open => depth += 1,
            Token::Close => depth -= 1,
            Token::Separator(_) => {}
            Token::Word(text) | Token::String(text) => {
                let is_one_number = word::is_number(text) && !word::is_digits(text);
                has_whole_board |= word::count_digits(text) >= 16 && !is_one_number;
                depths.push(depth);
            }
        }
    }
    depths.iter().any(|&depth| depth != depths[0]) || has_whole_board && depths.len() > 1
}

fn is_numpy(line: &[u8]) -> bool {
    !line.iter().any(|byte| b",;".contains(byte)) || line.trim_ascii().starts_with(b"array")
}

/// Whether a line without words has `[]` in it, or one `""`. Several `""` are a table's empty row.
pub fn is_empty_item(line: &[u8]) -> bool {
    let strings = Tokens::of_json(line).filter(|token| matches!(token, Token::String(_)));
    strings.count() <= 1 && has_empty_item(line)
}

/// Whether a line has `[]` or `""` in it.
fn has_empty_item(line: &[u8]) -> bool {
    let mut last = None;
    for token in Tokens::of_json(line) {
        match token {
            Token::Close if last == Some(Token::Open) => return true,
            Token::String(text) if tokens::trim(text).is_empty() => return true,
            _ => last = Some(token),
        }
    }
    false
}

/// Whether a line has a key of an object in it, as in `"id": 7`.
pub fn has_key(line: &[u8]) -> bool {
    let mut pairs = Tokens::of_json(line).zip(Tokens::of_json(line).skip(1));
    pairs.any(|pair| matches!(pair, (Token::String(_), Token::Word([b':', ..]))))
}

/// Whether a line of text is an item of a list, as `null,` is under `[`. It stands for a board.
pub fn is_text_in_list(line: &[u8], open_before: u32) -> bool {
    let tokens = Vec::from_iter(Tokens::of_json(line).take(4));
    match tokens[..] {
        [Token::String(_) | Token::Word(_), Token::Separator(b',')] => open_before > 0,
        [Token::Open, Token::String(_) | Token::Word(_), Token::Separator(b',')] => true,
        _ => false,
    }
}

/// Whether one pair of brackets wraps a whole line with a board in it, as in JSON Lines.
pub fn is_one_value(line: &[u8]) -> bool {
    let text = tokens::trim(tokens::uncommented(line));
    let text = text.strip_prefix(b"array").unwrap_or(text);
    let text = text.strip_suffix(b",").unwrap_or(text);
    let is_wrapped = matches!(text, [b'[' | b'(' | b'{', .., b']' | b')' | b'}']);
    if !is_wrapped || word::count_digits(text) < 16 {
        return false;
    }
    let mut depth = 0;
    for byte in &text[..text.len() - 1] {
        match byte {
            b'[' | b'(' | b'{' => depth += 1,
            b']' | b')' | b'}' if depth == 1 => return false,
            b']' | b')' | b'}' => depth -= 1,
            _ => {}
        }
    }
    true
}
