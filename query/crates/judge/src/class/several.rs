//! Notices several people who would be graded as one contestant.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use anyhow::{Result, bail};
use bubble_coach::Problem;
use bubble_languages::{HandedIn, Languages};
use bubble_text::shown;

use super::download::{Entry, Upload};
use super::parts::are_parts;
use super::problems::Problems;
use super::schemes::{Kind, Reading, Schemes, stem};

/// So many names are enough to show how they were read.
const EXAMPLES: usize = 5;

/// Fails if only a guess at the names makes several programs one person's.
pub fn refuse_guesses(
    uploads: &[Upload],
    languages: &Languages,
    problems: &Problems,
) -> Result<()> {
    let Some(upload) = uploads.iter().find(|one| is_a_guess(one, uploads, languages, problems))
    else {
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

fn is_a_guess(
    upload: &Upload,
    class: &[Upload],
    languages: &Languages,
    problems: &Problems,
) -> bool {
    let is_guessed = |entry: &&Entry| {
        entry.reading.other_owner.is_some()
            && (entry.is_folder || languages.of(&entry.path).is_some())
    };
    let guessed = Vec::from_iter(upload.entries.iter().filter(is_guessed));
    let owner = upload.owner();
    if guessed.len() < 2 {
        return false;
    }
    // `Red - 2048.py` has room for a person only before the dash, so Red is one. `Homework` is not,
    // and nor is the class `9A`.
    let is_a_class = owner.name.starts_with(char::is_numeric)
        && owner.name.matches(char::is_alphabetic).count() == 1;
    let may_be_a_person = !problems.is_plain(&owner.name) && !is_a_class;
    let shows_a_person = may_be_a_person
        && upload.entries.iter().any(|Entry { reading, .. }| {
            reading.scheme.kind == Kind::Whole || problems.is_plain(stem(&reading.file))
        });
    if owner.scheme.kind == Kind::Numbered {
        let readings = || guessed.iter().map(|entry| &entry.reading);
        let numbers = HashSet::<_>::from_iter(readings().map(|one| &one.number));
        let files = HashSet::<_>::from_iter(readings().map(|one| (&one.file, &one.attempt)));
        // Canvas gives each file a number of its own, with no zero in front: `03` is a month.
        if numbers.iter().any(|number| number.starts_with('0'))
            || numbers.len() < guessed.len() && !shows_a_person
        {
            return true;
        }
        // Where the name and both numbers change together, they are Canvas's.
        let is_classmate = |other: &Reading| {
            other.scheme.kind == Kind::Numbered
                && other.name != owner.name
                && other.id != owner.id
                && !numbers.contains(&other.number)
        };
        if may_be_a_person && class.iter().map(Upload::owner).any(is_classmate) {
            return false;
        }
        // Canvas would have called the second `2048.py` `2048-1.py`.
        if files.len() < guessed.len() {
            return true;
        }
    }
    // Even a plain `tiles - solution.py` may lie beside `tiles - Red.py` and `tiles - Blue.py`.
    let is_like_a_name = |file: &str| {
        file.starts_with(char::is_uppercase)
            && !problems.is_plain(stem(file))
            && !problems.is_named_in(file)
    };
    // It is a guess if two whole programs for one problem differ in who their real owner may be.
    let files = Vec::from_iter(guessed.iter().map(|entry| entry.handed_in()));
    let mut first_owners = HashMap::new();
    guessed.iter().zip(are_parts(&files, languages)).any(|(Entry { reading, .. }, is_part)| {
        let problem = problems.of_source(reading.file.as_ref()).ok().map(Problem::name);
        let owner = &reading.other_owner;
        !is_part
            && (!shows_a_person || is_like_a_name(&reading.file))
            && *first_owners.entry(problem).or_insert(owner) != owner
    })
}

/// The folder in which the programs among one folder's `files` part into several people's folders
/// or files, as `9A` does for `9A/Red/2048.py` and `9A/Blue/2048.py`.
pub fn inner_class<'a>(
    files: &'a [HandedIn],
    schemes: &Schemes,
    languages: &Languages,
    problems: &Problems,
) -> Option<&'a Path> {
    let is_plain =
        |file: &HandedIn| problems.is_plain(&shown(file.name.file_stem().unwrap_or_default()));
    let is_main =
        |(file, is_part): &(&HandedIn, bool)| !is_part && languages.of(&file.name).is_some();
    let mains = Vec::from_iter(
        files.iter().zip(are_parts(files, languages)).filter(is_main).map(|(file, _)| file),
    );
    let first = mains.first()?;
    let holds_all = |folder: &&Path| mains.iter().all(|file| file.path.starts_with(folder));
    let folder = first.path.ancestors().skip(1).take(first.name.iter().count()).find(holds_all)?;

    let may_be_own_files = problems.only.is_some() && !mains.iter().any(|file| is_plain(file));
    let owner = |file: &&HandedIn| {
        let mut parts = file.path.strip_prefix(folder).ok()?.iter().map(shown);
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
