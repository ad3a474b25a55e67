//! The grader's sentences, and their translations.
//!
//! A [`Sentence`] is written in English where it is used, with [`sentence!`] or [`plural!`]. It becomes
//! text only when a [`Locale`] says it, so nothing but the words can depend on the locale. The
//! translations are in `locales/*.po`.

mod locale;
mod sentence;
#[cfg(test)]
mod tests;

pub use self::locale::{LOCALES, Locale};
pub use self::sentence::Sentence;
