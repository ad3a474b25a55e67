//! Without a roster: the signs that the contestants are not the students, one for one.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use bubble_languages::Languages;
use bubble_locale::{Sentence, sentence};

use super::contestant::Contestant;
use super::download::{Download, Entry};
use super::names::{
    folded, is_number, sorted_words, split_copy_number, split_extension, without_accents,
};
use super::problems::Problems;
use super::schemes::{self, Kind, Reading, Schemes};
use super::upload::{Share, Upload};

/// A class as it was read. Each upload is that of the contestant at the same index.
pub struct Read<'a> {
    pub download: &'a Download,
    pub schemes: &'a Schemes<'a>,
    pub languages: &'a Languages,
    pub uploads: &'a [Upload<'a>],
    pub contestants: &'a [Contestant],
}

impl Read<'_> {
    /// The reasons to stop, each of which starts with a path.
    pub fn doubts(&self) -> Vec<String> {
        let mut doubts = self.names_alike();
        let known = self.known();
        for upload in self.uploads {
            let name = &upload.name;
            let paths = upload.shares.iter().map(|share| self.download.show(share.entry.item));
            let doubt = |why: String| doubts.extend(paths.map(|path| format!("{path}: {why}")));
            if !self.schemes.problems.named_in(&upload.own_name).is_empty() {
                doubt(format!("the contestant {name} would have a problem's name"));
            } else if self.only_looks_like_canvas(upload) {
                doubt(format!(
                    "the contestant {name} would get all the files that are named like it"
                ));
            } else if let Some(people) = self.other_people(upload, &known) {
                doubt(format!("the contestant {name} would get the work of {people}"));
            }
        }
        if doubts.is_empty() {
            doubts.extend(self.classes_for_contestants());
        }
        if doubts.is_empty() {
            doubts.extend(self.tasks_for_contestants());
        }
        doubts
    }

    /// `late/Red/` beside `late/Blue/` cannot be told from one student's versions.
    pub fn notices(&self) -> Vec<Sentence> {
        let known = self.known();
        let notice = |(upload, contestant): (&Upload, &Contestant)| {
            let (name, programs) =
                (&upload.name, Programs::of(upload, contestant, self.schemes.problems));
            if programs.folders.len() > 1 {
                return Some(sentence!(
                    "{name} has programs in several folders; if they are several people's, grade with --roster",
                    name = name
                ));
            }
            let is_a_classmate =
                |one: &&String| known.contains(*one) && **one != folded(name) && !is_number(one);
            if let Some(other) = programs.parts.iter().find(is_a_classmate) {
                return Some(sentence!(
                    "{name} has a program under the name {other}; if it is a classmate's, grade with --roster",
                    name = name,
                    other = other
                ));
            }
            (programs.most_names > 1).then(|| {
                sentence!(
                    "{name} has programs with different names; if they are several people's, grade with --roster",
                    name = name
                )
            })
        };
        self.uploads.iter().zip(self.contestants).filter_map(notice).collect()
    }

    fn known(&self) -> HashSet<String> {
        self.uploads.iter().map(|one| folded(&one.name)).collect()
    }

    fn path(&self, upload: &Upload) -> String {
        self.download.show(upload.shares[0].entry.item)
    }

    /// Two contestants who may be one: `Red` and `Red(1)`, or `Ann Lee` and `Lee Ann`.
    fn names_alike(&self) -> Vec<String> {
        let words = |name: &str| {
            let name = without_accents(split_copy_number(name).0);
            let mut words = Vec::from_iter(
                name.split([' ', '_', '-', '.', ',']).filter(|word| !word.is_empty()),
            );
            words.sort();
            words.join(" ")
        };
        let mut by_words = HashMap::<_, Vec<&Upload>>::new();
        for upload in self.uploads {
            by_words.entry(words(&upload.own_name)).or_default().push(upload);
        }
        let mut doubts = Vec::new();
        for upload in self.uploads {
            let Share { entry, reading, .. } = &upload.shares[0];
            let name = &*upload.own_name;
            // Windows calls a copy `Red - Copy`, in the user's language.
            let mut originals =
                Vec::from_iter(name.match_indices(" - ").map(|(at, _)| &name[..at]));
            originals.push(name);
            // Other systems call a file's copy `Copy of Red`, `Red copy` or `Red 2`.
            if entry.item.is_file() && !reading.is_a_systems() {
                let gaps = name.match_indices([' ', '_']).map(|(at, _)| at);
                originals.extend(gaps.flat_map(|at| [&name[..at], &name[at + 1..]]));
            }
            let is_typed = |one: &Upload| {
                one.shares
                    .iter()
                    .all(|share| share.reading.id.is_none() && !share.reading.is_a_systems())
            };
            let alike = originals.into_iter().flat_map(|one| by_words.get(&words(one))).flatten();
            let mut others = alike.filter(|other| !std::ptr::eq(**other, upload));
            if let Some(other) = others.find(|other| is_typed(upload) || is_typed(other)) {
                let (name, other) = (&upload.name, &other.name);
                doubts.push(format!(
                    "{}: the contestants {name} and {other} may be one",
                    self.path(upload)
                ));
            }
        }
        doubts.extend(self.cut_in_another_place());
        doubts
    }

    /// By `{name}_{file}`, `ann_lee_x.py` and `ann_kim_y.py` may both be Ann's.
    fn cut_in_another_place(&self) -> Vec<String> {
        let mut first_owners = HashMap::new();
        let mut doubts = Vec::new();
        for upload in self.uploads {
            let Share { entry, reading, .. } = &upload.shares[0];
            if let [shortest, _, ..] = &self.schemes.by_pattern(entry)[..] {
                // The same file's name after each cut, as `main.py`, shows that the cuts are right.
                let first = *first_owners.entry(folded(&shortest.name)).or_insert(reading);
                if first.file != reading.file {
                    let (path, other) = (self.path(upload), &first.name);
                    doubts.push(format!(
                        "{path}: the contestants {} and {other} may be one",
                        upload.name
                    ));
                }
            }
        }
        doubts
    }

    /// `homework_2025_03_red.py` and `homework_2025_03_blue.py` fit Canvas's pattern too.
    fn only_looks_like_canvas(&self, upload: &Upload) -> bool {
        let is_work = |one: &&Share| one.entry.has_source(self.languages);
        let readings = upload.shares.iter().filter(is_work).map(|share| &share.reading);
        let readings = Vec::from_iter(readings.filter(|one| one.scheme.kind == Kind::Numbered));
        let [first, _, ..] = readings[..] else { return false };
        let numbers = HashSet::<_>::from_iter(readings.iter().map(|one| &one.number));
        let files = HashSet::<_>::from_iter(readings.iter().map(|one| (&one.file, &one.attempt)));
        let is_classmate = |other: &Reading| {
            other.scheme.kind == Kind::Numbered
                && other.name != first.name
                && other.id != first.id
                && !numbers.contains(&other.number)
        };
        // Canvas gives each file a number of its own, and each student a name and a number.
        let fits_the_class = numbers.len() == readings.len()
            && self.uploads.iter().any(|other| is_classmate(&other.shares[0].reading));
        // `red_11_57_2048.py` has no room for another name. A second one would be `2048-1.py`.
        let fits_one_person = files.len() == readings.len()
            && readings.iter().any(|one| self.schemes.has_just_a_problem_for_a_file(one));
        numbers.iter().any(|number| number.starts_with('0')) || !fits_the_class && !fits_one_person
    }

    /// The people whom the names in a contestant's folder show, as a form's `main - Red.py` and
    /// `main - Blue.py` do. One is enough if they are a `known` contestant.
    fn other_people(&self, upload: &Upload, known: &HashSet<String>) -> Option<String> {
        let own_words = sorted_words(&upload.own_name);
        let mut people = BTreeMap::new();
        let mut folders = Vec::from_iter(typed_folders(upload).map(|share| share.entry.clone()));
        while let Some(folder) = folders.pop() {
            let entries = self.download.children(&folder);
            let stems = HashSet::<&str>::from_iter(entries.iter().map(Entry::stem));
            for entry in &entries {
                // `2048 - Copy.py` lies beside `2048.py`.
                let is_a_copy =
                    entry.name.split_once(" - ").is_some_and(|(start, _)| stems.contains(start));
                let is_own = sorted_words(entry.stem()).iter().any(|word| own_words.contains(word));
                match self.person_in(entry).filter(|_| !is_a_copy && !is_own) {
                    Some(person) => _ = people.insert(folded(split_copy_number(&person).0), person),
                    None => folders.extend(entry.is_folder().then(|| entry.clone())),
                }
            }
        }
        let names = Vec::from_iter(people.values().take(3).cloned()).join(", ");
        (people.len() > 1 || people.keys().any(|person| known.contains(person))).then_some(names)
    }

    fn person_in(&self, entry: &Entry) -> Option<String> {
        if !entry.has_source(self.languages) {
            return None;
        }
        let by_pattern = self.schemes.by_pattern(entry).pop().filter(Reading::is_a_systems);
        let by_dash =
            || self.schemes.by_dash(entry).or_else(|| schemes::around_a_dash(entry).pop());
        let reading = by_pattern.or_else(|| by_dash().filter(|_| entry.has_extension()))?;
        Some(reading.name)
    }

    /// `9A/Red/2048.py` and `9A/Blue/2048.py`, or `9A/Red.py`, `9A/Blue.py` and `9A/Green.py`.
    fn classes_for_contestants(&self) -> Vec<String> {
        let all = self
            .uploads
            .iter()
            .zip(self.contestants)
            .filter(|(_, one)| one.submissions().next().is_some());
        let all = Vec::from_iter(
            all.map(|(upload, one)| (upload, Programs::of(upload, one, self.schemes.problems))),
        );
        let doubt = |upload: &Upload, what| {
            format!(
                "{}: the contestant {} would have programs {what}",
                self.path(upload),
                upload.name
            )
        };
        // `Red/main.py` and `Blue/main.py` show that the files' names are not people's.
        let mut seen = HashSet::new();
        let are_names_unique =
            all.iter().flat_map(|(_, programs)| &programs.parts).all(|part| seen.insert(part));
        match &all[..] {
            [(upload, programs)] if programs.folders.len() > 1 && self.uploads.len() == 1 => {
                vec![doubt(upload, "in several folders, and be the whole class")]
            }
            // Two names may well be a program and its draft.
            _ if are_names_unique && all.iter().all(|(_, programs)| programs.most_people > 2) => {
                all.iter()
                    .map(|(upload, _)| doubt(upload, "of many names, as a class has"))
                    .collect()
            }
            _ => Vec::new(),
        }
    }

    /// `Task 1` and `Task 2`, each with `Red.py` and `Blue.py`.
    fn tasks_for_contestants(&self) -> Vec<String> {
        let mut alike = BTreeMap::<_, Vec<_>>::new();
        for (upload, contestant) in self.uploads.iter().zip(self.contestants) {
            if upload.own_name.contains(char::is_numeric) {
                let programs = Programs::of(upload, contestant, self.schemes.problems);
                let name = folded(&upload.own_name).replace(char::is_numeric, "");
                alike.entry(name).or_default().push((upload, programs.top_names));
            }
        }
        let mut doubts = Vec::new();
        for all in alike.values() {
            for (upload, names) in all {
                let mut others = all.iter().filter(|(other, _)| !std::ptr::eq(*other, *upload));
                if let Some((other, _)) =
                    others.find(|(_, theirs)| names.intersection(theirs).count() > 1)
                {
                    doubts.push(format!(
                        "{}: the contestants {} and {} may be tasks, as their programs have the same names",
                        self.path(upload),
                        upload.name,
                        other.name
                    ));
                }
            }
        }
        doubts
    }
}

/// `Red` or `ann lee`, but not `main` or `a draft`.
fn looks_like_a_name(text: &str) -> bool {
    let is_long = |word: &&str| word.chars().filter(|one| one.is_alphabetic()).count() > 1;
    text.chars().find(|one| one.is_alphabetic()).is_some_and(char::is_uppercase)
        || text.split(' ').filter(is_long).count() > 1
}

/// The folders that nothing but their whole name gives to this contestant.
fn typed_folders<'a, 'b>(upload: &'b Upload<'a>) -> impl Iterator<Item = &'b Share<'a>> {
    let is_typed = |share: &&Share| matches!(share.reading.scheme.kind, Kind::Whole | Kind::Dashed);
    upload.shares.iter().filter(is_typed).filter(|share| share.entry.is_folder())
}

/// How those programs of a contestant's are spread whose own names do not show the owner.
struct Programs {
    /// One for each problem, as in `Red/bubble` and `Red/2048`, does not count.
    folders: BTreeSet<PathBuf>,
    /// The most names for one problem, numbers apart. There are none if one is the problem's own.
    most_names: usize,
    /// The same, of the names that may be people's: `Red.py`, but not `draft.py`, nor a `Main.java`
    /// whose text has `Main`.
    most_people: usize,
    /// The letters of the outermost names that may be people's. So `Pupil 1` and `Pupil 2` may each
    /// have a `main.py` and a `draft.py`.
    top_names: BTreeSet<String>,
    /// The [`folded`] names of their folders and files.
    parts: BTreeSet<String>,
}

impl Programs {
    fn of(upload: &Upload, contestant: &Contestant, problems: &Problems) -> Self {
        let mut places = HashMap::<&Path, &Path>::new();
        for share in typed_folders(upload) {
            places.extend(share.entry.files().map(|item| (&*item.path, share.within(item))));
        }
        // `Ann - 9A.py` and `Bob - 9A.py` follow `2048 - 9A.py`, as `tiles - Red.py` does `2048 - Red.py`.
        for Share { entry, reading, .. } in &upload.shares {
            if reading.scheme.kind == Kind::Dashed
                && !problems.is_just_a_name(split_extension(&reading.file).0)
            {
                places.insert(&entry.item.path, reading.file.as_ref());
            }
        }
        let (mut folders, mut all_parts) = (BTreeSet::new(), BTreeSet::new());
        let mut names = HashMap::<_, Vec<(String, bool)>>::new();
        let mut top_names = BTreeSet::new();
        let letters = |name: &str| folded(name).replace(|one: char| !one.is_alphabetic(), "");
        for (problem, program) in contestant.submissions() {
            let is_a_part = program.is_mentioned && program.language.runs_any_source();
            let Some(place) = places.get(contestant.origin(program)) else { continue };
            if program.main().has_main && !is_a_part {
                all_parts.extend(
                    place.with_extension("").iter().map(|part| folded(&part.to_string_lossy())),
                );
                let parts = place.parent().into_iter().flatten();
                folders.insert(
                    parts
                        .filter(|part| !problems.is_just_a_name(&part.to_string_lossy()))
                        .collect(),
                );
                let name = place.file_name().unwrap_or_default().to_string_lossy();
                let stem = split_extension(&name).0;
                let text = String::from_utf8_lossy(&program.main().bytes);
                let may_be_a_person = looks_like_a_name(stem) && !text.contains(stem);
                names
                    .entry(problem.map(|problem| problem.name()))
                    .or_default()
                    .push((stem.into(), may_be_a_person));

                let top = place.iter().next().unwrap_or_default().to_string_lossy();
                let top = split_extension(&top).0;
                // Under a bare number, as in `1/red/a.py`, a folder may be a login.
                let may_be_a_login =
                    place.iter().count() > 1 && !upload.own_name.contains(char::is_alphabetic);
                if (looks_like_a_name(top) || may_be_a_login)
                    && problems.named_in(top).is_empty()
                    && !text.contains(top)
                {
                    top_names.extend(Some(letters(top)).filter(|name| name.chars().count() > 1));
                }
            }
        }
        names.retain(|_, stems| !stems.iter().any(|(stem, _)| problems.is_just_a_name(stem)));
        let most = |only_people: bool| {
            let count = |stems: &Vec<(String, bool)>| {
                let stems =
                    stems.iter().filter(|(_, may_be_a_person)| *may_be_a_person || !only_people);
                HashSet::<String>::from_iter(stems.map(|(stem, _)| letters(stem))).len()
            };
            names.values().map(count).max().unwrap_or(0)
        };
        Self {
            folders,
            parts: all_parts,
            most_names: most(false),
            most_people: most(true),
            top_names,
        }
    }
}
