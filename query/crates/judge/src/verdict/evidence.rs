//! What is known of a failure, and the signs that can be looked for in that.

use super::code::Verdict;
use crate::process::Ending;
use crate::text;

pub struct Evidence<'a> {
    pub verdict: Verdict,
    pub ending: Ending,
    /// The exit status, and the line in which the program or the compiler gave the cause.
    pub cause: &'a str,
    pub output: &'a str,
    /// All the sources, in lower case and without blanks.
    pub source: &'a str,
    /// What the compiler said, though it made a program.
    pub warnings: &'a str,
    pub has_deep_stack: bool,
    /// Whether the test was only on standard input, and the program read none of it.
    pub ignored_input: bool,
}

pub enum Sign {
    Ends(Ending),
    /// The cause has one of these phrases.
    Says(&'static [&'static str]),
    /// The source has one of these, in any letter case and with any blanks.
    InSource(&'static [&'static str]),
    /// The compiler gave one of these warnings.
    Warned(&'static [&'static str]),
    /// The output, without the blanks around it, is like this.
    Prints(fn(&str) -> bool),
    /// The cause names an error or an exception of any kind.
    Crashed,
    DeepStack,
    IgnoredInput,
}

impl<'a> Evidence<'a> {
    /// Where nothing else is known.
    pub fn of_cause(verdict: Verdict, cause: &'a str) -> Self {
        Self {
            verdict,
            ending: Ending::Failure,
            cause,
            output: "",
            source: "",
            warnings: "",
            has_deep_stack: false,
            ignored_input: false,
        }
    }

    /// If the sign is there, what a sentence may quote of it: the phrase that was said, or the file
    /// and line of a warning.
    pub fn find(&self, sign: &Sign) -> Option<&'a str> {
        let is_there = match *sign {
            Sign::Says(phrases) => {
                return phrases.iter().copied().find(|phrase| has_phrase(self.cause, phrase));
            }
            Sign::Warned(phrases) => {
                let is_it = |line: &&str| phrases.iter().any(|phrase| line.contains(phrase));
                let (place, _) = self.warnings.lines().find(is_it)?.split_once(": warning")?;
                return Some(
                    place.rsplit_once(':').map_or(place, |(without_column, _)| without_column),
                );
            }
            Sign::Ends(ending) => self.ending == ending,
            Sign::InSource(pieces) => pieces.iter().any(|piece| self.source.contains(piece)),
            Sign::Prints(is_like_it) => is_like_it(self.output.trim_ascii()),
            Sign::Crashed => ["Error", "Exception", "Runtime error", "terminat"]
                .iter()
                .any(|word| self.cause.contains(word)),
            Sign::DeepStack => self.has_deep_stack,
            Sign::IgnoredInput => self.ignored_input,
        };
        is_there.then_some("")
    }
}

/// `error 2` is not in `error 200`, nor `io.h` in `conio.h`.
fn has_phrase(text: &str, phrase: &str) -> bool {
    let ends_word = |at: usize| !text[at + phrase.len()..].starts_with(char::is_alphanumeric);
    text::word_starts(text, phrase).any(ends_word)
}
