//! Files that are not graded, and why.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use bubble_languages::{Decoder, HandedIn, Languages, has_extension};
use bubble_locale::{Sentence, sentence};
use bubble_text::shown;

use super::problems::Problems;

const ARCHIVES: &str = "zip rar 7z tar gz tgz bz2 xz zst";
const COMPILED: &str = "exe o obj dll class jar pyc ppu dcu";
const OTHER_LANGUAGES: [(&str, &str); 13] = [
    ("cs", "C#"),
    ("js mjs", "JavaScript"),
    ("ts", "TypeScript"),
    ("kt kts", "Kotlin"),
    ("go", "Go"),
    ("rs", "Rust"),
    ("rb", "Ruby"),
    ("php", "PHP"),
    ("swift", "Swift"),
    ("lua", "Lua"),
    ("hs", "Haskell"),
    ("vb bas", "Basic"),
    ("sb2 sb3", "Scratch"),
];

pub const ARCHIVE: Reason = Reason {
    for_teacher: sentence!("it is an archive; unpack it, and grade again"),
    for_student: sentence!("it is an archive; unpack it, and hand in the files themselves"),
};
/// A link could lead to a classmate's work.
pub const LINK: Reason = Reason {
    for_teacher: sentence!("it is a link or another special file; put a copy in its place"),
    for_student: sentence!("it is a link or another special file; hand in the file itself"),
};

/// Its texts are safe to show.
#[derive(Clone)]
pub struct Unused {
    /// As the teacher knows it.
    pub path: String,
    /// As the student knows it.
    pub name: String,
    pub why: Reason,
}

/// Why a file is not graded, with what each reader can do about that.
#[derive(Clone)]
pub struct Reason {
    pub for_teacher: Sentence,
    pub for_student: Sentence,
}

impl Unused {
    pub(super) fn new(path: &Path, name: &Path, why: Reason, decoder: Decoder) -> Self {
        Self { path: decoder.show(path), name: decoder.show(name), why }
    }
}

impl From<Sentence> for Reason {
    fn from(sentence: Sentence) -> Self {
        Self { for_teacher: sentence.clone(), for_student: sentence }
    }
}

pub fn is_archive(path: &Path) -> bool {
    has_extension(path, ARCHIVES)
}

pub fn is_header(path: &Path, languages: &Languages) -> bool {
    languages.is_code(path) && languages.of(path).is_none()
}

/// Whether it is a source in any language, even one that is not graded.
pub fn is_program(path: &Path, languages: &Languages) -> bool {
    languages.of(path).is_some() || other_language(path).is_some() || has_extension(path, "ipynb")
}

pub fn is_hidden(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default();
    name.as_encoded_bytes().starts_with(b".") || name == "__MACOSX"
}

pub fn unreadable(error: &io::Error) -> Reason {
    let for_teacher = sentence!("it cannot be read: {error}", error = error);
    Reason { for_teacher, for_student: sentence!("it could not be read; tell your teacher") }
}

/// Why a file in none of the contest's languages is not graded.
pub fn not_a_source(file: &HandedIn, languages: &Languages, problems: &Problems) -> Reason {
    let name = &file.name;
    let stem = Path::new(name.file_stem().unwrap_or_default());
    let stem_text = shown(stem);
    // Only text becomes a source by getting another name.
    let is_text = (has_extension(name, "txt") || name.extension().is_none()) && holds_text(file);
    let why = match other_language(name) {
        Some(language) => sentence!(
            "it is in {language}, and only C, C++, Pascal, Java and Python are graded",
            language = language
        ),
        _ if is_archive(name) => return ARCHIVE,
        _ if is_header(name, languages) => sentence!("no program includes it"),
        _ if has_extension(name, COMPILED) => {
            sentence!("it is compiled, and only sources are graded")
        }
        _ if has_extension(name, "ipynb") => {
            sentence!("it is a notebook; save its code as a .py file")
        }
        _ if is_text && languages.of(stem).is_some() => {
            sentence!("if it is the program, rename it to {name}", name = stem_text)
        }
        _ if is_text && (problems.is_plain(&stem_text) || problems.is_named_in(&stem_text)) => {
            sentence!("if it is a program, rename it to end in .c, .cpp, .pas, .java or .py")
        }
        _ => sentence!("it is not a source in C, C++, Pascal, Java or Python"),
    };
    why.into()
}

fn other_language(path: &Path) -> Option<&'static str> {
    let mut languages = OTHER_LANGUAGES.into_iter();
    languages.find_map(|(extensions, title)| has_extension(path, extensions).then_some(title))
}

/// A compiled program, which has no extension on Linux, has a zero among its first bytes.
fn holds_text(file: &HandedIn) -> bool {
    let mut start = Vec::new();
    let text = File::open(&file.path).and_then(bubble_text::decode);
    text.and_then(|text| text.take(256).read_to_end(&mut start)).is_ok() && !start.contains(&0)
}
