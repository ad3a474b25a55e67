//! Finds the error in a message, its place in the student's sources, and what can be said of it.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use bubble_locale::Sentence;
use bubble_text::shortened;
use regex_lite::{Captures, Match, Regex, escape};

use super::own_line::{OwnLine, at_column, column_of_caret};
use super::own_names::OwnNames;
use super::wording::{Wording, regex};
use super::{checks, plain};
use crate::encoding::Decoder;
use crate::source::tokens::offset;
use crate::source::{Source, Submission};

/// The most letters of a tool's words that are kept.
const LONGEST_WORDS: usize = 300;

/// An error. Its texts are safe to show.
#[derive(Clone, Debug, Default)]
pub struct Diagnostic {
    /// The tool's own, without the place.
    pub words: String,
    pub line: Option<OwnLine>,
    /// The words made plain, and what was seen in the line. There may be nothing to say.
    pub advice: Vec<Sentence>,
}

/// What a program wrote on standard error.
#[derive(Default)]
pub struct Trace {
    pub message: String,
    /// As the language itself reported it. What the program printed does not count.
    pub error: Option<Diagnostic>,
    pub is_out_of_memory: bool,
    pub is_syntax_error: bool,
    /// If a thread died, whether that fails even a run with the right answer.
    pub dead_thread: Option<bool>,
}

impl Trace {
    /// That of a command whose language is not known.
    pub fn of_a_command(errors: &[u8]) -> Self {
        Self {
            message: OwnNames::new(Vec::new(), Decoder::default()).clean(errors),
            ..Self::default()
        }
    }
}

/// Reads the messages about one program.
pub struct Reader {
    wording: &'static Wording,
    submission: Submission,
    names: OwnNames,
    /// [`Wording::place`] with the names of the student's sources. Most programs never need it.
    place: OnceLock<Option<Regex>>,
}

impl Reader {
    /// `renamed` are the grader's names for files and folders, each with what stands for it.
    pub fn new(
        wording: &'static Wording,
        submission: &Submission,
        renamed: Vec<(String, String)>,
    ) -> Self {
        let names = OwnNames::new(renamed, submission.folder.decoder);
        Self { wording, submission: submission.clone(), names, place: OnceLock::new() }
    }

    /// The message as the student would have got it at home.
    pub fn clean(&self, message: &[u8]) -> String {
        let message = self.names.clean(message);
        let is_noise =
            |line: &&str| self.wording.noise.iter().any(|noise| regex(noise).is_match(line));
        Vec::from_iter(message.lines().filter(|line| !is_noise(line))).join("\n")
    }

    /// The first error in a compiler's [clean](Self::clean) message, and the line that says it.
    pub fn first_error<'a>(&self, message: &'a str) -> Option<(&'a str, Diagnostic)> {
        let error = self.wording.errors.iter().find_map(|one| regex(one).captures(message))?;
        let whole = error.get(0)?.as_str();
        let led_from = self.wording.led_from.and_then(|one| regex(one).find(message));
        let place = self.places(whole).next().or_else(|| self.places(led_from?.as_str()).next());
        let place = place.or_else(|| self.last_use(self.missing_names(whole).next()?));
        let diagnostic = self.diagnose(&error["words"], place, message, true);
        Some((whole.lines().next()?, diagnostic))
    }

    /// The names that a compiler's message says are missing.
    pub fn missing_names<'a>(&self, message: &'a str) -> impl Iterator<Item = &'a str> {
        let errors = self.wording.missing.iter().flat_map(|one| regex(one).captures_iter(message));
        errors.filter_map(|error| Some(error.name("name")?.as_str()))
    }

    pub fn trace(&self, errors: &[u8]) -> Trace {
        if errors.is_empty() {
            return Trace::default();
        }
        let message = self.clean(errors);
        let fits = |expressions: &[&'static str], text| {
            expressions.iter().any(|one| regex(one).is_match(text))
        };
        let is_syntax_error = fits(self.wording.syntax_errors, &message);
        let last = |one: &&'static str| regex(one).captures_iter(&message).last()?.name("words");
        let words = self.wording.crashes.iter().find_map(last);
        let diagnose = |words: Match| {
            // Python lists the calls before the error, and the other languages after it.
            let (before, after) = message.split_at(words.start());
            let place = self.places(after).next().or_else(|| self.places(before).last());
            self.diagnose(words.as_str(), place, &message, is_syntax_error)
        };
        let dead_thread =
            self.wording.dead_thread.filter(|(report, _)| regex(report).is_match(&message));
        Trace {
            error: words.map(diagnose),
            is_out_of_memory: words
                .is_some_and(|words| fits(self.wording.out_of_memory, words.as_str())),
            is_syntax_error,
            dead_thread: dead_thread.map(|(_, fails)| fails),
            message,
        }
    }

    fn diagnose(
        &self,
        words: &str,
        place: Option<Place>,
        message: &str,
        is_refusal: bool,
    ) -> Diagnostic {
        let quoted = words.replace(['‘', '’', '`', '"'], "'");
        let mut advice = said_of(&quoted, self.wording.plain.iter().chain(plain::IN_ANY_LANGUAGE));
        let line = place.and_then(|Place { source, line: number, column }| {
            let text = self.submission.folder.decoder.decode(&source.bytes);
            let line = text.split('\n').nth(number.checked_sub(1)?)?;
            let range = offset(line, &text)..offset(line, &text) + line.len();
            let tokens = self.submission.language.notation.tokens(&text);
            let complains_of =
                |token: &str| is_refusal || quoted.split(['\'', ' ']).any(|word| word == token);
            let (seen_at, seen): (Option<Range<usize>>, _) =
                checks::look_alike(&text, &tokens, range, complains_of).unzip();
            advice.extend(seen);
            if is_refusal {
                advice.extend(said_of(line, self.wording.in_the_line.iter()));
            }
            let pointed_at =
                || at_column(line, column.or_else(|| column_of_caret(message, line, is_refusal))?);
            let own = OwnLine::new(&source.name, number, line, seen_at.or_else(pointed_at));
            (!own.marked.is_empty()).then_some(own)
        });
        Diagnostic {
            words: shortened(words.lines().next().unwrap_or_default(), LONGEST_WORDS),
            line,
            advice,
        }
    }

    /// The places in the student's sources that a text names.
    fn places<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Place<'a>> {
        let expression = self.place.get_or_init(|| {
            let names = self
                .sources()
                .flat_map(|source| [escape(&source.name), escape(source.file_name())]);
            // After a `/` stands a file of the library, which may have the name of a student's.
            let file = format!(r"(?:^|[^\w/.])(?<file>{})", Vec::from_iter(names).join("|"));
            Regex::new(&self.wording.place.replace("FILE", &file)).ok()
        });
        expression.iter().flat_map(move |one| one.captures_iter(text)).filter_map(
            |place: Captures| {
                let number = |group| place.name(group)?.as_str().parse().ok();
                let named = |name: fn(&Source) -> &str| {
                    self.sources().find(|source| name(source) == &place["file"])
                };
                let source = named(|source| &source.name).or_else(|| named(Source::file_name))?;
                Some(Place {
                    source,
                    line: number("line").or(number("line_before"))?,
                    column: number("column"),
                })
            },
        )
    }

    /// A linker names no line, but only what it misses.
    fn last_use(&self, name: &str) -> Option<Place<'_>> {
        self.submission.sources.iter().find_map(|source| {
            let text = source.text();
            let token = self
                .submission
                .language
                .notation
                .tokens(&text)
                .into_iter()
                .rfind(|&token| token == name)?;
            let before = &text[..offset(token, &text)];
            let column = before.rsplit('\n').next().map(|start| start.len() + 1);
            Some(Place { source, line: before.split('\n').count(), column })
        })
    }

    /// The program's own sources come before their namesakes.
    fn sources(&self) -> impl Iterator<Item = &Arc<Source>> {
        let others = self
            .submission
            .folder
            .files
            .iter()
            .filter(|file| file.origin.is_none() && file.is_copied());
        self.submission.sources.iter().chain(others)
    }
}

struct Place<'a> {
    source: &'a Source,
    line: usize,
    column: Option<usize>,
}

/// The sentence of each expression that fits the text.
fn said_of<'a>(
    text: &str,
    rules: impl Iterator<Item = &'a (&'static str, Sentence)>,
) -> Vec<Sentence> {
    let say =
        |(expression, sentence): &(&'static str, Sentence)| {
            let name = regex(expression).captures(text)?.name("name");
            Some(name.map_or_else(
                || sentence.clone(),
                |name| sentence.clone().with("name", &name.as_str()),
            ))
        };
    rules.filter_map(say).collect()
}
