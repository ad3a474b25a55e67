//! Lists the files in one contestant's folder.

use std::path::Path;

use bubble_languages::{HandedIn, Languages};
use bubble_locale::sentence;
use walkdir::{DirEntry, WalkDir};

use super::unused::{self, Reason};
use crate::layout;

/// Folders that tools fill with sources which the student did not write.
const TOOLS_FOLDERS: [&str; 4] = ["__pycache__", "site-packages", "CMakeFiles", "node_modules"];

/// The plain files, and what else is there, with the reason. Old results are in neither list.
pub fn list(folder: &Path, languages: &Languages) -> (Vec<HandedIn>, Vec<(HandedIn, Reason)>) {
    list_to_depth(folder, usize::MAX, languages)
}

pub fn list_to_depth(
    folder: &Path,
    depth: usize,
    languages: &Languages,
) -> (Vec<HandedIn>, Vec<(HandedIn, Reason)>) {
    let mut files = Vec::new();
    let mut others = Vec::new();
    let inner = |path: &Path| path.strip_prefix(folder).unwrap_or(path).to_owned();
    let mut entries =
        WalkDir::new(folder).min_depth(1).max_depth(depth).sort_by_file_name().into_iter();
    while let Some(entry) = entries.next() {
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) => {
                let path = error.path().unwrap_or(folder);
                let file = HandedIn { path: path.into(), name: Path::new(".").join(inner(path)) };
                // Only a loop of links is no error of the system's, and no link is followed.
                others.extend(error.io_error().map(|error| (file, unused::unreadable(error))));
                continue;
            }
        };
        let path = entry.path();
        let file = HandedIn { path: path.into(), name: inner(path) };
        let why = why_left_out(path);
        if why.is_some() && entry.file_type().is_dir() {
            entries.skip_current_dir();
        }
        match why {
            _ if languages.of(path).is_none() && is_old_result(&entry) => {}
            Some(why) => others.push((file, why)),
            None if entry.file_type().is_dir() => {}
            None => files.push(file),
        }
    }
    (files, others)
}

pub fn why_left_out(path: &Path) -> Option<Reason> {
    let is_of_a_tool = || {
        TOOLS_FOLDERS.iter().any(|name| path.ends_with(name)) || path.join("pyvenv.cfg").exists()
    };
    match path.symlink_metadata() {
        _ if unused::is_hidden(path) => Some(sentence!("it is hidden").into()),
        Ok(entry) if entry.is_dir() => {
            is_of_a_tool().then(|| sentence!("a tool made this folder").into())
        }
        Ok(entry) => (!entry.is_file()).then_some(unused::LINK),
        Err(error) => Some(unused::unreadable(&error)),
    }
}

fn is_old_result(entry: &DirEntry) -> bool {
    entry.path().ancestors().take(entry.depth()).any(layout::is_result)
}
