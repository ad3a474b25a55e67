//! A sentence with its values, which can be said in any locale.

use std::fmt;

use maud::Render;

use super::{LOCALES, Locale};

/// `sentence!("It needs {size} MB.", size = 256)`. Without values, it is `const`.
#[macro_export]
macro_rules! sentence {
    ($english:literal $(,)?) => {
        $crate::locale::Sentence::new($english)
    };
    ($english:literal $(, $name:ident = $value:expr)+ $(,)?) => {
        $crate::locale::Sentence::new($english)$(.with(stringify!($name), &$value))+
    };
}

/// `plural!(count, "{n} click", "{n} clicks")`, with further values as in [`sentence!`].
#[macro_export]
macro_rules! plural {
    ($count:expr, $one:literal, $other:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::locale::Sentence::counting($count, $one, $other)$(.with(stringify!($name), &$value))*
    };
}

/// It displays in English, as sheets and errors need. On a page it is text in the chosen locale.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sentence {
    /// The template, which is also the key of its translations.
    english: &'static str,
    /// The count, and the English template for any count but 1.
    plural: Option<(u64, &'static str)>,
    values: Vec<(&'static str, String)>,
}

impl Sentence {
    pub const fn new(english: &'static str) -> Self {
        Self { english, plural: None, values: Vec::new() }
    }

    pub fn counting(count: impl TryInto<u64>, one: &'static str, other: &'static str) -> Self {
        let count = count.try_into().unwrap_or(0);
        Self { english: one, plural: Some((count, other)), values: Vec::new() }.with("n", &count)
    }

    /// The words of a compiler or of the system, which are the same in every locale.
    pub fn quoting(words: impl fmt::Display) -> Self {
        Self::new("{words}").with("words", &words)
    }

    /// Gives `{name}` its value.
    pub fn with(mut self, name: &'static str, value: &dyn fmt::Display) -> Self {
        self.values.push((name, value.to_string()));
        self
    }

    /// In the chosen locale.
    pub fn translated(&self) -> String {
        self.said_in(super::chosen())
    }

    pub(super) fn said_in(&self, locale: &Locale) -> String {
        let english = match self.plural {
            Some((count, other)) if count != 1 => other,
            _ => self.english,
        };
        let count = self.plural.map(|(count, _)| count);
        self.fill(locale.translate(self.english, count).unwrap_or(english))
    }

    /// It goes once through the template, so braces in a value stay as they are.
    fn fill(&self, template: &str) -> String {
        let mut pieces = template.split('{');
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let (name, rest) = piece.split_once('}').unwrap_or_default();
            match self.values.iter().find(|(known, _)| *known == name) {
                Some((_, value)) => text.extend([value, rest]),
                None => text.extend(["{", piece]),
            }
        }
        text
    }
}

impl fmt::Display for Sentence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.said_in(&LOCALES[0]))
    }
}

impl Render for Sentence {
    fn render_to(&self, page: &mut String) {
        self.translated().render_to(page);
    }
}
