//! Takes requests down the table's four levels.
//!
//! They go in waves of 64, each one level behind the one before. So while one wave's entries come
//! from memory, the processor has three other waves to work on.

use std::slice;

use fearless_simd::{Level, dispatch};

use super::requests::Request;
use crate::bubble::Answer;
use crate::bubble::quad::Quads;
use crate::prefetch::prefetch;
use crate::table::checked::{CheckedFile, Loading};
use crate::table::fault::Fault;
use crate::table::format;
use crate::table::packed::Packed;

/// The requests in a wave: enough to keep the memory busy, and few enough that what four waves load
/// stays in the nearest cache.
const WAVE: usize = 64;
const LEVELS: usize = 4;

/// Puts the answer for each request in its place.
pub(super) fn answer(
    simd: Level,
    file: &CheckedFile,
    levels: [Packed; LEVELS],
    requests: &[Request],
    answers: &mut [Answer],
) -> Result<(), Fault> {
    let (whole, others) = requests.as_chunks::<WAVE>();
    // The last wave is filled up with repeats.
    let last =
        others.first().map(|&first| std::array::from_fn(|i| *others.get(i).unwrap_or(&first)));
    let waves: Vec<&[Request; WAVE]> = whole.iter().chain(&last).collect();
    dispatch!(simd, _ => Descent { file, levels }.run(&waves, answers))
}

/// A wave on its way down.
#[derive(Clone, Copy)]
struct Wave {
    /// Its entries in the level that it has reached.
    entries: Loading<WAVE>,
    corners: [Quads; WAVE],
}

struct Descent<'a> {
    file: &'a CheckedFile,
    levels: [Packed; LEVELS],
}

impl Descent<'_> {
    #[inline(always)]
    fn run(&self, requests: &[&[Request; WAVE]], answers: &mut [Answer]) -> Result<(), Fault> {
        let mut waves = [Wave { entries: Loading::NOTHING, corners: [Quads(0); WAVE] }; LEVELS];
        for round in 0..requests.len() + LEVELS {
            // Wave n takes step s in round n + s. The one that ends makes room for the new one.
            let wave_at = |step: usize| round.checked_sub(step).filter(|&n| n < requests.len());
            if let Some(n) = wave_at(4) {
                self.end(&mut waves[n % LEVELS], requests[n], answers)?;
            }
            if let Some(n) = wave_at(3) {
                self.go_down_to(3, &mut waves[n % LEVELS])?;
            }
            if let Some(n) = wave_at(2) {
                self.go_down_to(2, &mut waves[n % LEVELS])?;
            }
            if let Some(n) = wave_at(1) {
                self.go_down_to(1, &mut waves[n % LEVELS])?;
            }
            if let Some(n) = wave_at(0) {
                self.start(&mut waves[n % LEVELS], requests[n])?;
                // The requests of the next wave lie right behind these.
                prefetch(slice::from_ref(requests[n]), 1);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn start(&self, wave: &mut Wave, requests: &[Request; WAVE]) -> Result<(), Fault> {
        let mut cores = [0; WAVE];
        for i in 0..WAVE {
            cores[i] = requests[i].core();
            wave.corners[i] = requests[i].corners();
        }
        self.file.start_loading(self.levels[0], &cores, &mut wave.entries)
    }

    #[inline(always)]
    fn go_down_to(&self, level: usize, wave: &mut Wave) -> Result<(), Fault> {
        let mut runs = self.file.finish_loading(self.levels[level - 1], &mut wave.entries);
        if level == 1 {
            for (run, corners) in runs.iter_mut().zip(&mut wave.corners) {
                (*run, *corners) = format::follow_core_entry(*run, *corners);
            }
        }
        let mut places = [0; WAVE];
        for i in 0..WAVE {
            places[i] = format::entry_for_values(level, runs[i], wave.corners[i].corners());
        }
        self.file.start_loading(self.levels[level], &places, &mut wave.entries)
    }

    #[inline(always)]
    fn end(
        &self,
        wave: &mut Wave,
        requests: &[Request; WAVE],
        answers: &mut [Answer],
    ) -> Result<(), Fault> {
        let codes = self.file.finish_loading(self.levels[LEVELS - 1], &mut wave.entries);
        let found = format::answers(codes)?;
        for i in 0..WAVE {
            answers[requests[i].place()] = found[i];
        }
        Ok(())
    }
}
