//! A list of records stored field by field, read and written a vector at a time.

use fearless_simd::prelude::*;

/// Records of `N` words.
pub struct Columns<const N: usize> {
    /// Longer than `len`, because `push` writes a whole vector even if it keeps only one lane.
    columns: [Vec<u64>; N],
    len: usize,
}

impl<const N: usize> Default for Columns<N> {
    fn default() -> Self {
        Self { columns: std::array::from_fn(|_| Vec::new()), len: 0 }
    }
}

impl<const N: usize> Columns<N> {
    /// The most lanes that a vector has.
    const SLACK: usize = 16;

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// Makes room for `most` more records.
    #[inline(always)]
    pub fn appender(&mut self, most: usize) -> Appender<'_, N> {
        let room = self.len + most + 2 * Self::SLACK;
        if room > self.columns[0].len() {
            self.columns.iter_mut().for_each(|column| column.resize(2 * room, 0));
        }
        let columns = self.columns.each_mut().map(|column| &mut column[..room]);
        Appender { columns, len: self.len, final_len: &mut self.len }
    }

    /// The columns, padded with `filler` to a multiple of `lanes`.
    #[inline(always)]
    pub fn padded(&mut self, filler: u64, lanes: usize) -> [&mut [u64]; N] {
        let len = self.len;
        self.columns.each_mut().map(|column| {
            column[len..][..Self::SLACK].fill(filler);
            &mut column[..len.next_multiple_of(lanes)]
        })
    }
}

impl Columns<1> {
    pub fn column(&self) -> &[u64] {
        &self.columns[0][..self.len]
    }
}

/// Adds to [`Columns`]. It has its own copy of their length, which a hot loop can keep in a register.
pub struct Appender<'a, const N: usize> {
    columns: [&'a mut [u64]; N],
    len: usize,
    final_len: &'a mut usize,
}

impl<const N: usize> Appender<'_, N> {
    /// Appends the lanes that `keep` selects.
    #[inline(always)]
    pub fn push<S: Simd>(&mut self, records: [S::u64s; N], keep: S::mask64s) {
        let slot = self.len..self.len + S::u64s::LEN;
        for (column, record) in self.columns.iter_mut().zip(records) {
            record.compress(keep).store_slice(&mut column[slot.clone()]);
        }
        self.len += keep.to_bitmask().count_ones() as usize;
    }
}

impl<const N: usize> Drop for Appender<'_, N> {
    #[inline(always)]
    fn drop(&mut self) {
        *self.final_len = self.len;
    }
}
