//! The temporary folders in which sources are compiled and programs run.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use bubble_input::shown;
use tempfile::TempDir;

/// With less room than this, a failure may be the disk's.
const NEEDED_ROOM: u64 = 16 << 20;

/// Dropping it removes them all.
pub struct Scratch(TempDir);

impl Scratch {
    pub fn new() -> Result<Self> {
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(owner_only());
        let folder = builder.prefix("query-").tempdir();
        Ok(Self(folder.with_context(|| complaint(&std::env::temp_dir()))?))
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    /// A new, empty folder.
    pub fn folder(&self) -> Result<TempDir> {
        tempfile::Builder::new()
            .prefix("")
            .tempdir_in(self.path())
            .with_context(|| complaint(self.path()))
    }

    pub fn write(&self, path: &Path, contents: &[u8]) -> Result<()> {
        fs::write(path, contents).with_context(|| complaint(self.path()))
    }

    /// Fails if the disk is nearly full. Call it before a failure is held against anyone.
    pub fn ensure_room(&self) -> Result<()> {
        // A file system with no size of its own reports 0 for everything.
        let is_full = fs4::statvfs(self.path())
            .is_ok_and(|disk| disk.total_space() > 0 && disk.available_space() < NEEDED_ROOM);
        ensure!(!is_full, "{}: the disk is full", complaint(self.path()));
        Ok(())
    }
}

/// A program may have locked its owner out of a folder that it made.
#[cfg(unix)]
impl Drop for Scratch {
    fn drop(&mut self) {
        let mut folders = vec![self.path().to_owned()];
        while let Some(folder) = folders.pop() {
            let _ = fs::set_permissions(&folder, owner_only());
            let entries = fs::read_dir(folder).into_iter().flatten().flatten();
            let inner = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()));
            folders.extend(inner.map(|entry| entry.path()));
        }
    }
}

#[cfg(unix)]
fn owner_only() -> fs::Permissions {
    std::os::unix::fs::PermissionsExt::from_mode(0o700)
}

fn complaint(folder: &Path) -> String {
    let variable = if cfg!(windows) { "TMP" } else { "TMPDIR" };
    format!(
        "cannot write in {} (free some room, or set {variable} to another folder)",
        shown(folder)
    )
}
