//! A sentence with its values, which can be said in any locale.

use std::fmt;

/// `sentence!("It needs {size} MB.", size = 256)`. Without values, it is `const`.
#[macro_export]
macro_rules! sentence {
    ($english:literal $(,)?) => {
        $crate::Sentence::new($english)
    };
    ($english:literal $(, $name:ident = $value:expr)+ $(,)?) => {
        $crate::Sentence::new($english)$(.with(stringify!($name), &$value))+
    };
}

/// `plural!(count, "{n} click", "{n} clicks")`, with further values as in [`sentence!`].
#[macro_export]
macro_rules! plural {
    ($count:expr, $one:literal, $other:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::Sentence::counting($count, $one, $other)$(.with(stringify!($name), &$value))*
    };
}

/// A template with its values. It has no `Display`, so that no page gets English by oversight.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sentence {
    /// The template, which is also the key of its translations.
    english: &'static str,
    /// The count, and the English template for any count but 1.
    plural: Option<(u64, &'static str)>,
    values: Vec<(&'static str, String)>,
}

impl Sentence {
    /// Use [`sentence!`], which the test of the translations looks for.
    pub const fn new(english: &'static str) -> Self {
        Self { english, plural: None, values: Vec::new() }
    }

    /// Use [`plural!`], which the test of the translations looks for.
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

    /// As sheets, errors and the teacher's console have it in every locale.
    pub fn english(&self) -> String {
        match self.plural {
            Some((count, other)) if count != 1 => self.fill(other),
            _ => self.fill(self.english),
        }
    }

    /// The key of its translations, and the count that picks the form of a plural.
    pub(crate) fn key(&self) -> (&'static str, Option<u64>) {
        (self.english, self.plural.map(|(count, _)| count))
    }

    /// It goes once through the template, so braces in a value stay as they are.
    pub(crate) fn fill(&self, template: &str) -> String {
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
