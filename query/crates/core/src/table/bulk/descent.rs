//! Takes requests down the table's four levels.
//!
//! They go in squads, each one level behind the one before. So while a squad's entries are being
//! loaded, the processor has the other squads to work on.

use fearless_simd::{Level, dispatch};

use super::requests::Request;
use crate::bubble::Answer;
use crate::bubble::quad::Quads;
use crate::bubble::symmetry::Symmetry;
use crate::table::fault::Fault;
use crate::table::format;
use crate::table::packed::{Loading, Packed};

/// Enough to keep the memory busy, and few enough that what four squads load stays in the nearest
/// cache.
const SQUAD: usize = 64;
const LEVELS: usize = 4;

/// Puts the answer for each request in its place.
pub(super) fn answer(
    simd: Level,
    file: &[u8],
    levels: [Packed; LEVELS],
    requests: &[Request],
    answers: &mut [Answer],
) -> Result<(), Fault> {
    let (whole, others) = requests.as_chunks::<SQUAD>();
    // The last squad is filled up with repeats.
    let last =
        others.first().map(|&first| std::array::from_fn(|i| *others.get(i).unwrap_or(&first)));
    let squads: Vec<&[Request; SQUAD]> = whole.iter().chain(&last).collect();
    dispatch!(simd, _ => Descent { file, levels }.run(&squads, answers))
}

/// A squad on its way down.
#[derive(Clone, Copy)]
struct Squad {
    /// The entries in the level that it has reached.
    entries: Loading<SQUAD>,
    corners: [Quads; SQUAD],
}

struct Descent<'a> {
    file: &'a [u8],
    levels: [Packed; LEVELS],
}

impl Descent<'_> {
    #[inline(always)]
    fn run(&self, requests: &[&[Request; SQUAD]], answers: &mut [Answer]) -> Result<(), Fault> {
        let mut squads = [Squad { entries: Loading::NOTHING, corners: [Quads(0); SQUAD] }; LEVELS];
        for round in 0..requests.len() + LEVELS {
            // Squad n takes step s in round n + s. The one that ends makes room for the new one.
            let squad_at = |step: usize| round.checked_sub(step).filter(|&n| n < requests.len());
            if let Some(n) = squad_at(4) {
                self.end(&mut squads[n % LEVELS], requests[n], answers)?;
            }
            if let Some(n) = squad_at(3) {
                self.go_down_to(3, &mut squads[n % LEVELS])?;
            }
            if let Some(n) = squad_at(2) {
                self.go_down_to(2, &mut squads[n % LEVELS])?;
            }
            if let Some(n) = squad_at(1) {
                self.go_down_to(1, &mut squads[n % LEVELS])?;
            }
            if let Some(n) = squad_at(0) {
                self.start(&mut squads[n % LEVELS], requests[n])?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn start(&self, squad: &mut Squad, requests: &[Request; SQUAD]) -> Result<(), Fault> {
        let mut cores = [0; SQUAD];
        for i in 0..SQUAD {
            cores[i] = requests[i].core();
            squad.corners[i] = requests[i].corners();
        }
        self.levels[0].start_loading(self.file, &cores, &mut squad.entries)
    }

    #[inline(always)]
    fn go_down_to(&self, level: usize, squad: &mut Squad) -> Result<(), Fault> {
        let mut runs = self.levels[level - 1].finish_loading(self.file, &mut squad.entries);
        if level == 1 {
            // A core's entry also holds a symmetry for the corners.
            for (run, corners) in runs.iter_mut().zip(&mut squad.corners) {
                *corners = corners.turned(*run);
                *run >>= Symmetry::BITS;
            }
        }
        let mut places = [0; SQUAD];
        for i in 0..SQUAD {
            places[i] = format::entry_for_values(level, runs[i], squad.corners[i].corners());
        }
        self.levels[level].start_loading(self.file, &places, &mut squad.entries)
    }

    #[inline(always)]
    fn end(
        &self,
        squad: &mut Squad,
        requests: &[Request; SQUAD],
        answers: &mut [Answer],
    ) -> Result<(), Fault> {
        let codes = self.levels[LEVELS - 1].finish_loading(self.file, &mut squad.entries);
        // If the largest code is an answer, they all are.
        format::answer(codes.iter().fold(0, |most, &code| most.max(code)) as usize)?;
        for i in 0..SQUAD {
            answers[requests[i].place()] = Answer(codes[i] as u8);
        }
        Ok(())
    }
}
