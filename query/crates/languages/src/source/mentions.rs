//! The files that a source mentions, as in `#include "tiles.h"`, `import tiles` or `open("t.json")`.
//!
//! It may find too many or too few. That changes which sources a page shows, but a toolchain gets
//! the whole folder, and takes what it needs.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, is_separator};
use std::sync::{Arc, OnceLock};

use super::tokens::{is_name, tokens};
use super::{Folder, Language, Source, java};

/// What a folder's files are called in a source. Each is known by its number.
pub struct Offers {
    /// By file name, in lower case.
    files: HashMap<String, Vec<usize>>,
    /// Python's modules, Pascal's units and Java's classes.
    modules: HashMap<(Language, String), Vec<usize>>,
    /// What each file mentions, once that is known.
    mentioned: Vec<OnceLock<Vec<usize>>>,
}

impl Offers {
    pub fn of(files: &[Arc<Source>]) -> Self {
        let mentioned = files.iter().map(|_| OnceLock::new()).collect();
        let mut offers = Self { files: HashMap::new(), modules: HashMap::new(), mentioned };
        for file in files {
            offers.files.entry(lower_case_name(&file.path)).or_default().push(file.number);
            let Some(language) = file.language() else { continue };
            let names = match language {
                Language::Java if file.past_limit.is_none() => java::top_classes(&file.text()),
                Language::Python if file.file_stem() == "__init__" => {
                    Vec::from_iter(file.name.rsplit(is_separator).nth(1).map(String::from))
                }
                Language::Pascal if file.has_main => Vec::new(),
                Language::C | Language::Cpp => Vec::new(),
                _ => vec![file.file_stem().into()],
            };
            for name in names {
                offers.modules.entry(key(language, &name)).or_default().push(file.number);
            }
        }
        offers
    }

    pub fn files_named(&self, path: &Path) -> &[usize] {
        self.files.get(&lower_case_name(path)).map_or(&[], Vec::as_slice)
    }
}

impl Folder {
    /// `main`, then the files that it mentions, then those that they mention, and so on.
    pub(super) fn mentioned_from(&self, main: &Source, language: Language) -> Vec<Arc<Source>> {
        let mut found = vec![main.number];
        let mut known = HashSet::from([main.number]);
        let mut next = 0;
        while let Some(&number) = found.get(next) {
            let mentioned = self.offers.mentioned[number]
                .get_or_init(|| self.mentioned_in(&self.files[number], language));
            found.extend(mentioned.iter().filter(|&&number| known.insert(number)));
            next += 1;
        }
        found.into_iter().map(|number| Arc::clone(&self.files[number])).collect()
    }

    fn mentioned_in(&self, source: &Source, language: Language) -> Vec<usize> {
        let text = source.text();
        let mut paths = BTreeSet::new();
        let mut names = BTreeSet::new();
        for token in tokens(&text, language) {
            if is_name(token) && language != Language::Python {
                names.insert(token);
            } else if token.contains('.') {
                // A path is in a string, or in a directive such as `{$I tiles.inc}`.
                let token = token
                    .strip_prefix("{$")
                    .and_then(|all| all.split_once(' '))
                    .map_or(token, |(_, path)| path);
                paths.extend(token.split(['"', '\'', '<', '>', '}']));
            }
        }
        if language == Language::Python {
            let imports =
                text.lines().filter(|line| line.contains("import") || line.contains("__all__"));
            let words = imports.flat_map(|line| {
                line.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
            });
            names.extend(words);
        }
        let files = paths.into_iter().filter_map(|path| Some(self.find(source, path)?.number));
        let modules = names.into_iter().flat_map(|name| self.modules_named(source, language, name));
        files.chain(modules).collect()
    }

    /// Of namesakes, as in `old/calc.py` and `new/calc.py`, only the nearest. In Java they may be
    /// classes of different packages.
    fn modules_named(&self, from: &Source, language: Language, name: &str) -> Vec<usize> {
        let mut numbers =
            self.offers.modules.get(&key(language, name)).cloned().unwrap_or_default();
        // Two programs may each have a class `Main`.
        if language == Language::Java && numbers.contains(&from.number) {
            return Vec::new();
        }
        let folders_apart = |&number: &usize| from.distance_to(&self.files[number]).0;
        let nearest = numbers.iter().map(folders_apart).min();
        numbers
            .retain(|number| language == Language::Java || Some(folders_apart(number)) == nearest);
        numbers
    }
}

/// Only Pascal ignores letter case.
fn key(language: Language, name: &str) -> (Language, String) {
    (language, if language == Language::Pascal { name.to_lowercase() } else { name.into() })
}

fn lower_case_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}
