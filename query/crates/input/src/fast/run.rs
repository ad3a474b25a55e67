//! The loops that read a run of boards with one template.

use std::mem::take;

use bubble_core::Board;
use fearless_simd::{Level, Simd, dispatch};

use super::other_columns::OtherColumns;
use super::sample::Template;
use crate::lines::{self, MAX_LINE};
use crate::rules::quotes;

/// How much of the text a template covers.
#[derive(Clone, Copy)]
pub enum Coverage {
    /// All from one board's end to the next one's, with this many line ends in it.
    Whole { lines: u64 },
    /// Only the cells that `--columns` picks. The other fields are stepped over.
    Columns(OtherColumns),
}

/// How much text a run of boards took.
pub struct TextTaken {
    pub bytes: usize,
    /// Whether some row has a line break in quotes.
    pub has_quoted_breaks: bool,
}

/// Reads the boards that start `text`. `row_ends` gets the places where `--append` puts answers.
#[expect(clippy::redundant_locals, reason = "copies inside the closure can stay in registers")]
pub fn read<P>(
    level: Level,
    template: impl Template<P>,
    coverage: Coverage,
    text: &[u8],
    boards: &mut Vec<P>,
    row_ends: Option<&mut Vec<usize>>,
) -> TextTaken {
    boards.reserve(text.len() / 32);
    dispatch!(level, simd => {
        let template = template;
        let coverage = coverage;
        let mut row_ends = row_ends;
        let mut found = take(boards);
        let mut rest = text;
        let mut has_quoted_breaks = false;
        while let Some((board, after, spans_lines)) = read_one(simd, &template, coverage, rest) {
            found.push(board);
            has_quoted_breaks |= spans_lines;
            rest = after;
            if let Some(ends) = &mut row_ends {
                ends.push(lines::without_end(&text[..text.len() - rest.len()]).len());
            }
        }
        *boards = found;
        TextTaken { bytes: text.len() - rest.len(), has_quoted_breaks }
    })
}

/// [`read`] without `--columns` and `--append`. A Bubble board then takes only a few cycles, so the
/// checks for those options would show in the time.
#[expect(clippy::redundant_locals, reason = "a copy inside the closure can stay in registers")]
pub fn read_bare(
    level: Level,
    template: impl Template<Board>,
    text: &[u8],
    boards: &mut Vec<Board>,
) -> TextTaken {
    boards.reserve(text.len() / 32);
    dispatch!(level, simd => {
        let template = template;
        let mut rest = text;
        // Unlike the end of a vector, a place in this array can stay in a register.
        let mut found = [Board::EMPTY; 64];
        let mut count = found.len();
        while count == found.len() {
            count = 0;
            while count < found.len()
                && let Some((board, len)) = template.read(simd, rest)
            {
                found[count] = board;
                count += 1;
                rest = &rest[len..];
            }
            boards.extend_from_slice(&found[..count]);
        }
        TextTaken { bytes: text.len() - rest.len(), has_quoted_breaks: false }
    })
}

/// The board that starts `text`, the text after it, and whether its row has a line break in quotes.
#[inline(always)]
fn read_one<'a, P, S: Simd>(
    simd: S,
    template: &impl Template<P>,
    coverage: Coverage,
    text: &'a [u8],
) -> Option<(P, &'a [u8], bool)> {
    let mut spans_lines = false;
    let cells = match coverage {
        Coverage::Whole { .. } => text,
        Coverage::Columns(others) => others.skip_to_cells(simd, text, &mut spans_lines)?,
    };
    let (board, len) = template.read(simd, cells)?;
    let after = match coverage {
        Coverage::Whole { .. } => &cells[len..],
        Coverage::Columns(others) => {
            others.skip_to_next_row(simd, &cells[len..], &mut spans_lines)?
        }
    };
    let row = &text[..text.len() - after.len()];
    let could_take_in_rows = spans_lines
        && matches!(coverage, Coverage::Columns(others) if quotes::could_take_in_rows(row, others.delimiter));
    let needs_closer_look = row.len() > MAX_LINE || could_take_in_rows;
    (!needs_closer_look).then_some((board, after, spans_lines))
}
