//! The temporary folders in which sources are compiled and programs run.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use bubble_text::shown;
use tempfile::{NamedTempFile, TempDir, TempPath};

/// With less room than this, a failure may be the disk's.
const NEEDED_ROOM: u64 = 16 << 20;
/// The variable that names the temporary folder.
const VARIABLE: &str = if cfg!(windows) { "TMP" } else { "TMPDIR" };

const PREFIX: &str = "query-";
/// A grader holds the lock of this file, in its folder, for as long as it lives.
const LOCK: &str = "grader.lock";

/// A grader's own temporary folder. Dropping it removes all that is in it.
pub struct Scratch {
    /// It comes first, and so is closed first, as Windows removes no folder with an open file.
    /// Where files cannot be locked there is none, and no other grader removes the folder.
    _lock: Option<File>,
    folder: TempDir,
}

impl Scratch {
    /// Also removes the folders that killed graders left.
    pub fn new() -> Result<Self> {
        let parent = std::env::temp_dir();
        for entry in fs::read_dir(&parent).into_iter().flatten().flatten() {
            if is_abandoned(&entry).unwrap_or(false) {
                restore_access(&entry.path());
                let _ = fs::remove_dir_all(entry.path());
            }
        }
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(owner_only());
        let folder = builder.prefix(PREFIX).tempdir().with_context(|| cannot_write(&parent))?;
        Ok(Self { _lock: lock(folder.path()).ok(), folder })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// A new, empty folder.
    pub fn folder(&self) -> Result<TempDir> {
        TempDir::with_prefix_in("", self.path()).with_context(|| cannot_write(self.path()))
    }

    /// A new file, outside every folder that a program is given.
    pub fn file(&self, contents: &[u8]) -> Result<TempPath> {
        NamedTempFile::new_in(self.path())
            .and_then(|mut file| file.write_all(contents).map(|()| file.into_temp_path()))
            .with_context(|| cannot_write(self.path()))
    }

    /// Writes a file, and makes the folders that lead to it.
    pub fn write(&self, path: &Path, contents: &[u8]) -> Result<()> {
        fs::create_dir_all(path.parent().expect("it is in a folder"))
            .and_then(|()| fs::write(path, contents))
            .with_context(|| cannot_write(self.path()))
    }

    /// Whether so many bytes are free.
    pub fn has_room(&self, bytes: u64) -> bool {
        // A file system with no size of its own reports 0 for everything.
        fs4::statvfs(self.path())
            .map_or(true, |disk| disk.total_space() == 0 || disk.available_space() >= bytes)
    }

    /// Fails if the disk is nearly full. Call it before a failure is held against anyone.
    pub fn ensure_room(&self) -> Result<()> {
        ensure!(self.has_room(NEEDED_ROOM), "{}: the disk is full", cannot_write(self.path()));
        Ok(())
    }

    /// Fails if the system starts no program from here.
    pub fn ensure_programs_start(&self) -> Result<()> {
        #[cfg(target_os = "linux")]
        if let Ok(disk) = rustix::fs::statvfs(self.path()) {
            ensure!(
                !disk.f_flag.contains(rustix::fs::StatVfsMountFlags::NOEXEC),
                "the temporary folder {} is mounted noexec, so compiled programs cannot start in it; \
                 set {VARIABLE} to another folder",
                shown(std::env::temp_dir())
            );
        }
        Ok(())
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        restore_access(self.path());
    }
}

/// The file gets its name only once it is locked, so that no other grader finds it free.
fn lock(folder: &Path) -> io::Result<File> {
    let file = NamedTempFile::new_in(folder)?;
    file.as_file().try_lock()?;
    Ok(file.persist(folder.join(LOCK))?)
}

/// Whether a grader of this user left this folder when it died. A link to a folder does not count.
fn is_abandoned(entry: &fs::DirEntry) -> io::Result<bool> {
    if !entry.file_name().as_encoded_bytes().starts_with(PREFIX.as_bytes()) {
        return Ok(false);
    }
    let folder = entry.metadata()?;
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::uid(&folder) != rustix::process::geteuid().as_raw() {
        return Ok(false);
    }
    let lock = entry.path().join(LOCK);
    Ok(folder.is_dir()
        && lock.symlink_metadata()?.is_file()
        && File::options().write(true).open(lock)?.try_lock().is_ok())
}

/// A program may have locked its owner out of a folder that it made.
fn restore_access(top: &Path) {
    let mut folders = vec![top.to_owned()];
    while let Some(folder) = folders.pop() {
        #[cfg(unix)]
        let _ = fs::set_permissions(&folder, owner_only());
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        let inner = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()));
        folders.extend(inner.map(|entry| entry.path()));
    }
}

#[cfg(unix)]
fn owner_only() -> fs::Permissions {
    std::os::unix::fs::PermissionsExt::from_mode(0o700)
}

fn cannot_write(folder: &Path) -> String {
    format!(
        "cannot write in {} (free some room, or set {VARIABLE} to another folder)",
        shown(folder)
    )
}
