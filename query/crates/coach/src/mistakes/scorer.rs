//! The 2048 score, with each way to get it wrong.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScoreSlip {
    Signed16Bits,
    Unsigned16Bits,
    /// A tile above this one scores nothing.
    StopsAt(u32),
    /// A tile above this one is taken to have this one's exponent.
    ExponentStopsAt(u32),
    /// One round of merges too many, for tiles from this one up.
    ExtraRoundFrom(u32),
    /// A tile scores its own value, from this one up.
    OwnValueFrom(u32),
    LargestOnly,
    /// The largest tile itself is the score.
    LargestTile,
    EqualTilesOnce,
    /// The cell with this index is left out.
    Skips(usize),
    /// The score is right, but printed with six digits and an exponent from a million on.
    PrintsFloat,
}

/// The integer that a program with these slips prints, unless it prints one like `1.01482e+06`.
pub fn printed(slips: &[ScoreSlip], tiles: [u32; 16]) -> Option<i64> {
    let score = score(slips, tiles);
    (score < 1_000_000 || !slips.contains(&ScoreSlip::PrintsFloat)).then_some(score)
}

/// The score that a program with these slips works out.
pub fn score(slips: &[ScoreSlip], mut tiles: [u32; 16]) -> i64 {
    for slip in slips {
        if let ScoreSlip::Skips(cell) = *slip {
            tiles[cell] = 0;
        }
    }
    tiles.sort_unstable();
    let mut tiles = Vec::from(tiles);
    if slips.contains(&ScoreSlip::EqualTilesOnce) {
        tiles.dedup();
    }
    if slips.contains(&ScoreSlip::LargestOnly) || slips.contains(&ScoreSlip::LargestTile) {
        tiles.drain(..tiles.len() - 1);
    }
    let total: i64 = tiles.into_iter().map(|tile| i64::from(earned(slips, tile))).sum();
    if slips.contains(&ScoreSlip::Signed16Bits) {
        (total as i16).into()
    } else if slips.contains(&ScoreSlip::Unsigned16Bits) {
        (total as u16).into()
    } else {
        total
    }
}

fn earned(slips: &[ScoreSlip], tile: u32) -> u32 {
    let Some(mut exponent) = tile.checked_ilog2() else { return 0 };
    let mut extra_rounds = 0;
    let mut is_own_value = false;
    for slip in slips {
        match *slip {
            ScoreSlip::StopsAt(largest) if tile > largest => return 0,
            ScoreSlip::ExponentStopsAt(largest) => exponent = exponent.min(largest.ilog2()),
            ScoreSlip::ExtraRoundFrom(least) if tile >= least => extra_rounds = 1,
            ScoreSlip::OwnValueFrom(least) if tile >= least => is_own_value = true,
            ScoreSlip::LargestTile => is_own_value = true,
            _ => {}
        }
    }
    if is_own_value { tile } else { (exponent - 1 + extra_rounds) * tile }
}
