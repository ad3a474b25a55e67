//! What can be known of a language without its tools.

use std::path::Path;

use super::tokens::{Notation, is_name};

pub struct Language {
    pub(crate) title: &'static str,
    /// The first is also the language's name in options.
    pub(crate) extensions: &'static [&'static str],
    /// The extensions of the files that its sources include.
    pub(crate) headers: &'static [&'static str],
    pub(crate) notation: Notation,
    /// Whether a program can start in a source with these tokens.
    pub(crate) has_main: fn(&[&str]) -> bool,
    /// The names by which other sources use this one, such as its classes.
    pub(crate) offers: fn(&Path, &[&str]) -> Vec<String>,
    /// The names in a source that another may offer. Paths in its strings count in any language.
    pub(crate) mentions: fn(&str, &[&str]) -> Vec<String>,
    /// The titles of the languages whose sources may be linked with its own, unmentioned.
    pub(crate) links_with: &'static [&'static str],
    pub(crate) runs_any_source: bool,
}

impl Language {
    /// What a compiled language starts from.
    pub(crate) const COMPILED: Self = Self {
        title: "",
        extensions: &[],
        headers: &[],
        notation: Notation::LIKE_C,
        has_main: |tokens| tokens.contains(&"main"),
        offers: |_, _| Vec::new(),
        mentions: |_, tokens| {
            tokens.iter().filter(|one| is_name(one)).map(|&one| one.into()).collect()
        },
        links_with: &[],
        runs_any_source: false,
    };

    /// What an interpreted language starts from: each source is a module, and may be a program.
    pub(crate) const INTERPRETED: Self = Self {
        has_main: |tokens| !tokens.is_empty(),
        offers: |path, _| vec![stem(path)],
        runs_any_source: true,
        ..Self::COMPILED
    };

    pub fn title(&self) -> &'static str {
        self.title
    }

    /// Whether any source can be run, so that only a run tells a program from a module.
    pub fn runs_any_source(&self) -> bool {
        self.runs_any_source
    }
}

impl PartialEq for Language {
    fn eq(&self, other: &Self) -> bool {
        self.title == other.title
    }
}

/// `tiles` for `lib/tiles.py`.
pub(crate) fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into()
}

/// The [stem], or the name of the folder if the stem is that of a folder's `index` file:
/// `tiles` for `tiles/__init__.py`.
pub(crate) fn module_name(path: &Path, index: &str) -> String {
    let folder = path.parent().and_then(Path::file_name).filter(|_| stem(path) == index);
    folder.map_or_else(|| stem(path), |folder| folder.to_string_lossy().into())
}
