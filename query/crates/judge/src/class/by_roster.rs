//! With a roster: a file belongs to the student whom the outermost part of its path names.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use bubble_languages::Languages;
use bubble_locale::sentence;

use super::download::{Download, Entry};
use super::names::{sorted_words, split_copy_number, split_extension};
use super::naming::{Named, Naming};
use super::owners::Owners;
use super::roster::{Roster, Student};
use super::schemes::{Kind, Reading, Schemes};
use super::upload::{Share, Upload};

struct Sorter<'a, 'b> {
    download: &'a Download,
    schemes: &'b Schemes<'a>,
    languages: &'b Languages,
    naming: Naming,
    owners: Owners<'a>,
}

/// There is an upload for each student, in the roster's order.
pub fn owners<'a>(
    download: &'a Download,
    roster: &Roster,
    schemes: &Schemes<'a>,
    languages: &Languages,
) -> Owners<'a> {
    let owners = Owners { uploads: empty_uploads(&roster.students), ..Owners::default() };
    let mut sorter = Sorter { download, schemes, languages, naming: Naming::new(roster), owners };
    sorter.sort(download.top(), Path::new(""));
    sorter.owners
}

/// Namesakes are told apart by `also`, as in `Red (red2@example.org)`.
fn empty_uploads<'a>(students: &[Student]) -> Vec<Upload<'a>> {
    let mut counts = HashMap::<_, usize>::new();
    for student in students {
        *counts.entry(sorted_words(&student.name)).or_default() += 1;
    }
    let upload = |Student { name, also, .. }: &Student| {
        let full_name =
            if also.is_empty() { name.clone() } else { format!("{name} ({})", also.join(" ")) };
        Upload {
            name: if counts[&sorted_words(name)] > 1 { full_name.clone() } else { name.clone() },
            own_name: name.clone(),
            identities: vec![full_name],
            shares: Vec::new(),
        }
    };
    students.iter().map(upload).collect()
}

impl<'a> Sorter<'a, '_> {
    fn sort(&mut self, entries: Vec<Entry<'a>>, outer: &Path) {
        let has_work = |entry: &&Entry| entry.has_source(self.languages);
        let is_one_branch = entries.iter().filter(has_work).count() == 1;
        for entry in entries {
            match self.read(&entry) {
                (Named::Nobody, _) if entry.is_folder() => {
                    // A folder around all the work tells nothing, unless it tells the problem.
                    let tells_nothing =
                        is_one_branch && self.schemes.problems.named_in(&entry.name).is_empty();
                    let outer = if tells_nothing { outer.into() } else { outer.join(&entry.name) };
                    self.sort(self.download.children(&entry), &outer);
                }
                (Named::Nobody, _) => {
                    self.owners
                        .ownerless
                        .push((entry, sentence!("its path names nobody in the roster")));
                }
                (Named::Several(students), _) => {
                    let names =
                        Vec::from_iter(students.iter().map(|&one| &*self.owners.uploads[one].name));
                    let why = sentence!(
                        "its path names several students: {names}",
                        names = names.join(", ")
                    );
                    self.owners.ownerless.push((entry, why));
                }
                (named, reading) => self.add(&named, Share::new(entry, reading, outer.into())),
            }
        }
    }

    fn add(&mut self, named: &Named, share: Share<'a>) {
        let upload = &mut self.owners.uploads[named.student().expect("it names one")];
        if let Named::ByOneWord(_) = named {
            self.owners.by_one_word.push(sentence!(
                "{entry} is given to {name}, by one word of the name.",
                entry = self.download.show(share.entry.item),
                name = upload.name
            ));
        }
        upload.identities.extend(share.identities(self.download.decoder));
        upload.shares.push(share);
    }

    fn read(&self, entry: &Entry<'a>) -> (Named, Reading<'a>) {
        let (named, reading) = self.read_name(entry);
        let is_no_students = match named {
            Named::ByNumber(_) | Named::ByOneWord(_) | Named::Several(_) => {
                self.holds_a_class(entry, &named)
            }
            Named::InFull(_) | Named::Nobody => false,
        };
        (if is_no_students { Named::Nobody } else { named }, reading)
    }

    /// The folder `Ms Green` is not Ann Green's if two of her classmates are named in full in it.
    fn holds_a_class(&self, folder: &Entry<'a>, named: &Named) -> bool {
        let (mut others, mut entries) = (HashSet::new(), self.download.children(folder));
        while let Some(entry) = entries.pop().filter(|_| others.len() < 2) {
            match self.read_name(&entry).0 {
                Named::InFull(one) => others.extend((named.student() != Some(one)).then_some(one)),
                _ => entries.extend(self.download.children(&entry)),
            }
        }
        others.len() > 1
    }

    /// A system's name is like a path: the person comes first, and then their file.
    fn read_name(&self, entry: &Entry<'a>) -> (Named, Reading<'a>) {
        if entry.is_hidden() {
            return (Named::Nobody, Reading::whole(entry));
        }
        if let Some(reading) = self.schemes.by_pattern(entry).pop() {
            let id = reading.id.map(|id| id.to_string()).unwrap_or_default();
            let named = self.naming.named_by(&format!("{} {id}", reading.name));
            match named {
                Named::InFull(_) => return (named, reading),
                // It may only look like a name from Canvas, as `homework_2025_03_red.py` does.
                _ if reading.scheme.kind == Kind::Numbered => {
                    if named.student().is_some()
                        && self.naming.named_by(entry.stem()).student() == named.student()
                    {
                        return (named, reading);
                    }
                }
                Named::Nobody if entry.is_folder() && reading.file.is_empty() => {
                    return (named, reading);
                }
                Named::Nobody if !reading.file.is_empty() && reading.file != entry.name => {
                    return (self.naming.named_by(split_extension(&reading.file).0), reading);
                }
                _ => return (named, reading),
            }
        }
        let named = self.naming.named_by(entry.stem());
        let mut reading = Reading::whole(entry);
        if let Some(student) = named.student() {
            reading.file = self.own_name_of(entry, student);
            if !entry.is_folder() {
                reading.attempt = split_copy_number(entry.stem()).1.into();
            }
        }
        (named, reading)
    }

    /// `tiles.py` for `tiles - Red(1).py`, as an `import` calls it. Nothing is left of the folder
    /// `Red`, but `Red 2048` stays, since it tells the problem.
    fn own_name_of(&self, entry: &Entry, student: usize) -> String {
        let is_the_files = |piece: &&str| {
            !self.naming.has_a_word_of(student, piece)
                || !self.schemes.problems.named_in(piece).is_empty()
        };
        let own = Vec::from_iter(entry.stem().split(" - ").filter(is_the_files)).join(" - ");
        match own.trim() {
            "" => Reading::whole(entry).file,
            own => format!("{own}{}", &entry.name[entry.stem().len()..]),
        }
    }
}
