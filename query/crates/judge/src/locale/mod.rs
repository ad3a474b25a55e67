//! The languages of the pages. A [`Sentence`] is written in English where it is used, and its
//! translations are in `locales/*.po`.

mod sentence;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::sync::OnceLock;

pub use self::sentence::Sentence;
pub use crate::{plural, sentence};

pub struct Locale {
    /// As in `--locale uk` and `<html lang="uk">`.
    pub code: &'static str,
    /// The top-level domain of its country, which tells `chardetng` the usual old encodings.
    country: Option<&'static str>,
    /// Which form of a plural a count takes, as `Plural-Forms` says in the `.po` file.
    plural_form: fn(u64) -> usize,
    /// The `.po` file, as `build.rs` packs it.
    packed: &'static [u8],
    /// The forms of each English sentence.
    unpacked: OnceLock<HashMap<String, Vec<String>>>,
}

macro_rules! translated {
    ($code:literal, $country:literal, $plural_form:expr) => {
        Locale {
            code: $code,
            country: Some($country),
            plural_form: $plural_form,
            packed: include_bytes!(concat!(env!("OUT_DIR"), "/", $code)),
            unpacked: OnceLock::new(),
        }
    };
}

/// English is the first, and the default.
pub static LOCALES: [Locale; 4] = [
    Locale {
        code: "en",
        country: None,
        plural_form: one_or_other,
        packed: &[],
        unpacked: OnceLock::new(),
    },
    translated!("uk", "ua", one_few_or_many),
    translated!("az", "az", one_or_other),
    translated!("ru", "ru", one_few_or_many),
];

static CHOSEN: OnceLock<&Locale> = OnceLock::new();

/// The locale of this process.
pub fn chosen() -> &'static Locale {
    CHOSEN.get().unwrap_or(&&LOCALES[0])
}

/// What to tell `chardetng` about where a text comes from.
pub fn encoding_hint() -> Option<&'static [u8]> {
    chosen().country.map(str::as_bytes)
}

impl Locale {
    /// Makes it the locale of this process. Only the first call counts.
    pub fn choose(&'static self) {
        let _ = CHOSEN.set(self);
    }

    /// The translation of an English template. `count` picks the form of a plural.
    fn translate(&self, english: &str, count: Option<u64>) -> Option<&str> {
        let forms = self.translations().get(english)?;
        forms.get(count.map_or(0, self.plural_form)).map(String::as_str)
    }

    fn translations(&self) -> &HashMap<String, Vec<String>> {
        self.unpacked.get_or_init(|| {
            let text = miniz_oxide::inflate::decompress_to_vec(self.packed).unwrap_or_default();
            let entry = |line: &str| {
                let mut fields = line.split('\t').map(String::from);
                Some((fields.next()?, fields.collect()))
            };
            String::from_utf8_lossy(&text).lines().filter_map(entry).collect()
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
