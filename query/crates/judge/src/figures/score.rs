//! How the score of a 2048 position adds up.

use std::cmp::Ordering::{Equal, Greater, Less};

use bubble_core::Position;
use bubble_locale::{Locale, sentence};
use maud::{Markup, html};

pub fn explain(locale: &Locale, position: Position, printed: i64) -> Markup {
    let score = i64::from(position.score());
    let amount = printed.abs_diff(score);
    let mut tiles = Vec::from_iter(position.tiles().into_iter().filter(|&tile| tile > 0));
    tiles.sort_unstable();
    html! {
        p { (locale.say(sentence!(
            "Every merge scores the tile that it makes. So a 2 has scored nothing, a 4 has scored 4, and an 8 has scored 4 + 4 + 8 = 16. A tile 2ᵏ has scored (k − 1) × 2ᵏ."
        ))) }
        table.sum {
            thead { tr {
                th { (locale.say(sentence!("Tile"))) } th { (locale.say(sentence!("Each scored"))) }
                th { (locale.say(sentence!("How many"))) } th { (locale.say(sentence!("Points"))) }
            } }
            tbody { @for equal in tiles.chunk_by(u32::eq) { (row(equal[0], equal.len() as u32)) } }
            tfoot { tr { th colspan="3" { (locale.say(sentence!("The score"))) } td { (score) } } }
        }
        @match printed.cmp(&score) {
            Less => p { (locale.say(sentence!("The program printed {amount} too little.", amount = amount))) },
            Greater => p { (locale.say(sentence!("The program printed {amount} too much.", amount = amount))) },
            Equal => {},
        }
    }
}

fn row(tile: u32, count: u32) -> Markup {
    let rounds = tile.ilog2() - 1;
    html! { tr {
        td { (tile) }
        td { (rounds) "\u{A0}×\u{A0}" (tile) }
        td { (count) }
        td { (count * rounds * tile) }
    } }
}
