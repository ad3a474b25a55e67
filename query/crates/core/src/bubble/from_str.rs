//! One board from a string. This is the only text that the core reads.
//!
//! Rust allows `FromStr` only in the crate that defines `Board`, and the reader's crate depends on
//! this one. So this cannot call the reader. The reader's tests hold the two to the same results.

mod titles;
mod words;

use std::str::FromStr;

use self::words::{is_digits, without_comment, words};
use super::board::Board;

/// Text that is not exactly one Bubble board. It displays as the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ParseBoardError(String);

/// Reads one board in any of the layouts that `Reader` takes: four lines or one, separate cells or
/// digits run together, or lists in brackets. Titles and `#` comments are skipped, but never a line
/// that could be a damaged row.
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
        let text = text.replace("\r\n", "\n");
        let lines = Vec::from_iter(text.split(['\n', '\r']).filter_map(without_comment));
        let mut lines = lines[titles::count(&lines)..].to_vec();
        lines.retain(|line| !titles::is_rule(line));
        if let Some(line) = lines.iter().find(|line| has_empty_item(line)) {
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

/// Whether a line has a gap among its cells, as `2,,3,4` has, or an empty board, `[]` or `""`.
fn has_empty_item(line: &str) -> bool {
    let marks = line.trim_end_matches(|mark: char| !mark.is_numeric()).replace([' ', '"'], "");
    marks.starts_with([',', ';'])
        || [",,", ";;", "||"].iter().any(|pair| marks.contains(pair))
        || titles::is_empty_board(line)
}

fn cells(row: &str) -> Result<Vec<u8>, ParseBoardError> {
    let mut cells = Vec::new();
    for word in words(row) {
        if word.len() < 4 || !is_digits(&word) {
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
    words::cell(word).ok_or_else(|| complaint(word, "is not a cell value (0 to 4)"))
}

fn complaint(text: &str, fault: &str) -> ParseBoardError {
    let start: String = text.trim().chars().take(80).collect();
    ParseBoardError(format!("{start:?} {fault}"))
}
