//! What processes have used so far.

use std::time::Duration;

#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub cpu: Duration,
    /// Resident bytes.
    pub memory: u64,
    /// The largest stack, in bytes. Only Linux tells.
    pub stack: u64,
    pub processes: usize,
    /// Whether a thread has work to do, even if it gets no core. Only Linux tells.
    pub is_busy: bool,
}

impl Usage {
    pub fn add(&mut self, other: Self) {
        self.cpu += other.cpu;
        self.memory += other.memory;
        self.stack = self.stack.max(other.stack);
        self.processes += other.processes;
        self.is_busy |= other.is_busy;
    }
}
