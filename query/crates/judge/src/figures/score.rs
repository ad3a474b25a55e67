//! How the score of a 2048 position adds up.

use bubble_core::Position;
use maud::{Markup, html};

pub fn explain(position: Position, printed: i64) -> Markup {
    let score = i64::from(position.score());
    let mut tiles = Vec::from_iter(position.tiles().into_iter().filter(|&tile| tile > 0));
    tiles.sort_unstable();
    html! {
        p {
            "Every merge scores the tile that it makes. So a 2 has scored nothing, a 4 has scored 4, "
            "and an 8 has scored 4 + 4 + 8 = 16. A tile 2" sup { "k" } " has scored "
            "(k\u{A0}−\u{A0}1)\u{A0}×\u{A0}2" sup { "k" } "."
        }
        table.sum {
            thead { tr { th { "Tile" } th { "Each scored" } th { "How many" } th { "Points" } } }
            tbody { @for equal in tiles.chunk_by(u32::eq) { (row(equal[0], equal.len() as u32)) } }
            tfoot { tr { th colspan="3" { "The score" } td { (score) } } }
        }
        @if printed != score {
            p {
                "The program printed " (printed) ", which is " (printed.abs_diff(score))
                @if printed < score { " too little." } @else { " too much." }
            }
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
