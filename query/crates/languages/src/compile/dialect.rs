//! The ways in which a source is read, if the usual one does not compile.

use super::Toolchains;
use super::tool::Family;
use crate::source::{Language, Source};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Dialect {
    pub language: Language,
    /// They follow the tool's own flags.
    pub flags: &'static [&'static str],
}

const USUAL: &[&str] = &[];
const DELPHI: &[&str] = &["-Mdelphi"];
const LAZARUS: &[&str] = &["-Mobjfpc", "-Scghi"];

impl Toolchains<'_> {
    /// In the order to try them in. `language` is what the source is first taken for.
    pub(super) fn dialects(&self, source: &Source, language: Language) -> Vec<Dialect> {
        let is_capital_c = source.name.ends_with(".C");
        let is_fixed = self.tools.get(&language).is_some_and(|tool| tool.fixes_dialect);
        let other_language = match language {
            Language::C if is_capital_c || !is_fixed => Some(Language::Cpp),
            Language::Cpp if is_capital_c => Some(Language::C),
            _ => None,
        };
        let mut dialects = Vec::new();
        for language in [language].into_iter().chain(other_language) {
            let Some(tool) = self.tools.get(&language) else { continue };
            let extension = source.path.extension().unwrap_or_default().to_ascii_lowercase();
            let all_flags: &[&[&str]] = match language {
                _ if tool.fixes_dialect => &[USUAL],
                // C++11 still has `gets`.
                Language::Cpp if tool.family != Family::Other => {
                    &[USUAL, &["-std=gnu++20"], &["-std=gnu++11"]]
                }
                // Each editor's own projects come first.
                Language::Pascal if extension == "dpr" => &[DELPHI, LAZARUS, USUAL],
                Language::Pascal if extension == "lpr" => &[LAZARUS, DELPHI, USUAL],
                Language::Pascal => &[USUAL, &["-Mobjfpc"], DELPHI],
                _ => &[USUAL],
            };
            dialects.extend(all_flags.iter().map(|&flags| Dialect { language, flags }));
        }
        dialects
    }
}
