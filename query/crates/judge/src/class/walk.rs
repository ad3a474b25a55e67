//! Lists what is in a folder, and leaves out what no student wrote.

use std::path::{Path, PathBuf};

use bubble_languages::HandedIn;
use bubble_locale::sentence;
use walkdir::WalkDir;

use super::unused::{self, Reason};

/// Folders that tools fill with sources which the student did not write.
const TOOLS_FOLDERS: [&str; 4] = ["__pycache__", "site-packages", "CMakeFiles", "node_modules"];
/// What systems put on a memory stick or in a zip. They hide these, though no dot says so.
const SYSTEMS_FOLDERS: [&str; 7] = [
    "$RECYCLE.BIN",
    "RECYCLER",
    "System Volume Information",
    "FOUND.000",
    "LOST.DIR",
    "lost+found",
    "__MACOSX",
];

pub struct Item {
    /// Where it is on the disk.
    pub path: PathBuf,
    /// Its path from the top, as `Red/work.zip/2048.py`.
    pub name: PathBuf,
    pub kind: Kind,
}

pub enum Kind {
    File,
    /// Or a zip that is unpacked.
    Folder,
    LeftOut(Reason),
}

impl Item {
    pub fn is_file(&self) -> bool {
        matches!(self.kind, Kind::File)
    }
}

/// All that is in a folder, at most so deep. Each folder comes before what it holds.
pub fn items(folder: &Path, depth: usize) -> Vec<Item> {
    let item = |path: &Path, kind| Item {
        path: path.into(),
        name: path.strip_prefix(folder).unwrap_or(path).into(),
        kind,
    };
    let mut items = Vec::new();
    let mut entries =
        WalkDir::new(folder).min_depth(1).max_depth(depth).sort_by_file_name().into_iter();
    while let Some(entry) = entries.next() {
        match entry {
            Ok(entry) => {
                let kind = kind_of(&entry);
                if entry.file_type().is_dir() && !matches!(kind, Kind::Folder) {
                    entries.skip_current_dir();
                }
                items.push(item(entry.path(), kind));
            }
            // Only a loop of links is no error of the system's, and no link is followed.
            Err(error) => items.extend(error.io_error().map(|cause| {
                item(error.path().unwrap_or(folder), Kind::LeftOut(unused::unreadable(cause)))
            })),
        }
    }
    items
}

/// The plain files among the [`items`].
pub fn files(folder: &Path, depth: usize) -> Vec<HandedIn> {
    let files = items(folder, depth).into_iter().filter(Item::is_file);
    files.map(|Item { path, name, .. }| HandedIn { path, name }).collect()
}

/// Why a file or folder of this name is left out, whatever it holds.
pub fn why_skipped(name: &str) -> Option<Reason> {
    if name.starts_with('.') || SYSTEMS_FOLDERS.iter().any(|one| one.eq_ignore_ascii_case(name)) {
        return Some(sentence!("it is hidden").into());
    }
    TOOLS_FOLDERS.contains(&name).then(|| unused::MADE_BY_A_TOOL.into())
}

fn kind_of(entry: &walkdir::DirEntry) -> Kind {
    match why_skipped(&entry.file_name().to_string_lossy()) {
        Some(why) => Kind::LeftOut(why),
        None if entry.file_type().is_file() => Kind::File,
        None if !entry.file_type().is_dir() => Kind::LeftOut(unused::LINK),
        None if entry.path().join("pyvenv.cfg").exists() => {
            Kind::LeftOut(unused::MADE_BY_A_TOOL.into())
        }
        None => Kind::Folder,
    }
}
