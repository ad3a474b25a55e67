//! The temporary folders in which sources are compiled and programs run.

use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use bubble_input::shown;
use tempfile::{NamedTempFile, TempDir, TempPath};

/// With less room than this, a failure may be the disk's.
const NEEDED_ROOM: u64 = 16 << 20;
/// The variable that names the temporary folder.
const VARIABLE: &str = if cfg!(windows) { "TMP" } else { "TMPDIR" };

/// Dropping it removes them all.
pub struct Scratch(TempDir);

impl Scratch {
    pub(super) fn new() -> Result<Self> {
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

    /// A new file, outside every folder that a program is given.
    pub fn file(&self, contents: &[u8]) -> Result<TempPath> {
        let mut file =
            NamedTempFile::new_in(self.path()).with_context(|| complaint(self.path()))?;
        file.write_all(contents).with_context(|| complaint(self.path()))?;
        Ok(file.into_temp_path())
    }

    /// Writes a file, and makes the folders that lead to it.
    pub fn write(&self, path: &Path, contents: &[u8]) -> Result<()> {
        fs::create_dir_all(path.parent().expect("it is in a folder"))
            .and_then(|()| fs::write(path, contents))
            .with_context(|| complaint(self.path()))
    }

    /// Whether so many bytes are free.
    pub fn has_room(&self, bytes: u64) -> bool {
        // A file system with no size of its own reports 0 for everything.
        fs4::statvfs(self.path())
            .map_or(true, |disk| disk.total_space() == 0 || disk.available_space() >= bytes)
    }

    /// Fails if the disk is nearly full. Call it before a failure is held against anyone.
    pub fn ensure_room(&self) -> Result<()> {
        ensure!(self.has_room(NEEDED_ROOM), "{}: the disk is full", complaint(self.path()));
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
                shown(&std::env::temp_dir())
            );
        }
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
    format!(
        "cannot write in {} (free some room, or set {VARIABLE} to another folder)",
        shown(folder)
    )
}
