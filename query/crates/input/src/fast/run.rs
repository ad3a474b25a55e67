//! The loops that read a run of boards with one template.

use std::mem::take;

use fearless_simd::{Level, Simd, dispatch};

use super::other_columns::OtherColumns;
use super::sample::Template;
use crate::lines::{self, MAX_LINE};
use crate::rules::quotes;

/// What a template stands for.
#[derive(Clone, Copy)]
pub enum Extent {
    /// All the text from one board to the next, which has so many line ends.
    Whole { lines: u64 },
    /// The picked columns of a row.
    Columns(OtherColumns),
}

/// The text that a run of boards took.
pub struct Taken {
    pub bytes: usize,
    /// Whether some row has a line break in quotes.
    pub has_quoted_breaks: bool,
}

/// Reads the boards that start `text`. It notes in `row_ends` where each ends, before its line end.
#[expect(clippy::redundant_locals, reason = "copies inside the closure can stay in registers")]
pub fn read<P>(
    level: Level,
    template: impl Template<P>,
    extent: Extent,
    text: &[u8],
    boards: &mut Vec<P>,
    row_ends: Option<&mut Vec<usize>>,
) -> Taken {
    boards.reserve(text.len() / 32);
    dispatch!(level, simd => {
        let template = template;
        let extent = extent;
        let mut row_ends = row_ends;
        let mut found = take(boards);
        let mut rest = text;
        let mut has_quoted_breaks = false;
        while let Some((board, after, spans_lines)) = read_one(simd, &template, extent, rest) {
            found.push(board);
            has_quoted_breaks |= spans_lines;
            rest = after;
            if let Some(ends) = &mut row_ends {
                ends.push(lines::without_end(&text[..text.len() - rest.len()]).len());
            }
        }
        *boards = found;
        Taken { bytes: text.len() - rest.len(), has_quoted_breaks }
    })
}

/// [`read`] for a template of the whole text, when the rows' ends are not wanted. Such Bubble
/// boards take only a few cycles each, so they get a loop of their own.
#[expect(clippy::redundant_locals, reason = "a copy inside the closure can stay in registers")]
pub fn read_bare<P>(
    level: Level,
    template: impl Template<P>,
    text: &[u8],
    boards: &mut Vec<P>,
) -> Taken {
    boards.reserve(text.len() / 32);
    dispatch!(level, simd => {
        let template = template;
        let mut found = take(boards);
        let mut rest = text;
        while let Some((board, len)) = template.read(simd, rest) {
            found.push(board);
            rest = &rest[len..];
        }
        *boards = found;
        Taken { bytes: text.len() - rest.len(), has_quoted_breaks: false }
    })
}

/// The board that starts `text`, the text after it, and whether its row has a line break in quotes.
#[inline(always)]
fn read_one<'a, P, S: Simd>(
    simd: S,
    template: &impl Template<P>,
    extent: Extent,
    text: &'a [u8],
) -> Option<(P, &'a [u8], bool)> {
    let mut spans_lines = false;
    let cells = match extent {
        Extent::Whole { .. } => text,
        Extent::Columns(others) => others.skip_to_cells(simd, text, &mut spans_lines)?,
    };
    let (board, len) = template.read(simd, cells)?;
    let after = match extent {
        Extent::Whole { .. } => &cells[len..],
        Extent::Columns(others) => {
            others.skip_to_next_row(simd, &cells[len..], &mut spans_lines)?
        }
    };
    let row = &text[..text.len() - after.len()];
    let needs_closer_look = row.len() > MAX_LINE || spans_lines && quotes::could_take_in_rows(row);
    (!needs_closer_look).then_some((board, after, spans_lines))
}
