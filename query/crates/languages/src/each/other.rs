//! Any other interpreted language, as `--language rb=ruby` adds it.

use anyhow::Result;

use crate::build::{Bench, Installation, Recipe, Site, Start, Tool, Toolchain};
use crate::messages::Wording;
use crate::source::Language;
use crate::source::tokens::Notation;

/// It is made once, and lives as long as the program.
pub fn recipe(extension: &str) -> &'static Recipe {
    let extension: &str = extension.to_lowercase().leak();
    let language = Language {
        title: extension,
        extensions: vec![extension].leak(),
        notation: Notation { comments: &[], verbatim: &[], quotes: "" },
        ..Language::INTERPRETED
    };
    Box::leak(Box::new(Recipe {
        language: Box::leak(language.into()),
        installation: Installation {
            programs: &[],
            flags: &[],
            path_flags: &["-I"],
            package: "it",
        },
        // No text prints 0 in every language, but an empty program is right in all.
        trivial: "",
        set_up: |setup| Ok(Box::new(Interpreter(setup.tool()?))),
        wording: &WORDING,
    }))
}

/// Many interpreters start an error with its place, as in `main.rb:2: words`.
static WORDING: Wording = Wording { crashes: &[r"\A.*?:\d+: ?(?<words>.+)"], ..Wording::UNKNOWN };

struct Interpreter(Tool);

impl Toolchain for Interpreter {
    fn build(&self, bench: &mut Bench) -> Result<()> {
        let start = |site: &mut Site| {
            site.copy_files()?;
            let command = self.0.with(&[site.path(&site.main().path)]);
            Ok(site.interpreted(Start {
                command,
                imports_from_current_folder: true,
                ..Start::default()
            }))
        };
        bench.try_with(bench.named(), &start)?;
        bench.try_with(bench.whole_folder(), &start)
    }
}
