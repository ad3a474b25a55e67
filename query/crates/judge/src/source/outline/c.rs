//! The outline of a C or C++ source.

use std::path::Path;

use super::{Outline, Request};
use crate::source::Language;
use crate::source::tokens::{is_name, tokens};

/// What may stand between a function's parameters and its body.
const QUALIFIERS: [&str; 4] = ["const", "noexcept", "override", "final"];

/// What a source offers by having the name of a header: `tiles.cpp` defines what `tiles.h` declares.
pub fn companion(file: &Path) -> String {
    format!("{}.h", file.file_stem().unwrap_or_default().to_string_lossy().to_lowercase())
}

pub(super) fn outline(text: &str, language: Language) -> Outline {
    let (directives, code): (Vec<_>, Vec<_>) =
        tokens(text, language).into_iter().partition(|token| token.starts_with('#'));
    let mut outline = Outline { has_main: code.contains(&"main"), ..Outline::default() };
    for header in directives.iter().filter_map(|line| included(line, '"', '"')) {
        outline.needs.push(companion(Path::new(header)));
        outline.requests.push(Request::FromThisFile(header.into()));
    }
    add_declarations(&code, &mut outline);
    // Old C calls functions that it never declared.
    if language == Language::C {
        let calls = code.windows(2).filter(|pair| is_name(pair[0]) && pair[1] == "(");
        outline.needs.extend(calls.map(|pair| pair[0].into()));
    }
    outline
}

/// Adds the functions and variables that are declared or defined outside of any function.
fn add_declarations<'a>(mut code: &'a [&'a str], outline: &mut Outline) {
    let mut is_extern = false;
    while let [token, rest @ ..] = code {
        code = rest;
        let is_defined = match (*token, rest.first().copied()) {
            ("extern", _) | (";" | "{", _) => {
                is_extern = *token == "extern";
                continue;
            }
            (_, Some("(")) if is_name(token) => {
                code = after_brackets(code, "(", ")");
                while code.first().is_some_and(|next| QUALIFIERS.contains(next)) {
                    code = &code[1..];
                }
                let is_defined = code.first() != Some(&";");
                code = after_brackets(code, "{", "}");
                is_defined
            }
            (_, Some("=" | "[" | "," | ";")) if is_name(token) => !is_extern,
            _ => continue,
        };
        if is_defined {
            outline.offers.insert((*token).into());
        } else {
            outline.needs.push((*token).into());
        }
    }
}

/// If the code starts with `open`, what follows the matching `close`.
fn after_brackets<'a>(code: &'a [&'a str], open: &str, close: &str) -> &'a [&'a str] {
    if code.first() != Some(&open) {
        return code;
    }
    let mut depth = 0;
    for (at, &token) in code.iter().enumerate() {
        depth += i32::from(token == open) - i32::from(token == close);
        if depth == 0 {
            return &code[at + 1..];
        }
    }
    &[]
}

/// The name in a line such as `#include "tiles.h"`, if it stands between these signs.
fn included(directive: &str, open: char, close: char) -> Option<&str> {
    let name = directive.strip_prefix('#')?.trim_start().strip_prefix("include")?.trim_start();
    Some(name.strip_prefix(open)?.split_once(close)?.0)
}

/// The headers in angle brackets that the source includes before it does anything else.
pub fn leading_headers(text: &str) -> Vec<&str> {
    let mut headers = Vec::new();
    for token in tokens(text, Language::Cpp) {
        // A backslash at the end of a comment would hide the next line.
        let before = &text[..token.as_ptr().addr() - text.as_ptr().addr()];
        match included(token, '<', '>') {
            Some(header) if !before.contains('\\') && headers.len() < 100 => headers.push(header),
            _ => break,
        }
    }
    headers
}

/// Whether a source has something that only C++ has.
pub fn looks_like_cpp(source: &[u8]) -> bool {
    let is_cpp = |token: &&str| match included(token, '<', '>') {
        Some(header) => !header.ends_with(".h") || header.contains("c++"),
        None => ["namespace", "template", "cin", "cout"].contains(token),
    };
    tokens(&String::from_utf8_lossy(source), Language::Cpp).iter().any(is_cpp)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn declarations_are_needs_and_definitions_are_offers() {
        let source = "#include \"lib/Tiles.hpp\"\n#define twice(x) f(x)\nextern int total; int n = 1'0;\n\
            long earned(long); struct B { int at() const; }; // main\n\
            int B::size() const { int local; hidden(); }";
        let outline = outline(source, Language::Cpp);
        assert_eq!(outline.needs, ["tiles.h", "total", "earned", "at"]);
        assert_eq!(Vec::from_iter(outline.offers), ["n", "size"]);
        assert!(!outline.has_main);
    }

    #[test]
    fn leading_headers_end_at_anything_else() {
        let headers = leading_headers(
            "/* x */ #include <set>\n# include<map> // y\n#define a\n#include <list>",
        );
        assert_eq!(headers, ["set", "map"]);
        assert!(leading_headers("// C:\\\n#include <set>").is_empty());
    }
}
