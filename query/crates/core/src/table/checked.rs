//! A table's bytes, handed out only after the chunk that holds them has passed its checksum.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::time::{Duration, Instant};

use super::fault::Fault;
use super::format::Sections;
use super::packed::{self, Located, Packed, WORD_BYTES};
use super::storage::Storage;
use crate::prefetch::prefetch_near;

/// The chunks that a thread takes at a time when all are checked: enough to keep the disk reading
/// ahead.
const STRETCH: usize = 2048;

/// The flags need no ordering: at worst two threads check one chunk.
pub struct CheckedFile {
    bytes: Storage,
    sections: Sections,
    /// A bit for each chunk.
    passed: Vec<AtomicU64>,
    have_all_passed: AtomicBool,
    next_stretch: AtomicUsize,
}

/// Entries whose chunks have passed, on their way into the cache.
#[derive(Clone, Copy)]
pub struct Loading<const N: usize>(Located<N>);

impl<const N: usize> Loading<N> {
    pub const NOTHING: Self = Self(Located::NOTHING);
}

impl CheckedFile {
    pub(super) fn new(bytes: Storage, sections: Sections) -> Self {
        Self {
            bytes,
            sections,
            passed: (0..sections.chunks.div_ceil(64)).map(|_| AtomicU64::new(0)).collect(),
            have_all_passed: AtomicBool::new(false),
            next_stretch: AtomicUsize::new(0),
        }
    }

    pub(super) fn entry(&self, array: Packed, index: usize) -> Result<usize, Fault> {
        let entry = array.get(&self.bytes, index)?;
        let bytes = array.bytes_of(index);
        self.check(Sections::chunk_of(*bytes.start()))?;
        self.check(Sections::chunk_of(*bytes.end()))?;
        Ok(entry)
    }

    /// Every entry of an array.
    pub(super) fn entries(
        &self,
        array: Packed,
    ) -> Result<impl Iterator<Item = Result<usize, Fault>>, Fault> {
        self.check_each(Sections::chunk_of(array.start)..=Sections::chunk_of(array.end()))?;
        let bytes = &self.bytes[..];
        Ok((0..array.len).map(move |index| array.get(bytes, index)))
    }

    /// Checks the chunks that hold the entries at these indexes, and starts to load the entries
    /// into the cache.
    #[inline(always)]
    pub(super) fn start_loading<const N: usize>(
        &self,
        array: Packed,
        indexes: &[u32; N],
        loading: &mut Loading<N>,
    ) -> Result<(), Fault> {
        array.locate(indexes, &mut loading.0)?;
        if !self.have_all_passed() {
            self.check_words(&loading.0.words)?;
        }
        prefetch_words(&self.bytes, &loading.0.words);
        Ok(())
    }

    /// The entries of `array` that were being loaded.
    #[inline(always)]
    pub(super) fn finish_loading<const N: usize>(
        &self,
        array: Packed,
        loading: &mut Loading<N>,
    ) -> [u32; N] {
        read_words(&self.bytes, &mut loading.0.words);
        array.extract(&loading.0)
    }

    #[inline(never)]
    fn check_words<const N: usize>(&self, starts: &[usize; N]) -> Result<(), Fault> {
        // Which chunks are new is unpredictable, so they are listed without a branch.
        let mut new = [0; N];
        let mut len = 0;
        for &start in starts {
            let chunk = Sections::chunk_of(start);
            new[len] = chunk;
            len += usize::from(!self.has_passed(chunk));
            if Sections::chunk_of(start + WORD_BYTES - 1) != chunk {
                self.check(chunk + 1)?;
            }
        }
        // Each lies in a page of its own, and the processor can look for many pages at once.
        new[..len].iter().for_each(|&chunk| self.sections.prefetch_start_of(&self.bytes, chunk));
        self.check_each(new[..len].iter().copied())
    }

    /// Checks every chunk in order, and the list of checksums against the one in the header. Threads
    /// that call this at the same time share the work.
    pub(super) fn check_all(&self, list_checksum: u32) -> Result<&[u8], Fault> {
        self.bytes.with_read_ahead(|| {
            if self.sections.checksum_of_list(&self.bytes) != list_checksum {
                return Err(Fault::Damaged("the list of checksums fails its own"));
            }
            let chunks = self.sections.chunks;
            let starts = std::iter::repeat_with(|| self.next_stretch.fetch_add(STRETCH, Relaxed));
            let share = starts
                .take_while(|&start| start < chunks)
                .flat_map(|start| start..chunks.min(start + STRETCH));
            // No thread waits for another or takes its word: what has not passed yet, it checks too.
            self.check_each(share.chain((0..chunks).rev()))
        })?;
        self.have_all_passed.store(true, Relaxed);
        Ok(&self.bytes)
    }

    /// Fails if the bytes are no longer those that were opened, whose header had this checksum.
    pub(super) fn confirm_unchanged(&self, list_checksum: u32) -> Result<(), Fault> {
        let Storage::Mapped(bytes, watch) = &self.bytes else { return Ok(()) };
        let passes = |chunk| self.sections.check_chunk(bytes, chunk, Some(chunk + 1)).is_ok();
        watch.confirm(|| {
            self.sections.checksum_of_list(bytes) == list_checksum
                && (0..self.sections.chunks).filter(|&chunk| self.has_passed(chunk)).all(passes)
        })
    }

    pub(super) fn have_all_passed(&self) -> bool {
        self.have_all_passed.load(Relaxed)
    }

    /// Whether much of the file has to come from the disk. It times the checks of a few chunks,
    /// which works on every system. A wrong guess costs only time.
    pub(super) fn seems_cold(&self) -> bool {
        const SAMPLES: usize = 32;
        /// A few may be slow because the thread was interrupted.
        const MOST_SLOW: usize = SAMPLES / 4;
        /// A chunk in the page cache takes a few microseconds, with its page fault.
        const SLOW: Duration = Duration::from_micros(20);

        let is_slow = |&sample: &usize| {
            let started = Instant::now();
            // A damaged chunk fails again when a lookup needs it.
            let _ = self.check(sample * self.sections.chunks / SAMPLES);
            started.elapsed() > SLOW
        };
        (0..SAMPLES).filter(is_slow).nth(MOST_SLOW).is_some()
    }

    /// Checks each chunk that has not passed yet, while the next is being loaded.
    fn check_each(&self, chunks: impl Iterator<Item = usize>) -> Result<(), Fault> {
        let mut chunks = chunks.filter(|&chunk| !self.has_passed(chunk)).peekable();
        while let Some(chunk) = chunks.next() {
            self.check_before(chunk, chunks.peek().copied())?;
        }
        Ok(())
    }

    fn check(&self, chunk: usize) -> Result<(), Fault> {
        self.check_before(chunk, None)
    }

    fn check_before(&self, chunk: usize, next: Option<usize>) -> Result<(), Fault> {
        if !self.has_passed(chunk) {
            self.sections.check_chunk(&self.bytes, chunk, next)?;
            self.passed[chunk / 64].fetch_or(1 << (chunk % 64), Relaxed);
        }
        Ok(())
    }

    #[inline(always)]
    fn has_passed(&self, chunk: usize) -> bool {
        self.passed[chunk / 64].load(Relaxed) >> (chunk % 64) & 1 != 0
    }
}

// These two loops stay out of the vector code, where they would move each number between the two
// kinds of registers.
#[inline(never)]
fn prefetch_words<const N: usize>(file: &[u8], starts: &[usize; N]) {
    for &start in starts {
        // A word may span two cache lines.
        prefetch_near(file, start);
        prefetch_near(file, start + WORD_BYTES - 1);
    }
}

#[inline(never)]
fn read_words<const N: usize>(file: &[u8], starts: &mut [usize; N]) {
    starts.iter_mut().for_each(|start| *start = packed::word_at(file, *start));
}
