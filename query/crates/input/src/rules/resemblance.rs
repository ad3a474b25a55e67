//! What could be a row, however damaged. Such a line is never taken for a title or a comment.

use crate::puzzle::Game;
use crate::syntax::cells::{self, Layout, NEARLY_A_BOARD};
use crate::syntax::word;
use crate::syntax::words::Words;

/// Whether the words could be a row or a whole board.
pub fn could_be_cells(game: Game, words: &Words) -> bool {
    !words.list.is_empty()
        && (are_mostly_numbers(words)
            || have_run_of_cells(words)
            || have_foreign_digits(words)
            || have_marks_for_empty_cells(game, words)
            || are_decorated_cells(game, words)
            || game.has_one_digit_cells() && are_mostly_cell_digits(words))
}

/// Whether a bad line stands for exactly one row of four, as `2 4 3` does and `2434 2244 x` does
/// not.
pub fn could_be_row_of_four(game: Game, words: &Words) -> bool {
    let has_several_rows =
        game.has_one_digit_cells() && words.list.len() > 1 && words.count(word::is_digit_row) > 0;
    could_be_cells(game, words)
        && matches!(Layout::guess(game, words), Some(Layout::Rows | Layout::DigitRows))
        && !has_several_rows
}

/// Three quarters of the words must be numbers. Half will do for about 4 or 16 words: `2 x x 4`.
fn are_mostly_numbers(words: &Words) -> bool {
    let all = words.list.len();
    let numbers = words.count(word::is_number);
    4 * numbers >= 3 * all || matches!(all, 3..=5 | NEARLY_A_BOARD..) && 2 * numbers >= all
}

/// Whether numbers and placeholders make up the whole line (`NaN`), its first four words
/// (`2 4 3 4 is the top row`), or twelve words in a run.
fn have_run_of_cells(words: &Words) -> bool {
    let mut runs = words.list.split(|word| !word::is_number(word) && !word::is_placeholder(word));
    let at_start = runs.next().map_or(0, <[_]>::len);
    at_start >= words.list.len().min(4) || runs.any(|run| run.len() >= NEARLY_A_BOARD)
}

/// Whether the words are digits of another script, such as `２４３４`, or hold twelve of them.
fn have_foreign_digits(words: &Words) -> bool {
    let text = String::from_utf8_lossy(&words.list.concat()).into_owned();
    let digits = text.chars().filter(|digit| digit.is_numeric() && !digit.is_ascii()).count();
    digits >= NEARLY_A_BOARD || digits == text.chars().count()
}

/// Whether the words draw a row or a board with marks for its empty cells, as `2..4` and
/// `__ 16 __ __` do. Marks alone may underline a title, so there must be a digit.
pub fn have_marks_for_empty_cells(game: Game, words: &Words) -> bool {
    let is_marks = |word: &[u8]| word.iter().all(word::is_empty_mark);
    let marks = words.count(is_marks);
    let numbers = words.count(word::is_digits);
    if matches!(words.list.len(), 4 | 16) && marks + numbers == words.list.len() {
        return marks > 0 && numbers > 0;
    }
    let text = words.list.concat();
    let is_run_together = match words.list[..] {
        [word] => matches!(word.len(), 4 | 15..=17),
        [_, _, _, _] => words.list.iter().all(|word| word.len() == 4),
        _ => false,
    };
    game.has_one_digit_cells()
        && is_run_together
        && text.iter().all(|byte| word::is_bubble_digit(byte) || word::is_empty_mark(byte))
        && text.iter().any(word::is_bubble_digit)
        && text.iter().any(word::is_empty_mark)
}

/// Whether the words are a row or a board with marks around its cells, as `|____|___2|____|__16|`
/// and `2/4/8/2` are. Numbers that count up, as in `_1,_2,_3,_4`, are the names of columns.
fn are_decorated_cells(game: Game, words: &Words) -> bool {
    let text = String::from_utf8_lossy(&words.list.join(&b' ')).into_owned();
    if text.contains(|mark: char| mark.is_alphabetic() || mark == char::REPLACEMENT_CHARACTER) {
        return false;
    }
    let numbers = text.split(|mark: char| !mark.is_ascii_digit()).filter(|run| !run.is_empty());
    let numbers = Vec::from_iter(numbers);
    let value = |number: &str| number.parse::<u32>().map_or(0, i64::from);
    let count_up = numbers.array_windows().all(|[one, next]| value(next) == value(one) + 1);
    let is_padded = |word: &[u8]| word.iter().all(|byte| b"_.-*0123456789".contains(byte));
    let are_padded =
        matches!(words.list.len(), 4 | 16) && words.count(is_padded) == words.list.len();
    (matches!(numbers.len(), 4 | 16) || are_padded && !numbers.is_empty())
        && numbers.iter().all(|number| cells::code(game, number.as_bytes()).is_ok())
        && !(count_up && numbers.len() >= 4)
}

/// Whether mostly the digits 0 to 4 make up a short line (`24x4`), a long word
/// (`24342244332223O3`), or four words (`2434 22x4 3322 2333`).
fn are_mostly_cell_digits(words: &Words) -> bool {
    let digits = |word: &[u8]| word.iter().filter(|byte| word::is_bubble_digit(byte)).count();
    let len = words.total_len();
    let all_digits: usize = words.list.iter().map(|word| digits(word)).sum();
    let is_as_long = matches!(len, 3..=5) || words.list.len() == 1 && matches!(len, 15..=17);
    let is_board =
        |word: &&[u8]| digits(word) >= NEARLY_A_BOARD && 4 * digits(word) >= 3 * word.len();
    let are_rows = |four: &[&[u8]]| four.iter().filter(|word| digits(word) == 4).count() >= 3;
    is_as_long && 2 * all_digits >= len
        || words.list.iter().any(is_board)
        || words.list.windows(4).any(are_rows)
}
