//! The lines above a board. `docs/input.md` says which are titles, and which are damaged rows.

use super::words::{cell, is_digits, is_placeholder, number, words};

/// How many of the first lines are blank, titles, a header, or the count of one board.
pub fn count(lines: &[&str]) -> usize {
    let mut count_line = None;
    for (index, &line) in lines.iter().enumerate() {
        let above = index.checked_sub(1).map_or("", |index| lines[index]);
        let below = lines.get(index + 1).unwrap_or(&"");
        if count_line.is_none() && is_count(above, line) {
            count_line = Some(index);
        } else if !is_title(above, line, below) {
            // Rows of four digits take no count.
            return count_line.filter(|_| is_digit_row(line)).unwrap_or(index);
        }
    }
    lines.len()
}

fn is_title(above: &str, line: &str, below: &str) -> bool {
    let words = words(line);
    let Some(first) = words.first() else { return !is_empty_board(line) };
    let is_header = counts_up(&words, 16) || counts_up(&words, 4) && is_rule(below);
    if is_header || is_rule(line) && above.contains('|') {
        return true;
    }
    let is_list_item = is_in_list(above, line) && (words.len() == 1 || line.contains('"'));
    let is_under_rule = is_rule(above) && below.contains('|');
    // `2434 my favourite` above `2244`.
    let starts_with_row = is_digit_row(first) && line.starts_with(first) && is_digit_row(below);
    // `____` above `2244`, or `|__|__|__|__|` with nothing to underline.
    let is_drawn_empty = words.concat().chars().all(|mark| "_.".contains(mark))
        && (below.len() == line.len() && is_digits(below)
            || matches!(words.len(), 4 | 16) && line.contains(['|', ',']) && above.is_empty());
    !(is_list_item || is_under_rule || starts_with_row || is_drawn_empty || could_be_cells(&words))
}

/// 1 is the count of boards, and 0 is pandas' name for a single column. But under a header such as
/// `board`, either is a board that has lost its leading zeros.
fn is_count(above: &str, line: &str) -> bool {
    let headers = ["board", "cell", "digit", "grid", "position", "puzzle", "state", "tile"];
    let value = match &words(line)[..] {
        [word] if !is_in_list(above, line) && !line.starts_with(',') && !is_digit_row(word) => {
            cell(word)
        }
        _ => None,
    };
    let is_under_header =
        is_rule(above) || headers.contains(&&*words(above).concat().to_lowercase());
    value == Some(1) && !is_under_header || value == Some(0) && words(above).is_empty()
}

/// Whether a line is the first item of a list, as `null,` is under `[`.
fn is_in_list(above: &str, line: &str) -> bool {
    (line.contains('[') || above.trim_end().ends_with('[')) && line.trim_end().ends_with(',')
}

fn is_digit_row(line: &str) -> bool {
    matches!(&words(line)[..], [row] if row.len() == 4 && row.chars().all(|digit| matches!(digit, '0'..='4')))
}

/// Whether a line is the rule of a Markdown table.
pub fn is_rule(line: &str) -> bool {
    let has_bar_and_dashes = line.contains('|') && (line.contains("--") || line.contains(':'));
    has_bar_and_dashes && line.chars().all(|mark| "|-:+ \t".contains(mark))
}

/// Whether a line has `[]` in it, or a `""` that is alone or in a list.
pub fn is_empty_board(line: &str) -> bool {
    let marks = line.replace([' ', '|'], "").replace('\'', "\"");
    marks.contains("[]") || marks.contains("[\"\"") || marks.trim_matches([']', ',']) == "\"\""
}

/// Whether the words number `len` columns from 0 or 1, as `0,1,2,3` does.
fn counts_up(words: &[String], len: usize) -> bool {
    let numbers = Vec::from_iter(words.iter().filter_map(|word| number(word)));
    let is_next = |pair: &[f64]| pair[1] == pair[0] + 1.0;
    numbers.len() == len && numbers[0] <= 1.0 && numbers.windows(2).all(is_next)
}

fn could_be_cells(words: &[String]) -> bool {
    let all = words.len();
    let numbers = words.iter().filter(|word| number(word).is_some()).count();
    let mut runs = words.split(|word| number(word).is_none() && !is_placeholder(word));
    4 * numbers >= 3 * all
        || matches!(all, 3..=5 | 12..) && 2 * numbers >= all
        || runs.next().is_some_and(|first| first.len() >= all.min(4))
        || runs.any(|run| run.len() >= 12)
        || are_mostly_cell_digits(words)
        || are_drawn_cells(words)
}

/// As in `24x4`, `24342244332223O3` and `A1 2434 2244 3322 2333`, or in another script's digits.
fn are_mostly_cell_digits(words: &[String]) -> bool {
    let digits = |word: &String| word.matches(|digit| matches!(digit, '0'..='4')).count();
    let line = words.concat();
    let is_as_long =
        matches!(line.len(), 3..=5) || words.len() == 1 && matches!(line.len(), 15..=17);
    is_as_long && 2 * digits(&line) >= line.len()
        || line.chars().all(char::is_numeric) && !line.is_ascii()
        || words.iter().any(|word| digits(word) >= 12 && 4 * digits(word) >= 3 * word.len())
        || words.windows(4).any(|four| four.iter().filter(|word| digits(word) == 4).count() >= 3)
}

/// As in `2..4`, `|____|___2|____|____|` and `2/4/3/4`. `_1,_2,_3,_4` are names.
fn are_drawn_cells(words: &[String]) -> bool {
    let line = words.join(" ");
    let numbers = line.split(|mark: char| !mark.is_ascii_digit()).filter(|run| !run.is_empty());
    let numbers = Vec::from_iter(numbers.map(String::from));
    if numbers.is_empty() || counts_up(&numbers, 4) || counts_up(&numbers, 16) {
        return false;
    }
    let is_row_or_board = |len| matches!(len, 4 | 16);
    let is_made_of = |word: &str, marks: &str| word.chars().all(|mark| marks.contains(mark));
    let is_marks_or_digits = |word: &String| is_made_of(word, "_.-*x") || is_digits(word);
    let are_cells = numbers.iter().all(|number| cell(number).is_some());
    are_cells && is_row_or_board(numbers.len()) && !line.contains(char::is_alphabetic)
        || are_cells && is_row_or_board(words.len()) && is_made_of(&line, "_.-* 01234")
        || is_row_or_board(words.len()) && words.iter().all(is_marks_or_digits)
        || is_row_or_board(line.len()) && is_made_of(&line, "_.-*x01234")
}
