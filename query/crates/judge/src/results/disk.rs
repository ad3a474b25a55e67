//! The steps that change a folder of results. Tests make each of them fail in turn.

use std::path::Path;
use std::{fs, io};

/// Moves a file or folder, and makes the folders that lead to its new place.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    make_parent(to)?;
    step()?;
    fs::rename(from, to)
}

pub fn link(from: &Path, to: &Path) -> io::Result<()> {
    step()?;
    fs::hard_link(from, to)
}

/// A hard link where the file system has those, or else a copy.
pub fn duplicate(from: &Path, to: &Path) -> io::Result<()> {
    make_parent(to)?;
    step()?;
    fs::hard_link(from, to).or_else(|_| fs::copy(from, to).map(drop))
}

pub fn remove(file: &Path) -> io::Result<()> {
    step()?;
    fs::remove_file(file)
}

/// Removes the folders at and under this path that hold no file.
pub fn remove_empty_folders(top: &Path) {
    for entry in walkdir::WalkDir::new(top).contents_first(true).into_iter().flatten() {
        let _ = step().and_then(|()| fs::remove_dir(entry.path()));
    }
}

pub const CAN_EXCHANGE: bool = cfg!(any(target_os = "linux", target_vendor = "apple"));

/// Gives two folders each other's names, in one step.
#[cfg(any(target_os = "linux", target_vendor = "apple"))]
pub fn exchange(one: &Path, other: &Path) -> io::Result<()> {
    use rustix::fs::{CWD, RenameFlags, renameat_with};
    step()?;
    Ok(renameat_with(CWD, one, CWD, other, RenameFlags::EXCHANGE)?)
}

#[cfg(not(any(target_os = "linux", target_vendor = "apple")))]
pub fn exchange(_: &Path, _: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

fn make_parent(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path.parent().expect("it is in a folder"))
}

#[cfg(test)]
use super::tests::step;

#[cfg(not(test))]
fn step() -> io::Result<()> {
    Ok(())
}
