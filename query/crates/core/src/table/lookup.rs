//! From a board to its answer: a binary search for the ring, then one read in each level.

use std::cmp::Ordering;

use super::Table;
use super::fault::Fault;
use super::format;
use crate::bubble::key::{self, CENTRE, CORNERS, Ring};
use crate::bubble::{Answer, Board};

impl Table {
    /// Touches, and checks, a dozen or so chunks.
    pub(super) fn look_up_one(&self, board: Board) -> Result<Answer, Fault> {
        let (ring, symmetry) = Ring::of(board.0).canonical();
        let Some(class) = self.find_ring(ring)? else { return Ok(Answer::MORE) };
        let cells = symmetry.apply(board.0);
        let core = key::core_index(class as u64, key::number(cells, &CENTRE));
        let entry = self.file.entry(self.sections.levels[0], core as usize)?;
        let (run, symmetry) = format::split_core_entry(entry);
        let corners = key::number(symmetry.apply(cells), &CORNERS) as u16;
        let descend = |run, level| {
            self.file.entry(self.sections.levels[level], format::entry_for(level, run, corners))
        };
        format::answer((1..=3).try_fold(run, descend)?)
    }

    /// The place of a canonical ring in the sorted list.
    fn find_ring(&self, ring: Ring) -> Result<Option<usize>, Fault> {
        let mut low = 0;
        let mut high = self.sections.rings.len;
        while low < high {
            let middle = low.midpoint(high);
            match format::ring(self.file.entry(self.sections.rings, middle)?)?.cmp(&ring) {
                Ordering::Less => low = middle + 1,
                Ordering::Equal => return Ok(Some(middle)),
                Ordering::Greater => high = middle,
            }
        }
        Ok(None)
    }

    pub(super) fn rings(&self) -> Result<Vec<Ring>, Fault> {
        self.file.entries(self.sections.rings)?.map(|entry| format::ring(entry?)).collect()
    }
}
