//! The nearest that too few clicks come to emptying a board.

use bubble_core::bubble::{nibbles, pack};
use bubble_core::{Board, Cell};

use super::clicks::{Clicks, History};

/// At most so many clicks, which leave the fewest bubbles. It is empty if no try removes any.
pub fn best_try(board: Board, clicks: u8) -> Vec<Cell> {
    let mut best = Try { clicks: Vec::new(), bubbles: bubbles(board) };
    improve(&mut best, board, History::default(), &mut Vec::new(), clicks);
    best.clicks
}

struct Try {
    clicks: Vec<Cell>,
    bubbles: u32,
}

pub(super) fn bubbles(board: Board) -> u32 {
    (nibbles::at_least(pack(board), 1) & nibbles::ONES).count_ones()
}

/// Tries every way to go on from `path` with so many clicks more.
fn improve(best: &mut Try, board: Board, history: History, path: &mut Vec<Cell>, clicks: u8) {
    if (bubbles(board), path.len()) < (best.bubbles, best.clicks.len()) {
        *best = Try { clicks: path.clone(), bubbles: bubbles(board) };
    }
    if clicks == 0 {
        return;
    }
    for cell in Cell::all() {
        let value = nibbles::get(pack(board), cell.index());
        let is_needed = value == 4 || clicks > 1 && Clicks::ALL.ascends(history, cell);
        if is_needed && let Some(history) = Clicks::ALL.after(history, cell, value) {
            path.push(cell);
            improve(best, board.click(cell), history, path, clicks - 1);
            path.pop();
        }
    }
}
