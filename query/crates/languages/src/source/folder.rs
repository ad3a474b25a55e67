//! One contestant's files, as far as they are within the limits.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use bubble_locale::{Sentence, sentence};
use bubble_text::shown;

use super::Language;
use super::mentions::Offers;
use super::tokens::tokens;
use crate::encoding::Decoder;

/// The most files that a toolchain is given, and the most bytes in each.
pub const MAX_FILES: usize = 500;
const MAX_BYTES: usize = 1 << 20;

const HEADERS: &str = "h hpp hh hxx inc inl ipp tpp";
/// A toolchain could take one of these in place of a newer source.
const COMPILED: &str = "exe o obj gch class pyc ppu dcu";

/// A plain file of one contestant's.
pub struct HandedIn {
    pub path: PathBuf,
    /// Its path within what the contestant handed in.
    pub name: PathBuf,
}

pub struct Folder {
    /// In the order in which they were given.
    pub files: Vec<Arc<Source>>,
    /// For all that the student wrote or printed.
    pub decoder: Decoder,
    pub(super) offers: Offers,
}

pub struct Source {
    /// Its place among the folder's files.
    pub number: usize,
    /// Its path within the folder.
    pub path: PathBuf,
    /// The same, safe to show.
    pub name: String,
    /// The text of a source or a header. Any other file is data, and is copied from its `origin`.
    pub bytes: Vec<u8>,
    pub origin: Option<PathBuf>,
    /// Whether it looks as if a program can start here.
    pub has_main: bool,
    /// The limit that keeps it from the toolchains.
    pub past_limit: Option<Sentence>,
}

impl Folder {
    /// The files should come with the most important first, as the last may be past the limit.
    /// Each result tells whether that file could be read, and which it is.
    pub fn read(handed_in: &[&HandedIn]) -> (Arc<Self>, Vec<io::Result<Arc<Source>>>) {
        let mut files = Vec::new();
        let mut read = |file: &&HandedIn| {
            let source = Arc::new(Source::read(files.len(), file)?);
            files.push(Arc::clone(&source));
            Ok(source)
        };
        let results = handed_in.iter().map(&mut read).collect();
        (Self::new(files), results)
    }

    pub(super) fn new(files: Vec<Arc<Source>>) -> Arc<Self> {
        let decoder = Decoder::guess(files.iter().map(|file| &file.bytes[..]));
        Arc::new(Self { offers: Offers::of(&files), decoder, files })
    }

    /// The file at a path that `from` names. Failing that, it is the nearest one of that name in any
    /// letter case, as Windows or an editor's project would have found it.
    pub fn find(&self, from: &Source, written: &str) -> Option<&Arc<Source>> {
        let written = PathBuf::from(written.replace('\\', "/"));
        let wanted = from.beside(&written);
        let namesakes = self.offers.files_named(&written).iter().map(|&number| &self.files[number]);
        namesakes.min_by_key(|file| {
            let has_own_path = file.path.ends_with(&written);
            (Some(&file.path) != wanted.as_ref(), !has_own_path, from.distance_to(file))
        })
    }
}

impl Source {
    /// A source that is in memory. `path` is relative.
    pub(super) fn new(number: usize, path: &Path, bytes: Vec<u8>) -> Self {
        let name = shown(Decoder::default().decode(path.as_os_str().as_encoded_bytes()));
        let has_main = Language::of(path).is_some_and(|language| has_main(&bytes, language));
        Self { number, path: path.into(), name, bytes, origin: None, has_main, past_limit: None }
    }

    pub(super) fn read(number: usize, file: &HandedIn) -> io::Result<Self> {
        let opened = File::open(&file.path)?;
        let is_code = Self::is_code(&file.name);
        let mut size = opened.metadata()?.len();
        let mut bytes = Vec::new();
        if is_code && number < MAX_FILES {
            // Compilers take neither UTF-16 nor a byte-order mark.
            const MARK: &[u8] = "\u{FEFF}".as_bytes();
            let enough = MAX_BYTES + MARK.len() + 1;
            bubble_text::decode(opened)?.take(enough as u64).read_to_end(&mut bytes)?;
            bytes = bytes.strip_prefix(MARK).unwrap_or(&bytes).into();
            size = bytes.len() as u64;
        }
        let mut source = Self::new(number, &file.name, bytes);
        source.origin = (!is_code).then(|| file.path.clone());
        let name = source.file_name();
        source.past_limit = if number >= MAX_FILES {
            Some(sentence!(
                "{name} is left out, as a folder may have at most {limit} files",
                name = name,
                limit = MAX_FILES
            ))
        } else {
            (size > MAX_BYTES as u64).then(|| sentence!("{name} is larger than 1 MiB", name = name))
        };
        Ok(source)
    }

    /// Whether a file of this name is a source or a header.
    pub fn is_code(path: &Path) -> bool {
        Language::of(path).is_some() || has_extension(path, HEADERS)
    }

    /// Whether it belongs in the copy that a toolchain is given.
    pub fn is_copied(&self) -> bool {
        self.past_limit.is_none() && !has_extension(&self.path, COMPILED)
    }

    /// To search in. Only its ASCII is sure to be right.
    pub fn text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.bytes)
    }

    pub fn language(&self) -> Option<Language> {
        Language::of(&self.path)
    }

    /// The student's own name for it, without the folders.
    pub fn file_name(&self) -> &str {
        self.name.rsplit(std::path::is_separator).next().unwrap_or_default()
    }

    pub fn file_stem(&self) -> &str {
        self.file_name().rsplit_once('.').map_or(self.file_name(), |(stem, _)| stem)
    }

    /// The nearer file shares more folders with this one, or else has the shorter name: `calc.c` is
    /// nearer than `calc (old).c`.
    pub fn distance_to(&self, other: &Self) -> (Reverse<usize>, usize) {
        let folders = self.path.parent().into_iter().flatten();
        let shared = folders.zip(&other.path).take_while(|(own, other)| own == other).count();
        (Reverse(shared), other.name.len())
    }

    /// Where a path leads from its folder, unless that is above the top or no file could have it.
    pub fn beside(&self, path: &Path) -> Option<PathBuf> {
        let mut place = self.path.parent()?.to_owned();
        for part in path.components() {
            match part {
                Component::Normal(name) => place.push(name),
                Component::CurDir => {}
                Component::ParentDir if place.pop() => {}
                _ => return None,
            }
        }
        Some(place)
    }
}

fn has_main(source: &[u8], language: Language) -> bool {
    let text = String::from_utf8_lossy(source);
    let tokens = tokens(&text, language);
    match language {
        Language::C | Language::Cpp => tokens.contains(&"main"),
        Language::Java => tokens.windows(2).any(|words| words == ["void", "main"]),
        Language::Pascal => {
            let first = tokens.iter().find(|token| !token.starts_with("{$"));
            first.is_some_and(|word| !word.eq_ignore_ascii_case("unit"))
        }
        Language::Python => !tokens.is_empty(),
    }
}

/// `extensions` have spaces between them.
pub fn has_extension(path: &Path, extensions: &str) -> bool {
    let own = path.extension().unwrap_or_default();
    extensions.split(' ').any(|extension| own.eq_ignore_ascii_case(extension))
}
