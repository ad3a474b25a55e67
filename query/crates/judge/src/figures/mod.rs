//! Drawings for a student's page: a test, why an answer to it is wrong, and where a wrong cascade
//! parts from the true one. Each is a piece of HTML that needs [`STYLE`] and no script.

mod cascade;
mod clicks;
mod grid;
mod score;
#[cfg(test)]
mod tests;

use crate::mistakes::Divergence;
use crate::problem::Case;

/// The page must define the colours `--text`, `--muted`, `--soft`, `--line`, `--good`, `--bad`
/// and `--mark`.
pub const STYLE: &str = include_str!("figures.css");

/// A test's input.
pub fn board(case: &Case) -> String {
    let drawing = match *case {
        Case::Bubble(board) => grid::bubbles(board.cells(), None),
        Case::G2048(position) => grid::tiles(position.tiles()),
    };
    drawing.into_string()
}

/// Why `printed` is not the answer, and how the right one comes about. If it is the answer, only
/// the latter is shown.
pub fn wrong_answer(case: &Case, printed: i64) -> String {
    let explanation = match *case {
        Case::Bubble(board) => clicks::explain(board, printed),
        Case::G2048(position) => score::explain(position, printed),
    };
    explanation.into_string()
}

/// The true cascade and the wrong one, side by side.
pub fn divergence(divergence: &Divergence) -> String {
    cascade::compare(divergence).into_string()
}
