//! Reads a class's folder: who handed in which programs.

mod contents;
mod download;
mod own_work;
mod parts;
mod pattern;
mod problems;
mod programs;
mod schemes;
mod several;
#[cfg(test)]
mod tests;
mod unused;
mod versions;
mod walk;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::Path;

use anyhow::{Result, bail, ensure};
use bubble_languages::{Decoder, HandedIn, Languages, Submission};
use bubble_locale::{Sentence, sentence};
use bubble_text::shown;

use self::contents::Contents;
use self::download::{Download, Entry, Upload};
pub use self::own_work::own_programs;
pub use self::pattern::Pattern;
pub use self::problems::Problems;
pub use self::programs::FoundProgram;
use self::programs::Spare;
use self::schemes::Kind;
pub use self::unused::Unused;

/// A list names at most so many of a contestant's files that were not graded.
pub const MAX_LISTED: usize = 20;
/// And so many that belong to nobody, as each may be all that a student handed in.
pub(crate) const MAX_OWNERLESS_LISTED: usize = 200;

/// Its texts are safe to show.
pub struct Class {
    pub contestants: Vec<Contestant>,
    /// What belongs to no contestant.
    pub unused: Vec<Unused>,
    /// Signs that this is not the folder that the teacher meant.
    pub warnings: Vec<Sentence>,
    /// One for each pattern by which names were read.
    pub examples: Vec<Example>,
}

pub struct Contestant {
    pub name: String,
    /// Unlike the name, this stays the same when a namesake joins.
    pub identity: String,
    /// The names of their folders. An earlier grading may have taken one for their identity.
    pub folders: Vec<String>,
    pub programs: Vec<FoundProgram>,
    /// Each of their files, with its numbers in the programs' folder and the reason to give if no
    /// program uses it. A file that is in several attempts has several numbers.
    files: Vec<(Unused, Vec<usize>)>,
}

/// How one name in the class's folder was read.
pub struct Example {
    /// Such as Moodle, or empty.
    pub system: &'static str,
    pub pattern: String,
    pub entry: String,
    pub contestant: String,
}

/// The contest's own folders, which may lie in the class's.
pub struct OwnFolders<'a> {
    pub results: &'a Path,
    pub tests: Option<&'a Path>,
}

impl Class {
    pub fn scan(
        folder: &Path,
        languages: &Languages,
        problems: &Problems,
        pattern: Option<&Pattern>,
        own: &OwnFolders,
    ) -> Result<Self> {
        let download = Download::read(folder, languages, problems, pattern, own)?;
        let Download { uploads, decoder, unused, .. } = &download;
        if uploads.is_empty() {
            let line =
                |file: &Unused| format!("\n  {}: {}", file.path, file.why.for_teacher.english());
            bail!(
                "{}: no contestants; give each a folder of their own in it, or say with --names how \
                 the files are named{}",
                shown(folder),
                String::from_iter(unused.iter().take(5).map(line))
            );
        }
        let mut entries = uploads.iter().flat_map(|upload| &upload.entries);
        ensure!(
            pattern.is_none() || entries.any(|entry| entry.reading.scheme.kind == Kind::Given),
            "{}: --names fits no name in it, such as {}",
            shown(folder),
            uploads[0].entries[0].name
        );
        several::refuse_guesses(uploads, languages, problems)?;

        let mut namesakes = HashMap::<&str, usize>::new();
        for upload in uploads {
            *namesakes.entry(&upload.name).or_default() += 1;
        }
        let contents =
            uploads.iter().map(|upload| Contents::of(upload, &download, languages, problems));
        let contents = Vec::from_iter(contents);
        let contestant = |(upload, contents): (&Upload, &Contents)| {
            let name = match upload.owner().id {
                _ if namesakes[&*upload.name] == 1 => upload.name.clone(),
                Some(_) => upload.owner().full_name(),
                None => upload.identity.clone(),
            };
            Contestant::new(name, upload, contents, *decoder, languages, problems)
        };
        let contestants = Vec::from_iter(uploads.iter().zip(&contents).map(contestant));
        let (warnings, examples) =
            (warnings(uploads, &contents, *decoder, languages), examples(uploads, &contestants));
        Ok(Self { contestants, unused: download.unused, warnings, examples })
    }

    pub fn programs(&self) -> impl Iterator<Item = &FoundProgram> {
        self.contestants.iter().flat_map(|contestant| &contestant.programs)
    }
}

impl Contestant {
    fn new(
        name: String,
        upload: &Upload,
        contents: &Contents,
        decoder: Decoder,
        languages: &Languages,
        problems: &Problems,
    ) -> Self {
        let (programs, mut spares) = programs::find(&contents.files, languages, problems);
        let left_out = contents.left_out.iter();
        spares.extend(left_out.map(|(file, why)| Spare { file, number: None, why: why.clone() }));
        // A list that is cut short keeps the files at the top, and loses those deep in a library.
        let mut depths = HashMap::new();
        let mut files = BTreeMap::new();
        for Spare { file, number, why } in spares {
            let depth = *depths.entry(&file.path).or_insert(file.name.iter().count());
            let unused = Unused::new(&file.path, &file.name, why, decoder);
            files.entry((depth, &file.path)).or_insert((unused, Vec::new())).1.extend(number);
        }
        let folders = upload.entries.iter().filter(|entry| entry.is_folder);
        let folders = folders.filter_map(|entry| entry.path.file_name()).map(shown).collect();
        let files = files.into_values().collect();
        Self { name, identity: upload.identity.clone(), folders, programs, files }
    }

    /// The files that none of these graded programs uses.
    pub fn unused<'a>(&self, graded: impl Iterator<Item = &'a Submission>) -> Vec<Unused> {
        let used =
            HashSet::<usize>::from_iter(graded.flat_map(Submission::files).map(|file| file.number));
        let unused =
            self.files.iter().filter(|(_, numbers)| !numbers.iter().any(|one| used.contains(one)));
        unused.map(|(file, _)| file.clone()).collect()
    }
}

/// One student among others may well keep old versions in folders. So there is a warning only if all
/// contestants look like classes, or if a system's names leave no doubt.
fn warnings(
    uploads: &[Upload],
    contents: &[Contents],
    decoder: Decoder,
    languages: &Languages,
) -> Vec<Sentence> {
    let is_source = |file: &HandedIn| languages.of(&file.name).is_some();
    let has_only_classes =
        contents.iter().all(|one| one.inner_class.is_some() || !one.files.iter().any(is_source));
    let warning = |(upload, contents): (&Upload, &Contents)| {
        let class = contents.inner_class.as_ref()?;
        let mut names = contents.files.iter().flat_map(|file| &file.name);
        (has_only_classes || names.any(schemes::is_marked)).then(|| {
            sentence!(
                "{name} is graded as one contestant, but seems to hold several people's work; if it does, give the folder {folder} instead",
                name = upload.name,
                folder = decoder.show(class)
            )
        })
    };
    uploads.iter().zip(contents).filter_map(warning).collect()
}

fn examples(uploads: &[Upload], contestants: &[Contestant]) -> Vec<Example> {
    let mut patterns = HashSet::new();
    let mut examples = Vec::new();
    for (upload, contestant) in uploads.iter().zip(contestants) {
        for Entry { name, reading, is_folder, .. } in &upload.entries {
            let slash = if *is_folder { "/" } else { "" };
            if patterns.insert(reading.scheme.pattern) {
                examples.push(Example {
                    system: reading.scheme.system,
                    pattern: shown(reading.scheme.pattern) + slash,
                    entry: format!("{name}{slash}"),
                    contestant: contestant.name.clone(),
                });
            }
        }
    }
    examples
}
