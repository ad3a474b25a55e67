//! From the digits of a 2048 tile straight to its exponent.

use bubble_core::g2048::{self, MAX_EXPONENT};

/// The exponent of a tile, given as eight digits from the lowest byte up: 128 is
/// `[0, 0, 0, 0, 0, 1, 2, 8]`.
#[inline(always)]
pub fn exponent(digits: u64) -> Option<u8> {
    let slot = slot(digits);
    (digits == TILES.digits[slot]).then_some(TILES.exponents[slot])
}

/// A perfect hash of the tiles' digits. `TILES` does not compile if it stops being one.
const fn slot(digits: u64) -> usize {
    (digits.wrapping_mul(0x48DB_AC25) >> 58) as usize
}

/// The tile at each hash. Unused slots hold the tile 0, so no other number can match there.
struct Tiles {
    digits: [u64; 64],
    exponents: [u8; 64],
}

static TILES: Tiles = {
    let mut tiles = Tiles { digits: [0; _], exponents: [0; _] };
    let mut exponent = 1;
    while exponent <= MAX_EXPONENT {
        let digits = digits(g2048::tile(exponent));
        assert!(slot(digits) != slot(0) && tiles.exponents[slot(digits)] == 0);
        tiles.digits[slot(digits)] = digits;
        tiles.exponents[slot(digits)] = exponent;
        exponent += 1;
    }
    tiles
};

/// A tile as [`exponent`] takes it.
const fn digits(tile: u32) -> u64 {
    if tile == 0 { 0 } else { ((tile % 10) as u64) << 56 | digits(tile / 10) >> 8 }
}
