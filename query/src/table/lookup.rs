//! From boards to answers: a binary search for the ring, then four dependent reads.

use std::cmp::Ordering;
use std::sync::atomic::Ordering::Relaxed;

use fearless_simd::{Level, dispatch};

use super::Table;
use super::error::Fault;
use super::format::{FANOUTS, TURN_BITS};
use super::packed::Packed;
use crate::bubble::key::{self, CENTRE, CORNERS, RING, RINGS, Ring, RingIndex, SETTINGS};
use crate::bubble::symmetry::Symmetry;
use crate::bubble::{Answer, Board};
use crate::prefetch::prefetch;

/// Boards go through each level this many at a time, so that their cache misses overlap.
const GROUP: usize = 256;
/// After this many boards it is cheaper to read and check the whole file in order than by chance.
const BULK: usize = 4096;

pub(super) const DANGLING: Fault = Fault::Damaged("an entry points outside the table");
pub(super) const NO_ANSWER: Fault = Fault::Damaged("an entry is no answer");

impl Table {
    /// Fills in each board's answer, which is [`Answer::MORE`] if it lies beyond the table's depth
    /// or the table lacks its ring.
    pub(super) fn look_up_at(
        &self,
        level: Level,
        boards: &[Board],
        answers: &mut [Answer],
    ) -> Result<(), Fault> {
        let before = self.boards_asked.fetch_add(boards.len(), Relaxed);
        if before < BULK && before + boards.len() >= BULK {
            let rings = self.rings()?;
            self.ring_index.get_or_init(|| RingIndex::new(&rings));
            self.check_all()?;
        }
        for (boards, answers) in boards.chunks(GROUP).zip(answers.chunks_mut(GROUP)) {
            dispatch!(level, _ => self.look_up_group(boards, answers))?;
        }
        Ok(())
    }

    #[inline(always)]
    fn look_up_group(&self, boards: &[Board], answers: &mut [Answer]) -> Result<(), Fault> {
        let (file, count) = (&*self.bytes, boards.len());
        let [cores, runs_of_625, runs_of_125, runs_of_25] = self.layout.levels;
        let fetch = |array: Packed, index: usize| {
            prefetch(file, *array.bytes_of(index).start());
            index
        };

        // The compiler vectorises this loop.
        let (mut rings, mut centres, mut corners) = ([0; GROUP], [0; GROUP], [0; GROUP]);
        for (i, board) in boards.iter().enumerate().take(GROUP) {
            rings[i] = key::number(board.0, &RING) as u32;
            centres[i] = key::number(board.0, &CENTRE) as usize;
            corners[i] = key::number(board.0, &CORNERS) as usize;
        }

        // Each board's index in the level that it has reached.
        let indexes = &mut [0; GROUP][..count];
        let mut absent = Vec::new();
        let ring_index = self.ring_index.get();
        for i in 0..count {
            let found = match ring_index {
                Some(index) => index.find(Ring(rings[i])),
                None => self.search_rings(Ring(rings[i]))?,
            };
            if let Some((class, turn)) = found {
                indexes[i] = fetch(cores, class * SETTINGS + self.centres.get(centres[i], turn));
                corners[i] = self.corners.get(corners[i], turn);
            } else {
                absent.push(i);
            }
        }

        self.follow(
            cores,
            indexes,
            #[inline(always)]
            |i, entry| {
                corners[i] = self.corners.get(corners[i], Symmetry::from_bits(entry));
                fetch(runs_of_625, (entry >> TURN_BITS) * FANOUTS[0] + corners[i] / 125)
            },
        )?;
        self.follow(
            runs_of_625,
            indexes,
            #[inline(always)]
            |i, run| fetch(runs_of_125, run * FANOUTS[1] + corners[i] / 25 % 5),
        )?;
        self.follow(
            runs_of_125,
            indexes,
            #[inline(always)]
            |i, run| fetch(runs_of_25, run * FANOUTS[2] + corners[i] % 25),
        )?;
        self.follow(
            runs_of_25,
            indexes,
            #[inline(always)]
            |_, code| code,
        )?;

        if indexes.iter().max() > Some(&Answer::MORE.0.into()) {
            return Err(NO_ANSWER);
        }
        for (answer, &code) in answers.iter_mut().zip(&*indexes) {
            *answer = Answer(code as u8);
        }
        absent.into_iter().for_each(|i| answers[i] = Answer::MORE);
        Ok(())
    }

    /// Replaces each index with what `next` makes of its place and of the entry that it names.
    #[inline(always)]
    fn follow(
        &self,
        array: Packed,
        indexes: &mut [usize],
        mut next: impl FnMut(usize, usize) -> usize,
    ) -> Result<(), Fault> {
        let file = &*self.bytes;
        self.checksums.check_entries(file, array, indexes)?;
        for (place, index) in indexes.iter_mut().enumerate() {
            let Some(entry) = array.get(file, *index) else { return Err(DANGLING) };
            *index = next(place, entry);
        }
        Ok(())
    }

    /// The place of a ring's class in the sorted list, and a turn that makes the ring canonical.
    fn search_rings(&self, ring: Ring) -> Result<Option<(usize, Symmetry)>, Fault> {
        let (canonical, turn) = ring.canonical();
        let (mut low, mut high) = (0, self.layout.rings.len);
        while low < high {
            let middle = low.midpoint(high);
            match self.ring(middle)?.cmp(&canonical) {
                Ordering::Less => low = middle + 1,
                Ordering::Equal => return Ok(Some((middle, turn))),
                Ordering::Greater => high = middle,
            }
        }
        Ok(None)
    }

    pub(super) fn rings(&self) -> Result<Vec<Ring>, Fault> {
        (0..self.layout.rings.len).map(|class| self.ring(class)).collect()
    }

    fn ring(&self, class: usize) -> Result<Ring, Fault> {
        self.checksums.check_entries(&self.bytes, self.layout.rings, &[class])?;
        let number = self.layout.rings.get(&self.bytes, class).filter(|&number| number < RINGS);
        Ok(Ring(number.ok_or(Fault::Damaged("an entry is no ring"))? as u32))
    }
}
