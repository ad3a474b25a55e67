//! What a build needs, checked before it starts rather than found out near its end.

use std::fmt;
use std::path::Path;

use anyhow::{Result, ensure};

use crate::limits::Limits;

const MB: u64 = 1_000_000;
/// Measured peaks and sizes for each depth, with some room.
const MEMORY: [u64; 5] = [500 * MB, 700 * MB, 1100 * MB, 1800 * MB, 2300 * MB];
const ADDRESS_SPACE: [u64; 5] = [700 * MB, 900 * MB, 1300 * MB, 2100 * MB, 3100 * MB];
const DISK: [u64; 5] = [100 * MB, 150 * MB, 250 * MB, 380 * MB, 520 * MB];
/// A thread's stack, and the 64 MiB that glibc reserves for its heap.
const ADDRESS_SPACE_PER_THREAD: u64 = 72 * MB;

/// In bytes.
pub struct Needs {
    memory: u64,
    address_space: u64,
    disk: u64,
}

impl Needs {
    pub fn of(depth: u8, ring_step: usize, threads: usize) -> Self {
        let depth = usize::from(depth) - 1;
        Self {
            memory: MEMORY[depth],
            address_space: ADDRESS_SPACE[depth] + threads as u64 * ADDRESS_SPACE_PER_THREAD,
            disk: DISK[depth] / ring_step as u64,
        }
    }

    /// Fails if memory, or room in `folder`, is known to be short.
    pub fn check(&self, limits: &Limits, folder: &Path) -> Result<()> {
        ensure!(
            limits.memory >= self.memory,
            "the build needs {} MB of memory, and only {} MB are available; free some, or lower --depth",
            self.memory / MB,
            limits.memory / MB,
        );
        ensure!(
            limits.address_space >= self.address_space,
            "the build needs {} MB of address space, and only {} MB are available; raise the limit on memory (ulimit), or lower --threads or --depth",
            self.address_space / MB,
            limits.address_space / MB,
        );
        let disk = self.disk.div_ceil(MB);
        ensure!(
            limits.file_size >= self.disk,
            "the table needs {disk} MB of disk, and the limit on a file's size (ulimit -f) is {} MB",
            limits.file_size / MB,
        );
        ensure!(
            limits.disk >= self.disk,
            "the table needs {disk} MB of disk, and {} has room for only {} MB; free some, or change --out",
            folder.display(),
            limits.disk / MB,
        );
        Ok(())
    }
}

impl fmt::Display for Needs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} MB of memory and {} MB of disk", self.memory / MB, self.disk.div_ceil(MB))
    }
}
