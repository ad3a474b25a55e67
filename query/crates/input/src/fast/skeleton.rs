//! 2048 positions: tiles vary in width, but the separators between them stay the same.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

use super::FastPath;
use bubble_core::Position;
use bubble_core::g2048::{self, MAX_EXPONENT};

/// The text of eight tiles, and room to load a word from after a separator at its end.
type Window = [u8; 64 + 16];

const ZEROS: u64 = u64::from_le_bytes([b'0'; 8]);

pub struct Skeleton {
    /// What stands before each tile, for each half of the position.
    before: [[Separator; 8]; 2],
    tail: Separator,
}

/// Up to seven bytes.
#[derive(Clone, Copy, Default)]
struct Separator {
    word: u64,
    mask: u64,
    len: usize,
}

impl Separator {
    fn new(text: &[u8]) -> Option<Self> {
        let mut word = [0; 8];
        word[..7].get_mut(..text.len())?.copy_from_slice(text);
        Some(Self {
            word: u64::from_le_bytes(word),
            mask: (1 << (8 * text.len())) - 1,
            len: text.len(),
        })
    }

    #[inline(always)]
    fn starts(&self, word: u64) -> bool {
        word & self.mask == self.word
    }
}

impl FastPath<Position> for Skeleton {
    fn learn(mut text: &[u8]) -> Option<Self> {
        let mut before = [[Separator::default(); 8]; 2];
        for separator in before.as_flattened_mut() {
            let start = text.iter().position(u8::is_ascii_digit)?;
            *separator = Separator::new(&text[..start])?;
            text = &text[start..];
            text = &text[text.iter().position(|byte| !byte.is_ascii_digit())?..];
        }
        let tail = Separator::new(text).filter(|_| !text.iter().any(u8::is_ascii_digit))?;
        Some(Self { before, tail })
    }

    fn read(&self, level: Level, text: &[u8], most: usize, positions: &mut Vec<Position>) -> usize {
        positions.reserve(most.min(text.len() / 32));
        dispatch!(level, simd => {
            let mut rest = text;
            for _ in 0..most {
                let Some((position, after)) = self.position(simd, rest) else { break };
                positions.push(position);
                rest = after;
            }
            text.len() - rest.len()
        })
    }
}

impl Skeleton {
    /// The position that starts the text, and the text after it.
    #[inline(always)]
    fn position<'a, S: Simd>(&self, simd: S, text: &'a [u8]) -> Option<(Position, &'a [u8])> {
        let (top, len) = eight_tiles(simd, text.first_chunk()?, &self.before[0])?;
        let text = &text[len..];
        let (bottom, len) = eight_tiles(simd, text.first_chunk()?, &self.before[1])?;
        let text = &text[len..];
        let position =
            g2048::from_exponents((u128::from(bottom) << 64 | u128::from(top)).to_le_bytes());
        self.tail
            .starts(u64::from_le_bytes(*text.first_chunk()?))
            .then(|| (position, &text[self.tail.len..]))
    }
}

/// The exponents of eight tiles, a byte each, and the length of their text.
///
/// Every byte is compared with a separator or a tile. Finding the numbers' ends first only lets the
/// comparisons overlap.
#[inline(always)]
fn eight_tiles<S: Simd>(
    simd: S,
    window: &Window,
    separators: &[Separator; 8],
) -> Option<(u64, usize)> {
    let load =
        |at: usize| u64::from_le_bytes(*window[at..].first_chunk().expect("the window has room"));
    let digits = (u8x64::from_slice(simd, &window[..64]) ^ b'0').simd_lt(10).to_bitmask();
    let mut ends = digits << 1 & !digits;

    let (mut exponents, mut at) = (0, 0);
    for (index, separator) in separators.iter().enumerate() {
        let (start, end) = (at + separator.len % 8, ends.trailing_zeros() as usize);
        ends &= ends.wrapping_sub(1);
        let padding = (start + 8).wrapping_sub(end) as u32;
        let digits = (load(start) ^ ZEROS).wrapping_shl(padding.wrapping_mul(8));
        let (tile, exponent) = TILES[slot(digits)];
        if digits != tile || padding >= 8 || !separator.starts(load(at)) {
            return None;
        }
        (exponents, at) = (exponents | u64::from(exponent) << (8 * index), end);
    }
    Some((exponents, at))
}

/// A perfect hash of the tiles' digits. [`TILES`] does not compile if it stops being one.
const fn slot(digits: u64) -> usize {
    (((digits >> 32) as u32).wrapping_mul(0x91B7_584A) >> 26) as usize
}

/// Each tile's digits and exponent. The other slots hold the tile 0.
static TILES: [(u64, u8); 64] = {
    let (mut tiles, mut exponent) = ([(0, 0); _], 1);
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
