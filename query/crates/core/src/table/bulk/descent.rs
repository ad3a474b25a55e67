//! Takes many lookups down the table's four levels together, a level at a time.

use fearless_simd::{Level, dispatch};

use super::keys::Keys;
use crate::bubble::Answer;
use crate::bubble::quad::Quads;
use crate::table::checked::CheckedFile;
use crate::table::fault::Fault;
use crate::table::format;
use crate::table::packed::Packed;

/// The most lookups that go down together: so many that the wait for the last few hardly counts.
const TOGETHER: usize = 2048;

/// Lookups that are all at the same level. Each array has an item for each of them.
#[repr(C, align(64))]
pub struct Descent<'a> {
    /// The entry that it needs next.
    indexes: [u32; TOGETHER],
    corners: [Quads; TOGETHER],
    places: [u32; TOGETHER],
    /// The byte of the file at which that entry's word starts, and the word.
    starts: [u32; TOGETHER],
    words: [u64; TOGETHER],
    len: usize,
    simd: Level,
    file: &'a CheckedFile,
    levels: [Packed; 4],
}

impl<'a> Descent<'a> {
    pub fn new(simd: Level, file: &'a CheckedFile, levels: [Packed; 4]) -> Self {
        Self {
            indexes: [0; _],
            corners: [Quads(0); _],
            places: [0; _],
            starts: [0; _],
            words: [0; _],
            len: 0,
            simd,
            file,
            levels,
        }
    }

    pub fn has_room_for(&self, keys: usize) -> bool {
        self.len + keys <= TOGETHER
    }

    pub fn add(&mut self, Keys { cores, corners, places }: Keys) {
        let new = self.len..self.len + cores.len();
        self.len = new.end;
        self.indexes[new.clone()].copy_from_slice(cores);
        self.corners[new.clone()].copy_from_slice(corners);
        self.places[new].copy_from_slice(places);
    }

    /// Puts the answer of each lookup in its place. None is then left.
    pub(in crate::table) fn finish(&mut self, answers: &mut [Answer]) -> Result<(), Fault> {
        self.go_down_from::<0>()?;
        self.go_down_from::<1>()?;
        self.go_down_from::<2>()?;
        self.read(self.levels[3])?;
        // If the largest code is an answer, they all are.
        format::answer(dispatch!(self.simd, _ => self.cut_codes()) as usize)?;
        for (&place, &code) in self.places[..self.len].iter().zip(&self.indexes) {
            answers[place as usize] = Answer(code as u8);
        }
        self.len = 0;
        Ok(())
    }

    fn go_down_from<const LEVEL: usize>(&mut self) -> Result<(), Fault> {
        self.read(self.levels[LEVEL])?;
        let last = dispatch!(self.simd, _ => self.follow::<LEVEL>());
        if last as usize >= self.levels[LEVEL + 1].len { Err(Fault::Dangling) } else { Ok(()) }
    }

    /// Reads the word of each entry in this array.
    fn read(&mut self, array: Packed) -> Result<(), Fault> {
        let (starts, indexes) = (&mut self.starts[..self.len], &self.indexes);
        dispatch!(self.simd, _ => locate(array, indexes, starts));
        self.file.read_words(starts, &mut self.words)
    }

    /// Replaces each index with the one in the next level, and returns the largest.
    #[inline(always)]
    fn follow<const LEVEL: usize>(&mut self) -> u32 {
        let array = self.levels[LEVEL];
        let mut last = 0;
        for i in 0..self.len.min(TOGETHER) {
            let mut run = array.cut(self.indexes[i], self.words[i]);
            if LEVEL == 0 {
                (run, self.corners[i]) = format::follow_core_entry(run, self.corners[i]);
            }
            self.indexes[i] = format::entry_for_values(LEVEL + 1, run, self.corners[i].corners());
            last = last.max(self.indexes[i]);
        }
        last
    }

    /// Replaces each index in the last level with its code, and returns the largest.
    #[inline(always)]
    fn cut_codes(&mut self) -> u32 {
        let array = self.levels[3];
        let mut most = 0;
        for i in 0..self.len.min(TOGETHER) {
            self.indexes[i] = array.cut(self.indexes[i], self.words[i]);
            most = most.max(self.indexes[i]);
        }
        most
    }
}

#[inline(always)]
fn locate(array: Packed, indexes: &[u32], starts: &mut [u32]) {
    starts.iter_mut().zip(indexes).for_each(|(start, &index)| *start = array.word_start(index));
}
