//! Files that are not graded, and why.

use std::io;
use std::path::Path;

use crate::source::Language;
use crate::text;

const ARCHIVES: [&str; 9] = ["zip", "rar", "7z", "tar", "gz", "tgz", "bz2", "xz", "zst"];
const HEADERS: [&str; 5] = ["h", "hpp", "hh", "hxx", "inc"];

pub const ARCHIVE: &str = "it is an archive; unpack it, and grade again";
pub const HIDDEN: &str = "it is hidden";
/// A link could lead to a classmate's work.
pub const LINK: &str = "it is a link or another special file; put a copy in its place";

/// Its texts are safe to show.
#[derive(Clone)]
pub struct Unused {
    /// As the teacher knows it.
    pub path: String,
    /// As the student knows it.
    pub name: String,
    pub why: String,
}

impl Unused {
    pub(super) fn new(path: &Path, name: &Path, why: impl Into<String>) -> Self {
        Self { path: text::name(path), name: text::name(name), why: why.into() }
    }
}

pub fn is_archive(path: &Path) -> bool {
    has_extension(path, &ARCHIVES)
}

pub fn is_hidden(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default();
    name.as_encoded_bytes().starts_with(b".") || name == "__MACOSX"
}

pub fn unreadable(error: &io::Error) -> String {
    format!("it cannot be read: {error}")
}

/// Why a file in no known language is not graded.
pub fn not_a_source(path: &Path) -> String {
    let stem = Path::new(path.file_stem().unwrap_or_default());
    let advice = "if it is a program, rename it to end in .c, .cpp, .pas, .java or .py";
    match path.extension().map(text::name) {
        _ if is_archive(path) => ARCHIVE.into(),
        _ if has_extension(path, &HEADERS) => "no program includes it".into(),
        Some(extension) if Language::of(stem).is_some() => format!(
            ".{extension} is not a known language; if it is the program, rename it to {}",
            text::name(stem)
        ),
        Some(extension) => format!(".{extension} is not a known language; {advice}"),
        None => format!("its name does not tell its language; {advice}"),
    }
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    let own = path.extension().unwrap_or_default();
    extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension))
}
