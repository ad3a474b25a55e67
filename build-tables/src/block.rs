//! Sets of corner settings, a bit for each.

use std::array::from_fn;
use std::ops::{BitOr, BitOrAssign, BitXor};

use fearless_simd::prelude::*;
use fearless_simd::{u8x64, u32x16};

use crate::fate::{Fate, Fates};

/// A set of the 625 corner settings of one core. The first two corners in key order pick a row,
/// and the last two a bit in it, so setting `n` is bit `n % 25` of row `n / 25`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Block(pub [u32; 25]);

impl Block {
    pub const EMPTY: Self = Self([0; 25]);
    pub const FULL: Self = Self([(1 << 25) - 1; 25]);

    pub fn len(&self) -> u16 {
        self.0.iter().map(|row| row.count_ones()).sum::<u32>() as u16
    }
}

impl AsRef<[u32]> for Block {
    fn as_ref(&self) -> &[u32] {
        &self.0
    }
}

/// A [`Block`] in two vectors, padded with empty rows to 32.
#[derive(Clone, Copy)]
pub struct Wide<S: Simd>([u32x16<S>; 2]);

impl<S: Simd> BitOr for Wide<S> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self([self.0[0] | other.0[0], self.0[1] | other.0[1]])
    }
}

impl<S: Simd> BitOrAssign for Wide<S> {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<S: Simd> BitXor for Wide<S> {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        Self([self.0[0] ^ other.0[0], self.0[1] ^ other.0[1]])
    }
}

impl<S: Simd> Wide<S> {
    #[inline(always)]
    pub fn empty(simd: S) -> Self {
        Self([u32x16::splat(simd, 0); 2])
    }

    #[inline(always)]
    pub fn new(simd: S, block: &Block) -> Self {
        let tail = u32x16::from_slice(simd, &block.0[25 - 16..]);
        Self([u32x16::from_slice(simd, &block.0[..16]), tail.shift_elements_left::<{ 32 - 25 }>(0)])
    }

    #[inline(always)]
    pub fn narrow(self) -> Block {
        let mut rows = [0; 25];
        rows[..16].copy_from_slice(self.0[0].as_slice());
        rows[16..].copy_from_slice(&self.0[1].as_slice()[..9]);
        Block(rows)
    }

    #[inline(always)]
    pub fn all_empty(sets: &[Self; 8]) -> bool {
        let [a, b, c, d, e, f, g, h] = *sets;
        let Self([low, high]) = a | b | c | d | e | f | g | h;
        (low | high).simd_eq(0).all_true()
    }

    /// The set after each symmetry.
    #[inline(always)]
    pub fn all_images(self, simd: S) -> [Self; 8] {
        // Each reflection doubles the number of images.
        let mut images = [self; 8];
        images[1] = self.swap_diagonals();
        for i in 0..2 {
            images[2 + i] = images[i].swap_last_corners();
        }
        for i in 0..4 {
            images[4 + i] = images[i].swap_first_corners(simd);
        }
        images
    }

    /// The union of eight sets, each given as it looks after the symmetry of its index.
    #[inline(always)]
    pub fn union_of_preimages(simd: S, images: &[Self; 8]) -> Self {
        // Undoing one reflection at a time, last first, halves the number of sets each time.
        let mut sets = *images;
        for i in 0..4 {
            sets[i] |= sets[4 + i].swap_first_corners(simd);
        }
        for i in 0..2 {
            sets[i] |= sets[2 + i].swap_last_corners();
        }
        sets[0] | sets[1].swap_diagonals()
    }

    #[inline(always)]
    fn pick(self, simd: S, picks: &Picks) -> Self {
        let [low, high] = self.0;
        Self([
            low.concat_swizzle_dyn(high, u8x64::load_array_ref(simd, &picks.0[0])),
            low.concat_swizzle_dyn(high, u8x64::load_array_ref(simd, &picks.0[1])),
        ])
    }

    #[inline(always)]
    fn swap_first_corners(self, simd: S) -> Self {
        self.pick(simd, &const { Picks::transposed() })
    }

    /// Transposes the 5 × 5 bits of each row, one pair of diagonals at a time.
    #[inline(always)]
    fn swap_last_corners(mut self) -> Self {
        for gap in 1..5 {
            let above: u32 = (0..5 - gap).map(|value| 1 << (5 * value + value + gap)).sum();
            for rows in &mut self.0 {
                let difference = (*rows ^ *rows >> (4 * gap)) & above;
                *rows ^= difference | difference << (4 * gap);
            }
        }
        self
    }

    /// Transposes rows and bits. Each round swaps one bit of the row number with one of the bit
    /// number, and interleaving then brings the next bit of the row number to the top.
    #[inline(always)]
    fn swap_diagonals(self) -> Self {
        let [mut low, mut high] = self.0;
        for side in [16, 8, 4, 2, 1] {
            let difference = (low >> side ^ high) & (u32::MAX / ((1 << side) + 1));
            (low, high) = (low ^ difference << side).interleave(high ^ difference);
        }
        Self([low, high])
    }
}

/// A shuffle of a [`Wide`]'s rows: for each byte of the result, the byte that it is copied from.
#[repr(align(64))]
struct Picks([[u8; 64]; 2]);

impl Picks {
    /// Empties every row, by copying the last byte of the padding, which is 0.
    const NONE: Self = Self([[127; 64]; 2]);

    /// Makes `row` a copy of row `from`, whose bytes are 4 × `from` + 0, 1, 2 and 3.
    const fn take(&mut self, row: usize, from: usize) {
        let bytes = (0x0302_0100 + 0x0404_0404 * from as u32).to_le_bytes();
        self.0.as_flattened_mut().as_chunks_mut().0[row] = bytes;
    }

    const fn transposed() -> Self {
        let mut picks = Self::NONE;
        let mut row = 0;
        while row < 25 {
            picks.take(row, row % 5 * 5 + row / 5);
            row += 1;
        }
        picks
    }
}

/// Takes a block back through what a click did to the corners.
pub struct Pullback {
    /// For the fates of the first two corners: the row that each row becomes.
    rows: Box<[Picks; 256]>,
    third: [BitMove<5>; 16],
    fourth: [BitMove<1>; 16],
}

impl Pullback {
    pub fn new() -> Self {
        let rows = from_fn(|fates| {
            let first = Fate(fates as u8 / 16);
            let second = Fate(fates as u8 % 16);
            let mut picks = Picks::NONE;
            for row in 0..25 {
                if let (Some(first), Some(second)) = (first.of(row / 5), second.of(row % 5)) {
                    picks.take(row, first * 5 + second);
                }
            }
            picks
        });
        Self {
            rows: Box::new(rows),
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
        let Wide([low, high]) = Wide::new(simd, block).pick(simd, &self.rows[fates / 256]);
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
