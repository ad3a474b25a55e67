//! A wrong cascade beside the true one, at the second where they part.

use std::array::from_fn;

use bubble_core::bubble::rules::Heading;
use maud::{Markup, html};

use super::grid::{self, Emphasis, Square, bubbles, captioned, counted, place, places};
use crate::mistakes::{Parting, Picture};

const BURST: char = '★';

pub fn compare(parting: &Parting) -> Markup {
    let differences = parting.differences();
    let at_the_end = |cell: &usize| parting.true_end[*cell] != parting.wrong_end[*cell];
    let end_differences = Vec::from_iter((0..16).filter(at_the_end));
    html! {
        (start(parting))
        p {
            b { "After " (counted(parting.second, "second")) " they differ. " }
            @if let Some(&cell) = differences.first() {
                "By the rules, the cell at " (place(cell)) " " (in_words(&parting.truth, cell)) ". "
                "With the mistake, it " (in_words(&parting.wrong, cell)) "."
            }
            @if parting.is_instant { " The mistake lands each drop at once, so bubbles are hit in another order." }
        }
        (side_by_side(&parting.truth, &parting.wrong, &differences))
        p { "Once no drop flies, different boards are left." }
        (side_by_side(&still(parting.true_end), &still(parting.wrong_end), &end_differences))
    }
}

/// The click, and the last moment at which both cascades agree.
fn start(parting: &Parting) -> Markup {
    let Parting { earlier_clicks, board, click, .. } = parting;
    let moment = match parting.second - 1 {
        0 => "Right after the click".into(),
        seconds => format!("After {}", counted(seconds, "second")),
    };
    html! {
        p {
            @if earlier_clicks.is_empty() { "Click " } @else { "First click " (places(earlier_clicks)) ". Now click " }
            (place(click.index())) ". At first, the rules and the mistake give the same."
        }
        div.boards {
            (captioned(bubbles(board.cells(), Some(*click)), html! { "The click" }))
            (captioned(draw(&parting.before, &[]), html! { (moment) }))
        }
        p.key {
            (BURST) " is a cell that bursts in this second. An arrow is a flying drop. "
            "A dashed frame marks a difference."
        }
    }
}

fn side_by_side(truth: &Picture, wrong: &Picture, differences: &[usize]) -> Markup {
    html! { div.boards {
        (captioned(draw(truth, differences), html! { b.by-the-rules { "By the rules" } }))
        (captioned(draw(wrong, differences), html! { b.by-mistake { "With the mistake" } }))
    } }
}

fn still(cells: [u8; 16]) -> Picture {
    Picture { cells, ..Picture::default() }
}

fn draw(picture: &Picture, differences: &[usize]) -> Markup {
    grid::draw(&from_fn(|cell| {
        let burst = picture.bursts[cell].then_some(BURST);
        let arrows = picture.drops[cell].iter().map(|&heading| arrow(heading));
        Square {
            number: picture.cells[cell].into(),
            signs: burst.into_iter().chain(arrows).collect(),
            emphasis: if differences.contains(&cell) { Emphasis::Differs } else { Emphasis::None },
        }
    }))
}

fn arrow(heading: Heading) -> char {
    match heading {
        Heading::Up => '↑',
        Heading::Down => '↓',
        Heading::Left => '←',
        Heading::Right => '→',
    }
}

/// It completes "The cell …".
fn in_words(picture: &Picture, cell: usize) -> String {
    let state = match (picture.bursts[cell], picture.cells[cell]) {
        (true, 0) => "bursts".into(),
        (true, remainder) => format!("bursts and keeps {remainder}"),
        (false, 0) => "is empty".into(),
        (false, value) => format!("holds {value}"),
    };
    match picture.drops[cell].len() {
        0 => state,
        drops => format!("{state}, with {} flying over it", counted(drops, "drop")),
    }
}
