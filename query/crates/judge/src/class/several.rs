//! Notices several people who would be graded as one contestant.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use anyhow::{Result, bail};

use super::download::{Entry, Upload};
use super::imports::Imports;
use super::problems::Problems;
use super::schemes::{Kind, Schemes, stem};
use crate::source::{HandedIn, Language};
use crate::text;

/// So many names are enough to show how they were read.
const EXAMPLES: usize = 5;

/// Fails if only a guess at the names makes several programs one person's.
pub fn refuse_guesses(uploads: &[Upload], problems: &Problems) -> Result<()> {
    let Some(upload) = uploads.iter().find(|one| is_a_guess(one, uploads, problems)) else {
        return Ok(());
    };
    let line = |Entry { name, reading, .. }: &Entry| {
        let file = if reading.file.is_empty() { name } else { &reading.file };
        format!("\n  {name}: the contestant {}, with {file}", reading.name)
    };
    bail!(
        "these may be several people's, but the pattern '{}' gives them all to one:{}\n\
         Say where the contestant's name stands with --names, as in --names '{{file}} - {{name}}' or \
         --names 'homework_*_*_{{name}}_{{file}}', or give each contestant a folder",
        upload.owner().scheme.pattern,
        String::from_iter(upload.entries.iter().take(EXAMPLES).map(line))
    )
}

fn is_a_guess(upload: &Upload, class: &[Upload], problems: &Problems) -> bool {
    let is_guessed = |entry: &&Entry| {
        entry.reading.other_owner.is_some()
            && (entry.is_folder || Language::of(&entry.path).is_some())
    };
    let guessed = Vec::from_iter(upload.entries.iter().filter(is_guessed));
    if guessed.len() < 2 {
        return false;
    }
    let owner = upload.owner();
    // Canvas gives each file a number of its own, with no zero in front: `03` is a month or a student.
    let numbers = HashSet::<&str>::from_iter(guessed.iter().map(|entry| &*entry.reading.number));
    let is_numbered = owner.scheme.kind == Kind::Numbered;
    if is_numbered && numbers.len() > 1 && numbers.iter().any(|number| number.starts_with('0')) {
        return true;
    }
    // `Red - 2048.py` has room for a person only before the dash, so Red is one. `Homework` is not.
    let may_be_a_person = !problems.is_plain(&owner.name);
    let shows_a_person = |Entry { reading, .. }: &Entry| {
        reading.scheme.kind == Kind::Whole || problems.is_plain(stem(&reading.file))
    };
    if may_be_a_person && upload.entries.iter().any(shows_a_person) {
        return false;
    }
    if is_numbered && numbers.len() < guessed.len() {
        return true;
    }
    // Where both the name and the number change together, they are people's.
    let is_classmate = |other: &Upload| {
        let other = other.owner();
        other.scheme.kind == Kind::Numbered && other.name != owner.name && other.id != owner.id
    };
    if is_numbered && may_be_a_person && class.iter().any(is_classmate) {
        return false;
    }
    // What is left is a guess if it gives one person two whole programs for a problem.
    let files = Vec::from_iter(guessed.iter().map(|entry| entry.handed_in()));
    let imports = Imports::of(&files);
    let mut first_owners = HashMap::new();
    guessed.iter().zip(&files).filter(|(_, file)| !imports.has(file)).any(|(entry, file)| {
        let other = entry.reading.other_owner.as_ref().filter(|_| may_be_a_person);
        let other = other.unwrap_or(&entry.name);
        let problem = problems.of_source(&file.name).ok().map(|problem| problem.name());
        *first_owners.entry(problem).or_insert(other) != other
    })
}

/// The folder in which the programs among one folder's `files` part into several people's folders
/// or files, as `9A` does for `9A/Red/2048.py` and `9A/Blue/2048.py`.
pub fn inner_class<'a>(
    files: &'a [HandedIn],
    schemes: &Schemes,
    problems: &Problems,
) -> Option<&'a Path> {
    let is_plain =
        |file: &HandedIn| problems.is_plain(&text::name(file.name.file_stem().unwrap_or_default()));
    let imports = Imports::of(files);
    let sources = files.iter().filter(|file| Language::of(&file.name).is_some());
    let mains = Vec::from_iter(sources.filter(|file| is_plain(file) || !imports.has(file)));
    let first = mains.first()?;
    let holds_all = |folder: &&Path| mains.iter().all(|file| file.path.starts_with(folder));
    let folder = first.path.ancestors().skip(1).take(first.name.iter().count()).find(holds_all)?;

    let may_be_own_files = problems.only.is_some() && !mains.iter().any(|file| is_plain(file));
    let owner = |file: &&HandedIn| {
        let mut parts = file.path.strip_prefix(folder).ok()?.iter().map(text::name);
        let name = parts.next()?;
        let reading = match parts.next() {
            Some(_) => schemes.read_folder(&name),
            None if may_be_own_files => schemes.read_file(&name).or(schemes.read_own_file(&name))?,
            None => schemes.read_file(&name)?,
        };
        let is_person = !problems.is_plain(&reading.name) && !problems.is_named_in(&reading.name);
        is_person.then(|| reading.full_name())
    };
    (HashSet::<String>::from_iter(mains.iter().filter_map(owner)).len() > 1).then_some(folder)
}
