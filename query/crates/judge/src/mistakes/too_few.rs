//! Why an answer that is too small cannot be right.

use bubble_core::bubble::{nibbles, pack, search};
use bubble_core::{Board, Cell, MAX_CLICKS};

use super::clicks::{Clicks, History};

pub struct TooFew {
    /// One or two sentences.
    pub reason: String,
    /// The clicks that leave the fewest bubbles. It is empty if no click removes any.
    pub best_try: Vec<Cell>,
}

impl TooFew {
    /// There is none unless `printed` is from 0 to 5, and so many clicks do not empty the board.
    pub fn explain(board: Board, printed: i64) -> Option<Self> {
        let clicks = u8::try_from(printed).ok().filter(|&clicks| clicks <= MAX_CLICKS)?;
        if search::fewest_clicks(board, clicks).is_some() {
            return None;
        }
        let mut best = Try { clicks: Vec::new(), bubbles: bubbles(board) };
        improve(&mut best, board, History::default(), &mut Vec::new(), clicks);
        let fullest = board.cells().into_iter().max().unwrap_or(0);
        let left = match best.bubbles {
            1 => "1 bubble".into(),
            bubbles => format!("{bubbles} bubbles"),
        };
        let reason = match clicks {
            0 => "The board is not empty, so 0 clicks cannot be right.".into(),
            _ if fullest + clicks < 5 => format!(
                "The fullest cell holds {fullest}, so it takes {} clicks before anything bursts.",
                5 - fullest
            ),
            1 => format!("One click is not enough: even the best of all 16 leaves {left}."),
            _ => format!(
                "{clicks} clicks are not enough. Every way to click up to {clicks} times was tried, \
                 and even the best leaves {left}."
            ),
        };
        Some(Self { reason, best_try: best.clicks })
    }
}

struct Try {
    clicks: Vec<Cell>,
    bubbles: u32,
}

fn bubbles(board: Board) -> u32 {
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
