//! Puts a table in place so that no reader, crash or second build ever sees half of one.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use same_file::Handle;

use crate::replace;

/// More links in a row than this make a circle.
const MAX_LINKS: usize = 40;

/// How often a build tries again after Windows has denied it the partial file.
const MAX_REFUSALS: usize = 5;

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
    /// Calls `on_wait` before it waits for another build. A link at `out` stays a link: the table
    /// goes where it leads.
    pub fn new(out: &Path, on_wait: impl FnOnce()) -> io::Result<Self> {
        let table = follow_links(out)?;
        fs::create_dir_all(folder(&table))?;
        let partial = table.with_added_extension("partial");
        let mut on_wait = Some(on_wait);
        let mut refusals = 0;
        loop {
            match try_to_claim(&partial) {
                Ok(Some(file)) => return Ok(Self { file, partial, table }),
                Ok(None) => continue,
                Err(TryLockError::WouldBlock) => {
                    if let Some(on_wait) = on_wait.take() {
                        on_wait();
                    }
                }
                // Windows denies access to a deleted file's name until everybody has closed it.
                Err(TryLockError::Error(error))
                    if cfg!(windows)
                        && error.kind() == ErrorKind::PermissionDenied
                        && refusals < MAX_REFUSALS =>
                {
                    refusals += 1
                }
                Err(TryLockError::Error(error)) => return Err(error),
            }
            // It polls, since a build that blocked on the lock would keep that file open.
            thread::sleep(Duration::from_millis(100));
        }
    }

    pub fn folder(&self) -> &Path {
        folder(&self.table)
    }

    /// Fails if it is known already that the table cannot be replaced.
    pub fn check(&self) -> io::Result<()> {
        replace::check(&self.table)
    }

    /// Replaces the table, once all its bytes are on the disk.
    pub fn publish(mut self, bytes: &[u8]) -> io::Result<()> {
        self.file.write_all(bytes)?;
        self.file.sync_all()?;
        replace::replace(&self.file, &self.partial, &self.table, self.folder())
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        if is_at(&self.file, &self.partial) {
            let _ = fs::remove_file(&self.partial);
        }
    }
}

/// The new partial file, locked, or `None` if it is worth trying again at once.
fn try_to_claim(partial: &Path) -> Result<Option<File>, TryLockError> {
    let (file, is_ours) = match File::create_new(partial) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => match open_leftover(partial) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            leftover => (leftover.map_err(TryLockError::Error)?, false),
        },
        created => (created.map_err(TryLockError::Error)?, true),
    };
    file.try_lock()?;
    match (is_at(&file, partial), is_ours) {
        (true, true) => Ok(Some(file)),
        (true, false) => fs::remove_file(partial).map(|()| None).map_err(TryLockError::Error),
        (false, _) => Ok(None),
    }
}

/// Unlike `canonicalize`, it also follows a link to nothing.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let next = |link: &PathBuf| Some(folder(link).join(link.read_link().ok()?));
    let end = std::iter::successors(Some(path.into()), next).take(MAX_LINKS).last();
    end.filter(|end| !end.is_symlink())
        .ok_or_else(|| io::Error::other("its links lead round in a circle"))
}

/// Over NFS an exclusive lock needs a file that is open for writing. Elsewhere reading is enough,
/// which serves for another user's file.
fn open_leftover(path: &Path) -> io::Result<File> {
    if !path.symlink_metadata()?.is_file() {
        return Err(io::Error::other(format!("{} is not a file; remove it", path.display())));
    }
    File::options().read(true).write(true).open(path).or_else(|_| File::open(path))
}

fn is_at(file: &File, path: &Path) -> bool {
    let open = file.try_clone().and_then(Handle::from_file);
    open.is_ok_and(|open| Handle::from_path(path).is_ok_and(|named| open == named))
}

fn folder(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn another_builds_file_is_opened_for_writing() {
        let folder = tempfile::tempdir().unwrap();
        let claim = Claim::new(&folder.path().join("t"), || {}).unwrap();
        assert!(!claim.partial.metadata().unwrap().permissions().readonly());
        assert_eq!(open_leftover(&claim.partial).unwrap().write(b"x").unwrap(), 1);
    }
}
