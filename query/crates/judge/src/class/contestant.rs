//! One contestant's programs, and their other files.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};

use bubble_coach::Problem;
use bubble_languages::{Languages, Submission};
use bubble_locale::Sentence;

use super::download::Download;
use super::problems::Problems;
use super::programs::{self, FoundProgram};
use super::unused::Unused;
use super::upload::{Share, Upload};
use super::walk::{Item, Kind};

/// Its texts are safe to show.
pub struct Contestant {
    /// For the teacher. It tells namesakes apart, as `Red (11)` does.
    pub name: String,
    /// For their own page.
    pub own_name: String,
    /// The first stays the same when a namesake joins. An earlier grading, with other options, may
    /// have known them by one of the others.
    pub identities: Vec<String>,
    pub programs: Vec<FoundProgram>,
    /// The programs whose names tell no problem.
    pub unnamed: Vec<Submission>,
    /// What they and the teacher should know about which of their files count.
    pub remarks: Vec<Sentence>,
    files: Vec<File>,
    /// The index among `files` of each number in the programs' folder. A file that is in several
    /// attempts has several numbers.
    by_number: HashMap<usize, usize>,
}

struct File {
    origin: PathBuf,
    assignment: Option<Assignment>,
    /// With the reason to give if no program uses it.
    unused: Unused,
}

/// The folder of a file that may be called after an assignment: `Loops` in `Red/Loops/main.py`
/// and in `Loops/Red.py`.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Assignment {
    pub name: String,
    /// Whether a folder such as `Version 1` is in it, as in Teams.
    pub has_versions: bool,
}

impl Contestant {
    pub(super) fn new(
        upload: &Upload,
        download: &Download,
        languages: &Languages,
        problems: &Problems,
    ) -> Self {
        let items = upload
            .shares
            .iter()
            .flat_map(|share| share.entry.files().map(move |item| (&*item.path, (item, share))));
        let items = HashMap::<&Path, (&Item, &Share)>::from_iter(
            items.filter(|(_, (item, _))| item.is_file()),
        );
        let (handed_in, left_out) = upload.files(download.decoder, languages, problems);
        let found = programs::find(&handed_in, languages, problems);

        // A list that is cut short keeps the files at the top, and loses those deep in a library.
        let mut files = BTreeMap::new();
        let place = |item: &Item| (item.name.iter().count(), item.name.clone());
        for spare in found.spares {
            let (item, share) = items[&*spare.file.path];
            let file = File {
                origin: item.path.clone(),
                assignment: Assignment::of(item, share, download),
                unused: download.unused(item, &spare.file.name, spare.why),
            };
            files.entry(place(item)).or_insert((file, Vec::new())).1.extend(spare.number);
        }
        for (item, name) in left_out {
            let Kind::LeftOut(why) = &item.kind else { continue };
            let file = File {
                origin: item.path.clone(),
                assignment: None,
                unused: download.unused(item, &name, why.clone()),
            };
            files.entry(place(item)).or_insert((file, Vec::new()));
        }
        let (files, numbers): (Vec<_>, Vec<_>) = files.into_values().unzip();
        let by_number = numbers
            .into_iter()
            .enumerate()
            .flat_map(|(index, all)| all.into_iter().map(move |number| (number, index)));
        Self {
            name: upload.name.clone(),
            own_name: upload.own_name.clone(),
            identities: upload.identities.clone(),
            programs: found.programs,
            unnamed: found.unnamed,
            remarks: Vec::new(),
            files,
            by_number: by_number.collect(),
        }
    }

    pub fn has_handed_in(&self) -> bool {
        !self.files.is_empty()
    }

    /// All their programs, each with its problem if that is known.
    pub fn submissions(&self) -> impl Iterator<Item = (Option<Problem>, &Submission)> {
        let named = self.programs.iter().map(|one| (Some(one.problem), &one.submission));
        named.chain(self.unnamed.iter().map(|one| (None, one)))
    }

    pub fn assignment(&self, program: &Submission) -> Option<&Assignment> {
        self.files[self.index_of(program)].assignment.as_ref()
    }

    /// Gives the reason to list if this program is not graded.
    pub fn explain(&mut self, program: &Submission, why: Sentence) {
        for source in program.sources.iter() {
            self.files[self.by_number[&source.number]].unused.why = why.clone().into();
        }
    }

    /// The files that none of these graded programs uses.
    pub fn unused<'a>(&self, graded: impl Iterator<Item = &'a Submission>) -> Vec<Unused> {
        let used =
            graded.flat_map(Submission::files).filter_map(|file| self.by_number.get(&file.number));
        let used = HashSet::<&usize>::from_iter(used);
        let unused = self.files.iter().enumerate().filter(|(index, _)| !used.contains(index));
        unused.map(|(_, file)| file.unused.clone()).collect()
    }

    /// Where a program's main file is on the disk.
    pub(super) fn origin(&self, program: &Submission) -> &Path {
        &self.files[self.index_of(program)].origin
    }

    fn index_of(&self, program: &Submission) -> usize {
        self.by_number[&program.main().number]
    }
}

impl Assignment {
    fn of(item: &Item, share: &Share, download: &Download) -> Option<Self> {
        let mut inner = share.within(item).parent().into_iter().flatten();
        let name = download.decoder.show(inner.next().or(share.outer.file_name())?);
        let version = inner.next().map(|folder| folder.to_string_lossy()).unwrap_or_default();
        let has_versions =
            version.rsplit_once(' ').is_some_and(|(_, number)| number.parse::<u8>().is_ok());
        Some(Self { name, has_versions })
    }
}
