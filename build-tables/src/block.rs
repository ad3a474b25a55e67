//! Sets of corner settings, a bit for each.

use std::ops::{BitOr, BitOrAssign, BitXor};

use fearless_simd::prelude::*;
use fearless_simd::{u8x64, u32x16};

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
pub struct Wide<S: Simd>(pub [u32x16<S>; 2]);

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

    /// Shuffles the rows.
    #[inline(always)]
    pub fn pick(self, simd: S, picks: &Picks) -> Self {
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
pub struct Picks([[u8; 64]; 2]);

impl Picks {
    /// Makes each row a copy of the row that `sources` names for it, or empty.
    pub const fn new(sources: &Sources) -> Self {
        // The last byte of the padding is 0.
        let mut bytes = [[127; 64]; 2];
        let mut row = 0;
        while row < 25 {
            if let Some(source) = sources[row] {
                bytes.as_flattened_mut().as_chunks_mut().0[row] = bytes_of_row(source);
            }
            row += 1;
        }
        Self(bytes)
    }

    const fn transposed() -> Self {
        let mut sources = [None; 25];
        let mut row = 0;
        while row < 25 {
            sources[row] = Some(row % 5 * 5 + row / 5);
            row += 1;
        }
        Self::new(&sources)
    }
}

/// For each row of a shuffled block, the row that it is a copy of, or `None` if it is empty.
pub type Sources = [Option<usize>; 25];

/// The places of a row's bytes: row 2 has the bytes 8, 9, 10 and 11.
pub const fn bytes_of_row(row: usize) -> [u8; 4] {
    (0x0302_0100 + 0x0404_0404 * row as u32).to_le_bytes()
}
