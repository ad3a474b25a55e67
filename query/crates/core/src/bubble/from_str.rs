//! One board from a string.
//!
//! Rust allows `FromStr` only in the crate that defines `Board`, and the reader's crate depends on
//! this one. So this cannot call the reader. The reader's tests hold the two to the same results.

use std::str::FromStr;

use super::board::Board;

/// Text that is not exactly one Bubble board. It displays as the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ParseBoardError(String);

/// Reads one board in any of the layouts that `Reader` takes: four lines or one, separate cells or
/// digits run together, or lists in brackets. Titles and `#` comments are skipped.
///
/// ```
/// # use bubble_core::Board;
/// let board: Board = "2434 2244 3322 2333".parse()?;
/// assert_eq!("[[2, 4, 3, 4], [2, 2, 4, 4], [3, 3, 2, 2], [2, 3, 3, 3]]".parse(), Ok(board));
/// assert_eq!(board.to_string().parse(), Ok(board));
/// assert!("2434 2244 3322".parse::<Board>().is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl FromStr for Board {
    type Err = ParseBoardError;

    fn from_str(text: &str) -> Result<Self, ParseBoardError> {
        let lines = text.split(['\n', '\r']).map(without_remark);
        let mut lines = Vec::from_iter(lines.skip_while(|line| stands_above_board(line)));
        if text.lines().any(is_rule) && lines.first().is_some_and(|line| counts_up(line)) {
            lines.remove(0);
        }
        if let Some(line) = lines.iter().find(|line| has_empty_field(line)) {
            return Err(complaint(line, "has an empty field; write 0 for an empty cell"));
        }
        // Where there are brackets, lines may break anywhere.
        let body = lines.join("\n");
        let is_list = text.contains('[') && body.contains(']');
        let row_ends: &[char] = if is_list { &['[', ']'] } else { &['\n'] };
        let mut rows = body.split(row_ends).map(cells).collect::<Result<Vec<_>, _>>()?;
        rows.retain(|row| !row.is_empty());

        let has_even_rows = rows.len() == 1 || rows.iter().all(|row| row.len() == 4);
        let cells = rows.concat();
        let found = cells.len();
        let board = cells.try_into().ok().filter(|_| has_even_rows).and_then(Self::new);
        board.ok_or_else(|| {
            let advice = "give one board, as four rows of 4 cells or one row of 16";
            ParseBoardError(format!("found {found} cells in {} rows; {advice}", rows.len()))
        })
    }
}

/// A line without its comment. Nothing is left of a code fence or a Markdown rule.
fn without_remark(line: &str) -> &str {
    let is_fence = ["```", "~~~"].iter().any(|fence| line.trim_start().starts_with(fence));
    if is_fence || is_rule(line) { "" } else { line.split('#').next().unwrap_or_default() }
}

fn is_rule(line: &str) -> bool {
    let has_bar_and_dashes = line.contains('|') && (line.contains("--") || line.contains(':'));
    has_bar_and_dashes && line.chars().all(|mark| "|-:+ \t".contains(mark))
}

/// Whether a line numbers the columns, as `0,1,2,3` does.
fn counts_up(line: &str) -> bool {
    let numbers = Vec::from_iter(words(line).iter().filter_map(|word| number(word)));
    numbers.len() >= 4 && numbers.windows(2).all(|pair| pair[1] == pair[0] + 1.0)
}

/// Whether a line is blank, a title, a header that numbers the columns, or the count of one board.
fn stands_above_board(line: &str) -> bool {
    let words = words(line);
    let numbers = words.iter().filter_map(|word| number(word)).count();
    let has_board = words.iter().any(|word| word.matches(char::is_numeric).count() >= 12);
    let is_mostly_text = 2 * numbers < words.len() || words.len() == 2 && numbers == 1;
    // Before a comma, a number is the first cell of a list.
    let stands_alone = |number| words == [number] && !line.contains(',');
    let is_header = numbers == 16 && counts_up(line) || stands_alone("0");
    let is_count = stands_alone("1");
    words.is_empty() || is_mostly_text && !has_board || is_header || is_count
}

fn has_empty_field(line: &str) -> bool {
    let marks = line.trim_end_matches(|mark: char| !mark.is_numeric()).replace([' ', '"'], "");
    marks.starts_with([',', ';']) || [",,", ";;", "||"].iter().any(|pair| marks.contains(pair))
}

/// The words of a text, without separators and wrapping.
fn words(text: &str) -> Vec<String> {
    let is_gap =
        |mark: char| mark.is_whitespace() || ",[](){}'‘’“”\x1A\u{200B}\u{FEFF}".contains(mark);
    let field_ends = [';', '\t', '|', '"'];
    let mut words = Vec::new();
    for field in text.split(field_ends) {
        let has_decimal_comma = text.contains(field_ends) && field.matches(',').count() == 1;
        let field = if has_decimal_comma { field.replace(",0", ".0") } else { field.into() };
        words.extend(field.split(is_gap).map(String::from));
    }
    // NumPy prints `array([...], dtype=uint8)`.
    words.retain(|word| !word.is_empty() && word != "array" && !word.starts_with("dtype="));
    words
}

fn number(word: &str) -> Option<f64> {
    word.parse().ok().filter(|value: &f64| value.is_finite())
}

fn cells(row: &str) -> Result<Vec<u8>, ParseBoardError> {
    let mut cells = Vec::new();
    for word in words(row) {
        let is_run_together = word.len() >= 4 && word.bytes().all(|byte| byte.is_ascii_digit());
        if !is_run_together {
            cells.push(cell(&word)?);
        } else if word.len() == 4 || word.len() == 16 {
            for digit in word.matches(char::is_numeric) {
                cells.push(cell(digit)?);
            }
        } else {
            return Err(complaint(&word, "does not have 4 or 16 digits"));
        }
    }
    Ok(cells)
}

fn cell(word: &str) -> Result<u8, ParseBoardError> {
    let value = number(word);
    let cell = (0..=4).find(|&cell| value == Some(f64::from(cell)));
    cell.ok_or_else(|| complaint(word, "is not a cell value (0 to 4)"))
}

fn complaint(text: &str, fault: &str) -> ParseBoardError {
    let start: String = text.trim().chars().take(80).collect();
    ParseBoardError(format!("{start:?} {fault}"))
}
