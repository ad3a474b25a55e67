//! Notices that a mapped file was written in place, as `cp` does to an existing one.
//!
//! A chunk is checked only once, so the checksums would not show that. The system sets a file's times
//! before it changes a byte, so times that are as they were vouch for all that was read until then.

use std::fs::File;
use std::io;
use std::sync::Mutex;
use std::time::SystemTime;

use super::fault::Fault;

pub struct Watch {
    file: File,
    known: Mutex<Stamp>,
}

#[derive(Clone, Copy, PartialEq)]
struct Stamp {
    len: u64,
    modified: Option<SystemTime>,
    /// Unix's `ctime`. No program can set it back, but `mv` and `chmod` change it too.
    touched: (i64, i64),
}

impl Stamp {
    fn of(file: &File) -> io::Result<Self> {
        let metadata = file.metadata()?;
        #[cfg(unix)]
        let touched = {
            use std::os::unix::fs::MetadataExt;
            (metadata.ctime(), metadata.ctime_nsec())
        };
        #[cfg(not(unix))]
        let touched = (0, 0);
        Ok(Self { len: metadata.len(), modified: metadata.modified().ok(), touched })
    }
}

impl Watch {
    /// It must start before the file is mapped.
    pub fn new(file: File) -> io::Result<Self> {
        Ok(Self { known: Stamp::of(&file)?.into(), file })
    }

    pub fn file(&self) -> &File {
        &self.file
    }

    /// Fails if the file has been written. If it may only have been renamed or replaced, which its
    /// times cannot tell from `cp -p`, then `has_same_bytes` decides.
    pub(super) fn confirm(&self, has_same_bytes: impl FnOnce() -> bool) -> Result<(), Fault> {
        let now = Stamp::of(&self.file)?;
        let mut known = self.known.lock().expect("no thread panicked");
        if now != *known {
            if (now.len, now.modified) != (known.len, known.modified) || !has_same_bytes() {
                return Err(Fault::Overwritten);
            }
            *known = now;
        }
        Ok(())
    }
}
