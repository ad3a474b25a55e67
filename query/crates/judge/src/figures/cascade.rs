//! Cascades: the true one second by second, and a wrong one beside it where they part.

use std::array::from_fn;

use bubble_core::bubble::rules::Heading;
use maud::{Markup, html};

use super::grid::{self, Emphasis, Square, captioned, clicked};
use crate::locale::{Sentence, plural, sentence};
use crate::mistakes::{Divergence, Picture};

const BURST: char = '★';
pub const KEY: Sentence = sentence!(
    "A ring marks a click. ★ is a bubble that bursts in this second, and an arrow is a flying drop."
);

/// A cascade's pictures, the first of which is that of second 0.
pub fn seconds(pictures: &[Picture]) -> Markup {
    html! { @for (second, picture) in pictures.iter().enumerate() {
        (captioned(draw(picture, &[]), html! { (sentence!("Second {second}", second = second)) }))
    } }
}

pub fn compare(divergence: &Divergence) -> Markup {
    let Divergence { earlier_clicks, board, click, second, true_end, wrong_end, .. } = divergence;
    let end_differences = Vec::from_iter((0..16).filter(|&cell| true_end[cell] != wrong_end[cell]));
    let still = |cells| Picture { cells, ..Picture::default() };
    html! {
        p { (plural!(
            *second,
            "Compare the rules and the mistake on this click. After {n} second they differ, in the dashed cells.",
            "Compare the rules and the mistake on this click. After {n} seconds they differ, in the dashed cells."
        )) }
        div.boards {
            (clicked(*board, *click, earlier_clicks.len() + 1))
            (side_by_side(
                &sentence!("Second {second}", second = second),
                [&divergence.truth, &divergence.wrong],
                &divergence.differences(),
            ))
            (side_by_side(&grid::AT_THE_END, [&still(*true_end), &still(*wrong_end)], &end_differences))
        }
    }
}

fn side_by_side(moment: &Sentence, [truth, wrong]: [&Picture; 2], differences: &[usize]) -> Markup {
    html! { div.pair {
        (captioned(draw(truth, differences), html! { b.by-the-rules { (sentence!("By the rules")) } br; (moment) }))
        (captioned(draw(wrong, differences), html! { b.by-mistake { (sentence!("With the mistake")) } br; (moment) }))
    } }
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
