//! Why a number is not the fewest clicks for a Bubble board.

use bubble_core::{Board, Cell, MAX_CLICKS, Solver};
use maud::{Markup, html};

use super::cascade;
use super::grid::{AT_THE_END, bubbles, captioned, clicked};
use crate::locale::{plural, sentence};
use crate::mistakes::{Picture, best_try};

/// More seconds than these would fill over a sheet of paper, so then only the clicks are drawn.
const MOST_SECONDS: usize = 18;

pub fn explain(board: Board, printed: i64) -> Markup {
    let solution = Solver::without_table().solution(board).expect("only a table can be damaged");
    let fewest = solution.as_ref().map_or(MAX_CLICKS + 1, |clicks| clicks.len() as u8);
    html! {
        @match u8::try_from(printed) {
            Ok(0) if fewest > 0 => p { (sentence!("The board is not empty, so 0 clicks cannot be right.")) },
            Ok(clicks) if clicks < fewest => (too_few(board, clicks)),
            Ok(clicks) if clicks > fewest && solution.is_some() => {
                p { (sentence!("{clicks} is too many: there is a shorter way.", clicks = clicks)) }
            },
            _ => {},
        }
        @match &solution {
            None => p { (sentence!("No 5 clicks empty this board, so the answer is -1.")) },
            Some(clicks) if clicks.is_empty() => {
                p { (sentence!("The board is empty already, so the answer is 0.")) }
            },
            Some(clicks) => {
                p { (plural!(
                    clicks.len(),
                    "This is how {n} click empties the board.",
                    "This is how {n} clicks empty the board."
                )) }
                p.key { (cascade::KEY) }
                (steps(board, clicks, MOST_SECONDS))
            },
        }
    }
}

fn too_few(board: Board, clicks: u8) -> Markup {
    let best = best_try(board, clicks);
    html! {
        p {
            (plural!(clicks, "{n} click is not enough.", "{n} clicks are not enough."))
            @if !best.is_empty() { " " (sentence!("Even the best try leaves something on the board:")) }
        }
        @if !best.is_empty() { (steps(board, &best, 0)) }
    }
}

/// Each click and what is left at the end. The cascades are drawn too, if their seconds are few.
fn steps(mut board: Board, clicks: &[Cell], most_seconds: usize) -> Markup {
    let mut steps = Vec::new();
    for (number, &cell) in (1..).zip(clicks) {
        let bursts = board.cells()[cell.index()] == 4;
        let seconds = if bursts { Picture::of_each_second(board, cell) } else { Vec::new() };
        steps.push((clicked(board, cell, number), seconds));
        board = board.click(cell);
    }
    let are_few = steps.iter().map(|(_, seconds)| seconds.len()).sum::<usize>() <= most_seconds;
    html! { div.boards {
        @for (click, seconds) in steps { (click) @if are_few { (cascade::seconds(&seconds)) } }
        (captioned(bubbles(board.cells(), None), html! { b { (AT_THE_END) } }))
    } }
}
