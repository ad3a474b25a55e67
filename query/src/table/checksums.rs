//! Checks each chunk of the body before its first use.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use rayon::prelude::*;

use super::error::Fault;
use super::format::{CHUNK, Layout};
use super::packed::Packed;

/// Which chunks have passed. The bytes never change, so the flags need no ordering: at worst two
/// threads check the same chunk.
pub struct Checksums {
    list_start: usize,
    chunks: usize,
    passed: Vec<AtomicU64>,
    all_passed: AtomicBool,
}

impl Checksums {
    pub fn new(layout: &Layout) -> Self {
        Self {
            list_start: layout.checksums(),
            chunks: layout.chunks,
            passed: (0..layout.chunks.div_ceil(64)).map(|_| AtomicU64::new(0)).collect(),
            all_passed: AtomicBool::new(false),
        }
    }

    /// Checks the chunks that hold these entries. Indexes past the array's end are left alone.
    pub(super) fn check_entries(
        &self,
        file: &[u8],
        array: Packed,
        indexes: &[usize],
    ) -> Result<(), Fault> {
        if self.all_passed.load(Relaxed) {
            return Ok(());
        }
        for &index in indexes.iter().filter(|&&index| index < array.len) {
            let bytes = array.bytes_of(index);
            self.check(file, bytes.start() / CHUNK - 1)?;
            self.check(file, bytes.end() / CHUNK - 1)?;
        }
        Ok(())
    }

    /// Checks every chunk, and the list against its checksum in the header.
    pub(super) fn check_all(&self, file: &[u8], list_checksum: u32) -> Result<(), Fault> {
        if crc32fast::hash(&file[self.list_start..]) != list_checksum {
            return Err(Fault::Damaged("the list of checksums fails its own"));
        }
        // Long stretches keep the disk reading ahead.
        let chunks = (0..self.chunks).into_par_iter().with_min_len(1024);
        chunks.try_for_each(|chunk| self.check(file, chunk))?;
        self.all_passed.store(true, Relaxed);
        Ok(())
    }

    fn check(&self, file: &[u8], chunk: usize) -> Result<(), Fault> {
        let (word, bit) = (&self.passed[chunk / 64], 1 << (chunk % 64));
        if word.load(Relaxed) & bit == 0 {
            let start = (1 + chunk) * CHUNK;
            let stored = &file[self.list_start + 4 * chunk..][..4];
            if stored != crc32fast::hash(&file[start..][..CHUNK]).to_le_bytes() {
                return Err(Fault::BadChunk(start));
            }
            word.fetch_or(bit, Relaxed);
        }
        Ok(())
    }
}
