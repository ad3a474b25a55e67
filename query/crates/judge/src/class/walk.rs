//! Lists the files in one contestant's folder.

use std::path::Path;

use walkdir::{DirEntry, WalkDir};

use super::unused::{self, Unused};
use crate::results;
use crate::source::{HandedIn, Language};

/// Folders that tools fill with sources which the student did not write.
const TOOLS_FOLDERS: [&str; 4] = ["__pycache__", "site-packages", "CMakeFiles", "node_modules"];

/// The plain files, and what else is there. Old results are in neither list.
pub fn list(folder: &Path) -> (Vec<HandedIn>, Vec<Unused>) {
    let mut files = Vec::new();
    let mut others = Vec::new();
    let inner = |path: &Path| path.strip_prefix(folder).unwrap_or(path).to_owned();
    let mut entries = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
    while let Some(entry) = entries.next() {
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) => {
                let path = error.path().unwrap_or(folder);
                let why = error.io_error().map(unused::unreadable).unwrap_or_default();
                others.push(Unused::new(path, &Path::new(".").join(inner(path)), why));
                continue;
            }
        };
        let path = entry.path();
        let why = why_left_out(&entry);
        if why.is_some() && entry.file_type().is_dir() {
            entries.skip_current_dir();
        }
        match why {
            _ if Language::of(path).is_none() && is_old_result(&entry) => {}
            Some(why) => others.push(Unused::new(path, &inner(path), why)),
            None if entry.file_type().is_dir() => {}
            None => files.push(HandedIn { path: path.into(), name: inner(path) }),
        }
    }
    (files, others)
}

fn why_left_out(entry: &DirEntry) -> Option<&'static str> {
    let is_of_a_tool = || {
        TOOLS_FOLDERS.iter().any(|name| entry.file_name() == *name)
            || entry.path().join("pyvenv.cfg").exists()
    };
    match entry.file_type() {
        _ if unused::is_hidden(entry.path()) => Some(unused::HIDDEN),
        kind if kind.is_dir() => is_of_a_tool().then_some("a tool made this folder"),
        kind => (!kind.is_file()).then_some(unused::LINK),
    }
}

fn is_old_result(entry: &DirEntry) -> bool {
    entry.path().ancestors().take(entry.depth()).any(results::is_result)
}
