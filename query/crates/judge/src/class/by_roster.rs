//! With a roster: a file belongs to the student whom the outermost part of its path names.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::Path;

use bubble_languages::Languages;
use bubble_locale::{Sentence, sentence};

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
    claims: Vec<Claim<'a>>,
}

/// A file or folder that names a student. The rest of the class may yet put that in doubt.
struct Claim<'a> {
    student: usize,
    named: Named,
    share: Share<'a>,
    /// How many of the student's words its name has.
    word_count: usize,
    /// Whether it has a word such as `Grey` in `Ann Grey`, for Ann Lee.
    has_a_strange_word: bool,
    /// The classmates who are named in it, if a number or one word is all that names the student.
    rivals: BTreeSet<usize>,
}

/// There is an upload for each student, in the roster's order.
pub fn owners<'a>(
    download: &'a Download,
    roster: &Roster,
    schemes: &Schemes<'a>,
    languages: &Languages,
) -> Owners<'a> {
    let owners = Owners { uploads: empty_uploads(&roster.students), ..Owners::default() };
    let mut sorter = Sorter {
        download,
        schemes,
        languages,
        naming: Naming::new(roster),
        owners,
        claims: Vec::new(),
    };
    sorter.sort(download.top(), Path::new(""));
    sorter.settle();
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
                (named, reading) => self.claim(named, Share::new(entry, reading, outer.into())),
            }
        }
    }

    fn claim(&mut self, named: Named, share: Share<'a>) {
        let (student, stem) = (named.student().expect("it names one"), share.entry.stem());
        let word_count = self.naming.count_words_of(student, stem);
        let is_one_word =
            word_count == 1 && matches!(named, Named::ByOneWord(_) | Named::ByOtherName(_));
        let is_no_problem = |word: &&str| self.schemes.problems.named_in(word).is_empty();
        let has_a_strange_word =
            is_one_word && self.naming.strange_words(student, stem).iter().any(is_no_problem);
        // A system's own number for a student is no accident.
        let is_a_number = matches!(named, Named::ByNumber(_)) && !share.reading.is_a_systems();
        let mut rivals = BTreeSet::new();
        if is_one_word || is_a_number {
            rivals = self.named_on_sources(&share.entry);
            rivals.remove(&student);
        }
        self.claims.push(Claim { student, named, share, word_count, has_a_strange_word, rivals });
    }

    /// Numbers do not count, since anybody may have a `task 1.py`.
    fn named_on_sources(&self, folder: &Entry<'a>) -> BTreeSet<usize> {
        let (mut students, mut entries) = (BTreeSet::new(), self.download.children(folder));
        while let Some(entry) = entries.pop() {
            if entry.has_source(self.languages) {
                match self.read_name(&entry).0 {
                    Named::Nobody | Named::ByNumber(_) => {
                        entries.extend(self.download.children(&entry))
                    }
                    Named::Several(several) => students.extend(several),
                    named => students.extend(named.student()),
                }
            }
        }
        students
    }

    /// Gives each student what names them, unless it may well be somebody else's.
    fn settle(&mut self) {
        let claims = std::mem::take(&mut self.claims);
        let (mut with_work, mut named_better) = (HashSet::new(), HashSet::new());
        for Claim { student, named, share, word_count, rivals, .. } in &claims {
            if rivals.is_empty() && share.entry.has_source(self.languages) {
                with_work.insert(*student);
            }
            if *word_count > 1 || matches!(named, Named::InFull(_)) {
                named_better.insert(*student);
            }
        }
        for claim in claims {
            match self.doubt(&claim, &with_work, &named_better) {
                Some(why) => self.owners.ownerless.push((claim.share.entry, why)),
                None => self.add(claim),
            }
        }
    }

    fn doubt(
        &self,
        claim: &Claim,
        with_work: &HashSet<usize>,
        named_better: &HashSet<usize>,
    ) -> Option<Sentence> {
        let name = |student: usize| &*self.owners.uploads[student].name;
        let is_a_number = matches!(claim.named, Named::ByNumber(_));
        if let Some(&rival) =
            claim.rivals.iter().find(|one| is_a_number || !with_work.contains(one))
        {
            return Some(sentence!(
                "only a word or a number in {folder} points to {name}, and a source in it names {other}; rename that folder",
                folder = claim.share.entry.name,
                name = name(claim.student),
                other = name(rival)
            ));
        }
        (claim.has_a_strange_word && named_better.contains(&claim.student)).then(|| {
            sentence!(
                "{entry} might not be {name}, who is named more fully elsewhere",
                entry = claim.share.entry.name,
                name = name(claim.student)
            )
        })
    }

    fn add(
        &mut self,
        Claim { student, named, share, word_count, has_a_strange_word, .. }: Claim<'a>,
    ) {
        let upload = &mut self.owners.uploads[student];
        if has_a_strange_word || matches!(named, Named::ByOneWord(_)) {
            let (entry, name) = (self.download.show(share.entry.item), &upload.name);
            self.owners.by_one_word.push(if word_count > 1 {
                sentence!(
                    "{entry} counts as the work of {name}, by a part of the name.",
                    entry = entry,
                    name = name
                )
            } else {
                sentence!(
                    "{entry} counts as the work of {name}, by one word of the name.",
                    entry = entry,
                    name = name
                )
            });
        }
        upload.identities.extend(share.identities(self.download.decoder));
        upload.shares.push(share);
    }

    fn read(&self, entry: &Entry<'a>) -> (Named, Reading<'a>) {
        let (named, reading) = self.read_name(entry);
        let is_no_students = match named {
            Named::ByNumber(_)
            | Named::ByOtherName(_)
            | Named::ByOneWord(_)
            | Named::Several(_) => self.holds_a_class(entry, &named),
            Named::InFull(_) | Named::Nobody => false,
        };
        (if is_no_students { Named::Nobody } else { named }, reading)
    }

    /// The folder `Ms Green` is not Ann Green's if two of her classmates are named in full in it.
    fn holds_a_class(&self, folder: &Entry<'a>, named: &Named) -> bool {
        let (mut others, mut entries) = (HashSet::new(), self.download.children(folder));
        while let Some(entry) = entries.pop().filter(|_| others.len() < 2) {
            match self.read_name(&entry).0 {
                Named::InFull(one) | Named::ByOtherName(one) => {
                    others.extend((named.student() != Some(one)).then_some(one))
                }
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
                Named::InFull(_) | Named::ByOtherName(_) => return (named, reading),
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
            self.naming.count_words_of(student, piece) == 0
                || !self.schemes.problems.named_in(piece).is_empty()
        };
        let own = Vec::from_iter(entry.stem().split(" - ").filter(is_the_files)).join(" - ");
        match own.trim() {
            "" => Reading::whole(entry).file,
            own => format!("{own}{}", &entry.name[entry.stem().len()..]),
        }
    }
}
