//! Whose a folder or a file is, by the names that learning systems and teachers give them.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::Path;

use super::pattern::{self, Fields, Pattern};
use super::problems::Problems;

#[derive(Clone, Copy, PartialEq)]
pub struct Scheme<'a> {
    /// Empty for the names that people choose.
    pub system: &'static str,
    pub pattern: &'a str,
    pub kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// From `--names`.
    Given,
    /// With a word or a date that only a system puts there, so it is no guess.
    Marked,
    /// With two numbers, which `homework_2025_03_red.py` has as well.
    Numbered,
    /// With a dash, on either side of which the person may stand.
    Dashed,
    /// The whole name is the person's.
    Whole,
}

const fn scheme(system: &'static str, kind: Kind, pattern: &'static str) -> Scheme<'static> {
    Scheme { system, pattern, kind }
}

pub const BLACKBOARD: &str = "Blackboard";
const CANVAS: &str = "Canvas";

/// The first that fits a name counts.
const SYSTEMS: [Scheme; 12] = [
    scheme("Moodle", Kind::Marked, "{name}_{id}_assignsubmission_*_{file}"),
    scheme("Moodle", Kind::Marked, "{name}_{id}_assignsubmission_*"),
    // The default group has no number.
    scheme("Moodle", Kind::Marked, "{name}_assignsubmission_*_{file}"),
    scheme("Moodle", Kind::Marked, "{name}_assignsubmission_*"),
    scheme(BLACKBOARD, Kind::Marked, "*_{name}_attempt_{date}_{file}"),
    scheme(BLACKBOARD, Kind::Marked, "*_{name}_attempt_{date}.txt"),
    scheme("Brightspace", Kind::Marked, "{id}-{number} - {name} - {date} - {file}"),
    scheme("Brightspace", Kind::Marked, "{id}-{number} - {name} - {date}"),
    scheme(CANVAS, Kind::Marked, "{anon}_{number}_{file}"),
    scheme(CANVAS, Kind::Marked, "LATE_{anon}_{number}_{file}"),
    scheme(CANVAS, Kind::Numbered, "{name}_LATE_{id}_{number}_{file}"),
    scheme(CANVAS, Kind::Numbered, "{name}_{id}_{number}_{file}"),
];
const NAME_FIRST: Scheme = scheme("", Kind::Dashed, "{name} - {file}");
const NAME_LAST: Scheme = scheme("", Kind::Dashed, "{file} - {name}");
const OWN_FOLDER: Scheme = scheme("", Kind::Whole, "{name}");
const OWN_FILE: Scheme = scheme("", Kind::Whole, "{name}.*");

/// What a scheme makes of one name.
#[derive(Clone)]
pub struct Reading<'a> {
    pub scheme: Scheme<'a>,
    pub name: String,
    /// A system's number for the person.
    pub id: Option<u64>,
    /// Canvas's number for the file.
    pub number: String,
    /// What the contestant called it. It may be empty for a folder.
    pub file: String,
    /// What tells this attempt from the contestant's others, if anything does.
    pub attempt: String,
    /// If the reading is a guess, the part of the name that may hold the real owner.
    pub other_owner: Option<String>,
}

impl Reading<'_> {
    pub fn full_name(&self) -> String {
        self.id.map_or_else(|| self.name.clone(), |id| format!("{} ({id})", self.name))
    }

    /// `tiles-1.h`, if that was read as a second `tiles.h`.
    pub fn numbered_file(&self) -> Option<String> {
        let (stem, extension) = self.file.split_at(stem(&self.file).len());
        let is_numbered = self.scheme.system == CANVAS && !self.attempt.is_empty();
        is_numbered.then(|| format!("{stem}-{}{extension}", self.attempt))
    }
}

/// Reads the names of one class.
pub struct Schemes<'a> {
    given: Option<Scheme<'a>>,
    problems: &'a Problems,
    /// Those whose name clearly stands after a dash, as in Google Forms' `2048 - Red.py`.
    named_last: HashSet<String>,
    is_anyone_named_first: bool,
}

impl<'a> Schemes<'a> {
    pub fn new(given: Option<&'a Pattern>, problems: &'a Problems, files: &[String]) -> Self {
        let given = given.map(|given| Scheme { system: "", pattern: &given.0, kind: Kind::Given });
        let clear = files.iter().filter_map(|file| clearly_dashed(file, problems));
        let (last, first): (Vec<_>, Vec<_>) = clear.partition(|one| one.scheme == NAME_LAST);
        let named_last = last.into_iter().map(|reading| reading.name).collect();
        Self { given, problems, named_last, is_anyone_named_first: !first.is_empty() }
    }

    pub fn read_folder(&self, name: &str) -> Reading<'a> {
        let mut readings = self.given.into_iter().chain(marked()).map(|one| one.read(name));
        let reading = readings.find_map(|readings| self.choose(readings));
        reading.unwrap_or_else(|| OWN_FOLDER.reading(Fields { name, ..Fields::default() }))
    }

    pub fn read_file(&self, name: &str) -> Option<Reading<'a>> {
        let mut schemes = self.given.into_iter().chain(SYSTEMS);
        let reading = schemes.find_map(|scheme| self.choose(scheme.read_file(name)));
        let mut reading = reading.or_else(|| self.read_dashed(name))?;
        // `task-1.py` keeps its number if `--name` has given that to a problem.
        if reading.scheme.system == CANVAS
            && let Some((file, attempt)) = handed_in_again(&reading.file)
            && self.problems.named_by_path(file.as_ref())
                == self.problems.named_by_path(reading.file.as_ref())
        {
            (reading.file, reading.attempt) = (file, attempt);
        }
        if matches!(reading.scheme.kind, Kind::Numbered | Kind::Dashed) {
            reading.other_owner = Some(reading.file.clone());
        }
        Some(reading)
    }

    /// `Red.py` is Red's, but `2048.py` and `main.py` are nobody's.
    pub fn read_own_file(&self, name: &str) -> Option<Reading<'a>> {
        OWN_FILE.read_file(name).pop().filter(|one| !self.problems.is_usual_word(&one.name))
    }

    /// By `{name}_{file}`, `ann_lee_2048.py` may be Ann's, but is more likely Ann Lee's.
    fn choose(&self, readings: Vec<Reading<'a>>) -> Option<Reading<'a>> {
        let first = readings.first()?;
        if first.scheme.kind != Kind::Given {
            return Some(first.clone());
        }
        let plain = readings.iter().find(|one| self.problems.is_plain(stem(&one.file)));
        let longest = readings.iter().map(|one| &one.name).max_by_key(|name| name.len());
        let is_guess = readings.iter().any(|one| one.name != first.name);
        let other_owner = longest.filter(|_| is_guess).cloned();
        Some(Reading { other_owner, ..plain.unwrap_or(first).clone() })
    }

    /// A name such as `tiles - Red.py` is read as the class's clear ones are.
    fn read_dashed(&self, name: &str) -> Option<Reading<'a>> {
        if let Some(clear) = clearly_dashed(name, self.problems) {
            return Some(clear);
        }
        let first = NAME_FIRST.read_file(name).pop()?;
        let last = NAME_LAST.read_file(name).into_iter().next();
        let is_likelier = |last: &Reading| {
            !self.problems.is_named_in(&first.file)
                && (self.problems.is_named_in(&first.name)
                    || self.named_last.contains(&last.name)
                    || self.named_last.len() > 1 && !self.is_anyone_named_first)
        };
        Some(last.filter(is_likelier).unwrap_or(first))
    }
}

/// Whether a system has given this name, beyond doubt.
pub fn is_marked(name: &OsStr) -> bool {
    marked().any(|scheme| !scheme.read(&name.to_string_lossy()).is_empty())
}

fn marked<'a>() -> impl Iterator<Item = Scheme<'a>> {
    SYSTEMS.into_iter().filter(|scheme| scheme.kind == Kind::Marked)
}

/// The reading in which the file's side of the dash is plain, and the person's is not.
fn clearly_dashed(name: &str, problems: &Problems) -> Option<Reading<'static>> {
    // The longest name comes first, so `9A - Red - 2048.py` does not make a contestant of 9A.
    let mut readings =
        NAME_FIRST.read_file(name).into_iter().rev().chain(NAME_LAST.read_file(name));
    readings.find(|one| {
        problems.is_plain(stem(&one.file))
            && !problems.is_plain(&one.name)
            && !problems.is_named_in(&one.name)
    })
}

impl<'a> Scheme<'a> {
    /// A pattern that ends in `{name}` or `.*` leaves the extension to the file.
    fn read_file(self, name: &str) -> Vec<Reading<'a>> {
        let has_own_extension = self.pattern.ends_with("{name}") || self.pattern.ends_with(".*");
        let pattern = self.pattern.strip_suffix(".*").unwrap_or(self.pattern);
        let text = if has_own_extension { stem(name) } else { name };
        let mut readings = Self { pattern, ..self }.read(text);
        for reading in &mut readings {
            reading.scheme = self;
            if reading.file.is_empty() {
                reading.file = name.into();
            } else if !self.pattern.ends_with("{file}") {
                reading.file += &name[stem(name).len()..];
            }
        }
        readings
    }

    fn read(self, name: &str) -> Vec<Reading<'a>> {
        Vec::from_iter(
            pattern::matches(self.pattern, name).into_iter().map(|one| self.reading(one)),
        )
    }

    fn reading(self, fields: Fields) -> Reading<'a> {
        // `..` must not become a part of a path.
        let part =
            |text: &str| if text.trim_matches('.').is_empty() { "" } else { text }.to_owned();
        Reading {
            scheme: self,
            name: fields.name.into(),
            id: fields.id.parse().ok(),
            number: fields.number.into(),
            file: part(fields.file),
            // The time 20:48 names no problem.
            attempt: fields.date.replace("2048", "20-48"),
            other_owner: None,
        }
    }
}

/// Canvas calls a second `tiles.py` `tiles-1.py`, and after the seventh puts a UUID for the number.
fn handed_in_again(file: &str) -> Option<(String, String)> {
    const UUID: &str = "-00000000-0000-0000-0000-000000000000";
    let (stem, extension) = file.split_at(stem(file).len());
    let shape = stem.replace(|letter: char| letter.is_ascii_hexdigit(), "0");
    let is_count = |text: &str| matches!(text.parse(), Ok(1..100_u8)) && !text.starts_with('0');
    let dash = match shape.strip_suffix(UUID) {
        Some(own) => own.len(),
        None => stem.rfind('-').filter(|&dash| is_count(&stem[dash + 1..]))?,
    };
    (dash > 0).then(|| (format!("{}{extension}", &stem[..dash]), stem[dash + 1..].into()))
}

pub fn stem(file: &str) -> &str {
    Path::new(file).file_stem().and_then(|stem| stem.to_str()).unwrap_or(file)
}
