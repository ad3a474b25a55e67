//! Why a number is not the fewest clicks for a Bubble board.

use bubble_core::{Board, Cell, MAX_CLICKS, Solver};
use maud::{Markup, html};

use super::grid::{bubbles, captioned, counted, place, places};
use crate::mistakes::TooFew;

pub fn explain(board: Board, printed: i64) -> Markup {
    let solution = Solver::without_table().solution(board).expect("only a table can be damaged");
    let is_possible_answer = (-1..=MAX_CLICKS.into()).contains(&printed);
    html! {
        @if let Some(too_few) = TooFew::explain(board, printed) {
            (best_try(board, &too_few))
        } @else if !is_possible_answer {
            p { (printed) " is never right: the answer is a number of clicks from 0 to 5, or else -1." }
        } @else if let Some(clicks) = &solution {
            @if printed == -1 {
                p { "-1 says that 5 clicks cannot empty this board, but there is a way." }
            } @else if printed > clicks.len() as i64 {
                p { (printed) " is too many: there is a shorter way." }
            }
        }
        @match &solution {
            None => p { "There is no way to empty this board with 5 clicks or fewer, so the answer is -1." },
            Some(clicks) if clicks.is_empty() => p { "The board is empty already, so the answer is 0." },
            Some(clicks) => (steps(board, clicks)),
        }
    }
}

fn best_try(board: Board, too_few: &TooFew) -> Markup {
    let clicks = &too_few.best_try;
    let left = clicks.iter().fold(board, |board, &cell| board.click(cell));
    html! {
        p { (too_few.reason) @if !clicks.is_empty() { " That try is to click " (places(clicks)) "." } }
        @if !clicks.is_empty() {
            div.boards { (captioned(bubbles(left.cells(), None), html! { "What it leaves" })) }
        }
    }
}

fn steps(mut board: Board, clicks: &[Cell]) -> Markup {
    let mut figures = Vec::new();
    for (number, &cell) in (1..).zip(clicks) {
        let caption = html! { b { "Click " (number) } br; (place(cell.index())) };
        figures.push(captioned(bubbles(board.cells(), Some(cell)), caption));
        board = board.click(cell);
    }
    html! {
        p {
            "This is how to empty the board with " (counted(clicks.len(), "click")) ". "
            "Click the cell in the ring, and wait until no drop flies."
        }
        div.boards {
            @for figure in figures { (figure) }
            (captioned(bubbles(board.cells(), None), html! { b { "Done" } br; "the board is empty" }))
        }
    }
}
