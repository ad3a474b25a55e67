//! What a source offers to other files, and what it needs from them. An outline is a good guess:
//! where it takes in a file too many, the program is [also tried](super::Submission::smaller) without.

pub mod c;
pub mod java;
mod pascal;
mod python;

use std::collections::BTreeSet;

use super::Language;

#[derive(Default)]
pub struct Outline {
    /// Whether a program can start here.
    pub has_main: bool,
    /// The functions, variables or classes that it defines.
    pub offers: BTreeSet<String>,
    /// Those that another source may have to define.
    pub needs: Vec<String>,
    /// The headers, units or modules that it asks for.
    pub requests: Vec<Request>,
    /// Whether they count only at their very path, and not in another folder or letter case.
    pub requests_are_exact: bool,
}

/// A path at which the compiler or interpreter will look for a file.
pub enum Request {
    FromThisFile(String),
    FromMainFile(String),
}

impl Outline {
    pub fn of(source: &[u8], language: Language) -> Self {
        let text = String::from_utf8_lossy(source);
        match language {
            Language::C | Language::Cpp => c::outline(&text, language),
            Language::Pascal => pascal::outline(&text),
            Language::Java => java::outline(&text),
            Language::Python => python::outline(&text),
        }
    }
}
