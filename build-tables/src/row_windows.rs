//! A shuffle of a block's rows in pieces, for processors that cannot shuffle 128 bytes at once.
//!
//! The first corner's fate moves whole groups of five rows, and the second moves rows within their
//! group. So any eight rows of the result come from just two *windows*, of eight rows that lie side by
//! side in the block. A window is one load.

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u32x8};

use crate::block::{Block, Sources, Wide, bytes_of_row};

/// The rows of a window, and of a piece of the result.
const ROWS: usize = 8;
/// A window that started later would end outside the block.
const LAST_START: usize = 25 - ROWS;
/// Stands for a byte of an empty row.
const NOTHING: u8 = u8::MAX;

/// One shuffle: three pieces of eight rows, and the last row.
#[repr(C, align(32))]
pub struct RowWindows {
    /// For each byte of a piece, its place among the 64 bytes of the two windows, or [`NOTHING`].
    places: [[u8; 32]; 3],
    /// For each piece, the first rows of its windows.
    starts: [[u8; 2]; 3],
    /// The row that the last one is a copy of, and a mask that is 0 if it is empty.
    last: (u8, u32),
}

impl RowWindows {
    /// Panics if a piece needs a third window, which no pair of fates does.
    pub fn new(sources: &Sources) -> Self {
        let last = sources[24].map_or((0, 0), |source| (source as u8, u32::MAX));
        let mut this = Self { places: [[NOTHING; 32]; 3], starts: [[0; 2]; 3], last };
        for (piece, sources) in sources.chunks_exact(ROWS).enumerate() {
            // One window starts at the lowest row that is needed, and the other ends at the highest.
            let needed = || sources.iter().flatten().copied();
            let low = needed().min().unwrap_or(0).min(LAST_START);
            let high = needed().max().unwrap_or(0).saturating_sub(ROWS - 1);
            this.starts[piece] = [low as u8, high as u8];

            let in_windows = || (low..low + ROWS).chain(high..high + ROWS);
            for (bytes, source) in this.places[piece].as_chunks_mut().0.iter_mut().zip(sources) {
                if let Some(source) = *source {
                    let place = in_windows().position(|row| row == source);
                    *bytes = bytes_of_row(place.expect("two windows are enough"));
                }
            }
        }
        this
    }

    /// The shuffled block.
    #[inline(always)]
    pub fn pick<S: Simd>(&self, simd: S, block: &Block) -> Wide<S> {
        Wide([
            self.piece(simd, block, 0).combine(self.piece(simd, block, 1)),
            self.piece(simd, block, 2).combine(self.last_piece(simd, block)),
        ])
    }

    #[inline(always)]
    fn last_piece<S: Simd>(&self, simd: S, block: &Block) -> u32x8<S> {
        let (source, mask) = self.last;
        let row = block.0[usize::from(source)] & mask;
        [row, 0, 0, 0, 0, 0, 0, 0].simd_into(simd)
    }

    #[inline(always)]
    fn piece<S: Simd>(&self, simd: S, block: &Block, piece: usize) -> u32x8<S> {
        let [low, high] = self.starts[piece].map(usize::from);
        let low = u32x8::from_slice(simd, &block.0[low..low + ROWS]);
        let high = u32x8::from_slice(simd, &block.0[high..high + ROWS]);
        let places = u8x32::load_array_ref(simd, &self.places[piece]);
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = simd.level().as_avx2() {
            return avx2::pick(avx2, low.into(), high.into(), places.into()).simd_into(simd);
        }
        low.concat_swizzle_dyn_precise(high, places)
    }
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;

    fearless_simd::kernel!(
        /// Does `concat_swizzle_dyn_precise` for whole rows, which AVX2 moves faster than bytes.
        #[inline(always)]
        pub fn pick(avx2: Avx2, low: __m256i, high: __m256i, places: __m256i) -> __m256i {
            // In the place of a row's first byte, bits 2 to 4 are the row, and bit 5 is the window.
            let rows = _mm256_srli_epi32::<2>(places);
            let is_high = _mm256_castsi256_ps(_mm256_slli_epi32::<{ 31 - 5 }>(places));
            let low = _mm256_permutevar8x32_ps(_mm256_castsi256_ps(low), rows);
            let high = _mm256_permutevar8x32_ps(_mm256_castsi256_ps(high), rows);
            let picked = _mm256_castps_si256(_mm256_blendv_ps(low, high, is_high));
            _mm256_andnot_si256(_mm256_srai_epi32::<31>(places), picked)
        }
    );
}
