//! Why a number is not the fewest clicks for a Bubble board.

use bubble_coach::Case;
use bubble_core::{Board, Cell, MAX_CLICKS, Solver};
use bubble_locale::{Locale, plural, sentence};
use maud::{Markup, html};

use super::cascade::steps;

/// More seconds than these would fill over a sheet of paper, so then only the clicks are drawn.
const MOST_SECONDS: usize = 18;

pub fn explain(locale: &Locale, board: Board, printed: i64) -> Markup {
    let solution = Solver::without_table().solution(board).expect("only a table can be damaged");
    let fewest = solution.as_ref().map_or(MAX_CLICKS + 1, |clicks| clicks.len() as u8);
    html! {
        @match u8::try_from(printed) {
            Ok(0) if fewest > 0 => p { (locale.say(sentence!("The board is not empty, so 0 clicks cannot be right."))) },
            Ok(clicks) if clicks < fewest => (too_few(locale, board, clicks)),
            Ok(clicks) if clicks > fewest && solution.is_some() => {
                p { (locale.say(sentence!("{clicks} is too many: there is a shorter way.", clicks = clicks))) }
            },
            _ => {},
        }
        @match &solution {
            None => p { (locale.say(sentence!("No 5 clicks empty this board, so the answer is -1."))) },
            Some(clicks) if clicks.is_empty() => {
                p { (locale.say(sentence!("The board is empty already, so the answer is 0."))) }
            },
            Some(clicks) => {
                p { (locale.say(plural!(
                    clicks.len(),
                    "This is how {n} click empties the board.",
                    "This is how {n} clicks empty the board."
                ))) }
                p.key { (locale.say(sentence!("A ring marks a click. ★ is a bubble that bursts in this second, and an arrow is a flying drop."))) }
                (steps(locale, board, clicks, MOST_SECONDS))
            },
        }
    }
}

fn too_few(locale: &Locale, board: Board, clicks: u8) -> Markup {
    let (_, best) = best_try(board, clicks, 0);
    html! {
        p {
            (locale.say(plural!(clicks, "{n} click is not enough.", "{n} clicks are not enough.")))
            @if !best.is_empty() { " " (locale.say(sentence!("Even the best try leaves something on the board:"))) }
        }
        @if !best.is_empty() { (steps(locale, board, &best, 0)) }
    }
}

/// The fewest bubbles that so many clicks can leave, and the shortest way there. Clicks that burst
/// nothing can be swapped, so they are tried in ascending order only, from the cell `first` on.
fn best_try(board: Board, clicks: u8, first: usize) -> (usize, Vec<Cell>) {
    let mut best = (Case::Bubble(board).filled_cells(), Vec::new());
    for (cell, value) in Cell::all().zip(board.cells()).filter(|_| clicks > 0) {
        if value == 4 || clicks > 1 && cell.index() >= first {
            let next = if value == 4 { 0 } else { cell.index() };
            let (left, rest) = best_try(board.click(cell), clicks - 1, next);
            if (left, 1 + rest.len()) < (best.0, best.1.len()) {
                best = (left, [&[cell], &rest[..]].concat());
            }
        }
    }
    best
}
