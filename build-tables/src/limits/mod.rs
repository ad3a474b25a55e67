//! How much memory and disk the system lets this process have.

#[cfg(target_os = "linux")]
mod linux;

use std::path::Path;

#[cfg(target_os = "linux")]
use self::linux::memory;

const UNLIMITED: u64 = u64::MAX;

/// In bytes. What is not known is unlimited.
pub struct Limits {
    pub memory: u64,
    pub address_space: u64,
    pub file_size: u64,
    pub disk: u64,
}

impl Limits {
    pub fn of_this_process(folder: &Path) -> Self {
        // A file system with no size of its own, such as ramfs, reports 0 for everything.
        let disk = fs4::statvfs(folder).ok().filter(|disk| disk.total_space() > 0);
        let (address_space, file_size) = ulimits();
        Self {
            memory: memory().unwrap_or(UNLIMITED),
            address_space,
            file_size,
            disk: disk.map_or(UNLIMITED, |disk| disk.available_space()),
        }
    }
}

/// macOS counts as used much memory that it would free on demand, so there the total is taken.
#[cfg(not(target_os = "linux"))]
fn memory() -> Option<u64> {
    let mut system = sysinfo::System::new().ok()?;
    system.refresh_memory();
    Some(if cfg!(windows) { system.available_memory() } else { system.total_memory() })
        .filter(|&bytes| bytes > 0)
}

/// The limits on address space and on a file's size. macOS enforces only the second.
#[cfg(unix)]
fn ulimits() -> (u64, u64) {
    use rustix::process::{Resource, getrlimit};
    let limit = |resource| getrlimit(resource).current.unwrap_or(UNLIMITED);
    let address_space = limit(Resource::As).min(limit(Resource::Data));
    (if cfg!(target_os = "macos") { UNLIMITED } else { address_space }, limit(Resource::Fsize))
}

#[cfg(not(unix))]
fn ulimits() -> (u64, u64) {
    (UNLIMITED, UNLIMITED)
}
