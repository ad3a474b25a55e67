//! What happened in a run, in one line.

use std::fmt;
use std::ops::Deref;

use maud::Render;

use crate::locale::Sentence;

/// As text it is English, for the sheets. On a page it is in the chosen locale.
#[derive(Clone)]
pub struct Reason {
    english: String,
    /// There is none for the words of a compiler or of the system, which are quoted as they are.
    sentence: Option<Sentence>,
}

impl Reason {
    pub fn translated(&self) -> String {
        self.sentence.as_ref().map_or_else(|| self.english.clone(), Sentence::translated)
    }
}

impl From<Sentence> for Reason {
    fn from(sentence: Sentence) -> Self {
        Self { english: sentence.to_string(), sentence: Some(sentence) }
    }
}

impl From<String> for Reason {
    fn from(quoted: String) -> Self {
        Self { english: quoted, sentence: None }
    }
}

impl Deref for Reason {
    type Target = str;

    fn deref(&self) -> &str {
        &self.english
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self)
    }
}

impl Render for Reason {
    fn render_to(&self, page: &mut String) {
        self.translated().render_to(page);
    }
}
