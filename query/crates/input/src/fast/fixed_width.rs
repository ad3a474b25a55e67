//! The template for Bubble. A cell is one byte, so each board has its digits in the same places.

use bubble_core::{Board, bubble};
use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u16x8};

use super::sample::{MAX_TEXT, Sample, Template, whole_digits};

#[derive(Clone, Copy)]
pub struct FixedWidth {
    len: usize,
    /// The first 32 bytes, which hold a whole board in the strict format, and the bytes after them.
    first: [Block; 2],
    more: [Block; MAX_TEXT / 16 - 2],
}

/// Sixteen bytes of the text.
#[derive(Clone, Copy)]
struct Block {
    /// The text, with `0` for each cell.
    pattern: [u8; 16],
    /// The most that a byte XOR its pattern may be: 4 for a cell, 0 for a separator, and 255 after
    /// the board's end.
    leeway: [u8; 16],
    /// For each cell, its index in this block, or 255 if it is in another. A shuffle makes that 0.
    places: [u8; 16],
}

impl FixedWidth {
    pub fn learn(&Sample { text, .. }: &Sample) -> Option<Self> {
        if text.len() > MAX_TEXT || whole_digits(text).count() != 16 {
            return None;
        }
        let past_the_end = Block { pattern: [0; 16], leeway: [u8::MAX; 16], places: [u8::MAX; 16] };
        let mut blocks = [past_the_end; MAX_TEXT / 16];
        for (at, &byte) in text.iter().enumerate() {
            blocks[at / 16].pattern[at % 16] = byte;
            blocks[at / 16].leeway[at % 16] = 0;
        }
        for (cell, at) in whole_digits(text).enumerate() {
            let block = &mut blocks[at / 16];
            let place = at % 16;
            block.pattern[place] = b'0';
            block.leeway[place] = 4;
            block.places[cell] = place as u8;
        }
        Some(Self { len: text.len(), first: [blocks[0], blocks[1]], more: *blocks.last_chunk()? })
    }
}

impl Template<Board> for FixedWidth {
    #[inline(always)]
    fn read<S: Simd>(&self, simd: S, text: &[u8]) -> Option<(Board, usize)> {
        let (first, more) = text.as_chunks().0.split_first_chunk::<2>()?;
        let mut excess = u8x16::splat(simd, 0);
        let mut cells = u8x16::splat(simd, 0);
        for (bytes, block) in first.iter().zip(&self.first) {
            block.compare(simd, bytes, &mut excess, &mut cells);
        }
        for (bytes, block) in
            more.get(..self.len.div_ceil(16).saturating_sub(2))?.iter().zip(&self.more)
        {
            block.compare(simd, bytes, &mut excess, &mut cells);
        }
        let pairs: u16x8<S> = cells.bitcast();
        let nibbles = (pairs | pairs >> 4).narrow(pairs).to_array();
        let nibbles = u64::from_le_bytes(*nibbles.first_chunk()?);
        excess.simd_eq(0).all_true().then(|| (bubble::unpack(nibbles), self.len))
    }
}

impl Block {
    /// Makes `excess` nonzero if a byte does not match, and adds this block's cells to `cells`.
    #[inline(always)]
    fn compare<S: Simd>(
        &self,
        simd: S,
        bytes: &[u8; 16],
        excess: &mut u8x16<S>,
        cells: &mut u8x16<S>,
    ) {
        let difference =
            u8x16::load_array_ref(simd, bytes) ^ u8x16::load_array_ref(simd, &self.pattern);
        *excess |= difference.saturating_sub(self.leeway);
        *cells |= difference.swizzle_dyn_precise(self.places);
    }
}
