//! The same lookup for many boards, in a table whose checksums have all passed.
//!
//! A lookup is five dependent cache misses. So a group of boards goes through one level at a time,
//! and its misses overlap. Each loop does one small thing: the compiler vectorises the arithmetic,
//! and the processor keeps most prefetches in flight when nothing stands between them.

use fearless_simd::{Level, dispatch};

use super::fault::Fault;
use super::format;
use super::packed::Packed;
use crate::bubble::key::{self, CENTRE, CORNERS, Images, RING, Ring, RingIndex};
use crate::bubble::{Answer, Board};
use crate::prefetch::prefetch;

/// Enough to keep the memory busy, and few enough that what is prefetched stays in the cache.
const GROUP: usize = 512;

/// What takes the place of the binary search and of turning each board.
pub struct BulkIndex {
    rings: RingIndex,
    centres: Images,
    corners: Images,
}

impl BulkIndex {
    pub fn new(rings: &[Ring]) -> Self {
        Self {
            rings: RingIndex::new(rings),
            centres: Images::new(&CENTRE),
            corners: Images::new(&CORNERS),
        }
    }

    pub(super) fn look_up(
        &self,
        simd: Level,
        file: &[u8],
        levels: [Packed; 4],
        boards: &[Board],
    ) -> Result<Vec<Answer>, Fault> {
        let mut answers = Vec::with_capacity(boards.len());
        for group in boards.chunks(GROUP) {
            dispatch!(simd, _ => self.look_up_group(file, levels, group, &mut answers))?;
        }
        Ok(answers)
    }

    #[inline(always)]
    fn look_up_group(
        &self,
        file: &[u8],
        levels: [Packed; 4],
        boards: &[Board],
        answers: &mut Vec<Answer>,
    ) -> Result<(), Fault> {
        let count = boards.len();
        // For each board, its ring's number, and then in turn the place and the entry in each
        // level.
        let slots = &mut [0; GROUP][..count];
        let (centres, corners) = (&mut [0; GROUP][..count], &mut [0; GROUP][..count]);
        for (i, &Board(cells)) in boards.iter().enumerate() {
            slots[i] = key::number(cells, &RING) as usize;
            centres[i] = key::number(cells, &CENTRE) as u16;
            corners[i] = key::number(cells, &CORNERS) as u16;
        }

        let entries = self.rings.entries();
        slots.iter().for_each(|&ring| prefetch(entries, ring));
        slots.iter_mut().for_each(|slot| *slot = entries[*slot] as usize);
        let mut absent = Vec::new();
        for i in 0..count {
            let Some((class, symmetry)) = RingIndex::unpack(slots[i] as u32) else {
                slots[i] = 0;
                absent.push(answers.len() + i);
                continue;
            };
            let centre = self.centres.get(centres[i], symmetry);
            slots[i] = key::core_index(class as u64, centre.into()) as usize;
            corners[i] = self.corners.get(corners[i], symmetry);
        }

        levels[0].get_all(file, slots)?;
        for i in 0..count {
            let (run, symmetry) = format::split_core_entry(slots[i]);
            (slots[i], corners[i]) = (run, self.corners.get(corners[i], symmetry));
        }
        for level in [1, 2, 3] {
            for i in 0..count {
                slots[i] = format::entry_for(level, slots[i], corners[i]);
            }
            levels[level].get_all(file, slots)?;
        }

        // If the largest code is an answer, they all are.
        format::answer(slots.iter().fold(0, |most, &code| most.max(code)))?;
        answers.extend(slots.iter().map(|&code| Answer(code as u8)));
        absent.into_iter().for_each(|board| answers[board] = Answer::MORE);
        Ok(())
    }
}
