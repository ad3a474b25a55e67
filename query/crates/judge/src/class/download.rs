//! Sorts what is in a class's folder by owner, in any of the shapes that a download has.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use bubble_languages::{Decoder, HandedIn, Languages};
use bubble_locale::sentence;
use bubble_text::{natural_order, shown};
use walkdir::WalkDir;

use super::pattern::Pattern;
use super::problems::Problems;
use super::schemes::{self, BLACKBOARD, Kind, Reading, Schemes};
use super::unused::{self, Reason, Unused};
use super::{OwnFolders, walk};
use crate::layout;

pub struct Download<'a> {
    pub schemes: Schemes<'a>,
    /// For names that are not UTF-8.
    pub decoder: Decoder,
    pub uploads: Vec<Upload<'a>>,
    /// What belongs to nobody.
    pub unused: Vec<Unused>,
    /// The indexes of the uploads, by their owners' full names in lower case.
    indexes: HashMap<String, Vec<usize>>,
}

/// All that one person handed in.
pub struct Upload<'a> {
    pub name: String,
    /// It depends on no classmate, and on no guess at an encoding.
    pub identity: String,
    /// At least one.
    pub entries: Vec<Entry<'a>>,
}

/// A file or a folder in the class's folder.
pub struct Entry<'a> {
    pub path: PathBuf,
    /// Safe to show.
    pub name: String,
    pub is_folder: bool,
    pub reading: Reading<'a>,
}

impl<'a> Upload<'a> {
    pub fn owner(&self) -> &Reading<'a> {
        &self.entries[0].reading
    }
}

impl Entry<'_> {
    pub fn handed_in(&self) -> HandedIn {
        HandedIn { path: self.path.clone(), name: self.reading.file.clone().into() }
    }
}

impl<'a> Download<'a> {
    pub fn read(
        class: &Path,
        languages: &Languages,
        problems: &'a Problems,
        pattern: Option<&'a Pattern>,
        own: &OwnFolders,
    ) -> Result<Self> {
        ensure!(
            !class.is_file() || !unused::is_archive(class),
            "{}: it is an archive; unpack it, and give the folder",
            shown(class)
        );
        let decoder = decoder_of_names(class);
        let mut unused = Vec::new();
        let leave_out =
            |path: &Path, why| unused.push(Unused::new(path, "".as_ref(), why, decoder));
        let (folders, mut files) = folders_and_files(class, languages, own, leave_out)?;
        // Programs come first, as they show who takes part.
        files.sort_by_key(|path| !unused::is_program(path, languages));
        let name = |path: &Path| decoder.show(path.file_name().unwrap_or_default());
        let names = Vec::from_iter(files.iter().map(|path| name(path)));
        let schemes = Schemes::new(pattern, problems, &names);
        let mut this = Self { schemes, decoder, uploads: vec![], unused, indexes: HashMap::new() };

        for path in folders {
            let reading = this.schemes.read_folder(&name(&path));
            this.add(Entry { name: name(&path), path, is_folder: true, reading }, true);
        }
        let readings = Vec::from_iter(names.iter().map(|name| this.schemes.read_file(name)));
        let finds_someone = |reading: &Reading| shows_a_contestant(reading, languages, problems);
        let is_file_each = problems.only.is_some()
            && this.uploads.is_empty()
            && !readings.iter().flatten().any(finds_someone);
        for ((path, name), reading) in files.into_iter().zip(names).zip(readings) {
            match if is_file_each { this.schemes.read_own_file(&name) } else { reading } {
                Some(reading) => {
                    let may_be_new = finds_someone(&reading);
                    this.add(Entry { path, name, is_folder: false, reading }, may_be_new);
                }
                None => this.leave_out(&path),
            }
        }
        this.shorten_blackboards_names();
        this.uploads.sort_by(|a, b| natural_order(&a.owner().full_name(), &b.owner().full_name()));
        Ok(this)
    }

    fn add(&mut self, entry: Entry<'a>, may_be_new: bool) {
        let full_name = entry.reading.full_name();
        let alike = self.indexes.entry(full_name.to_lowercase()).or_default();
        let identity = self.decoder.undo(full_name, entry.path.file_name().unwrap_or_default());
        let same = alike.iter().find(|&&index| self.uploads[index].identity == identity);
        // People type `Red - 2048.py` and `red - bubble.py`. To Canvas, `anon_Zk9pw` is not `anon_zK9pw`.
        let is_typed = entry.reading.scheme.kind == Kind::Dashed;
        match same.or(alike.first().filter(|_| is_typed)) {
            Some(&index) => self.uploads[index].entries.push(entry),
            None if may_be_new => {
                alike.push(self.uploads.len());
                let name = entry.reading.name.clone();
                self.uploads.push(Upload { name, identity, entries: vec![entry] });
            }
            None => self.leave_out(&entry.path),
        }
    }

    fn leave_out(&mut self, path: &Path) {
        let ownerless =
            sentence!("it is in no contestant's folder, and its name does not say whose it is");
        let why = if unused::is_archive(path) { unused::ARCHIVE } else { ownerless.into() };
        self.unused.push(Unused::new(path, "".as_ref(), why, self.decoder));
    }

    /// Both the assignment's title and a user's name may have underscores. `Lab_3_ann_lee` is read
    /// as `3_ann_lee`, which joins nobody, and here loses the words that all classmates share.
    fn shorten_blackboards_names(&mut self) {
        let uploads = self.uploads.iter_mut().filter(|one| one.owner().scheme.system == BLACKBOARD);
        let mut names = Vec::from_iter(uploads.map(|upload| &mut upload.name));
        while let [first, _, ..] = &names[..]
            && let Some(word) = first.split_inclusive('_').next().map(String::from)
            && names.iter().all(|name| name.starts_with(&word) && name.len() > word.len())
        {
            names.iter_mut().for_each(|name| name.replace_range(..word.len(), ""));
        }
    }
}

/// `Contest - rules.pdf` makes nobody a contestant, nor does `Contest - 9A.zip`.
fn shows_a_contestant(
    Reading { scheme, file, .. }: &Reading,
    languages: &Languages,
    problems: &Problems,
) -> bool {
    let is_archive = unused::is_archive(file.as_ref());
    unused::is_program(file.as_ref(), languages)
        || match scheme.kind {
            Kind::Marked => true,
            Kind::Given | Kind::Numbered => is_archive,
            Kind::Dashed => is_archive && problems.is_named_in(file),
            Kind::Whole => false,
        }
}

/// One short name tells too little, so the encoding is guessed once, from all of a class's.
fn decoder_of_names(class: &Path) -> Decoder {
    /// Enough for a wrapping folder, a student's, and the files of a project.
    const DEPTH: usize = 4;
    let entries = WalkDir::new(class).max_depth(DEPTH).sort_by_file_name().into_iter().flatten();
    Decoder::guess(entries.map(|entry| [entry.file_name().as_encoded_bytes(), b" "].concat()))
}

/// What a class's folder holds, before anybody owns it.
fn folders_and_files(
    class: &Path,
    languages: &Languages,
    own: &OwnFolders,
    mut leave_out: impl FnMut(&Path, Reason),
) -> Result<(Vec<PathBuf>, Vec<PathBuf>)> {
    let (mut folders, mut files) = (vec![class.to_owned()], Vec::new());
    loop {
        for path in entries(&folders.remove(0))? {
            match walk::why_left_out(&path) {
                _ if layout::is_result(&path) || is_the_contests_own(&path, languages, own) => {}
                Some(why) => leave_out(&path, why),
                None if path.is_dir() => folders.push(path),
                None => files.push(path),
            }
        }
        if !matches!(&folders[..], [only] if wraps_a_download(only)) {
            return Ok((folders, files));
        }
    }
}

/// A folder of results is a contestant's only if it holds a source too.
fn is_the_contests_own(path: &Path, languages: &Languages, own: &OwnFolders) -> bool {
    let is = |folder: &Path| layout::is_same_folder(folder, path);
    let holds_a_source =
        || walk::list(path, languages).0.iter().any(|one| languages.of(&one.name).is_some());
    own.tests.is_some_and(is)
        || (is(own.results) || layout::holds_results(path)) && !holds_a_source()
}

/// Whether a system's names are in this folder, or in the only folder within it, and so on.
fn wraps_a_download(folder: &Path) -> bool {
    let inner = entries(folder).unwrap_or_default();
    let is_folder =
        |path: &&PathBuf| path.is_dir() && !path.is_symlink() && !unused::is_hidden(path);
    let folders = Vec::from_iter(inner.iter().filter(is_folder));
    let is_marked = |path: &Path| schemes::is_marked(path.file_name().unwrap_or_default());
    !is_marked(folder)
        && (inner.iter().any(|path| is_marked(path))
            || matches!(folders[..], [only] if wraps_a_download(only)))
}

fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).and_then(|all| all.map(|entry| Ok(entry?.path())).collect());
    let mut entries: Vec<PathBuf> = entries.with_context(|| shown(folder))?;
    entries.sort();
    Ok(entries)
}
