//! Bubble boards: each cell is one byte, so every board has its digits in the same places.

use bubble_core::{Board, bubble};
use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u16x8};

use super::sample::{MAX_TEXT, Sample, Template, whole_digits};

#[derive(Clone, Copy)]
pub struct FixedWidth {
    len: usize,
    /// The first 32 bytes, which are all of most boards, and the others.
    first: [Part; 2],
    more: [Part; MAX_TEXT / 16 - 2],
}

/// Sixteen bytes of the text.
#[derive(Clone, Copy)]
struct Part {
    /// The text, with `0` for each cell.
    pattern: [u8; 16],
    /// How far each byte may differ: 4 for a cell, 0 for a separator, anything past the end.
    leeway: [u8; 16],
    /// For each cell, its place in this part, or one out of range.
    places: [u8; 16],
}

impl FixedWidth {
    pub fn learn(&Sample { text, .. }: &Sample) -> Option<Self> {
        if text.len() > MAX_TEXT || whole_digits(text).count() != 16 {
            return None;
        }
        let past_the_end = Part { pattern: [0; 16], leeway: [u8::MAX; 16], places: [u8::MAX; 16] };
        let mut parts = [past_the_end; MAX_TEXT / 16];
        for (at, &byte) in text.iter().enumerate() {
            parts[at / 16].pattern[at % 16] = byte;
            parts[at / 16].leeway[at % 16] = 0;
        }
        for (cell, at) in whole_digits(text).enumerate() {
            let part = &mut parts[at / 16];
            let place = at % 16;
            part.pattern[place] = b'0';
            part.leeway[place] = 4;
            part.places[cell] = place as u8;
        }
        Some(Self { len: text.len(), first: [parts[0], parts[1]], more: *parts.last_chunk()? })
    }
}

impl Template<Board> for FixedWidth {
    #[inline(always)]
    fn read<S: Simd>(&self, simd: S, text: &[u8]) -> Option<(Board, usize)> {
        let (first, more) = text.as_chunks().0.split_first_chunk::<2>()?;
        let mut excess = u8x16::splat(simd, 0);
        let mut cells = u8x16::splat(simd, 0);
        for (bytes, part) in first.iter().zip(&self.first) {
            part.compare(simd, bytes, &mut excess, &mut cells);
        }
        for (bytes, part) in
            more.get(..self.len.div_ceil(16).saturating_sub(2))?.iter().zip(&self.more)
        {
            part.compare(simd, bytes, &mut excess, &mut cells);
        }
        let pairs: u16x8<S> = cells.bitcast();
        let nibbles = (pairs | pairs >> 4).narrow(pairs).to_array();
        let nibbles = u64::from_le_bytes(*nibbles.first_chunk()?);
        excess.simd_eq(0).all_true().then(|| (bubble::unpack(nibbles), self.len))
    }
}

impl Part {
    /// Adds to `excess` how far the bytes differ beyond their leeway, and to `cells` those it has.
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
