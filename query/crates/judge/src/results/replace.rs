//! Replaces the old files by the new, one at a time. Until the last is in place, a whole backup is
//! there, from which this run or the next can bring the old results back.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::disk;
use super::manifest::Manifest;
use crate::layout::{BACKUP, NEW, RESULTS, STAGE, TESTS, files_in};

/// Files by their names in a folder of results.
pub struct Replacement {
    /// All that earlier contests wrote.
    pub old: Vec<PathBuf>,
    /// Those of them that no new file replaces, such as the page of a student who has left.
    pub outdated: Vec<PathBuf>,
    pub new: Vec<PathBuf>,
}

pub struct Failure {
    /// The file that could not be changed. It is empty for the folder as a whole.
    pub name: PathBuf,
    pub error: io::Error,
}

/// After a failure, call [`restore`].
pub fn replace(folder: &Path, files: &Replacement) -> Result<(), Failure> {
    let growing_backup = folder.join(STAGE).join("backup");
    fs::create_dir_all(&growing_backup).map_err(about(""))?;
    for name in &files.old {
        disk::duplicate(&folder.join(name), &growing_backup.join(name)).map_err(about(name))?;
    }
    disk::rename(&growing_backup, &folder.join(BACKUP)).map_err(about(""))?;

    for name in &files.outdated {
        disk::remove(&folder.join(name)).map_err(about(name))?;
    }
    for name in &files.new {
        let staged = folder.join(STAGE).join(NEW).join(name);
        disk::rename(&staged, &folder.join(name)).map_err(about(name))?;
    }
    finish(folder)
}

/// Brings the old results back, if they were being replaced. It can be repeated after a failure.
pub fn restore(folder: &Path, manifest: &Manifest) -> Result<(), Failure> {
    let backup = folder.join(BACKUP);
    if !backup.is_dir() {
        return Ok(());
    }
    for name in files_in(folder, &RESULTS) {
        if manifest.lists(&name) && backup.join(&name).symlink_metadata().is_err() {
            disk::remove(&folder.join(&name)).map_err(about(&name))?;
        }
    }
    for name in files_in(&backup, &RESULTS) {
        // An unchanged file is left alone: it may be `standings.csv`, locked by a spreadsheet.
        if fs::read(folder.join(&name)).ok() != fs::read(backup.join(&name)).ok() {
            let copy = folder.join(STAGE).join("restored").join(&name);
            disk::duplicate(&backup.join(&name), &copy).map_err(about(&name))?;
            disk::rename(&copy, &folder.join(&name)).map_err(about(&name))?;
        }
    }
    finish(folder)
}

/// Drops the backup in one rename. After that, no run brings the old results back.
fn finish(folder: &Path) -> Result<(), Failure> {
    disk::remove_empty_folders(&folder.join(TESTS));
    disk::rename(&folder.join(BACKUP), &folder.join(STAGE).join("discarded")).map_err(about(""))
}

pub fn about(name: impl Into<PathBuf>) -> impl FnOnce(io::Error) -> Failure {
    |error| Failure { name: name.into(), error }
}
