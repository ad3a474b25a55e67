//! A table's bytes, handed out only after the chunk that holds them has passed its checksum.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};

use super::fault::Fault;
use super::format::Sections;
use super::packed::{self, Packed, WORD_BYTES};
use super::storage::{self, Storage};
use crate::prefetch::prefetch_near;

/// The chunks that a thread takes at a time when all are checked: enough to keep the disk reading
/// ahead.
const STRETCH: usize = 2048;
/// How far ahead a chunk is asked for, and a word: enough to keep the memory busy, and so little that
/// it is still in the nearest cache when its turn comes.
const CHUNKS_AHEAD: usize = 2;
const WORDS_AHEAD: usize = 160;

/// The flags need no ordering: at worst two threads check one chunk.
pub struct CheckedFile {
    bytes: Storage,
    sections: Sections,
    /// A bit for each chunk, so that all fit in the nearest cache.
    passed: Vec<AtomicU64>,
    have_all_passed: AtomicBool,
    next_stretch: AtomicUsize,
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
        self.check_in_order(Sections::chunk_of(array.start)..=Sections::chunk_of(array.end()))?;
        let bytes = &self.bytes[..];
        Ok((0..array.len).map(move |index| array.get(bytes, index)))
    }

    /// Reads the word at each of these bytes of the body, and checks the chunks that hold them.
    pub(super) fn read_words(&self, starts: &[u32], words: &mut [u64]) -> Result<(), Fault> {
        if self.have_all_passed() {
            read_scattered(&self.bytes, starts, words, |_| {});
            return Ok(());
        }
        let (passed, mut have_passed) = (&self.passed[..], true);
        read_scattered(&self.bytes, starts, words, |start| {
            let [chunk, last] = chunks_of_word(start);
            if !has_bit(passed, chunk) || last != chunk && !self.has_passed(last) {
                have_passed = false;
            }
        });
        if have_passed { Ok(()) } else { self.check_words(starts) }
    }

    fn check_words(&self, starts: &[u32]) -> Result<(), Fault> {
        // Which chunks are new is unpredictable, so they are listed without a branch.
        let mut new = vec![0; starts.len()];
        let mut len = 0;
        for &start in starts {
            let [chunk, last] = chunks_of_word(start);
            new[len] = chunk;
            len += usize::from(!self.has_passed(chunk));
            if last != chunk {
                self.check(last)?;
            }
        }
        new.truncate(len);
        let later = |i: usize| new.get(i + CHUNKS_AHEAD).copied();
        new.iter().enumerate().try_for_each(|(i, &chunk)| self.check_before(chunk, later(i)))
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
            self.check_in_order(share.chain((0..chunks).rev()))
        })?;
        self.have_all_passed.store(true, Relaxed);
        Ok(&self.bytes)
    }

    /// Fails if the bytes are no longer those that were opened, whose header had this checksum.
    pub(super) fn confirm_unchanged(&self, list_checksum: u32) -> Result<(), Fault> {
        let Storage::Mapped(bytes, watch) = &self.bytes else { return Ok(()) };
        let passes = |chunk| self.sections.check_chunk(bytes, chunk, None).is_ok();
        watch.confirm(|| {
            self.sections.checksum_of_list(bytes) == list_checksum
                && (0..self.sections.chunks).filter(|&chunk| self.has_passed(chunk)).all(passes)
        })
    }

    pub(super) fn have_all_passed(&self) -> bool {
        self.have_all_passed.load(Relaxed)
    }

    /// Whether much of the file has to come from the disk, as the checks of a few chunks show. A wrong
    /// guess costs only time.
    pub(super) fn seems_cold(&self) -> bool {
        const SAMPLES: usize = 32;
        let is_on_disk = |&sample: &usize| {
            // A damaged chunk fails again when a lookup needs it.
            storage::waits_for_disk(|| _ = self.check(sample * self.sections.chunks / SAMPLES))
        };
        (0..SAMPLES).filter(is_on_disk).nth(SAMPLES / 4).is_some()
    }

    fn check_in_order(&self, mut chunks: impl Iterator<Item = usize>) -> Result<(), Fault> {
        chunks.try_for_each(|chunk| self.check_before(chunk, Some(chunk + CHUNKS_AHEAD)))
    }

    fn check(&self, chunk: usize) -> Result<(), Fault> {
        self.check_before(chunk, None)
    }

    fn check_before(&self, chunk: usize, later: Option<usize>) -> Result<(), Fault> {
        if !self.has_passed(chunk) {
            self.sections.check_chunk(&self.bytes, chunk, later)?;
            self.passed[chunk / 64].fetch_or(1 << (chunk % 64), Relaxed);
        }
        Ok(())
    }

    #[inline(always)]
    fn has_passed(&self, chunk: usize) -> bool {
        has_bit(&self.passed, chunk)
    }
}

#[inline(always)]
fn has_bit(bits: &[AtomicU64], index: usize) -> bool {
    bits[index / 64].load(Relaxed) >> (index % 64) & 1 == 1
}

/// The chunks of a word's first and last bytes.
#[inline(always)]
fn chunks_of_word(start: u32) -> [usize; 2] {
    [start as usize, start as usize + WORD_BYTES - 1].map(Sections::chunk_of)
}

/// Reads the word at each start, while later ones are being loaded, and calls `also` for it.
#[inline(always)]
fn read_scattered(file: &[u8], starts: &[u32], words: &mut [u64], mut also: impl FnMut(u32)) {
    let ask_for = |&start: &u32| {
        // A word may span two cache lines.
        prefetch_near(file, start as usize);
        prefetch_near(file, start as usize + WORD_BYTES - 1);
    };
    let mut read = |word: &mut u64, start: u32| {
        *word = packed::word_at(file, start as usize) as u64;
        also(start);
    };
    let (first, later) = starts.split_at(WORDS_AHEAD.min(starts.len()));
    first.iter().for_each(ask_for);
    for ((word, &start), later) in words.iter_mut().zip(starts).zip(later) {
        ask_for(later);
        read(word, start);
    }
    for (word, &start) in words.iter_mut().zip(starts).skip(later.len()) {
        read(word, start);
    }
}
