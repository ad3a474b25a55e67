//! Counts the boards for each answer from the body alone, and so visits every entry.

use rayon::prelude::*;

use super::Table;
use super::fault::Fault;
use super::format::{self, Counts};
use crate::bubble::key::{self, RING_CLASSES, SETTINGS};
use crate::bubble::{Answer, KNOWN_COUNTS};

/// A run's boards for each answer from 0 to 5, side by side, so that tallies add as integers.
type Tally = u64;
/// Enough for the 625 boards of the longest run.
const TALLY_BITS: usize = 10;

impl Table {
    /// Holds the body to the header's counts and, if it covers every board, to the known ones.
    pub(super) fn check_counts(&self) -> Result<(), Fault> {
        let counts = self.recount(self.check_all()?)?;
        let solved = ..=usize::from(self.header.depth);
        if counts != self.header.counts {
            Err(Fault::Damaged("the boards per answer differ from the header"))
        } else if self.sections.rings.len == RING_CLASSES && counts[solved] != KNOWN_COUNTS[solved]
        {
            Err(Fault::Damaged("the boards per answer are not the known ones"))
        } else {
            Ok(())
        }
    }

    fn recount(&self, file: &[u8]) -> Result<Counts, Fault> {
        let more = usize::from(Answer::MORE.0);
        let mut tallies = self.tally(file, 3, |code| match code {
            _ if code <= self.header.depth.into() => Ok(1 << (code * TALLY_BITS)),
            _ if code == more => Ok(0),
            _ => Err(Fault::NoAnswer),
        })?;
        for level in [2, 1] {
            tallies =
                self.tally(file, level, |run| tallies.get(run).copied().ok_or(Fault::Dangling))?;
        }

        let rings = self.rings()?;
        if !rings.is_sorted_by(|a, b| a < b) || rings.iter().any(|&ring| ring.canonical().0 != ring)
        {
            return Err(Fault::Damaged("the rings are not canonical and in order"));
        }
        let mut counts = Counts::default();
        for (class, ring) in rings.iter().enumerate() {
            let weight = ring.class_size();
            counts[more] += weight * (SETTINGS * SETTINGS) as u64;
            for core in key::cores_of(class) {
                let (run, _) = format::split_core_entry(self.sections.levels[0].get(file, core)?);
                let tally = tallies.get(run).ok_or(Fault::Dangling)?;
                for answer in 0..more {
                    let boards =
                        weight * (tally >> (answer * TALLY_BITS) & ((1 << TALLY_BITS) - 1));
                    counts[answer] += boards;
                    counts[more] -= boards;
                }
            }
        }
        Ok(counts)
    }

    /// The tally of each run of a level, given the tally that an entry stands for.
    fn tally(
        &self,
        file: &[u8],
        level: usize,
        of_entry: impl Fn(usize) -> Result<Tally, Fault> + Sync,
    ) -> Result<Vec<Tally>, Fault> {
        let array = self.sections.levels[level];
        let mut tallies = vec![0; self.sections.runs(level)];
        tallies.par_iter_mut().enumerate().try_for_each(|(run, tally)| {
            for index in format::entries_of(level, run) {
                *tally += of_entry(array.get(file, index)?)?;
            }
            Ok::<_, Fault>(())
        })?;
        Ok(tallies)
    }
}
