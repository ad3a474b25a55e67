//! Takes a block back through what a click did to the corners.

use std::array::from_fn;

use fearless_simd::prelude::*;
use fearless_simd::u32x16;

use crate::block::{Block, Picks, Sources, Wide};
use crate::fate::{Fate, Fates};
use crate::row_windows::RowWindows;

/// How to undo each fate. Those of the first two corners move rows, and the others move bits.
pub struct Pullback {
    /// For each pair of fates, the shuffle of the rows in one piece, which suits AVX-512.
    picks: Box<[Picks; 256]>,
    /// The same shuffles, for narrower vectors.
    windows: Box<[RowWindows; 256]>,
    third: [BitMove<5>; 16],
    fourth: [BitMove<1>; 16],
}

impl Pullback {
    pub fn new() -> Self {
        let sources = |fates: usize| -> Sources {
            let first = Fate(fates as u8 / 16);
            let second = Fate(fates as u8 % 16);
            from_fn(|row| Some(first.of(row / 5)? * 5 + second.of(row % 5)?))
        };
        Self {
            picks: Box::new(from_fn(|fates| Picks::new(&sources(fates)))),
            windows: Box::new(from_fn(|fates| RowWindows::new(&sources(fates)))),
            third: from_fn(|fate| BitMove::new(Fate(fate as u8))),
            fourth: from_fn(|fate| BitMove::new(Fate(fate as u8))),
        }
    }

    /// The settings that meet these fates and end up in `block`.
    #[inline(always)]
    pub fn apply<S: Simd>(&self, simd: S, block: &Block, fates: Fates) -> Wide<S> {
        let fates = usize::from(fates.0);
        let third = &self.third[fates / 16 % 16];
        let fourth = &self.fourth[fates % 16];
        let Wide([low, high]) = if S::u32s::LEN == 16 {
            Wide::new(simd, block).pick(simd, &self.picks[fates / 256])
        } else {
            self.windows[fates / 256].pick(simd, block)
        };
        Wide([fourth.apply(third.apply(low)), fourth.apply(third.apply(high))])
    }
}

/// Undoes the fate of the third or fourth corner, whose values 0 to 4 lie `STRIDE` bits apart in a
/// row. Each value takes the bits of the value that it becomes.
///
/// Values that end as 0 all get a copy of the bits for 0. The others have grown by the same amount,
/// so one shift serves them. After two drops, 0 keeps its bits, 1 and 2 take those of 3 and 4, and
/// 3 and 4 get none, as they would have burst.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
struct BitMove<const STRIDE: usize> {
    copies: u32,
    shift: u32,
    grown: u32,
}

impl<const STRIDE: usize> BitMove<STRIDE> {
    /// The bits in which this corner is 0.
    const ZERO: u32 = if STRIDE == 5 { 0b11111 } else { 0b00001_00001_00001_00001_00001 };

    fn new(fate: Fate) -> Self {
        let mut this = Self::default();
        for value in 0..5 {
            match fate.of(value) {
                None => {}
                Some(0) => this.copies |= 1 << (value * STRIDE),
                Some(after) => {
                    this.shift = ((after - value) * STRIDE) as u32;
                    this.grown |= Self::ZERO << (value * STRIDE);
                }
            }
        }
        this
    }

    #[inline(always)]
    fn apply<S: Simd>(&self, rows: u32x16<S>) -> u32x16<S> {
        let shifted = rows >> u32x16::splat(rows.simd, self.shift);
        ((rows & Self::ZERO) * self.copies) | (shifted & self.grown)
    }
}

#[cfg(test)]
mod tests {
    use bubble_core::testing::levels;
    use fearless_simd::dispatch;

    use super::*;

    #[test]
    fn every_pair_of_fates_moves_the_rows_on_every_instruction_set() {
        let pullback = Pullback::new();
        // The low three bytes of each row occur nowhere else, so a byte from the wrong place shows.
        let block = Block(from_fn(|row| 0x0160_4020 + 0x01_0101 * row as u32));
        for pair in 0..=u8::MAX {
            let (first, second) = (Fate(pair / 16), Fate(pair % 16));
            let moved = |row| Some(block.0[5 * first.of(row / 5)? + second.of(row % 5)?]);
            let expected = Block(from_fn(|row| moved(row).unwrap_or(0)));
            let fates = Fates(u16::from(pair) << 8);
            for level in levels() {
                let pulled = dispatch!(level, simd => pullback.apply(simd, &block, fates).narrow());
                assert_eq!(pulled, expected, "{first:?} and {second:?} on {level:?}");
            }
        }
    }
}
