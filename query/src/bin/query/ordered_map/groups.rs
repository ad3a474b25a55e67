//! Gathers consecutive values into groups.

use std::mem;
use std::time::Duration;

use super::size_trial::{Size, SizeTrial};

/// A value that is ready to join a group.
pub struct Member<T> {
    pub value: T,
    /// How much of the largest group it fills. At 1 or more, its group waits for nothing after it.
    pub share: f64,
}

pub struct Group<T> {
    /// Its place among the groups.
    pub number: usize,
    pub values: Vec<T>,
    /// Whether the items have ended.
    pub is_last: bool,
    /// Set if it grew to the size that the trial gave it, so that its time tells about that size.
    pub filled: Option<Filled>,
}

#[derive(Clone, Copy)]
pub struct Filled {
    size: Size,
    /// The shares of the members, which add up to a little more than the size.
    share: f64,
}

pub struct Groups<T> {
    threads: usize,
    trial: SizeTrial,
    /// How many members were added.
    added: usize,
    /// The values of the group that is being filled.
    open: Vec<T>,
    open_share: f64,
    /// The size that it is to have, once the job has proved long.
    open_size: Option<Size>,
    /// How many groups were closed.
    closed: usize,
    /// The shares of all members that were willing to wait.
    total_share: f64,
}

impl<T> Groups<T> {
    pub fn new(threads: usize) -> Self {
        Self {
            threads,
            trial: SizeTrial::default(),
            added: 0,
            open: Vec::new(),
            open_share: 0.0,
            open_size: None,
            closed: 0,
            total_share: 0.0,
        }
    }

    pub fn added(&self) -> usize {
        self.added
    }

    /// How many values wait for their group to fill.
    pub fn waiting(&self) -> usize {
        self.open.len()
    }

    /// Returns the group if this member fills it.
    pub fn add(&mut self, member: Member<T>) -> Option<Group<T>> {
        self.added += 1;
        self.open.push(member.value);
        if member.share >= 1.0 {
            return Some(self.close());
        }
        let enough = self.open_size.map_or(self.early_share(), Size::share);
        self.open_share += member.share;
        self.total_share += member.share;
        let filled = self.open_size.map(|size| Filled { size, share: self.open_share });
        (self.open_share >= enough).then(|| Group { filled, ..self.close() })
    }

    /// The open group, full or not.
    pub fn close(&mut self) -> Group<T> {
        let number = self.closed;
        self.closed += 1;
        self.open_share = 0.0;
        self.open_size = (self.early_share() >= 1.0).then(|| self.trial.next_size());
        Group { number, values: mem::take(&mut self.open), is_last: false, filled: None }
    }

    /// Takes the time that a group took to map.
    pub fn record(&mut self, filled: Filled, time: Duration) {
        self.trial.record(filled.size, filled.share, time);
    }

    /// Groups start small and grow with the job, so that a short job has some for each thread.
    fn early_share(&self) -> f64 {
        f64::min(1.0, self.total_share / (2 * self.threads) as f64)
    }
}
