//! How the score of a 2048 position adds up.

use std::cmp::Ordering::{Equal, Greater, Less};

use bubble_core::Position;
use maud::{Markup, html};

use crate::locale::sentence;

pub fn explain(position: Position, printed: i64) -> Markup {
    let score = i64::from(position.score());
    let amount = printed.abs_diff(score);
    let mut tiles = Vec::from_iter(position.tiles().into_iter().filter(|&tile| tile > 0));
    tiles.sort_unstable();
    html! {
        p { (sentence!(
            "Every merge scores the tile that it makes. So a 2 has scored nothing, a 4 has scored 4, and an 8 has scored 4 + 4 + 8 = 16. A tile 2ᵏ has scored (k − 1) × 2ᵏ."
        )) }
        table.sum {
            thead { tr {
                th { (sentence!("Tile")) } th { (sentence!("Each scored")) }
                th { (sentence!("How many")) } th { (sentence!("Points")) }
            } }
            tbody { @for equal in tiles.chunk_by(u32::eq) { (row(equal[0], equal.len() as u32)) } }
            tfoot { tr { th colspan="3" { (sentence!("The score")) } td { (score) } } }
        }
        @match printed.cmp(&score) {
            Less => p { (sentence!("The program printed {amount} too little.", amount = amount)) },
            Greater => p { (sentence!("The program printed {amount} too much.", amount = amount)) },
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
