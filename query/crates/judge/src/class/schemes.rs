//! The names that learning systems and teachers give to files and folders.

use super::download::Entry;
use super::names::split_extension;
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
}

impl Reading<'_> {
    /// `Red/`, `Red.zip` or `Red.py` as Red's.
    pub fn whole(entry: &Entry) -> Self {
        let scheme = if entry.has_extension() { OWN_FILE } else { OWN_FOLDER };
        let file = if entry.is_folder() { "" } else { &entry.name };
        scheme.reading(Fields { name: entry.stem(), file, ..Fields::default() })
    }

    pub fn full_name(&self) -> String {
        self.id.map_or_else(|| self.name.clone(), |id| format!("{} ({id})", self.name))
    }

    /// Whether a system wrote the name, and so writes it the same each time.
    pub fn is_a_systems(&self) -> bool {
        !self.scheme.system.is_empty()
    }

    /// `tiles-1.h`, if that was read as a second `tiles.h`.
    pub fn numbered_file(&self) -> Option<String> {
        let (stem, extension) = split_extension(&self.file);
        let is_numbered = self.scheme.system == CANVAS && !self.attempt.is_empty();
        is_numbered.then(|| format!("{stem}-{}{extension}", self.attempt))
    }
}

pub struct Schemes<'a> {
    pub given: Option<&'a Pattern>,
    pub problems: &'a Problems,
}

impl<'a> Schemes<'a> {
    /// The reading by the teacher's pattern or a system's. There may be several by the teacher's:
    /// by `{name}_{file}`, `ann_lee_main.py` is Ann's or Ann Lee's. The longest name comes last.
    pub fn by_pattern(&self, entry: &Entry) -> Vec<Reading<'a>> {
        let given = self.given.map(|given| scheme_of(&given.0).read(entry)).unwrap_or_default();
        if !given.is_empty() {
            return self.likeliest(given);
        }
        let systems =
            SYSTEMS.iter().filter(|one| one.kind == Kind::Marked || entry.has_extension());
        let mut reading = systems.flat_map(|scheme| scheme.read(entry)).next();
        // `task-1.py` keeps its number if `--name` has given that to a problem.
        if let Some(reading) = reading.as_mut().filter(|one| one.scheme.system == CANVAS)
            && let Some((file, attempt)) = handed_in_again(&reading.file)
            && self.problems.named_by_path(file.as_ref())
                == self.problems.named_by_path(reading.file.as_ref())
        {
            (reading.file, reading.attempt) = (file, attempt);
        }
        Vec::from_iter(reading)
    }

    /// The reading of a name with a dash, if one side is just a problem's name.
    pub fn by_dash(&self, entry: &Entry) -> Option<Reading<'a>> {
        // The longest name counts, so `9A - 17 - 2048.py` does not make a contestant of 9A.
        let readings =
            around_a_dash(entry).into_iter().filter(|one| self.has_just_a_problem_for_a_file(one));
        readings.max_by_key(|one| one.name.len())
    }

    pub fn has_just_a_problem_for_a_file(&self, reading: &Reading) -> bool {
        self.problems.is_just_a_name(split_extension(&reading.file).0)
    }

    fn likeliest(&self, mut readings: Vec<Reading<'a>>) -> Vec<Reading<'a>> {
        let mut prefer = |is_better: &dyn Fn(&Reading) -> bool| {
            if readings.iter().any(is_better) {
                readings.retain(is_better);
            }
        };
        prefer(&|one| self.problems.named_in(&one.name).is_empty());
        prefer(&|one| self.has_just_a_problem_for_a_file(one));
        // Where a `*` could take more or less, it takes as little as it can.
        let start = readings[0].name.clone();
        readings.retain(|one| one.name.starts_with(&start));
        readings.sort_by_key(|one| one.name.len());
        readings.dedup_by_key(|one| one.name.len());
        readings
    }
}

fn scheme_of(pattern: &str) -> Scheme<'_> {
    Scheme { system: "", pattern, kind: Kind::Given }
}

/// Whether a system has given this name, beyond doubt.
pub fn is_marked(entry: &Entry) -> bool {
    SYSTEMS.iter().any(|scheme| scheme.kind == Kind::Marked && !scheme.read(entry).is_empty())
}

/// Every way to read a name with a dash. The last has the person after the last dash, as in the
/// `tiles - Red.py` of Google Forms.
pub fn around_a_dash(entry: &Entry) -> Vec<Reading<'static>> {
    [NAME_FIRST, NAME_LAST].iter().flat_map(|scheme| scheme.read(entry)).collect()
}

impl<'a> Scheme<'a> {
    /// A pattern that ends in `{name}` or `.*` leaves the extension to the file.
    fn read(self, entry: &Entry) -> Vec<Reading<'a>> {
        let has_own_extension = self.pattern.ends_with("{name}") || self.pattern.ends_with(".*");
        let pattern = self.pattern.strip_suffix(".*").unwrap_or(self.pattern);
        let text = if has_own_extension { entry.stem() } else { &entry.name };
        let reading = |fields| {
            let mut reading = self.reading(fields);
            if reading.file.is_empty() && !entry.is_folder() {
                reading.file = entry.name.clone();
            } else if !reading.file.is_empty() && !self.pattern.ends_with("{file}") {
                reading.file += &entry.name[entry.stem().len()..];
            }
            reading
        };
        pattern::matches(pattern, text).into_iter().map(reading).collect()
    }

    fn reading(self, fields: Fields) -> Reading<'a> {
        Reading {
            scheme: self,
            name: fields.name.into(),
            id: fields.id.parse().ok(),
            number: fields.number.into(),
            file: fields.file.into(),
            // The time 20:48 names no problem.
            attempt: fields.date.replace("2048", "20-48"),
        }
    }
}

/// Canvas calls a second `tiles.py` `tiles-1.py`, and after the seventh puts a UUID for the number.
fn handed_in_again(file: &str) -> Option<(String, String)> {
    const UUID: &str = "-00000000-0000-0000-0000-000000000000";
    let (stem, extension) = split_extension(file);
    let shape = stem.replace(|letter: char| letter.is_ascii_hexdigit(), "0");
    let is_count = |text: &str| matches!(text.parse(), Ok(1..100_u8)) && !text.starts_with('0');
    let dash = match shape.strip_suffix(UUID) {
        Some(own) => own.len(),
        None => stem.rfind('-').filter(|&dash| is_count(&stem[dash + 1..]))?,
    };
    (dash > 0).then(|| (format!("{}{extension}", &stem[..dash]), stem[dash + 1..].into()))
}
