//! The ways in which a source is read, if the usual one does not compile.

use std::collections::BTreeMap;

use super::tool::{Family, Tool};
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

impl Dialect {
    /// In the order to try them in. `language` is what the source is first taken for.
    pub fn all(source: &Source, language: Language, tools: &BTreeMap<Language, Tool>) -> Vec<Self> {
        let is_capital_c = source.name.ends_with(".C");
        let other_language = match language {
            Language::C
                if is_capital_c || tools.get(&language).is_none_or(|c| !c.fixes_dialect) =>
            {
                Some(Language::Cpp)
            }
            Language::Cpp if is_capital_c => Some(Language::C),
            _ => None,
        };
        let mut dialects = Vec::new();
        for language in [language].into_iter().chain(other_language) {
            let Some(tool) = tools.get(&language) else { continue };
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
            dialects.extend(all_flags.iter().map(|&flags| Self { language, flags }));
        }
        dialects
    }
}
