//! Files that are not graded, and why.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use bubble_languages::{HandedIn, Languages, has_extension};
use bubble_locale::{Sentence, sentence};
use bubble_text::shown;

use super::problems::Problems;

const ARCHIVES: &str = "zip rar 7z tar gz tgz bz2 xz zst";
const COMPILED: &str = "exe o obj dll class jar pyc ppu dcu";
/// The extensions, the title, and the usual interpreter if there is one.
const OTHER_LANGUAGES: [(&str, &str, Option<&str>); 9] = [
    ("ts", "TypeScript", None),
    ("kt kts", "Kotlin", None),
    ("rb", "Ruby", Some("ruby")),
    ("php", "PHP", Some("php")),
    ("swift", "Swift", None),
    ("lua", "Lua", Some("lua")),
    ("hs", "Haskell", Some("runghc")),
    ("vb bas", "Basic", None),
    ("sb2 sb3", "Scratch", None),
];

pub const MADE_BY_A_TOOL: Sentence = sentence!("a tool made this folder");
pub const ARCHIVE: Reason = Reason {
    for_teacher: sentence!(
        "it is an archive, but no zip file; ask for a zip, or unpack it and grade again"
    ),
    for_student: sentence!(
        "it is an archive, but no zip file; send a zip, or the files themselves"
    ),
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
        Some((title, interpreter)) => {
            return in_another_language(name, title, interpreter, languages);
        }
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
        _ if is_text && !problems.named_in(&stem_text).is_empty() => {
            sentence!(
                "if it is a program, rename it to end in its language's extension, such as .py"
            )
        }
        _ => sentence!(
            "it is not a source in any of these languages: {languages}",
            languages = languages.titles()
        ),
    };
    why.into()
}

fn in_another_language(
    name: &Path,
    title: &str,
    interpreter: Option<&str>,
    languages: &Languages,
) -> Reason {
    let for_student = sentence!(
        "it is in {language}, and only these are graded: {languages}",
        language = title,
        languages = languages.titles()
    );
    let advice = |interpreter| {
        let extension = shown(name.extension().unwrap_or_default()).to_lowercase();
        let option = format!("--language {extension}={interpreter}");
        sentence!(
            "it is in {language}; to grade it, add {option}",
            language = title,
            option = option
        )
    };
    Reason { for_teacher: interpreter.map_or(for_student.clone(), advice), for_student }
}

fn other_language(path: &Path) -> Option<(&'static str, Option<&'static str>)> {
    let found =
        OTHER_LANGUAGES.into_iter().find(|(extensions, ..)| has_extension(path, extensions));
    found.map(|(_, title, interpreter)| (title, interpreter))
}

/// A compiled program, which has no extension on Linux, has a zero among its first bytes.
fn holds_text(file: &HandedIn) -> bool {
    let mut start = Vec::new();
    let text = File::open(&file.path).and_then(bubble_text::decode);
    text.and_then(|text| text.take(256).read_to_end(&mut start)).is_ok() && !start.contains(&0)
}
