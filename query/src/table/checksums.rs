//! Checks each chunk of the body before its first use.

use std::ops::RangeInclusive;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use super::error::Fault;
use super::format::{CHUNK, Layout};
use crate::prefetch::prefetch;

/// The chunks that a thread takes at a time in a sweep: enough to keep the disk reading ahead.
const STRETCH: usize = 2048;

/// Which chunks have passed. The bytes never change, so the flags need no ordering: at worst two
/// threads check the same chunk.
pub struct Checksums {
    list_start: usize,
    chunks: usize,
    passed: Vec<AtomicU64>,
    next_stretch: AtomicUsize,
}

impl Checksums {
    pub fn new(layout: &Layout) -> Self {
        Self {
            list_start: layout.checksums(),
            chunks: layout.chunks,
            passed: (0..layout.chunks.div_ceil(64)).map(|_| AtomicU64::new(0)).collect(),
            next_stretch: AtomicUsize::new(0),
        }
    }

    /// Checks the chunks that hold these bytes of the body.
    pub(super) fn check_bytes(
        &self,
        file: &[u8],
        bytes: RangeInclusive<usize>,
    ) -> Result<(), Fault> {
        (bytes.start() / CHUNK - 1..bytes.end() / CHUNK)
            .try_for_each(|chunk| self.check(file, chunk))
    }

    /// Checks every chunk, and the list against its checksum in the header. Threads that call this
    /// at the same time share the work.
    pub(super) fn check_all(&self, file: &[u8], list_checksum: u32) -> Result<(), Fault> {
        if crc32fast::hash(&file[self.list_start..]) != list_checksum {
            return Err(Fault::Damaged("the list of checksums fails its own"));
        }
        let starts = std::iter::repeat_with(|| self.next_stretch.fetch_add(STRETCH, Relaxed));
        let share = starts
            .take_while(|&start| start < self.chunks)
            .flat_map(|start| start..self.chunks.min(start + STRETCH));
        // No thread waits for another or takes its word: what has not passed yet, it checks too.
        share.chain((0..self.chunks).rev()).try_for_each(|chunk| self.check(file, chunk))
    }

    fn check(&self, file: &[u8], chunk: usize) -> Result<(), Fault> {
        let (word, bit) = (&self.passed[chunk / 64], 1 << (chunk % 64));
        if word.load(Relaxed) & bit == 0 {
            let start = (1 + chunk) * CHUNK;
            // In a sweep, the processor's own prefetching stops at each page's end.
            prefetch(file.as_chunks::<CHUNK>().0, chunk + 2);
            let stored = &file[self.list_start + 4 * chunk..][..4];
            if stored != crc32fast::hash(&file[start..][..CHUNK]).to_le_bytes() {
                return Err(Fault::BadChunk(start));
            }
            word.fetch_or(bit, Relaxed);
        }
        Ok(())
    }
}
