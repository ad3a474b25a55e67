//! A source at which a program may start, among its author's other files.

use std::collections::HashSet;
use std::sync::Arc;

use super::file::Source;
use super::folder::Folder;
use super::language::Language;

#[derive(Clone)]
pub struct Submission {
    pub language: &'static Language,
    pub folder: Arc<Folder>,
    /// The main file, and those that it mentions. A program has those that the toolchain took.
    pub sources: Vec<Arc<Source>>,
    /// The files other than sources that those mention.
    pub data: Vec<Arc<Source>>,
    /// Whether the main file's own name says which problem it solves.
    pub is_named: bool,
    /// Whether another program mentions the main file, which may then be only a module.
    pub is_mentioned: bool,
}

impl Submission {
    /// There is none unless `main` is in one of the languages.
    pub fn starting_at(main: &Source, folder: &Arc<Folder>) -> Option<Self> {
        let language = main.language()?;
        let files = folder.mentioned_from(main, language);
        let (sources, data) = files.into_iter().partition(|file| file.origin.is_none());
        let folder = Arc::clone(folder);
        Some(Self { language, folder, sources, data, is_named: false, is_mentioned: false })
    }

    /// A program of one file.
    pub(crate) fn of_text(language: &'static Language, text: &str) -> Self {
        let name = format!("main.{}", language.extensions[0]);
        let folder =
            Folder::new(vec![Source::new(0, name.as_ref(), Some(language), text.into()).into()]);
        Self::starting_at(&folder.files[0], &folder).expect("it has a language")
    }

    pub fn main(&self) -> &Arc<Source> {
        &self.sources[0]
    }

    pub fn files(&self) -> impl Iterator<Item = &Arc<Source>> {
        self.sources.iter().chain(&self.data)
    }

    pub fn has(&self, file: &Source) -> bool {
        self.files().any(|own| own.number == file.number)
    }

    /// Whether the main file has nothing but comments.
    pub fn is_empty(&self) -> bool {
        self.language.notation.tokens(&self.main().text()).is_empty()
    }

    /// Whether a source may be a part of the program though nothing mentions it, as `score.c` beside `main.c`.
    pub fn may_be_linked_with(&self, source: &Source) -> bool {
        source.language().is_some_and(|own| self.language.links_with.contains(&own.title))
            && !source.has_main
            && source.folder() == self.main().folder()
    }

    /// All the sources as one text to search.
    pub fn searchable_text(&self) -> String {
        Vec::from_iter(self.sources.iter().map(|source| source.text())).join("\n")
    }

    /// The folder's other sources that could be built with it, the nearest first.
    pub(crate) fn others(&self) -> Vec<Arc<Source>> {
        let is_other = |source: &&Arc<Source>| {
            let is_akin = |own: &Language| {
                own == self.language || self.language.links_with.contains(&own.title)
            };
            source.language().is_some_and(is_akin) && source.number != self.main().number
        };
        let mut others = Vec::from_iter(self.folder.files.iter().filter(is_other).cloned());
        others.sort_by_key(|source| self.main().distance_to(source));
        others
    }

    /// Those of the [others](Self::others) that an editor's project would hold: no other program, and
    /// nothing from another program's folder, as `old/calc.c` beside `old/main.c`.
    pub(crate) fn project(&self) -> Vec<Arc<Source>> {
        let (programs, mut parts): (Vec<_>, Vec<_>) =
            self.others().into_iter().partition(|source| source.has_main);
        let folders = programs.iter().map(|program| program.folder());
        let foreign =
            HashSet::<_>::from_iter(folders.filter(|folder| !self.main().path.starts_with(folder)));
        parts.retain(|part| !part.path.ancestors().any(|folder| foreign.contains(folder)));
        parts
    }

    /// The same program as it was built of these sources, the main one first. They bring along the
    /// headers and the data that they mention.
    pub(crate) fn built_of(&self, taken: &[Arc<Source>]) -> Self {
        let mentioned = taken.iter().flat_map(|one| self.folder.mentioned_from(one, self.language));
        let is_linked = !self.language.links_with.is_empty();
        // Only `#include` mentions a C source, so that is taken too.
        let brought = mentioned.filter(|file| is_linked || file.language().is_none());
        let mut known = HashSet::new();
        let files = taken.iter().cloned().chain(brought).filter(|file| known.insert(file.number));
        let (sources, data) = files.partition(|file| file.origin.is_none());
        Self { sources, data, ..self.clone() }
    }
}
