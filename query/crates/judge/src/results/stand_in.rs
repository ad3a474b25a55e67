//! A copy of a folder of results, made of hard links, that takes the folder's name while the files in
//! that are replaced. So the name always shows whole results, even after a kill. The real folder
//! comes back afterwards, since a shell may be in it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io};

use walkdir::WalkDir;

use super::disk;
use super::manifest::Manifest;
use crate::layout::{BACKUP, KEPT, STAGE};

/// A folder with more of the user's own files, such as a home folder, gets no stand-in.
/// The tests link them all again for each step that they make fail, so they have a lower limit.
pub const MAX_OTHER_FILES: usize = if cfg!(test) { 10 } else { 100 };

/// `/a/.results.contest-swap` for the canonical path `/a/results`. The stand-in is made there, and the
/// real folder lies there while the stand-in has its name.
pub fn spare_place(folder: &Path) -> Option<PathBuf> {
    let mut name = OsString::from(".");
    name.push(folder.file_name().filter(|_| disk::CAN_EXCHANGE)?);
    name.push(".contest-swap");
    Some(folder.with_file_name(name))
}

/// Gives the folder's name to a stand-in. If that fails, the folder is where it was. It does fail
/// for a mount point, and on a file system without hard links or an exchange of names.
pub fn step_in(folder: &Path, spare: &Path, manifest: &Manifest) -> io::Result<()> {
    let mut other_files = 0;
    for entry in WalkDir::new(folder).into_iter().filter_entry(|entry| entry.file_name() != STAGE) {
        let entry = entry?;
        let name = entry.path().strip_prefix(folder).expect("the walk started there");
        other_files += usize::from(!manifest.lists(name) && !name.starts_with(KEPT));
        if other_files > MAX_OTHER_FILES {
            return Err(io::ErrorKind::Unsupported.into());
        } else if entry.file_type().is_dir() {
            fs::create_dir(spare.join(name))?;
            fs::set_permissions(spare.join(name), entry.path().metadata()?.permissions())?;
        } else {
            disk::link(entry.path(), &spare.join(name))?;
        }
    }
    disk::exchange(folder, spare)
}

/// Removes what lies in the spare place. A user's file stays there unless `folder` has it too.
pub fn clear(folder: &Path, spare: &Path, manifest: &Manifest) {
    let entries = WalkDir::new(spare).follow_root_links(false).min_depth(1).into_iter().flatten();
    for entry in entries.filter(|entry| !entry.file_type().is_dir()) {
        let name = entry.path().strip_prefix(spare).expect("the walk started there");
        let is_own = manifest.lists(name) || name.starts_with(STAGE) || name.starts_with(BACKUP);
        if is_own || folder.join(name).symlink_metadata().is_ok() {
            let _ = disk::remove(entry.path());
        }
    }
    disk::remove_empty_folders(spare);
}
