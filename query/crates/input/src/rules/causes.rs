//! The cause behind a bad row, where it shows: `2.43422E+15` was rounded by a spreadsheet.

use bubble_text::excerpt;

use super::{json, remarks, resemblance};
use crate::puzzle::Game;
use crate::syntax::cells::Layout;
use crate::syntax::word::{self, contains};
use crate::syntax::words::Words;

pub const DROPPED_ZEROS: &str =
    "a spreadsheet may have dropped its leading zeros; store boards as text";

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
    if contains(text, b"\\\"") {
        let advice = r#"write "" in place of \""#;
        return Some(format!("{plain}; a backslash does not escape a quote in CSV; {advice}"));
    }
    if let Some(mark) = empty_cell_mark(game, words) {
        let is_rule = remarks::looks_like_rule(text);
        let rule = if is_rule { " (a Markdown rule stands only under a header)" } else { "" };
        let name = if mark == '.' { "a dot".into() } else { format!("\"{mark}\"") };
        let advice = format!("write 0 for an empty cell, not {name}{rule}");
        return Some(format!("\"{mark}\" is not a number; {advice}"));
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

/// The character that stands for empty cells among the words, if one does.
fn empty_cell_mark(game: Game, words: &Words) -> Option<char> {
    // An `x` may as well be a typo.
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

/// Whether the words look like Bubble digits that lost their leading zeros, as `4` or
/// `34224433222333`.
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
