//! Arrays of numbers that are any number of bits wide, lowest bit first.

use std::ops::RangeInclusive;

use rayon::prelude::*;

use super::fault::Fault;

/// An entry is read as the word that starts at its first byte. The body ends in padding for that.
pub const WORD_BYTES: usize = 8;

/// Where such an array lies in the file.
#[derive(Clone, Copy, Debug)]
pub struct Packed {
    pub start: usize,
    pub len: usize,
    /// From 1 to 56.
    pub width: u32,
}

impl Packed {
    pub fn end(self) -> usize {
        self.start + (self.len * self.width as usize).div_ceil(8)
    }

    /// The bytes of the file that hold an entry.
    pub fn bytes_of(self, index: usize) -> RangeInclusive<usize> {
        self.first_bit(index) / 8..=(self.first_bit(index + 1) - 1) / 8
    }

    #[inline]
    pub(super) fn get(self, file: &[u8], index: usize) -> Result<usize, Fault> {
        if index >= self.len {
            return Err(Fault::Dangling);
        }
        let bit = self.first_bit(index);
        Ok(word_at(file, bit / 8) >> (bit % 8) & self.mask())
    }

    /// The byte of the file at which an entry's word starts, in 32 bits.
    #[inline(always)]
    pub fn word_start(self, index: u32) -> u32 {
        self.start as u32 + index * self.width / 8
    }

    /// Cuts an entry of up to 32 bits out of its word.
    #[inline(always)]
    pub fn cut(self, index: u32, word: u64) -> u32 {
        (word >> (index * self.width % 8)) as u32 & self.mask() as u32
    }

    #[inline(always)]
    fn mask(self) -> usize {
        (1 << self.width) - 1
    }

    #[inline(always)]
    fn first_bit(self, index: usize) -> usize {
        8 * self.start + index * self.width as usize
    }

    /// Writes all the entries.
    pub fn fill<T: Copy + Into<u64> + Sync>(self, file: &mut [u8], entries: &[T]) {
        assert_eq!(entries.len(), self.len);
        // Eight entries make whole bytes, so pieces of the array can be packed apart.
        const EIGHTS: usize = 1 << 12;
        let pieces = file[self.start..self.end()].par_chunks_mut(EIGHTS * self.width as usize);
        pieces.zip(entries.par_chunks(EIGHTS * 8)).for_each(|(mut bytes, entries)| {
            let mut pending = 0_u128;
            let mut bits = 0;
            for &entry in entries {
                assert!(entry.into() >> self.width == 0, "an entry is too wide");
                pending |= u128::from(entry.into()) << bits;
                bits += self.width;
                if bits >= 64 {
                    let word = bytes.split_off_mut(..8).expect("the piece has room");
                    word.copy_from_slice(&pending.to_le_bytes()[..8]);
                    pending >>= 64;
                    bits -= 64;
                }
            }
            bytes.copy_from_slice(&pending.to_le_bytes()[..bytes.len()]);
        });
    }
}

#[inline(always)]
pub fn word_at(file: &[u8], start: usize) -> usize {
    usize::from_le_bytes(file[start..start + WORD_BYTES].try_into().expect("it is a word"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn entries_of_every_width_come_back() {
        for width in 1..=35 {
            let scramble = |index: u64| index.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - width);
            let entries: Vec<u64> = (0..70_001).map(scramble).collect();
            let packed = Packed { start: 3, len: entries.len(), width };
            let mut file = vec![0xFF; packed.end() + 8];
            packed.fill(&mut file, &entries);
            for (index, &entry) in entries.iter().enumerate() {
                assert_eq!(packed.get(&file, index).ok(), Some(entry as usize));
            }
            assert!(packed.get(&file, entries.len()).is_err());
        }
    }
}
