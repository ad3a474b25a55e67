//! From the digits of a 2048 tile straight to its exponent.

use bubble_core::g2048::{self, MAX_EXPONENT};

/// Takes eight decimal digits, a byte each, in the order of a text.
#[inline(always)]
pub fn exponent(digits: u64) -> Option<u8> {
    let (tile, exponent) = TILES[slot(digits)];
    (digits == tile).then_some(exponent)
}

/// A perfect hash of the tiles' digits. `TILES` does not compile if it stops being one.
const fn slot(digits: u64) -> usize {
    (((digits >> 32) as u32).wrapping_mul(0x91B7_584A) >> 26) as usize
}

/// Each tile's digits and exponent. The other slots hold the tile 0.
static TILES: [(u64, u8); 64] = {
    let mut tiles = [(0, 0); _];
    let mut exponent = 1;
    while exponent <= MAX_EXPONENT {
        let digits = digits(g2048::tile(exponent));
        assert!(slot(digits) != slot(0) && tiles[slot(digits)].1 == 0);
        tiles[slot(digits)] = (digits, exponent);
        exponent += 1;
    }
    tiles
};

/// Eight decimal digits, a byte each, in the order of a text.
const fn digits(tile: u32) -> u64 {
    if tile == 0 { 0 } else { ((tile % 10) as u64) << 56 | digits(tile / 10) >> 8 }
}
