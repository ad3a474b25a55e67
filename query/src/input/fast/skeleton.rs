//! 2048 positions: tiles vary in width, but the separators between them stay the same.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

use super::{FastPath, MAX_TEXT};
use crate::Position;
use crate::g2048::{self, MAX_EXPONENT};

/// A position's text, and room to load a word from after a separator at its end.
type Window = [u8; MAX_TEXT + 16];

pub struct Skeleton {
    /// What stands before each tile.
    before: [Separator; 16],
    tail: Separator,
}

#[derive(Clone, Copy, Default)]
struct Separator {
    word: u64,
    mask: u64,
    len: usize,
}

impl Separator {
    fn new(text: &[u8]) -> Option<Self> {
        let (mut word, mut mask) = ([0; 8], [0; 8]);
        word.get_mut(..text.len())?.copy_from_slice(text);
        mask[..text.len()].fill(u8::MAX);
        Some(Self {
            word: u64::from_le_bytes(word),
            mask: u64::from_le_bytes(mask),
            len: text.len(),
        })
    }

    /// The bits in which the text at `at` differs.
    #[inline(always)]
    fn mismatch(&self, window: &Window, at: usize) -> u64 {
        load(window, at) & self.mask ^ self.word
    }
}

#[inline(always)]
fn load(window: &Window, at: usize) -> u64 {
    u64::from_le_bytes(*window[at..].first_chunk().expect("the window has room"))
}

impl FastPath<Position> for Skeleton {
    fn learn(mut text: &[u8]) -> Option<Self> {
        let mut before = [Separator::default(); 16];
        for separator in &mut before {
            let start = text.iter().position(u8::is_ascii_digit)?;
            *separator = Separator::new(&text[..start])?;
            text = &text[start..];
            text = &text[text.iter().position(|byte| !byte.is_ascii_digit())?..];
        }
        let tail = Separator::new(text).filter(|_| !text.iter().any(u8::is_ascii_digit))?;
        Some(Self { before, tail })
    }

    fn read(&self, level: Level, text: &[u8], most: usize, positions: &mut Vec<Position>) -> usize {
        let mut taken = 0;
        dispatch!(level, simd => {
            for _ in 0..most {
                let Some(window) = text[taken..].first_chunk() else { break };
                let Some((position, len)) = self.position(simd, window) else { break };
                positions.push(position);
                taken += len;
            }
        });
        taken
    }
}

impl Skeleton {
    /// Every byte is compared with a separator or a tile. Finding the numbers' ends first only
    /// lets the sixteen comparisons overlap.
    #[inline(always)]
    fn position<S: Simd>(&self, simd: S, window: &Window) -> Option<(Position, usize)> {
        let mut digits = 0;
        for half in [0, 64] {
            let bytes = u8x64::from_slice(simd, &window[half..half + 64]);
            digits |= u128::from((bytes ^ b'0').simd_lt(10).to_bitmask()) << half;
        }
        let mut ends = digits << 1 & !digits;

        let (mut exponents, mut mismatch, mut at) = ([0; 16], 0, 0);
        for (exponent, separator) in exponents.iter_mut().zip(&self.before) {
            let (start, end) = (at + separator.len.min(8), ends.trailing_zeros() as usize);
            ends &= ends.wrapping_sub(1);
            let padding = (start + 8).wrapping_sub(end);
            let word = load(window, start).wrapping_shl((padding as u32).wrapping_mul(8));
            let tile = &TILES[slot(word)];
            *exponent = tile.exponent;
            mismatch |= separator.mismatch(window, at)
                | (tile.word ^ word)
                | (u64::from(tile.padding) ^ padding as u64);
            at = end;
        }
        (mismatch | self.tail.mismatch(window, at) == 0)
            .then_some((Position(exponents), at + self.tail.len))
    }
}

/// A perfect hash of the tiles' texts. [`TILES`] does not compile if it stops being one.
const fn slot(word: u64) -> usize {
    ((word >> 24).wrapping_mul(0xCD44_7E35_B8B6_D8FF) >> 58) as usize
}

#[derive(Clone, Copy)]
struct Tile {
    /// The text, in the top bytes, above `padding` zeros.
    word: u64,
    padding: u8,
    exponent: u8,
}

impl Tile {
    const fn new(exponent: u8) -> Self {
        let word = text(g2048::tile(exponent));
        Self { word, padding: (word.trailing_zeros() / 8) as u8, exponent }
    }
}

/// Spare slots hold the tile 0, which no word that leads there can equal.
static TILES: [Tile; 64] = {
    let (mut tiles, mut exponent) = ([Tile::new(0); _], 1);
    while exponent <= MAX_EXPONENT {
        let tile = Tile::new(exponent);
        assert!(slot(tile.word) != slot(text(0)) && tiles[slot(tile.word)].exponent == 0);
        tiles[slot(tile.word)] = tile;
        exponent += 1;
    }
    tiles
};

const fn text(tile: u32) -> u64 {
    let last = ((b'0' as u32 + tile % 10) as u64) << 56;
    if tile < 10 { last } else { last | text(tile / 10) >> 8 }
}
