//! The languages of one grading.

use std::io;
use std::path::Path;
use std::sync::Arc;

use crate::source::{Folder, HandedIn, Language, Source};

#[derive(Clone, Default)]
pub struct Languages {}

impl Languages {
    /// By the extension, in any letter case.
    pub fn of(&self, source: &Path) -> Option<Language> {
        Language::of(source)
    }

    /// Whether a file of this name is a source or a header.
    pub fn is_code(&self, path: &Path) -> bool {
        Source::is_code(path)
    }

    /// Such as `C, C++, Pascal`.
    pub fn titles(&self) -> String {
        Language::ALL.map(Language::title).join(", ")
    }

    /// The files should come with the most important first, as the last may be past the limit.
    /// Each result tells whether that file could be read, and which it is.
    pub fn read(&self, files: &[&HandedIn]) -> (Arc<Folder>, Vec<io::Result<Arc<Source>>>) {
        Folder::read(files)
    }
}
