//! Checks each chunk of the body before its first use.

use std::ops::RangeInclusive;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use super::fault::Fault;
use super::format::Sections;

/// The chunks that a thread takes at a time in a sweep: enough to keep the disk reading ahead.
const STRETCH: usize = 2048;

/// Which chunks have passed. The bytes never change, so the flags need no ordering: at worst two
/// threads check the same chunk.
pub struct Checksums {
    sections: Sections,
    passed: Vec<AtomicU64>,
    next_stretch: AtomicUsize,
}

impl Checksums {
    pub fn new(sections: Sections) -> Self {
        Self {
            sections,
            passed: (0..sections.chunks.div_ceil(64)).map(|_| AtomicU64::new(0)).collect(),
            next_stretch: AtomicUsize::new(0),
        }
    }

    /// Checks the chunks that hold these bytes of the body.
    pub(super) fn check_bytes(
        &self,
        file: &[u8],
        bytes: RangeInclusive<usize>,
    ) -> Result<(), Fault> {
        Sections::chunks_of(bytes).try_for_each(|chunk| self.check(file, chunk))
    }

    /// Checks every chunk, and the list against its checksum in the header. Threads that call this
    /// at the same time share the work.
    pub(super) fn check_all(&self, file: &[u8], list_checksum: u32) -> Result<(), Fault> {
        if self.sections.checksum_of_list(file) != list_checksum {
            return Err(Fault::Damaged("the list of checksums fails its own"));
        }
        let chunks = self.sections.chunks;
        let starts = std::iter::repeat_with(|| self.next_stretch.fetch_add(STRETCH, Relaxed));
        let share = starts
            .take_while(|&start| start < chunks)
            .flat_map(|start| start..chunks.min(start + STRETCH));
        // No thread waits for another or takes its word: what has not passed yet, it checks too.
        share.chain((0..chunks).rev()).try_for_each(|chunk| self.check(file, chunk))
    }

    fn check(&self, file: &[u8], chunk: usize) -> Result<(), Fault> {
        let word = &self.passed[chunk / 64];
        let bit = 1 << (chunk % 64);
        if word.load(Relaxed) & bit == 0 {
            self.sections.check_chunk(file, chunk)?;
            word.fetch_or(bit, Relaxed);
        }
        Ok(())
    }
}
