//! Patterns for the names in a class's folder, such as `homework_*_{name}_{file}`.

use std::collections::HashSet;
use std::str::FromStr;

const WILDCARDS: [&str; 7] = ["*", "{name}", "{file}", "{id}", "{number}", "{date}", "{anon}"];

/// A teacher's own pattern.
#[derive(Clone)]
pub struct Pattern(pub(super) String);

/// What the wildcards stand for in one name. Those that the pattern lacks are empty.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Fields<'a> {
    /// The contestant, from `{name}` or `{anon}`.
    pub name: &'a str,
    pub file: &'a str,
    /// Digits that tell namesakes apart.
    pub id: &'a str,
    /// Digits that say nothing about the contestant.
    pub number: &'a str,
    /// It tells one contestant's attempts apart.
    pub date: &'a str,
}

impl FromStr for Pattern {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let stars = WILDCARDS.iter().fold(text.to_owned(), |text, one| text.replace(one, "*"));
        if text.matches("{name}").count() != 1 || text.matches("{file}").count() > 1 {
            Err("give {name} once, and {file} at most once, as in 'homework_*_{name}_{file}'")
        } else if stars.contains(['{', '}', '/']) {
            Err("it is matched against one name, with {name}, {file} and * for the parts that vary")
        } else if stars.contains("**") {
            Err("put the text that separates them between {name}, {file} and *")
        } else {
            Ok(Self(text.into()))
        }
    }
}

/// Every way in which `text` fits. In the first, each wildcard in turn takes as little as it can.
pub fn matches<'a>(pattern: &str, text: &'a str) -> Vec<Fields<'a>> {
    let mut found = Vec::new();
    let mut seen = HashSet::new();
    let mut pending = vec![(pattern, text, Fields::default())];
    while let Some((pattern, text, fields)) = pending.pop() {
        let (literal, pattern) =
            pattern.split_at(pattern.find(['*', '{']).unwrap_or(pattern.len()));
        let Some((start, text)) = text.split_at_checked(literal.len()) else { continue };
        if !start.eq_ignore_ascii_case(literal) || !seen.insert((pattern.len(), text.len(), fields))
        {
            continue;
        }
        let Some(wildcard) = WILDCARDS.into_iter().find(|one| pattern.starts_with(one)) else {
            found.extend(text.is_empty().then_some(fields));
            continue;
        };
        for (part, rest) in (0..=text.len()).rev().filter_map(|end| text.split_at_checked(end)) {
            let next = fields.with(wildcard, part);
            pending.extend(next.map(|fields| (&pattern[wildcard.len()..], rest, fields)));
        }
    }
    found
}

impl<'a> Fields<'a> {
    /// Nothing, if the wildcard cannot stand for `part`.
    fn with(self, wildcard: &str, part: &'a str) -> Option<Self> {
        let is_number = |text: &str| text.parse::<u64>().is_ok();
        // Canvas's anonymous ids have five letters or digits.
        let is_anonymous = |id: &str| id.len() == 5 && !id.contains('_') && !is_number(id);
        Some(match wildcard {
            "*" => self,
            _ if part.trim().is_empty() => return None,
            "{name}" => Self { name: part.trim(), ..self },
            "{anon}" if is_anonymous(part.strip_prefix("anon_")?) => Self { name: part, ..self },
            "{file}" => Self { file: part.trim(), ..self },
            "{id}" if is_number(part) => Self { id: part, ..self },
            "{number}" if is_number(part) => Self { number: part, ..self },
            "{date}" if is_date(part) => Self { date: part, ..self },
            _ => return None,
        })
    }
}

/// A year, a day and a time in any order, as in `Mar 5, 2024 1011 AM` or `2024-03-05-10-11-12`.
fn is_date(text: &str) -> bool {
    let numbers = text.split(|letter: char| !letter.is_ascii_digit()).filter(|run| !run.is_empty());
    numbers.clone().count() >= 3
        && numbers.clone().any(|number| number.len() == 4 && number.starts_with("20"))
        && !text.contains(" - ")
}
