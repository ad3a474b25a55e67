//! Finds the files that belong with a main file, among those that its author handed in.

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::ffi::OsString;
use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use super::outline::{Outline, Request, c};
use super::submission::read_source;
use super::{Language, Role, Source, Submission};
use crate::text;

/// The most files in one program.
const MAX_FILES: usize = 200;

/// A plain file of one contestant's.
pub struct HandedIn {
    pub path: PathBuf,
    /// Its path within what the contestant handed in.
    pub name: PathBuf,
}

/// One contestant's files. Each is known by its index, and read at most once.
pub struct Files<'a> {
    files: &'a [HandedIn],
    bytes: Vec<OnceCell<io::Result<Arc<[u8]>>>>,
    outlines: Vec<OnceCell<Outline>>,
    /// By file name, in lower case.
    named: HashMap<OsString, Vec<usize>>,
    /// The sources that can be compiled into a program to define a name.
    offering: HashMap<String, Vec<usize>>,
}

/// A program while its files are found.
struct Gathering {
    submission: Submission,
    /// The index of each of its sources.
    indexes: Vec<usize>,
}

impl<'a> Files<'a> {
    pub fn new(files: &'a [HandedIn]) -> Self {
        let mut this = Self {
            files,
            bytes: files.iter().map(|_| OnceCell::new()).collect(),
            outlines: files.iter().map(|_| OnceCell::new()).collect(),
            named: HashMap::new(),
            offering: HashMap::new(),
        };
        for (index, file) in files.iter().enumerate() {
            this.named.entry(lower_case_name(&file.name)).or_default().push(index);
            for name in this.offers(index) {
                this.offering.entry(name).or_default().push(index);
            }
        }
        this
    }

    pub fn read(&self, index: usize) -> Result<&Arc<[u8]>, &io::Error> {
        self.bytes[index].get_or_init(|| read_source(&self.files[index].path)).as_ref()
    }

    /// Whether it is a source at which a program can start.
    pub fn has_main(&self, index: usize) -> bool {
        self.language(index).is_some_and(|language| self.outline(index, language).has_main)
    }

    /// The program that starts at this source, and the indexes of its files.
    pub fn program(&self, main: usize) -> Option<(Submission, Vec<usize>)> {
        let bytes = Arc::clone(self.read(main).ok()?);
        let submission = Submission::new(&self.files[main].name, self.language(main)?, bytes);
        let mut program = Gathering { submission, indexes: vec![main] };
        self.add_included(&mut program);
        while program.indexes.len() < MAX_FILES
            && let Some(index) = self.next_needed(&program)
        {
            program
                .submission
                .add_compiled(&self.files[index].name, Arc::clone(self.read(index).ok()?));
            program.indexes.push(index);
            self.add_included(&mut program);
        }
        Some((program.submission, program.indexes))
    }

    /// Adds what the last source asks for by name, and what those files ask for in turn.
    fn add_included(&self, program: &mut Gathering) {
        let compiled = program.indexes.len() - 1;
        let mut next = compiled;
        while let Some(&index) = program.indexes.get(next) {
            let outline = self.outline(index, program.submission.language);
            for request in &outline.requests {
                let (from, path) = match request {
                    Request::FromThisFile(path) => (next, path),
                    Request::FromMainFile(path) => (compiled, path),
                };
                self.add_requested(program, from, path, outline.requests_are_exact);
            }
            next += 1;
        }
    }

    /// Puts a file where the compiler will look, when the program's source `from` asks for `path`.
    fn add_requested(&self, program: &mut Gathering, from: usize, path: &str, is_exact: bool) {
        let sources = &mut program.submission.sources;
        let Some(place) = beside(&sources[from].place, path) else { return };
        let is_taken =
            |source: &Source| source.place.starts_with(&place) || place.starts_with(&source.place);
        if !place.starts_with(sources[from].place.iter().next().unwrap_or_default())
            || sources.len() >= MAX_FILES
            || sources.iter().any(is_taken)
        {
            return;
        }
        if let Some(index) = self.find(program.indexes[from], path, is_exact)
            && let Ok(bytes) = self.read(index)
        {
            let name = text::name(&self.files[index].name);
            sources.push(Source { name, place, role: Role::Included, bytes: Arc::clone(bytes) });
            program.indexes.push(index);
        }
    }

    /// The file at this path from another, or else the nearest one of that name, as Windows or an
    /// editor's project would have found it.
    fn find(&self, from: usize, path: &str, is_exact: bool) -> Option<usize> {
        let path = path.replace('\\', "/");
        let wanted = beside(&self.files[from].name, &path);
        let namesakes = self.named.get(&lower_case_name(Path::new(&path)))?.iter().copied();
        let exact =
            namesakes.clone().find(|&index| Some(&self.files[index].name) == wanted.as_ref());
        if is_exact || path.ends_with("__init__.py") {
            return exact;
        }
        exact.or_else(|| self.nearest(from, namesakes))
    }

    /// A source that defines something that the program needs, as a linker would pick it.
    fn next_needed(&self, program: &Gathering) -> Option<usize> {
        let language = program.submission.language;
        let members = BTreeSet::from_iter(program.indexes.iter().copied());
        let outlines = members.iter().map(|&index| (index, self.outline(index, language)));
        let offered =
            HashSet::<&String>::from_iter(outlines.clone().flat_map(|(_, one)| &one.offers));
        let mut needs = Vec::from_iter(
            outlines
                .flat_map(|(index, outline)| outline.needs.iter().map(move |name| (index, name))),
        );
        // A header's own source comes first, as an old copy of it may define the same names.
        needs.sort_by_key(|(_, name)| !name.ends_with(".h"));
        needs.into_iter().filter(|(_, name)| !offered.contains(name)).find_map(|(from, name)| {
            let candidates = self.offering.get(name)?;
            if candidates.iter().any(|index| members.contains(index)) {
                return None;
            }
            let fitting = candidates.iter().copied().filter(|&index| {
                let own = self.language(index);
                own == Some(language) || own == Some(Language::C) && language == Language::Cpp
            });
            self.nearest(from, fitting)
        })
    }

    /// What a source could add to another's program. Two C sources with `main` cannot be linked.
    fn offers(&self, index: usize) -> Vec<String> {
        let Some(language) = self.language(index) else { return Vec::new() };
        let outline = self.outline(index, language);
        let names = outline.offers.iter().cloned();
        match language {
            Language::C | Language::Cpp if !outline.has_main && self.read(index).is_ok() => {
                names.chain([c::companion(&self.files[index].name)]).collect()
            }
            Language::Java => names.collect(),
            _ => Vec::new(),
        }
    }

    /// The one that shares the most folders with `from`, and then has the shortest name.
    fn nearest(&self, from: usize, candidates: impl Iterator<Item = usize>) -> Option<usize> {
        candidates.min_by_key(|&index| {
            let name = &self.files[index].name;
            let shared =
                name.iter().zip(&self.files[from].name).take_while(|(a, b)| a == b).count();
            (Reverse(shared), name.as_os_str().len())
        })
    }

    fn language(&self, index: usize) -> Option<Language> {
        Language::of(&self.files[index].name)
    }

    /// A header has no language of its own, and is read in that of its program.
    fn outline(&self, index: usize, program: Language) -> &Outline {
        self.outlines[index].get_or_init(|| match self.read(index) {
            Ok(bytes) => Outline::of(bytes, self.language(index).unwrap_or(program)),
            Err(_) => Outline::default(),
        })
    }
}

fn lower_case_name(path: &Path) -> OsString {
    path.file_name().unwrap_or_default().to_ascii_lowercase()
}

/// Where a path leads from a file's folder, unless that is above the top or no file could have it.
fn beside(file: &Path, path: &str) -> Option<PathBuf> {
    let mut place = file.parent()?.to_owned();
    for part in Path::new(path).components() {
        match part {
            Component::Normal(name)
                if !path.contains(['\0', ':', '*', '?', '<', '>', '|', '"']) =>
            {
                place.push(name);
            }
            Component::CurDir => {}
            Component::ParentDir if place.pop() => {}
            _ => return None,
        }
    }
    (place.as_os_str().len() < 200).then_some(place)
}
