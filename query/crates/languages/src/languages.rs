//! The languages of one grading.

use std::io;
use std::path::Path;
use std::sync::Arc;

use crate::build::Recipe;
use crate::each;
use crate::source::{Folder, HandedIn, Language, Source, Submission};

pub(crate) static BUILT_IN: &[&Recipe] = &[
    &each::c::C,
    &each::c::CPP,
    &each::csharp::RECIPE,
    &each::go::RECIPE,
    &each::java::RECIPE,
    &each::javascript::RECIPE,
    &each::pascal::RECIPE,
    &each::python::RECIPE,
    &each::rust::RECIPE,
];

/// Those that are built in, and those that the teacher adds.
#[derive(Clone)]
pub struct Languages {
    pub(crate) recipes: Vec<&'static Recipe>,
    /// The commands that take the place of the usual tools, by the language's title.
    pub(crate) commands: Vec<(&'static str, Vec<String>)>,
}

impl Default for Languages {
    fn default() -> Self {
        Self { recipes: BUILT_IN.into(), commands: Vec::new() }
    }
}

impl Languages {
    /// Gives a language another compiler or interpreter. A `name` that no language has is the extension
    /// of a new one, which the command interprets.
    pub fn set_command(&mut self, name: &str, command: Vec<String>) {
        let language = self.named(name).unwrap_or_else(|| {
            let recipe = each::other::recipe(name);
            self.recipes.push(recipe);
            recipe.language
        });
        self.commands.push((language.title, command));
    }

    /// By its title or an extension, in any letter case.
    pub fn named(&self, name: &str) -> Option<&'static Language> {
        self.all()
            .find(|one| one.title.eq_ignore_ascii_case(name) || is_among(name, one.extensions))
    }

    /// By the extension, in any letter case.
    pub fn of(&self, source: &Path) -> Option<&'static Language> {
        let extension = source.extension()?.to_str()?;
        self.all().find(|language| is_among(extension, language.extensions))
    }

    /// Whether a file of this name is a source or a header.
    pub fn is_code(&self, path: &Path) -> bool {
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        self.all()
            .any(|one| is_among(&extension, one.extensions) || is_among(&extension, one.headers))
    }

    /// Those that are not built in.
    pub fn added(&self) -> impl Iterator<Item = &'static Language> {
        self.all().skip(BUILT_IN.len())
    }

    /// Such as `C, C++, C#`.
    pub fn titles(&self) -> String {
        Vec::from_iter(self.all().map(Language::title)).join(", ")
    }

    /// The files should come with the most important first, as the last may be past the limit.
    /// Each result tells whether that file could be read, and which it is.
    pub fn read(&self, handed_in: &[&HandedIn]) -> (Arc<Folder>, Vec<io::Result<Arc<Source>>>) {
        let mut files = Vec::new();
        let read = |file: &&HandedIn| {
            let source =
                Source::read(files.len(), file, self.of(&file.name), self.is_code(&file.name));
            source.map(Arc::new).inspect(|source| files.push(Arc::clone(source)))
        };
        let results = handed_in.iter().map(read).collect();
        (Folder::new(files), results)
    }

    /// A program of one file, whatever lies beside it. There is none unless its name tells its language.
    pub fn read_alone(&self, path: &Path) -> Option<io::Result<Submission>> {
        self.of(path)?;
        let file = HandedIn { path: path.into(), name: path.file_name()?.into() };
        let (folder, mut sources) = self.read(&[&file]);
        sources.remove(0).map(|main| Submission::starting_at(&main, &folder)).transpose()
    }

    fn all(&self) -> impl Iterator<Item = &'static Language> {
        self.recipes.iter().map(|recipe| recipe.language)
    }
}

fn is_among(extension: &str, extensions: &[&str]) -> bool {
    extensions.iter().any(|own| own.eq_ignore_ascii_case(extension))
}

#[cfg(test)]
mod tests {
    use regex_lite::Regex;

    use super::*;
    use crate::messages::regex;

    #[test]
    fn every_expression_compiles_and_has_the_groups_that_are_read() {
        let has =
            |one: &'static str, group| regex(one).capture_names().any(|name| name == Some(group));
        for Recipe { wording, .. } in BUILT_IN {
            assert!(Regex::new(wording.place).is_ok() && has(wording.place, "line"));
            for one in wording.errors.iter().chain(wording.crashes) {
                assert!(has(one, "words"), "{one}");
            }
            assert!(wording.missing.iter().all(|one| has(one, "name")));
            for (one, sentence) in wording.plain.iter().chain(wording.in_the_line) {
                assert_eq!(has(one, "name"), sentence.english().contains("{name}"), "{one}");
            }
            let others = [wording.out_of_memory, wording.syntax_errors, wording.noise].concat();
            let others = others
                .into_iter()
                .chain(wording.led_from)
                .chain(wording.dead_thread.map(|(one, _)| one));
            for one in others {
                assert!(!regex(one).is_match(""), "{one}");
            }
        }
    }
}
