//! Splits a source into words and signs, without its comments.

use super::Language;

/// A name, a number, a literal with its quotes, a compiler directive, or one sign.
/// Each is a slice of the source.
pub fn tokens(mut text: &str, language: Language) -> Vec<&str> {
    let mut tokens = Vec::new();
    loop {
        text = text.trim_start();
        if text.is_empty() {
            return tokens;
        }
        let comment = comment_len(text, language);
        let (token, rest) = text.split_at(comment.unwrap_or_else(|| token_len(text, language)));
        if comment.is_none() {
            tokens.push(token);
        }
        text = rest;
    }
}

/// A source without its comments and strings, with a space between its words and signs.
pub fn code_only(source: &[u8], language: Language) -> String {
    let text = String::from_utf8_lossy(source);
    let mut code = tokens(&text, language);
    code.retain(|token| !token.starts_with(['"', '\'']) && !token.starts_with("R\""));
    code.join(" ")
}

/// The name in a line such as `#include "tiles.h"`, if it stands between these signs.
pub fn included(line: &str, open: char, close: char) -> Option<&str> {
    let name = line.trim_start().strip_prefix('#')?.trim_start().strip_prefix("include")?;
    Some(name.trim_start().strip_prefix(open)?.split_once(close)?.0)
}

pub fn is_name(token: &str) -> bool {
    token.starts_with(|first: char| is_letter(first) && !first.is_ascii_digit())
}

fn is_letter(letter: char) -> bool {
    letter.is_alphanumeric() || "_$".contains(letter)
}

fn comment_len(text: &str, language: Language) -> Option<usize> {
    match language {
        Language::Python => text.starts_with('#').then(|| line_len(text)),
        _ if text.starts_with("//") => Some(line_len(text)),
        Language::Pascal if text.starts_with("{$") => None,
        Language::Pascal => enclosed_len(text, "{", "}").or_else(|| enclosed_len(text, "(*", "*)")),
        _ => enclosed_len(text, "/*", "*/"),
    }
}

fn token_len(text: &str, language: Language) -> usize {
    let long_token = match language {
        Language::Pascal => enclosed_len(text, "{$", "}").or_else(|| enclosed_len(text, "'", "'")),
        Language::C | Language::Cpp if text.starts_with('#') => Some(line_len(text)),
        Language::C | Language::Cpp => enclosed_len(text, "R\"(", ")\""),
        Language::Java | Language::Python => {
            enclosed_len(text, "\"\"\"", "\"\"\"").or_else(|| enclosed_len(text, "'''", "'''"))
        }
    };
    let first = text.chars().next().expect("it is not empty");
    let end_of = |belongs: fn(char) -> bool| text.find(|letter| !belongs(letter));
    long_token.unwrap_or_else(|| match first {
        '"' | '\'' => literal_len(text, first),
        // C++ may write a number as 1'000.
        '0'..='9' => end_of(|letter| is_letter(letter) || letter == '\'').unwrap_or(text.len()),
        _ if is_letter(first) => end_of(is_letter).unwrap_or(text.len()),
        _ => first.len_utf8(),
    })
}

fn line_len(text: &str) -> usize {
    text.find(['\n', '\r']).unwrap_or(text.len())
}

/// If the text starts with `open`, its length up to the end of `close`.
fn enclosed_len(text: &str, open: &str, close: &str) -> Option<usize> {
    let inside = text.strip_prefix(open)?;
    Some(inside.find(close).map_or(text.len(), |at| open.len() + at + close.len()))
}

/// One that is not closed ends with its line.
fn literal_len(text: &str, quote: char) -> usize {
    let mut letters = text.char_indices().skip(1);
    while let Some((at, letter)) = letters.next() {
        if letter == '\\' {
            letters.next();
        } else if letter == quote || letter == '\n' {
            return at + 1;
        }
    }
    text.len()
}
