//! Reads a class's folder or zip: who handed in which programs.
//!
//! 1. `download` lists all that is there, and `archive` unpacks the zips.
//! 2. `by_roster`, or without a roster `by_name`, sorts that into an `upload` for each person.
//! 3. `contestant` finds the `programs` in an upload.
//! 4. Without a roster, `doubts` looks for signs that the people were misread.

mod archive;
mod by_name;
mod by_roster;
mod contestant;
mod doubts;
mod download;
#[cfg(feature = "fuzzing")]
pub mod fuzzing;
mod names;
mod naming;
mod own_work;
mod owners;
mod pattern;
mod problems;
mod programs;
mod roster;
mod schemes;
#[cfg(test)]
mod tests;
mod unused;
mod upload;
mod versions;
mod walk;

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Result, bail, ensure};
use bubble_languages::Languages;
use bubble_locale::Sentence;
use bubble_sandbox::Scratch;
use bubble_text::shown;

pub use self::contestant::{Assignment, Contestant};
use self::download::{Download, is_source};
pub(crate) use self::names::sorted_words;
pub use self::own_work::own_programs;
use self::owners::Owners;
pub use self::pattern::Pattern;
pub use self::problems::Problems;
pub use self::programs::FoundProgram;
pub use self::roster::Roster;
use self::schemes::{Kind, Schemes};
pub use self::unused::Unused;
use self::upload::{Share, Upload};

/// A list names at most so many of a contestant's files that were not graded.
pub const MAX_LISTED: usize = 20;
/// And so many that belong to nobody, as each may be all that a student handed in.
pub(crate) const MAX_OWNERLESS_LISTED: usize = 200;

/// Its texts are safe to show.
pub struct Class {
    /// With a roster, they are its students in their order.
    pub contestants: Vec<Contestant>,
    /// What belongs to no contestant. None of it is a source.
    pub unused: Vec<Unused>,
    /// What the teacher should check.
    pub warnings: Vec<Sentence>,
    /// The readings that rest on one word of a name in the roster.
    pub by_one_word: Vec<Sentence>,
    /// One for each pattern by which names were read, if there is no roster.
    pub examples: Vec<Example>,
    /// Holds what was unpacked, for as long as the class lives.
    scratch: Option<Scratch>,
}

/// How one name in the class's folder was read.
pub struct Example {
    /// Such as Moodle, or empty.
    pub system: &'static str,
    pub pattern: String,
    pub entry: String,
    pub contestant: String,
}

/// What the teacher says about a class's folder.
#[derive(Default)]
pub struct Hints<'a> {
    pub roster: Option<&'a Roster>,
    pub pattern: Option<&'a Pattern>,
    /// The results, the tests and the roster, which may lie in it.
    pub own_paths: &'a [&'a Path],
}

impl Class {
    /// Fails unless it is clear whose each source is.
    pub fn scan(
        top: &Path,
        languages: &Languages,
        problems: &Problems,
        hints: &Hints,
    ) -> Result<Self> {
        let mut download = Download::read(top, hints.own_paths, languages)?;
        let scratch = download.scratch.take();
        let schemes = Schemes { given: hints.pattern, problems };
        let owners = match hints.roster {
            Some(roster) => by_roster::owners(&download, roster, &schemes, languages),
            None => by_name::owners(&download, &schemes, languages),
        };
        let (unused, mut doubts) = ownerless(&owners, &download, languages);
        let Owners { uploads, by_one_word, .. } = owners;
        let contestant = |upload| Contestant::new(upload, &download, languages, problems);
        let contestants = Vec::from_iter(uploads.iter().map(contestant));
        let mut class =
            Self { contestants, unused, warnings: vec![], by_one_word, examples: vec![], scratch };

        let mut shares = uploads.iter().flat_map(|upload| &upload.shares).peekable();
        let is_empty = shares.peek().is_none();
        let advice = if hints.roster.is_some() {
            "Add each student to the roster, or put the name that they used in its column also. \
             Move any other source away."
        } else {
            ensure!(
                hints.pattern.is_none()
                    || shares.any(|share| share.reading.scheme.kind == Kind::Given),
                "{}: --names fits no name in it{}",
                shown(top),
                download
                    .top()
                    .first()
                    .map(|entry| format!(", such as {}", entry.name))
                    .unwrap_or_default()
            );
            let (uploads, contestants) = (&uploads[..], &class.contestants[..]);
            let read = doubts::Read {
                download: &download,
                schemes: &schemes,
                languages,
                uploads,
                contestants,
            };
            doubts.extend(read.doubts());
            (class.warnings, class.examples) = (read.notices(), examples(uploads));
            "Give the class's register with --roster FILE. Or give each student a folder, or say with \
             --names how the files are named."
        };
        if !doubts.is_empty() {
            bail!(
                "{}: it is not clear whose work this is, so nothing was graded:{}\n{advice}",
                shown(top),
                list(doubts)
            );
        }
        if is_empty {
            let line = |file: &Unused| format!("{}: {}", file.path, file.why.for_teacher.english());
            bail!(
                "{}: no contestant's work is in it{}\n{advice}",
                shown(top),
                list(class.unused.iter().map(line).collect())
            );
        }
        Ok(class)
    }

    pub fn programs(&self) -> impl Iterator<Item = &FoundProgram> {
        self.contestants.iter().flat_map(|contestant| &contestant.programs)
    }

    /// The names of those who have no file at all.
    pub fn absent(&self) -> Vec<&str> {
        self.contestants.iter().filter(|one| !one.has_handed_in()).map(|one| &*one.name).collect()
    }

    /// The folder into which zip files were unpacked, if any were.
    pub fn unpacked(&self) -> Option<&Path> {
        self.scratch.as_ref().map(Scratch::path)
    }
}

/// The files that belong to nobody, and a line of complaint about each source among them.
fn ownerless(
    owners: &Owners,
    download: &Download,
    languages: &Languages,
) -> (Vec<Unused>, Vec<String>) {
    let (mut unused, mut sources) = (Vec::new(), Vec::new());
    for (entry, why) in &owners.ownerless {
        for item in entry.files() {
            let why = match &item.kind {
                walk::Kind::LeftOut(why) => why.clone(),
                _ if unused::is_archive(&item.name) => unused::ARCHIVE,
                _ => why.clone().into(),
            };
            if is_source(item, languages) {
                sources.push(format!("{}: {}", download.show(item), why.for_teacher.english()));
            }
            unused.push(download.unused(item, Path::new(""), why));
        }
    }
    (unused, sources)
}

fn list(mut lines: Vec<String>) -> String {
    if lines.len() > MAX_OWNERLESS_LISTED {
        let more = lines.split_off(MAX_OWNERLESS_LISTED).len();
        lines.push(format!("and {more} more"));
    }
    lines.iter().map(|line| format!("\n  {line}")).collect()
}

fn examples(uploads: &[Upload]) -> Vec<Example> {
    let mut patterns = HashSet::new();
    let mut examples = Vec::new();
    for upload in uploads {
        for Share { entry, reading, .. } in &upload.shares {
            let slash = if entry.has_extension() { "" } else { "/" };
            if patterns.insert(reading.scheme.pattern) {
                examples.push(Example {
                    system: reading.scheme.system,
                    pattern: shown(reading.scheme.pattern) + slash,
                    entry: format!("{}{slash}", entry.name),
                    contestant: upload.name.clone(),
                });
            }
        }
    }
    examples
}
