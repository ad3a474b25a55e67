//! Scores of 2048 as students work them out and print them.

pub type Tiles = [i64; 16];
pub type Score = fn(Tiles) -> String;

pub const RIGHT: Score = |tiles| total(&tiles).to_string();

/// Each with the name of its mistake.
pub const KNOWN: &[(&str, Score)] = &[
    ("right-numbers", |tiles| format!("{}.0", total(&tiles))),
    ("right-numbers", |tiles| format!("{}.000000", total(&tiles))),
    ("right-numbers", |tiles| format!(" {:.16E}", total(&tiles) as f64).replace('E', "E+00")),
    ("prints-float", |tiles| six_digits(total(&tiles))),
    ("16-bit", |tiles| (total(&tiles) as i16).to_string()),
    ("16-bit", |tiles| (total(&tiles.map(|tile| (tile as i16).into())) as i16).to_string()),
    ("unsigned-16-bit", |tiles| (total(&tiles) as u16).to_string()),
    ("stops-at-2048", |tiles| sum(tiles, |tile| if tile > 2048 { 0 } else { earned(tile) })),
    ("stops-at-2048", |tiles| sum(tiles, |tile| (power(tile).min(11) - 1) * tile)),
    ("stops-at-32768", |tiles| total(&tiles.map(|tile| (tile as u16).into())).to_string()),
    ("counts-twos", |tiles| sum(tiles, |tile| power(tile) * tile)),
    ("counts-twos", |tiles| sum(tiles, |tile| if tile > 2 { power(tile) * tile } else { 0 })),
    ("sums-tiles", |tiles| sum(tiles, |tile| tile)),
    ("sums-tiles", |tiles| sum(tiles, |tile| if tile > 2 { tile } else { 0 })),
    ("largest-only", |tiles| earned(tiles.into_iter().max().unwrap()).to_string()),
    ("largest-only", |tiles| tiles.into_iter().max().unwrap().to_string()),
    ("equal-tiles-once", |tiles| {
        let present = (1..=16).map(|power| 1 << power).filter(|tile| tiles.contains(tile));
        total(&Vec::from_iter(present)).to_string()
    }),
    ("skips-last-cell", |tiles| total(&tiles[..15]).to_string()),
    ("skips-last-cell", |tiles| total(&tiles[1..]).to_string()),
    ("16-bit+counts-twos", |tiles| {
        (tiles.iter().map(|&tile| power(tile) * tile).sum::<i64>() as i16).to_string()
    }),
    ("counts-twos+prints-float", |tiles| {
        six_digits(tiles.iter().map(|&tile| power(tile) * tile).sum())
    }),
    ("sums-tiles+skips-last-cell", |tiles| tiles[..15].iter().sum::<i64>().to_string()),
];

/// Mistakes that have no name.
pub const UNKNOWN: &[Score] = &[
    |tiles| total(&tiles[..12]).to_string(),
    |tiles| total(&tiles[..4]).to_string(),
    |tiles| earned(tiles[15]).to_string(),
    |tiles| sum(tiles, |tile| if tile > 2 { 2 * tile - 4 } else { 0 }),
    |tiles| sum(tiles, |tile| if tile > 4 { earned(tile) } else { 0 }),
    |tiles| sum(tiles, |tile| if tile > 8192 { 0 } else { earned(tile) }),
    |tiles| sum(tiles, |tile| if tile == 512 { 4069 } else { earned(tile) }),
    |tiles| sum(tiles, |tile| earned(tile).max(tile)),
];

fn power(tile: i64) -> i64 {
    tile.checked_ilog2().unwrap_or(0).into()
}

fn earned(tile: i64) -> i64 {
    if tile > 2 { tile + 2 * earned(tile / 2) } else { 0 }
}

fn total(tiles: &[i64]) -> i64 {
    tiles.iter().copied().map(earned).sum()
}

fn sum(tiles: Tiles, points: fn(i64) -> i64) -> String {
    tiles.into_iter().map(points).sum::<i64>().to_string()
}

/// As C++ prints a `double`.
fn six_digits(score: i64) -> String {
    if score < 1_000_000 {
        return score.to_string();
    }
    format!("{:.5e}", score as f64).replace('e', "e+0")
}
