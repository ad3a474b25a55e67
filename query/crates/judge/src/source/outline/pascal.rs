//! The outline of a Pascal source.

use super::{Outline, Request};
use crate::source::Language;
use crate::source::tokens::{is_name, tokens};

pub(super) fn outline(text: &str) -> Outline {
    let (directives, code): (Vec<_>, Vec<_>) =
        tokens(text, Language::Pascal).into_iter().partition(|token| token.starts_with("{$"));
    let is_unit = code.first().is_some_and(|word| word.eq_ignore_ascii_case("unit"));
    let mut requests = Vec::from_iter(directives.into_iter().filter_map(included));
    for statement in code.split(|&token| token == ";") {
        let mut from_uses = statement.iter().skip_while(|word| !word.eq_ignore_ascii_case("uses"));
        if from_uses.next().is_some() {
            requests
                .extend(from_uses.flat_map(|token| unit_files(token)).map(Request::FromMainFile));
        }
    }
    Outline { has_main: !is_unit, requests, ..Outline::default() }
}

/// The file in `{$I file}` or `{$INCLUDE file}`.
fn included(directive: &str) -> Option<Request> {
    let (name, file) = directive.trim_matches(['{', '$', '}']).split_once(' ')?;
    let is_include = name.eq_ignore_ascii_case("i") || name.eq_ignore_ascii_case("include");
    is_include.then(|| Request::FromThisFile(path(file)))
}

/// The files that a token of a clause such as `uses Math, Tiles in 'lib\Tiles.pas'` may stand for.
fn unit_files(token: &str) -> Vec<String> {
    if token.starts_with('\'') {
        vec![path(token)]
    } else if is_name(token) {
        // The compiler finds a name in lower case, however the program spells it.
        ["pas", "pp"].map(|extension| format!("{}.{extension}", token.to_lowercase())).into()
    } else {
        Vec::new()
    }
}

fn path(written: &str) -> String {
    written.trim().trim_matches('\'').replace('\\', "/")
}
