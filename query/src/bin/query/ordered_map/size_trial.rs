//! Finds the size of group that this processor gets through fastest.
//!
//! A large group of boards is sorted, so that it reads fewer pages of the table. A small one stays in
//! the processor's cache. An Intel Xeon is fastest with large groups, and a Zen 5 with small ones.

use std::time::Duration;

/// The sizes that are tried, each as the number of its groups that would fill the largest.
const SIZES: [usize; 3] = [8, 3, 1];
/// How often each size has its turn. The median of its times counts, so one turn may be disturbed.
const ROUNDS: usize = 3;

#[derive(Default)]
pub struct SizeTrial {
    /// The size whose turn it is, and how many groups it has had in that turn.
    current: Size,
    groups_in_turn: usize,
    /// For each size, the seconds that its groups took for a share of 1.
    timings: [Vec<f64>; SIZES.len()],
    fastest: Option<Size>,
}

/// One of the sizes that are tried.
#[derive(Clone, Copy, Default)]
pub struct Size(usize);

impl Size {
    pub fn share(self) -> f64 {
        1.0 / SIZES[self.0] as f64
    }
}

impl SizeTrial {
    /// The size for one more group: each in turn until all are timed, and then the fastest.
    ///
    /// A turn lasts as long as the largest group. One small group alone would seem slow, as a large
    /// one has just pushed everything out of the cache.
    pub fn next_size(&mut self) -> Size {
        if self.groups_in_turn == SIZES[self.current.0] {
            self.current = Size((self.current.0 + 1) % SIZES.len());
            self.groups_in_turn = 0;
        }
        self.groups_in_turn += 1;
        self.fastest.unwrap_or(self.current)
    }

    /// Takes the time of a group that was given `size`, and whose members added up to `share`.
    pub fn record(&mut self, size: Size, share: f64, time: Duration) {
        let has_enough = |timings: &[f64], size: usize| timings.len() == ROUNDS * SIZES[size];
        if has_enough(&self.timings[size.0], size.0) {
            return;
        }
        self.timings[size.0].push(time.as_secs_f64() / share);
        self.timings[size.0].sort_by(f64::total_cmp);
        if (0..SIZES.len()).all(|size| has_enough(&self.timings[size], size)) {
            let median = |size: usize| self.timings[size][self.timings[size].len() / 2];
            let fastest = (0..SIZES.len()).min_by(|&a, &b| median(a).total_cmp(&median(b)));
            self.fastest = fastest.map(Size);
        }
    }
}
