//! The languages of the pages.

use std::borrow::Borrow;
use std::collections::HashMap;
use std::sync::OnceLock;

use crate::sentence::Sentence;

/// A language in which sentences can be said.
pub struct Locale {
    /// As in `--locale uk` and `<html lang="uk">`.
    pub code: &'static str,
    /// Which form of a plural a count takes, as `Plural-Forms` says in the `.po` file.
    pub(crate) plural_form: fn(u64) -> usize,
    /// The `.po` file, as `build.rs` writes it.
    lines: &'static str,
    /// The forms of each English sentence.
    translations: OnceLock<HashMap<&'static str, Vec<&'static str>>>,
}

macro_rules! translated {
    ($code:literal, $plural_form:expr) => {
        Locale::new($code, $plural_form, include_str!(concat!(env!("OUT_DIR"), "/", $code)))
    };
}

/// English is the first, and the default.
pub static LOCALES: [Locale; 4] = [
    Locale::new("en", one_or_other, ""),
    translated!("uk", one_few_or_many),
    translated!("az", one_or_other),
    translated!("ru", one_few_or_many),
];

impl Locale {
    const fn new(code: &'static str, plural_form: fn(u64) -> usize, lines: &'static str) -> Self {
        Self { code, plural_form, lines, translations: OnceLock::new() }
    }

    /// The sentence in this language, or in English if it has no translation.
    pub fn say(&self, sentence: impl Borrow<Sentence>) -> String {
        let sentence = sentence.borrow();
        let (key, count) = sentence.key();
        let forms = self.translations().get(key);
        let template = forms.and_then(|forms| forms.get(count.map_or(0, self.plural_form)));
        template.map_or_else(|| sentence.english(), |template| sentence.fill(template))
    }

    pub(crate) fn translations(&self) -> &HashMap<&'static str, Vec<&'static str>> {
        self.translations.get_or_init(|| {
            let entry = |line: &'static str| {
                let mut fields = line.split('\t');
                Some((fields.next()?, fields.collect()))
            };
            self.lines.lines().filter_map(entry).collect()
        })
    }
}

/// 1 click, 2 clicks.
fn one_or_other(count: u64) -> usize {
    usize::from(count != 1)
}

/// 1 or 21 крок, 2 or 24 кроки, 5 or 12 кроків.
fn one_few_or_many(count: u64) -> usize {
    match (count % 10, count % 100) {
        (_, 11..=14) => 2,
        (1, _) => 0,
        (2..=4, _) => 1,
        _ => 2,
    }
}
