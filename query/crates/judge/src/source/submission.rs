//! The files of one program, and where each goes in the folder in which it is built.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Language;
use super::outline::{c, java};
use crate::text;

/// The most bytes that a file may have.
pub const MAX_SOURCE: usize = 1 << 20;

#[derive(Clone)]
pub struct Submission {
    pub language: Language,
    /// What else it may be: a `.C` file holds C on Windows, and C++ elsewhere.
    pub other_language: Option<Language>,
    /// The main file comes first.
    pub sources: Vec<Source>,
}

#[derive(Clone)]
pub struct Source {
    /// The student's own path for it, safe to show.
    pub name: String,
    /// Its path in the build's folder.
    pub place: PathBuf,
    pub role: Role,
    pub bytes: Arc<[u8]>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// The main file, or another that is given to the compiler beside it.
    Compiled,
    /// A header, unit or module, which the compiler or interpreter finds by its name.
    Included,
}

impl Submission {
    /// A program of one file, whose extension is that of `language`. `name` is a relative path.
    pub fn new(name: &Path, language: Language, bytes: Arc<[u8]>) -> Self {
        let is_ambiguous = name.extension().is_some_and(|extension| extension == "C");
        let (language, other_language) = match is_ambiguous {
            true if c::looks_like_cpp(&bytes) => (Language::Cpp, Some(Language::C)),
            true => (Language::C, Some(Language::Cpp)),
            false => (language, None),
        };
        let mut submission = Self { language, other_language, sources: Vec::new() };
        submission.add_compiled(name, bytes);
        submission
    }

    /// A program of one file, whatever lies beside it.
    pub fn read(path: &Path, language: Language) -> io::Result<Self> {
        let name = Path::new(path.file_name().unwrap_or_default());
        Ok(Self::new(name, language, read_source(path)?))
    }

    pub fn main(&self) -> &Source {
        &self.sources[0]
    }

    pub fn compiled(&self) -> impl Iterator<Item = &Source> {
        self.sources.iter().filter(|source| source.role == Role::Compiled)
    }

    /// Each source once, though a header has a copy for each source that includes it.
    pub fn distinct_sources(&self) -> Vec<&Source> {
        let mut distinct = Vec::<&Source>::new();
        for source in &self.sources {
            if distinct.iter().all(|other| other.name != source.name) {
                distinct.push(source);
            }
        }
        distinct
    }

    /// All the sources as one text to search. Only its ASCII is sure to be right.
    pub fn searchable_text(&self) -> String {
        let sources = self.distinct_sources();
        Vec::from_iter(sources.iter().map(|source| String::from_utf8_lossy(&source.bytes)))
            .join("\n")
    }

    /// The program without the other compiled files, and then the main file alone, where these
    /// differ from it. A broken neighbour must not fail a source that does not need it.
    pub fn smaller(&self) -> Vec<Self> {
        let mut smaller = Vec::new();
        let second = self.sources.iter().skip(1).position(|source| source.role == Role::Compiled);
        let mut lengths = vec![second.map_or(self.sources.len(), |at| at + 1), 1];
        lengths.dedup();
        for len in lengths.into_iter().filter(|&len| len < self.sources.len()) {
            smaller.push(Self { sources: self.sources[..len].into(), ..*self });
        }
        smaller
    }

    /// The same files, read as the other language that they may be.
    pub fn in_other_language(&self) -> Option<Self> {
        let language = self.other_language?;
        let mut other = Self { language, other_language: None, sources: self.sources.clone() };
        for source in other.sources.iter_mut().filter(|source| source.role == Role::Compiled) {
            source.place.set_extension(language.extensions()[0]);
        }
        Some(other)
    }

    /// The student's name could be taken for an option, or hide a library's module, so the copy gets
    /// a plain one. It lies as deep as the original, so that a path such as `../tiles.h` works.
    pub(super) fn add_compiled(&mut self, name: &Path, bytes: Arc<[u8]>) {
        let number = self.compiled().count() + 1;
        let mut place = PathBuf::from(format!("folder_{number}"));
        place.extend(name.iter().skip(1).map(|_| "_"));
        let class = (self.language == Language::Java)
            .then(|| java::public_class(&text::decode(&bytes)))
            .flatten();
        place.push(class.unwrap_or_else(|| format!("source_{number}")));
        match (self.language, name.extension()) {
            // Pascal's tells the dialect, and C++ may have a part in C.
            (Language::Pascal, Some(own)) => place.set_extension(own.to_ascii_lowercase()),
            (_, Some(own)) if own == "c" => place.set_extension(own),
            _ => place.set_extension(self.language.extensions()[0]),
        };
        self.sources.push(Source { name: text::name(name), place, role: Role::Compiled, bytes });
    }
}

impl Source {
    /// The student's own name for it, without the folders.
    pub fn file_name(&self) -> &str {
        self.name.rsplit(std::path::is_separator).next().unwrap_or_default()
    }

    pub fn file_stem(&self) -> &str {
        self.file_name().rsplit_once('.').map_or(self.file_name(), |(stem, _)| stem)
    }
}

/// A source as compilers take it: UTF-16 decoded, and without a byte-order mark. Of one that is too
/// large, it gives just enough to show that.
pub(super) fn read_source(path: &Path) -> io::Result<Arc<[u8]>> {
    let mut source = Vec::new();
    let decoded = bubble_input::decode(File::open(path)?)?;
    decoded.take(MAX_SOURCE as u64 + 4).read_to_end(&mut source)?;
    Ok(source.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(&source).into())
}
