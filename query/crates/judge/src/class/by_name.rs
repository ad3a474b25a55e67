//! Without a roster: the contestants are those whom the names at the top of the download show.

use std::collections::HashMap;
use std::path::PathBuf;

use bubble_languages::Languages;
use bubble_text::natural_order;

use super::archive::is_zip;
use super::download::{Download, Entry};
use super::names::folded;
use super::owners::{NAMES_NOBODY, Owners};
use super::schemes::{self, BLACKBOARD, Kind, Reading, Schemes};
use super::unused;
use super::upload::{Share, Upload};

struct Sorter<'a, 'b> {
    download: &'a Download,
    schemes: &'b Schemes<'a>,
    languages: &'b Languages,
    owners: Owners<'a>,
    /// The uploads' indexes, by their owners' [`key`]s.
    indexes: HashMap<String, usize>,
}

pub fn owners<'a>(
    download: &'a Download,
    schemes: &Schemes<'a>,
    languages: &Languages,
) -> Owners<'a> {
    let mut sorter =
        Sorter { download, schemes, languages, owners: Owners::default(), indexes: HashMap::new() };
    let mut entries = sorter.unwrapped();
    // Folders come first, so that a person has the name of their folder.
    entries.sort_by_key(|entry| !entry.is_folder());
    entries.retain(|entry| !sorter.add_if_clear(entry));

    let mut shares = sorter.owners.uploads.iter().flat_map(|upload| &upload.shares);
    let is_file_each = schemes.problems.only.is_some()
        && shares.all(|one| one.entry.has_extension() && one.reading.scheme.kind == Kind::Whole);
    if is_file_each {
        let is_own_file = |entry: &Entry| {
            unused::is_program(&entry.item.name, languages)
                && entry.item.is_file()
                && schemes.by_pattern(entry).is_empty()
                && schemes::around_a_dash(entry).is_empty()
        };
        for entry in Vec::from_iter(entries.extract_if(.., |entry| is_own_file(entry))) {
            sorter.add(&entry, Reading::whole(&entry));
        }
    }
    for entry in entries {
        match sorter.reading_of_the_rest(&entry, is_file_each) {
            Some(reading) => sorter.add(&entry, reading),
            None => sorter.owners.ownerless.push((entry, NAMES_NOBODY)),
        }
    }

    let uploads = &mut sorter.owners.uploads;
    uploads.sort_by(|a, b| natural_order(&a.name, &b.name));
    shorten_blackboards_names(uploads);
    number_only_namesakes(uploads);
    sorter.owners
}

impl<'a> Sorter<'a, '_> {
    /// The top of the download, once the folders that only wrap it are opened.
    fn unwrapped(&mut self) -> Vec<Entry<'a>> {
        let (mut entries, mut is_zipped) = (self.download.top(), self.download.is_zip());
        while let Some(wrapper) = only_folder(&entries)
            && self.wraps_a_download(&wrapper, is_zipped)
        {
            let beside = entries.into_iter().filter(|entry| !entry.is_folder());
            self.owners.ownerless.extend(beside.map(|entry| (entry, NAMES_NOBODY)));
            (entries, is_zipped) = (self.download.children(&wrapper), wrapper.has_extension());
        }
        entries
    }

    /// A system's names show that a folder is no student's. So does the work of several people in
    /// a zip, or in the folder that `is_zipped`, as a class is zipped together with its folder.
    fn wraps_a_download(&self, folder: &Entry<'a>, is_zipped: bool) -> bool {
        let inner = self.download.children(folder);
        let is_signed = |entry: &Entry| {
            let is_a_file_each =
                self.download.is_zip() && self.schemes.problems.named_in(entry.stem()).is_empty();
            is_a_file_each
                || !self.schemes.by_pattern(entry).is_empty()
                || self.schemes.by_dash(entry).is_some()
        };
        let work = Vec::from_iter(inner.iter().filter(|entry| entry.has_source(self.languages)));
        let is_a_class =
            work.len() > 1 && work.iter().all(|entry| entry.is_folder() || is_signed(entry));
        let is_a_students =
            self.schemes.by_pattern(folder).iter().any(|one| one.scheme.kind != Kind::Numbered);
        !is_a_students
            && (inner.iter().any(schemes::is_marked)
                || is_a_class && (is_zipped || folder.has_extension())
                || only_folder(&inner)
                    .is_some_and(|only| self.wraps_a_download(&only, folder.has_extension())))
    }

    /// Adds an entry whose name shows a contestant by itself.
    fn add_if_clear(&mut self, entry: &Entry<'a>) -> bool {
        let reading = match &self.schemes.by_pattern(entry)[..] {
            _ if entry.is_hidden() => None,
            [only] => Some(only.clone()),
            [] => self.schemes.by_dash(entry).or_else(|| {
                // `Red - work.zip` is read as a file of that name is.
                let is_dashed = entry.has_extension() && !schemes::around_a_dash(entry).is_empty();
                (entry.is_folder() && !is_dashed).then(|| Reading::whole(entry))
            }),
            _ => None,
        };
        let reading = reading.filter(|one| one.scheme.kind == Kind::Marked || self.is_work(entry));
        reading.map(|reading| self.add(entry, reading)).is_some()
    }

    /// `2048 - rules.pdf` makes nobody a contestant.
    fn is_work(&self, entry: &Entry) -> bool {
        let name = &entry.item.name;
        entry.is_folder() || unused::is_archive(name) || unused::is_program(name, self.languages)
    }

    /// `tiles - Red.py` is Red's if Red is a contestant, and tiles is not.
    fn reading_of_the_rest(&self, entry: &Entry<'a>, is_file_each: bool) -> Option<Reading<'a>> {
        if entry.is_hidden() {
            return None;
        }
        let mut by_pattern = self.schemes.by_pattern(entry);
        let is_known = |reading: &Reading| self.indexes.contains_key(&key(reading));
        if !by_pattern.is_empty() {
            let known = by_pattern.iter().rfind(|one| is_known(one)).cloned();
            return known.or(by_pattern.pop().filter(|_| self.is_work(entry)));
        }
        let dashed = schemes::around_a_dash(entry);
        let whole = Reading::whole(entry);
        if dashed.is_empty() {
            // A zip that was refused is still its owner's.
            let is_new = is_zip(&entry.item.name) && !self.indexes.is_empty();
            return (is_new || is_file_each && is_known(&whole)).then_some(whole);
        }
        let known = Vec::from_iter(dashed.into_iter().filter(is_known));
        let first = known.first()?;
        known.iter().all(|other| key(other) == key(first)).then(|| first.clone())
    }

    fn add(&mut self, entry: &Entry<'a>, reading: Reading<'a>) {
        let uploads = &mut self.owners.uploads;
        let index = *self.indexes.entry(key(&reading)).or_insert(uploads.len());
        if index == uploads.len() {
            let (name, own_name) = (reading.full_name(), reading.name.clone());
            uploads.push(Upload { name, own_name, identities: Vec::new(), shares: Vec::new() });
        }
        let share = Share::new(entry.clone(), reading, PathBuf::new());
        uploads[index].identities.extend(share.identities(self.download.decoder));
        uploads[index].shares.push(share);
    }
}

/// People type `Red` and `red`. To Canvas, `anon_Zk9pw` is not `anon_zK9pw`.
fn key(reading: &Reading) -> String {
    let is_anonymous = reading.scheme.pattern.contains("{anon}");
    if is_anonymous { reading.full_name() } else { folded(&reading.full_name()) }
}

fn only_folder<'a>(entries: &[Entry<'a>]) -> Option<Entry<'a>> {
    let mut folders = entries.iter().filter(|entry| entry.is_folder());
    folders.next().filter(|_| folders.next().is_none()).cloned()
}

/// Both the assignment's title and a user's name may have underscores. `Lab_3_ann_lee` is read
/// as `3_ann_lee`, which joins nobody, and here loses the words that all classmates share.
fn shorten_blackboards_names(uploads: &mut [Upload]) {
    let uploads =
        uploads.iter_mut().filter(|one| one.shares[0].reading.scheme.system == BLACKBOARD);
    let mut names = Vec::from_iter(uploads.map(|upload| &mut upload.own_name));
    while let [first, _, ..] = &names[..]
        && let Some(word) = first.split_inclusive('_').next().map(String::from)
        && names.iter().all(|name| name.starts_with(&word) && name.len() > word.len())
    {
        names.iter_mut().for_each(|name| name.replace_range(..word.len(), ""));
    }
}

/// `Red (11)` is just `Red`, unless there is a `Red (12)`.
fn number_only_namesakes(uploads: &mut [Upload]) {
    let mut counts = HashMap::<String, usize>::new();
    for upload in &*uploads {
        *counts.entry(upload.own_name.clone()).or_default() += 1;
    }
    for upload in uploads.iter_mut().filter(|upload| counts[&upload.own_name] == 1) {
        upload.name = upload.own_name.clone();
    }
}
