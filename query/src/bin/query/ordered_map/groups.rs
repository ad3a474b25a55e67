//! Gathers consecutive values into groups.

use std::mem;

/// A value that is ready to join a group.
pub struct Part<T> {
    pub value: T,
    /// How much of a group it fills. At 1 or more, its group waits for nothing after it.
    pub share: f64,
}

pub struct Group<T> {
    /// Its place among the groups.
    pub number: usize,
    pub values: Vec<T>,
    /// Whether the items have ended.
    pub is_last: bool,
}

pub struct Groups<T> {
    threads: usize,
    /// How many parts were added.
    added: usize,
    /// The values of the group that is being filled.
    open: Vec<T>,
    open_share: f64,
    /// How many groups were closed.
    closed: usize,
    /// The shares of all parts that were willing to wait.
    total_share: f64,
}

impl<T> Groups<T> {
    pub fn new(threads: usize) -> Self {
        Self { threads, added: 0, open: Vec::new(), open_share: 0.0, closed: 0, total_share: 0.0 }
    }

    pub fn added(&self) -> usize {
        self.added
    }

    /// How many values wait for their group to fill.
    pub fn waiting(&self) -> usize {
        self.open.len()
    }

    /// Returns the group if this part fills it.
    pub fn add(&mut self, part: Part<T>) -> Option<Group<T>> {
        // Groups start small and grow with the job, so that a short job has some for each thread.
        let enough = f64::min(1.0, self.total_share / (2 * self.threads) as f64);
        self.added += 1;
        self.open.push(part.value);
        self.open_share += part.share;
        if part.share < 1.0 {
            self.total_share += part.share;
        }
        (self.open_share >= enough).then(|| self.close())
    }

    /// The open group, full or not.
    pub fn close(&mut self) -> Group<T> {
        let number = self.closed;
        self.closed += 1;
        self.open_share = 0.0;
        Group { number, values: mem::take(&mut self.open), is_last: false }
    }
}
