//! One of a contestant's files.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use bubble_locale::{Sentence, sentence};

use super::language::Language;
use crate::encoding::Decoder;

/// The most files that a toolchain is given, and the most bytes in each.
pub const MAX_FILES: usize = 500;
const MAX_BYTES: usize = 1 << 20;

/// A toolchain could take one of these in place of a newer source.
const COMPILED: &str = "exe o obj gch class pyc ppu dcu";

/// A plain file of one contestant's.
pub struct HandedIn {
    pub path: PathBuf,
    /// Its path within what the contestant handed in.
    pub name: PathBuf,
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
    language: Option<&'static Language>,
}

impl Source {
    /// A source that is in memory. `path` is relative.
    pub(crate) fn new(
        number: usize,
        path: &Path,
        language: Option<&'static Language>,
        bytes: Vec<u8>,
    ) -> Self {
        let name = Decoder::default().show(path);
        let text = String::from_utf8_lossy(&bytes);
        let has_main = language.is_some_and(|one| (one.has_main)(&one.notation.tokens(&text)));
        Self {
            number,
            path: path.into(),
            name,
            bytes,
            origin: None,
            has_main,
            past_limit: None,
            language,
        }
    }

    /// `is_code` is whether it is a source or a header.
    pub(crate) fn read(
        number: usize,
        file: &HandedIn,
        language: Option<&'static Language>,
        is_code: bool,
    ) -> io::Result<Self> {
        let opened = File::open(&file.path)?;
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
        let mut source = Self::new(number, &file.name, language, bytes);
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

    /// Whether a toolchain may be given it.
    pub fn is_copied(&self) -> bool {
        self.past_limit.is_none() && !has_extension(&self.path, COMPILED)
    }

    /// To search in. Only its ASCII is sure to be right.
    pub fn text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.bytes)
    }

    /// A header has none.
    pub fn language(&self) -> Option<&'static Language> {
        self.language
    }

    /// The student's own name for it, without the folders.
    pub fn file_name(&self) -> &str {
        self.name.rsplit(std::path::is_separator).next().unwrap_or_default()
    }

    pub fn file_stem(&self) -> &str {
        self.file_name().rsplit_once('.').map_or(self.file_name(), |(stem, _)| stem)
    }

    pub(crate) fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }

    /// The nearer file shares more folders with this one, or else lies less deep: from `main.c`,
    /// `calc.c` is nearer than `old/calc.c`.
    pub(crate) fn folders_to(&self, other: &Self) -> (Reverse<usize>, usize) {
        let pairs = self.folder().iter().zip(other.folder());
        (Reverse(pairs.take_while(|(own, other)| own == other).count()), other.path.iter().count())
    }

    /// Where the folders do not tell, the shorter name is nearer: `calc.c`, and not `calc (old).c`.
    pub(crate) fn distance_to(&self, other: &Self) -> impl Ord + use<> {
        (self.folders_to(other), other.name.len())
    }

    /// Where a path leads from its folder, unless that is above the top or no file could have it.
    pub(crate) fn beside(&self, path: &Path) -> Option<PathBuf> {
        let mut place = self.folder().to_owned();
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

/// `extensions` have spaces between them.
pub fn has_extension(path: &Path, extensions: &str) -> bool {
    let own = path.extension().unwrap_or_default();
    extensions.split(' ').any(|extension| own.eq_ignore_ascii_case(extension))
}
