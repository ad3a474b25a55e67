//! What went wrong before the text was saved, where a bad row shows it.

use super::{json, remarks, resemblance};
use crate::printable::excerpt;
use crate::puzzle::Game;
use crate::syntax::cells::Layout;
use crate::syntax::word;
use crate::syntax::words::Words;

pub const DROPPED_ZEROS: &str =
    "a spreadsheet may have dropped its leading zeros; store boards as text";
pub const BACKSLASH: &str =
    "a backslash does not escape a quote in CSV; write \"\" in place of \\\"";

/// A cause that says more than `plain`, which is the first thing wrong with the words of `text`.
pub fn deeper(
    game: Game,
    text: &[u8],
    words: &Words,
    layout: Option<Layout>,
    plain: &str,
) -> Option<String> {
    let find = |is_of_kind: fn(&[u8]) -> bool| {
        words.list.iter().find(|word| is_of_kind(word)).map(|word| excerpt(word))
    };
    if let Some(word) = find(word::starts_with_failed_cell) {
        return Some(format!("\"{word}\" is a failed spreadsheet cell"));
    }
    if game.has_one_digit_cells()
        && let Some(word) = find(word::is_rounded_board)
    {
        return Some(format!(
            "\"{word}\" is a board that a spreadsheet rounded, as it keeps only 15 digits of a \
             number; store boards as text"
        ));
    }
    if json::has_key(text) && matches!(text.trim_ascii_start(), [b'{' | b'[' | b'"', ..]) {
        return Some(json::OBJECTS.into());
    }
    if words.list.contains(&&b"="[..]) && contains(text, b"=\"") {
        return Some(
            "a cell is written as the Excel formula =\"...\"; remove the =, \
             or open the file in a spreadsheet and save it as CSV"
                .into(),
        );
    }
    if has_escaped_quote(text) {
        return Some(format!("{plain}; {BACKSLASH}"));
    }
    if let Some(mark) = empty_cell_mark(game, words) {
        let rule = if remarks::looks_like_rule(text) {
            " (a Markdown rule stands only under a header)"
        } else {
            ""
        };
        let name = if mark == '.' { "a dot".into() } else { format!("\"{mark}\"") };
        return Some(format!(
            "\"{mark}\" is not a number; write 0 for an empty cell, not {name}{rule}"
        ));
    }
    if game.has_one_digit_cells() && has_lost_leading_zeros(words, layout) {
        return Some(format!("{plain}; {DROPPED_ZEROS}"));
    }
    match words.list[..] {
        [] if words.flaw.is_none() => Some("the board is empty: it has no cells".into()),
        [word] if word::is_placeholder(word) => {
            Some(format!("\"{}\" is not a number", excerpt(word)))
        }
        _ => None,
    }
}

pub fn has_escaped_quote(text: &[u8]) -> bool {
    contains(text, b"\\\"")
}

fn contains(text: &[u8], part: &[u8]) -> bool {
    text.windows(part.len()).any(|window| window == part)
}

/// The character that stands for empty cells among the words, if one does.
fn empty_cell_mark(game: Game, words: &Words) -> Option<char> {
    // An `x` is as likely a slip of the finger.
    let is_mark = |byte: &&u8| word::is_empty_mark(byte) && **byte != b'x';
    let is_all_marks = |word: &&&[u8]| word.iter().all(|byte| is_mark(&byte));
    let word = match words.list.iter().find(is_all_marks) {
        Some(word) => word,
        None if resemblance::have_marks_for_empty_cells(game, words) => {
            words.list.iter().find(|word| !word::is_digits(word))?
        }
        None => return None,
    };
    word.iter().find(is_mark).map(|&byte| byte.into())
}

/// Whether the words are Bubble digits, of which some are too few and start with no zero.
fn has_lost_leading_zeros(words: &Words, layout: Option<Layout>) -> bool {
    let full_len = match (words.list.len(), layout) {
        (1, Some(Layout::DigitRows)) => 4,
        (1, Some(Layout::Line) | None) => 16,
        (4, _) if words.total_len() > 8 => 4,
        _ => return false,
    };
    let is_cut = |word: &&[u8]| word.len() < full_len && (word[0] != b'0' || word.len() == 1);
    words.list.iter().all(|word| word.len() <= full_len && word.iter().all(word::is_bubble_digit))
        && words.list.iter().any(is_cut)
}
