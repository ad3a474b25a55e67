//! A table's bytes: a mapped file, or plain memory.

use std::fs::File;
use std::io;
use std::ops::Deref;
use std::path::Path;

use memmap2::Mmap;

use super::fault::Fault;
use super::watch::Watch;

pub enum Storage {
    Mapped(Mmap, Watch),
    Owned(Vec<u8>),
}

impl Storage {
    pub(super) fn map(path: &Path) -> Result<Self, Fault> {
        // Opening a named pipe would wait for a writer.
        let metadata = path.metadata()?;
        if !metadata.is_file() {
            return Err(io::Error::other("not a regular file").into());
        }
        let watch = Watch::new(File::open(path)?)?;
        // SAFETY: the mapped file should not change: tables are read-only, and `build-tables`
        // replaces one by renaming. If it changes all the same, each number from it is still tested
        // before it serves as an index, and `watch` keeps the results from being used.
        let map = unsafe { Mmap::map(watch.file()) };
        let map = map.map_err(|cause| Fault::Unmappable { size: metadata.len(), cause })?;
        // Unlike `read_ahead(false)`, this lets Linux map the huge pages that are in the page cache.
        #[cfg(unix)]
        let _ = map.advise(memmap2::Advice::Random);
        Ok(Self::Mapped(map, watch))
    }

    /// Runs `read_all` with read-ahead on. At other times a miss reads just its page.
    pub fn with_read_ahead<T>(&self, read_all: impl FnOnce() -> T) -> T {
        self.read_ahead(true);
        let result = read_all();
        self.read_ahead(false);
        result
    }

    /// Advice changes only speed, so a refusal does not matter.
    #[cfg(unix)]
    fn read_ahead(&self, is_on: bool) {
        use memmap2::Advice;
        let Self::Mapped(map, _) = self else { return };
        let _ = map.advise(if is_on { Advice::Normal } else { Advice::Random });
        // Huge pages come in faster, and cost less to map, for this process and the next.
        #[cfg(target_os = "linux")]
        let _ = map.advise(if is_on { Advice::HugePage } else { Advice::NoHugePage });
    }

    #[cfg(not(unix))]
    fn read_ahead(&self, _: bool) {}
}

/// Whether `read` needs a page that is not in memory.
#[cfg(unix)]
pub fn waits_for_disk(read: impl FnOnce()) -> bool {
    let pages_from_disk = || {
        // SAFETY: `rusage` holds only numbers, so zeros are valid, and the call just fills it in.
        unsafe {
            let mut usage: libc::rusage = std::mem::zeroed();
            libc::getrusage(libc::RUSAGE_SELF, &mut usage);
            usage.ru_majflt
        }
    };
    let before = pages_from_disk();
    read();
    pages_from_disk() > before
}

/// Windows does not count such pages for a process. One that is in memory takes a few microseconds.
#[cfg(not(unix))]
pub fn waits_for_disk(read: impl FnOnce()) -> bool {
    let started = std::time::Instant::now();
    read();
    started.elapsed() > std::time::Duration::from_micros(20)
}

impl Deref for Storage {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        match self {
            Self::Mapped(map, _) => map,
            Self::Owned(bytes) => bytes,
        }
    }
}
