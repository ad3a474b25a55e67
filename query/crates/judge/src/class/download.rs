//! Sorts what is in a class's folder by owner, in any of the shapes that a download has.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::owner::{self, Owner};
use super::problems::Problems;
use super::unused::{self, Unused};
use super::walk;
use crate::results;
use crate::source::{HandedIn, Language};
use crate::suite::folder::natural_order;
use crate::text;

const OWNERLESS: &str = "it is in no contestant's folder, and its name does not say whose it is";

#[derive(Default)]
pub struct Download {
    pub uploads: Vec<Upload>,
    /// What belongs to nobody.
    pub unused: Vec<Unused>,
}

/// All that one person handed in.
pub struct Upload {
    pub owner: Owner,
    pub files: Vec<HandedIn>,
    pub unused: Vec<Unused>,
}

struct Sorter<'a> {
    problems: &'a Problems,
    /// The contest's own folders, as canonical paths.
    results: Option<PathBuf>,
    tests: Option<PathBuf>,
    download: Download,
    /// The index of each upload, by its owner's full name in lower case.
    indexes: HashMap<String, usize>,
}

impl Download {
    /// The contest's folders of `results` and `tests` are no contestants.
    pub fn read(
        folder: &Path,
        problems: &Problems,
        results: &Path,
        tests: Option<&Path>,
    ) -> Result<Self> {
        ensure!(
            !folder.is_file() || !unused::is_archive(folder),
            "{}: it is an archive; unpack it, and give the folder",
            text::name(folder)
        );
        let mut sorter = Sorter {
            problems,
            results: results.canonicalize().ok(),
            tests: tests.and_then(|tests| tests.canonicalize().ok()),
            download: Self::default(),
            indexes: HashMap::new(),
        };
        sorter.add_class(folder)?;
        let mut download = sorter.download;
        download.uploads.sort_by(|a, b| natural_order(&a.owner.full_name(), &b.owner.full_name()));
        Ok(download)
    }
}

impl Sorter<'_> {
    fn add_class(&mut self, class: &Path) -> Result<()> {
        let mut folders = Vec::new();
        let mut files = Vec::new();
        for path in entries(class)?.into_iter().filter(|path| !results::is_result(path)) {
            match path.symlink_metadata() {
                _ if self.is_the_contests_own(&path) => {}
                _ if unused::is_hidden(&path) => self.leave_out(&path, unused::HIDDEN),
                Ok(entry) if entry.is_dir() => folders.push(path),
                Ok(entry) if entry.is_file() => files.push(path),
                Ok(_) => self.leave_out(&path, unused::LINK),
                Err(error) => self.leave_out(&path, &unused::unreadable(&error)),
            }
        }
        match &folders[..] {
            [only] if wraps_moodles_download(only) => self.add_class(only)?,
            _ => folders.iter().for_each(|folder| self.add_folder(folder)),
        }
        // Sources come first, as they show who takes part.
        files.sort_by_key(|path| Language::of(path).is_none());
        files.iter().for_each(|file| self.add_file(file));
        Ok(())
    }

    /// A folder of results is a contestant's only if it holds a source too.
    fn is_the_contests_own(&self, path: &Path) -> bool {
        let Ok(real) = path.canonicalize() else { return false };
        let holds_results = self.results.as_ref() == Some(&real) || results::holds_results(path);
        let holds_a_source =
            || walk::list(path).0.iter().any(|file| Language::of(&file.name).is_some());
        self.tests.as_ref() == Some(&real) || holds_results && !holds_a_source()
    }

    fn add_folder(&mut self, folder: &Path) {
        let owner = Owner::of_folder(&file_name(folder));
        // Moodle gives a person one folder for each kind of upload. Other folders are never joined.
        let index = self.index_of(&owner).filter(|_| owner.number.is_some());
        let index = index.unwrap_or_else(|| self.add_owner(owner));
        let (files, unused) = walk::list(folder);
        self.download.uploads[index].files.extend(files);
        self.download.uploads[index].unused.extend(unused);
    }

    fn add_file(&mut self, path: &Path) {
        let is_archive = unused::is_archive(path);
        let why = if is_archive { unused::ARCHIVE } else { OWNERLESS };
        let Some((owner, name)) = Owner::of_file(&file_name(path), self.problems) else {
            return self.leave_out(path, why);
        };
        // `Contest - rules.pdf` makes nobody a contestant, nor does `Contest - 9A.zip`.
        let shows_a_contestant = Language::of(path).is_some()
            || is_archive && self.problems.is_named_in(&name)
            || owner.number.is_some() && (is_archive || owner::is_from_moodle(&file_name(path)));
        let index = match self.index_of(&owner) {
            Some(index) => index,
            None if shows_a_contestant => self.add_owner(owner),
            None => return self.leave_out(path, why),
        };
        self.download.uploads[index].files.push(HandedIn { path: path.into(), name: name.into() });
    }

    fn index_of(&self, owner: &Owner) -> Option<usize> {
        self.indexes.get(&owner.full_name().to_lowercase()).copied()
    }

    fn add_owner(&mut self, owner: Owner) -> usize {
        let index = self.download.uploads.len();
        self.indexes.insert(owner.full_name().to_lowercase(), index);
        self.download.uploads.push(Upload { owner, files: Vec::new(), unused: Vec::new() });
        index
    }

    fn leave_out(&mut self, path: &Path, why: &str) {
        self.download.unused.push(Unused::new(path, file_name(path).as_ref(), why));
    }
}

/// Whether Moodle's names are in this folder, or in the only folder within it, and so on.
fn wraps_moodles_download(folder: &Path) -> bool {
    let inner = entries(folder).unwrap_or_default();
    let is_folder =
        |path: &&PathBuf| path.is_dir() && !path.is_symlink() && !unused::is_hidden(path);
    let folders = Vec::from_iter(inner.iter().filter(is_folder));
    !owner::is_from_moodle(&file_name(folder))
        && (inner.iter().any(|path| owner::is_from_moodle(&file_name(path)))
            || matches!(folders[..], [only] if wraps_moodles_download(only)))
}

fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).and_then(|all| all.map(|entry| Ok(entry?.path())).collect());
    let mut entries: Vec<PathBuf> = entries.with_context(|| text::name(folder))?;
    entries.sort();
    Ok(entries)
}

fn file_name(path: &Path) -> String {
    text::name(path.file_name().unwrap_or_default())
}
