//! Turns boards into keys, a few hundred at a time.

use fearless_simd::{Level, dispatch};

use crate::bubble::Board;
use crate::bubble::key::{RING, RingIndex, SETTINGS};
use crate::bubble::quad::{self, Quads};
use crate::bubble::symmetry::Symmetry;
use crate::prefetch::prefetch_near;
use crate::sieve::Sieve;

/// The boards whose keys are made together.
pub const STRETCH: usize = 512;

/// The keys of some boards. Each list has an item for each key, and at most [`STRETCH`].
pub struct Keys<'a> {
    pub cores: &'a [u32],
    pub corners: &'a [Quads],
    /// Which of the boards it belongs to.
    pub places: &'a [u32],
}

/// Makes the keys for one stretch of boards after another, in the same memory. Clearing that for each
/// stretch would take time.
#[repr(C, align(64))]
pub struct KeyMaker<'a> {
    is_kept: [bool; STRETCH],
    kept: [Board; STRETCH],
    places: [u32; STRETCH],
    entries: [u32; STRETCH],
    quads: [Quads; STRETCH],
    cores: [u32; STRETCH],
    simd: Level,
    rings: &'a RingIndex,
    sieve: Sieve,
}

impl<'a> KeyMaker<'a> {
    pub fn new(simd: Level, rings: &'a RingIndex, sieve: Sieve) -> Self {
        Self {
            is_kept: [true; _],
            kept: [Board::EMPTY; _],
            places: [0; _],
            entries: [0; _],
            quads: [Quads(0); _],
            cores: [0; _],
            simd,
            rings,
            sieve,
        }
    }

    /// A key for each board that the sieve keeps and whose ring is listed. The boards' places count
    /// from `first_place`.
    pub fn keys(&mut self, boards: &[Board], first_place: u32) -> Keys<'_> {
        let all = ..dispatch!(self.simd, _ => self.make(boards, first_place));
        Keys { cores: &self.cores[all], corners: &self.quads[all], places: &self.places[all] }
    }

    /// Returns the number of keys.
    #[inline(always)]
    fn make(&mut self, boards: &[Board], first_place: u32) -> usize {
        let (rings, sieve) = (self.rings, self.sieve);
        let Self { is_kept, kept, places, entries, quads, cores, .. } = self;
        let boards = if sieve.is_on() {
            is_kept
                .iter_mut()
                .zip(boards)
                .for_each(|(is_kept, &board)| *is_kept = sieve.keeps(board));
            // Which boards are kept is unpredictable, so no branch depends on it.
            let mut len = 0;
            for ((&board, &is_kept), place) in boards.iter().zip(&*is_kept).zip(first_place..) {
                kept[len % STRETCH] = board;
                places[len % STRETCH] = place;
                len += usize::from(is_kept);
            }
            &kept[..len]
        } else {
            places.iter_mut().enumerate().for_each(|(i, place)| *place = first_place + i as u32);
            boards
        };

        let mut count = boards.len();
        let (entries, quads) = (&mut entries[..count], &mut quads[..count]);
        let (cores, places) = (&mut cores[..count], &mut places[..count]);
        for i in 0..count {
            entries[i] = quad::in_base(5, boards[i].0, &RING);
            quads[i] = Quads::of(boards[i].0);
        }
        gather(rings.entries(), entries);
        for i in 0..count {
            quads[i] = quads[i].turned(entries[i]);
            // It wraps only for an absent ring.
            let first_core = (entries[i] >> Symmetry::BITS).wrapping_mul(SETTINGS as u32);
            cores[i] = first_core.wrapping_add(quads[i].centre());
        }
        // Only the tables of tests leave rings out.
        if entries.iter().fold(false, |any, &entry| any | (entry == RingIndex::ABSENT)) {
            count = 0;
            for i in (0..entries.len()).filter(|&i| entries[i] != RingIndex::ABSENT) {
                (cores[count], quads[count], places[count]) = (cores[i], quads[i], places[i]);
                count += 1;
            }
        }
        count
    }
}

/// Replaces each index with its entry. Inlined, it would become vector gathers, which are slower.
#[inline(never)]
fn gather(entries: &[u32], indexes: &mut [u32]) {
    indexes.iter().for_each(|&index| prefetch_near(entries, index as usize));
    indexes.iter_mut().for_each(|index| *index = entries[*index as usize]);
}
