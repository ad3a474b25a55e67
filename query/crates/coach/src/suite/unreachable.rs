//! 2048 positions that no game can reach. Only what can be proved is reported.

use bubble_core::g2048::{MAX_EXPONENT, tile};

use crate::problem::Case;

/// Says that no game reaches this position, and why.
pub fn unreachable_warning(case: Case) -> Option<String> {
    let Case::G2048(position) = case else { return None };
    Some(format!("no game reaches this position: {}", reason(position.tiles())?))
}

fn reason(tiles: [u32; 16]) -> Option<String> {
    let from = |least: u32| tiles.iter().filter(|&&tile| tile >= least).count();
    if from(2) < 2 {
        return Some("a game starts with two tiles, and never has fewer".into());
    }
    // There is room for 16 tiles of 2 or more. Before a merge makes one more of 4 or more, its two
    // halves stand beside the others, so there is room for 15 of those. And so on, to one 65536.
    for exponent in (2..=MAX_EXPONENT).rev() {
        let (least, room) = (tile(exponent), usize::from(MAX_EXPONENT + 1 - exponent));
        if from(least) > room {
            let count = from(least);
            return Some(format!(
                "it has {count} tiles of {least} or more, and the board has room to make only {room}"
            ));
        }
    }
    (!tiles.contains(&2)).then(|| "it has no 2, and one appears after every move".into())
}

#[cfg(test)]
mod tests {
    use std::array::from_fn;

    use super::*;

    #[test]
    fn the_fullest_position_is_allowed_and_none_beyond_it() {
        let fullest: [u32; 16] = from_fn(|cell| 2 << cell);
        assert_eq!(reason(fullest), None);
        for cell in 0..15 {
            let mut tiles = fullest;
            tiles[cell] *= 2;
            let expected = format!("{} tiles of {} or more", 16 - cell, tiles[cell]);
            assert!(reason(tiles).unwrap().contains(&expected), "{tiles:?}");
        }
    }

    #[test]
    fn a_position_needs_two_tiles_and_a_2() {
        let reason = |start: [u32; 2]| reason(from_fn(|cell| *start.get(cell).unwrap_or(&0)));
        assert!(reason([0, 0]).unwrap().contains("two tiles"));
        assert!(reason([2, 0]).unwrap().contains("two tiles"));
        assert!(reason([4, 4]).unwrap().contains("no 2"));
        assert_eq!([reason([2, 2]), reason([4, 2])], [None, None]);
    }
}
