//! From a board to its answer: a binary search for the ring, then one read in each level.

use std::cmp::Ordering;

use super::Table;
use super::error::Fault;
use super::format::{FANOUTS, TURN_BITS};
use super::packed::Packed;
use crate::bubble::key::{self, CENTRE, CORNERS, RINGS, Ring, SETTINGS};
use crate::bubble::symmetry::Symmetry;
use crate::bubble::{Answer, Board};

/// Where a setting of the corners lies in a run of 625, of 125 and of 25.
#[inline(always)]
pub(super) fn index_in(level: usize, run: usize, corners: u16) -> usize {
    run * FANOUTS[level - 1]
        + match level {
            1 => usize::from(corners / 125),
            2 => usize::from(corners / 25 % 5),
            _ => usize::from(corners % 25),
        }
}

#[inline(always)]
pub(super) fn answer(code: usize) -> Result<Answer, Fault> {
    if code <= Answer::MORE.0.into() { Ok(Answer(code as u8)) } else { Err(Fault::NoAnswer) }
}

impl Table {
    /// Touches, and checks, a dozen or so chunks.
    pub(super) fn look_up_one(&self, board: Board) -> Result<Answer, Fault> {
        let (ring, turn) = Ring::of(board.0).canonical();
        let Some(class) = self.find_ring(ring)? else { return Ok(Answer::MORE) };
        let cells = turn.apply(board.0);
        let core = self.entry(
            self.layout.levels[0],
            class * SETTINGS + key::number(cells, &CENTRE) as usize,
        )?;
        let corners = key::number(Symmetry::from_bits(core).apply(cells), &CORNERS) as u16;
        let descend =
            |run, level| self.entry(self.layout.levels[level], index_in(level, run, corners));
        answer((1..=3).try_fold(core >> TURN_BITS, descend)?)
    }

    /// The place of a canonical ring in the sorted list.
    fn find_ring(&self, ring: Ring) -> Result<Option<usize>, Fault> {
        let (mut low, mut high) = (0, self.layout.rings.len);
        while low < high {
            let middle = low.midpoint(high);
            match self.ring(middle)?.cmp(&ring) {
                Ordering::Less => low = middle + 1,
                Ordering::Equal => return Ok(Some(middle)),
                Ordering::Greater => high = middle,
            }
        }
        Ok(None)
    }

    pub(super) fn rings(&self) -> Result<Vec<Ring>, Fault> {
        (0..self.layout.rings.len).map(|class| self.ring(class)).collect()
    }

    fn ring(&self, class: usize) -> Result<Ring, Fault> {
        match self.entry(self.layout.rings, class)? {
            number @ ..RINGS => Ok(Ring(number as u32)),
            _ => Err(Fault::Damaged("an entry is no ring")),
        }
    }

    fn entry(&self, array: Packed, index: usize) -> Result<usize, Fault> {
        let entry = array.get(&self.bytes, index)?;
        self.checksums.check_bytes(&self.bytes, array.bytes_of(index))?;
        Ok(entry)
    }
}
