//! Scores of the game 2048, when only 2s ever appear.

use std::fmt;

/// A 4 × 4 position of 2048. Each cell is 0 (empty) or a power of two from 2 to 65536.
///
/// It displays in the statement's format: four lines of four numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position(
    /// Each tile's exponent, or 0 for an empty cell.
    [u8; 16],
);

/// The exponent of the largest tile.
pub const MAX_EXPONENT: u8 = 16;

/// What a tile of each exponent has earned: 2^k was merged from 2s in k − 1 rounds, each worth 2^k.
/// It has a place for every byte, so that looking one up needs no check.
static EARNED: [u32; 256] = {
    let mut earned = [0; _];
    let mut exponent = 1;
    while exponent <= MAX_EXPONENT as usize {
        earned[exponent] = (exponent as u32 - 1) << exponent;
        exponent += 1;
    }
    earned
};

impl Position {
    /// The position with these tiles, row by row, or `None` if one is no tile.
    pub fn new(tiles: [u32; 16]) -> Option<Self> {
        let mut exponents = [0; 16];
        for (slot, tile) in exponents.iter_mut().zip(tiles) {
            *slot = exponent(tile)?;
        }
        Some(Self(exponents))
    }

    /// The tiles, row by row.
    pub fn tiles(self) -> [u32; 16] {
        self.0.map(tile)
    }

    /// The score of any game that leads here. A position that no game reaches is scored alike.
    #[inline]
    pub fn score(self) -> u32 {
        self.0.iter().map(|&exponent| EARNED[usize::from(exponent)]).sum()
    }
}

/// The position of these exponents, of which none may be above [`MAX_EXPONENT`].
#[inline(always)]
pub fn from_exponents(exponents: [u8; 16]) -> Position {
    Position(exponents)
}

/// A tile's exponent, or 0 for an empty cell.
#[inline]
pub fn exponent(tile: u32) -> Option<u8> {
    match tile {
        0 => Some(0),
        2..=65536 if tile.is_power_of_two() => Some(tile.ilog2() as u8),
        _ => None,
    }
}

/// The tile of an [`exponent`].
pub const fn tile(exponent: u8) -> u32 {
    if exponent == 0 { 0 } else { 1 << exponent }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        crate::grid::write(f, self.tiles())
    }
}
