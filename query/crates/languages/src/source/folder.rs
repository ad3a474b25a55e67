//! One contestant's files, and which of them a source mentions, as in `#include "tiles.h"`,
//! `import tiles` or `open("t.json")`.
//!
//! It may find too many or too few. Those that it finds are only the first way to build a program.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::file::Source;
use super::language::Language;
use crate::encoding::Decoder;

pub struct Folder {
    /// In the order in which they were given.
    pub files: Vec<Arc<Source>>,
    /// For all that the student wrote or printed.
    pub decoder: Decoder,
    /// The numbers of the files, by their names in lower case.
    by_file_name: HashMap<String, Vec<usize>>,
    /// The same by a language's title and a name that they [offer](Language::offers).
    by_offer: HashMap<(&'static str, String), Vec<usize>>,
    /// What each file mentions, once that is known.
    mentioned: Vec<OnceLock<Vec<usize>>>,
}

impl Folder {
    pub(crate) fn new(files: Vec<Arc<Source>>) -> Arc<Self> {
        let mut by_file_name = HashMap::<_, Vec<_>>::new();
        let mut by_offer = HashMap::<_, Vec<_>>::new();
        for file in &files {
            by_file_name.entry(lower_case_name(&file.path)).or_default().push(file.number);
            let Some(language) = file.language() else { continue };
            let text = file.text();
            for name in
                BTreeSet::from_iter((language.offers)(&file.path, &language.notation.tokens(&text)))
            {
                by_offer.entry((language.title, name)).or_default().push(file.number);
            }
        }
        let decoder = Decoder::guess(files.iter().map(|file| &file.bytes[..]));
        let mentioned = files.iter().map(|_| OnceLock::new()).collect();
        Arc::new(Self { files, decoder, by_file_name, by_offer, mentioned })
    }

    /// The file at a path that `from` names. Failing that, it is the nearest one of that name in any
    /// letter case, as Windows or an editor's project would have found it.
    pub(crate) fn find(&self, from: &Source, written: &str) -> Option<&Arc<Source>> {
        let written = PathBuf::from(written.replace('\\', "/"));
        let wanted = from.beside(&written);
        let namesakes = self.by_file_name.get(&lower_case_name(&written))?;
        namesakes.iter().map(|&number| &self.files[number]).min_by_key(|file| {
            let has_own_path = file.path.ends_with(&written);
            (Some(&file.path) != wanted.as_ref(), !has_own_path, from.distance_to(file))
        })
    }

    /// The sources that offer a name, the nearest to `from` first.
    pub(crate) fn offering(
        &self,
        language: &Language,
        name: String,
        from: &Source,
    ) -> Vec<&Arc<Source>> {
        let numbers = self.by_offer.get(&(language.title, name)).into_iter().flatten();
        let mut sources = Vec::from_iter(numbers.map(|&number| &self.files[number]));
        sources.sort_by_key(|source| from.distance_to(source));
        sources
    }

    /// `first`, then the files that it mentions, then those that they mention, and so on.
    pub(crate) fn mentioned_from(&self, first: &Source, language: &Language) -> Vec<Arc<Source>> {
        let mut found = vec![first.number];
        let mut known = HashSet::from([first.number]);
        let mut next = 0;
        while let Some(&number) = found.get(next) {
            let mentioned = self.mentioned[number]
                .get_or_init(|| self.mentioned_in(&self.files[number], language));
            found.extend(mentioned.iter().filter(|&&number| known.insert(number)));
            next += 1;
        }
        found.into_iter().map(|number| Arc::clone(&self.files[number])).collect()
    }

    fn mentioned_in(&self, source: &Source, language: &Language) -> Vec<usize> {
        let text = source.text();
        let tokens = language.notation.tokens(&text);
        // A path is in a string, or in a directive such as `{$I tiles.inc}`.
        let paths = tokens.iter().filter(|token| token.len() > 1 && token.contains('.')).flat_map(
            |token| {
                let after_directive = token.strip_prefix("{$").and_then(|all| all.split_once(' '));
                after_directive
                    .map_or(*token, |(_, path)| path)
                    .split(['"', '\'', '`', '<', '>', '}'])
            },
        );
        let files =
            BTreeSet::from_iter(paths).into_iter().filter_map(|path| self.find(source, path));
        let names = BTreeSet::from_iter((language.mentions)(&text, &tokens));
        let modules = names.into_iter().flat_map(|name| self.meant_by(language, name, source));
        files.chain(modules).map(|file| file.number).collect()
    }

    /// Of `calc.py` and `old/calc.py`, only the nearer. `a/Calc.java` and `b/Calc.java` are both kept,
    /// as they may be classes of two packages.
    fn meant_by(&self, language: &Language, name: String, from: &Source) -> Vec<&Arc<Source>> {
        let mut sources = self.offering(language, name, from);
        // Two programs may each have a class `Main`.
        if sources.iter().any(|source| source.number == from.number) {
            return Vec::new();
        }
        let nearest = sources.first().map(|source| from.folders_to(source));
        let mut folders = HashSet::new();
        sources.retain(|source| {
            Some(from.folders_to(source)) == nearest && folders.insert(source.folder().to_owned())
        });
        sources
    }
}

fn lower_case_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}
