//! What a build needs, checked before it starts rather than found out near its end.

use std::path::Path;
use std::{fmt, fs};

use anyhow::{Result, ensure};
use rustix::process::{Resource, getrlimit};

const MB: u64 = 1_000_000;
/// Measured peaks and sizes for each depth, with some room.
const MEMORY: [u64; 5] = [600 * MB, 1000 * MB, 1600 * MB, 2500 * MB, 3400 * MB];
const DISK: [u64; 5] = [100 * MB, 150 * MB, 250 * MB, 380 * MB, 520 * MB];

/// In bytes.
pub struct Needs {
    memory: u64,
    disk: u64,
}

impl Needs {
    pub fn of(depth: u8, ring_step: usize) -> Self {
        let depth = usize::from(depth) - 1;
        Self { memory: MEMORY[depth], disk: DISK[depth] / ring_step as u64 }
    }

    /// Fails if memory, or room in `folder`, is known to be short.
    pub fn check(&self, folder: &Path) -> Result<()> {
        let read = |path: &Path| fs::read_to_string(path).ok();
        let limits = [
            memory_limit(read),
            getrlimit(Resource::As).current,
            getrlimit(Resource::Data).current,
        ];
        let memory = limits.into_iter().flatten().min().unwrap_or(u64::MAX);
        ensure!(
            memory >= self.memory,
            "the build needs {} MB of memory, and only {} MB are available; free some, or lower --depth",
            self.memory / MB,
            memory / MB,
        );

        let free = rustix::fs::statvfs(folder)
            .map_or(u64::MAX, |disk| disk.f_bavail.saturating_mul(disk.f_frsize));
        let room = free.min(getrlimit(Resource::Fsize).current.unwrap_or(u64::MAX));
        ensure!(
            room >= self.disk,
            "the table needs {} MB of disk, and {} has room for only {} MB; free some, or change --out",
            self.disk.div_ceil(MB),
            folder.display(),
            room / MB,
        );
        Ok(())
    }
}

impl fmt::Display for Needs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} MB of memory and {} MB of disk", self.memory / MB, self.disk.div_ceil(MB))
    }
}

/// The least of Linux's available memory and the limits of this process's control groups and their
/// ancestors. A container sees its own group at the root.
fn memory_limit(read: impl Fn(&Path) -> Option<String>) -> Option<u64> {
    let available = read(Path::new("/proc/meminfo")).and_then(|info| {
        let line = info.lines().find_map(|line| line.strip_prefix("MemAvailable:"))?;
        Some(1024 * line.split_whitespace().next()?.parse::<u64>().ok()?)
    });
    let mut limits = Vec::from_iter(available);
    for line in read(Path::new("/proc/self/cgroup")).unwrap_or_default().lines() {
        let (root, file, group) = match line.splitn(3, ':').collect::<Vec<_>>()[..] {
            [_, "", group] => ("/sys/fs/cgroup", "memory.max", group),
            [_, "memory", group] => ("/sys/fs/cgroup/memory", "memory.limit_in_bytes", group),
            _ => continue,
        };
        let groups = Path::new(group.trim_start_matches('/')).ancestors();
        limits.extend(groups.filter_map(|group| {
            read(&Path::new(root).join(group).join(file))?.trim().parse::<u64>().ok()
        }));
    }
    limits.into_iter().min()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn limit(files: &[(&str, &str)]) -> Option<u64> {
        memory_limit(|path| Some(files.iter().find(|(name, _)| Path::new(name) == path)?.1.into()))
    }

    #[test]
    fn the_tightest_limit_counts() {
        let machine = ("/proc/meminfo", "MemTotal: 9 kB\nMemAvailable:    8 kB\n");
        assert_eq!(limit(&[]), None);
        assert_eq!(limit(&[machine]), Some(8192));

        let nested = ("/proc/self/cgroup", "0::/user/job\n");
        let own = ("/sys/fs/cgroup/user/job/memory.max", "max\n");
        assert_eq!(limit(&[machine, nested, own]), Some(8192));
        assert_eq!(
            limit(&[machine, nested, own, ("/sys/fs/cgroup/user/memory.max", "5000\n")]),
            Some(5000)
        );

        let container = ("/proc/self/cgroup", "5:cpu:/\n4:memory:/docker/1f\n");
        assert_eq!(
            limit(&[machine, container, ("/sys/fs/cgroup/memory/memory.limit_in_bytes", "700\n")]),
            Some(700)
        );
    }
}
