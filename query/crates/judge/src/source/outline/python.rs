//! The outline of a Python source.

use super::{Outline, Request};
use crate::source::Language;
use crate::source::tokens::{is_name, tokens};

pub(super) fn outline(text: &str) -> Outline {
    let tokens = tokens(text, Language::Python);
    let mut outline = Outline {
        // A program that changes `sys.path` may find its modules in other folders.
        requests_are_exact: !tokens.windows(3).any(|words| words == ["sys", ".", "path"]),
        ..Outline::default()
    };
    let mut code = &tokens[..];
    while let [token, rest @ ..] = code {
        let before = &text[..token.as_ptr().addr() - text.as_ptr().addr()];
        if before.is_empty() || before.ends_with(['\n', '\r']) {
            outline.has_main |= does_something(code);
        }
        code = rest;
        if *token == "from" {
            outline.requests.extend(take_from_import(&mut code));
        } else if *token == "import" {
            let modules = take_names(&mut code);
            let files = modules.iter().flat_map(|module| module_files(module));
            outline.requests.extend(files.map(Request::FromMainFile));
        }
    }
    outline
}

/// Whether a statement that is not indented does more than define a name.
fn does_something(mut statement: &[&str]) -> bool {
    let name = take_dotted_name(&mut statement);
    matches!(name[..], ["if" | "for" | "while" | "with" | "try"])
        || !name.is_empty() && statement.first() == Some(&"(")
}

/// Takes what follows `from` in `from .package import a, b`. Each of these may be a module.
fn take_from_import(code: &mut &[&str]) -> Vec<Request> {
    let mut dots = 0;
    while take(code, ".") {
        dots += 1;
    }
    let package = if code.first() == Some(&"import") { Vec::new() } else { take_dotted_name(code) };
    if !take(code, "import") {
        return Vec::new();
    }
    take(code, "(");
    let mut files = module_files(&package);
    for name in take_names(code) {
        files.extend(module_files(&[&package[..], &name].concat()));
    }
    let request = |file: String| match dots {
        0 => Request::FromMainFile(file),
        _ => Request::FromThisFile("../".repeat(dots - 1) + &file),
    };
    files.into_iter().map(request).collect()
}

/// Takes a list such as `a.b as c, d`.
fn take_names<'a>(code: &mut &[&'a str]) -> Vec<Vec<&'a str>> {
    let mut names = Vec::new();
    loop {
        names.push(take_dotted_name(code));
        if take(code, "as") {
            take_dotted_name(code);
        }
        if !take(code, ",") {
            return names;
        }
    }
}

/// Takes the parts of a name such as `a.b`, as many as a real one may have.
fn take_dotted_name<'a>(code: &mut &[&'a str]) -> Vec<&'a str> {
    let mut parts = Vec::new();
    while let [part, rest @ ..] = *code
        && is_name(part)
        && parts.len() < 10
    {
        parts.push(*part);
        *code = rest;
        if !take(code, ".") {
            break;
        }
    }
    parts
}

fn take(code: &mut &[&str], token: &str) -> bool {
    let is_next = code.first() == Some(&token);
    if is_next {
        *code = &code[1..];
    }
    is_next
}

/// The files that importing `a.b` may load.
fn module_files(parts: &[&str]) -> Vec<String> {
    let paths = (1..=parts.len()).map(|len| parts[..len].join("/"));
    paths.flat_map(|path| [format!("{path}.py"), format!("{path}/__init__.py")]).collect()
}
