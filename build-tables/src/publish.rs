//! Puts a table in place so that no reader, crash or second build ever sees half of one.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::os::unix::fs::{MetadataExt, OpenOptionsExt};
use std::path::{Path, PathBuf};

/// The sole right to build a table: a locked file beside it, named `….partial`, that becomes it.
///
/// Only the holder of that file's lock may remove or rename it. A lock dies with its process, so a
/// file that nobody has locked is what a killed build left, and is cleared.
pub struct Claim {
    file: File,
    partial: PathBuf,
    table: PathBuf,
}

impl Claim {
    /// Calls `on_wait` before it waits for another build.
    pub fn new(table: &Path, on_wait: impl Fn()) -> io::Result<Self> {
        fs::create_dir_all(folder(table))?;
        let partial = table.with_added_extension("partial");
        loop {
            // Read-only from the start: only this descriptor can write.
            let created = File::options().write(true).create_new(true).mode(0o444).open(&partial);
            let (file, is_ours) = match created {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                    match open_leftover(&partial) {
                        Err(error) if error.kind() == ErrorKind::NotFound => continue,
                        leftover => (leftover?, false),
                    }
                }
                created => (created?, true),
            };
            match file.try_lock() {
                Err(TryLockError::WouldBlock) => {
                    on_wait();
                    file.lock()?;
                }
                locked => locked?,
            }
            match (is_at(&file, &partial), is_ours) {
                (true, true) => return Ok(Self { file, partial, table: table.into() }),
                (true, false) => fs::remove_file(&partial)?,
                (false, _) => {}
            }
        }
    }

    pub fn folder(&self) -> &Path {
        folder(&self.table)
    }

    /// Replaces the table, once all its bytes are on the disk.
    pub fn publish(mut self, bytes: &[u8]) -> io::Result<()> {
        self.file.write_all(bytes)?;
        self.file.sync_all()?;
        fs::rename(&self.partial, &self.table)?;
        File::open(self.folder())?.sync_all()
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        if is_at(&self.file, &self.partial) {
            let _ = fs::remove_file(&self.partial);
        }
    }
}

fn open_leftover(path: &Path) -> io::Result<File> {
    if !path.symlink_metadata()?.is_file() {
        return Err(io::Error::other(format!("{} is in the way", path.display())));
    }
    File::open(path)
}

fn is_at(file: &File, path: &Path) -> bool {
    match (file.metadata(), path.symlink_metadata()) {
        (Ok(open), Ok(named)) => (open.dev(), open.ino()) == (named.dev(), named.ino()),
        _ => false,
    }
}

fn folder(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
