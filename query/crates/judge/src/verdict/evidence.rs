//! What is known of a failure, and the signs that can be looked for in that.

use bubble_languages::Language::{C, Cpp, Java, Pascal, Python};
use bubble_languages::{Language, Submission, code_only};
use bubble_sandbox::Ending;

/// The default is that of a program that never started.
#[derive(Default)]
pub struct Evidence<'a> {
    pub ending: Ending,
    /// Such as `exit status: 1`.
    pub status: &'a str,
    /// The error in the words of the compiler or the language, with plain quotes and no place.
    pub error: &'a str,
    pub output: &'a str,
    /// What the compiler said, though it made a program.
    pub warnings: &'a str,
    pub has_deep_stack: bool,
    /// Whether the test was only on standard input, and the program read none of it.
    pub ignored_input: bool,
}

/// A program's sources without their comments and strings. A ready-made command has none.
#[derive(Default)]
pub struct Code {
    pub language: Option<Language>,
    /// Whether the main file has no code.
    pub is_empty: bool,
    /// In lower case, with a space on either side of each word or sign. The main file is first.
    words: String,
}

pub enum Sign {
    Ends(Ending),
    /// The status has one of these words.
    Status(&'static [&'static str]),
    /// The error starts like one of these patterns, in which `*` is any text.
    Says(&'static [&'static str]),
    /// As `Says`, where the `*` is one of the names in the second list, in any letter case.
    SaysOf(&'static [&'static str], &'static [&'static str]),
    /// The compiler gave a warning that starts like one of these.
    Warned(&'static [&'static str]),
    /// The code has one of these, written as in [`Code::words`].
    InCode(&'static [&'static str]),
    CodeIs(fn(&Code) -> bool),
    /// The output, without the blanks around it, is like this.
    Prints(fn(&str) -> bool),
    Is(fn(&Evidence) -> bool),
}

impl<'a> Evidence<'a> {
    /// If the sign is there, what a sentence may quote of it: the name in the error, or the file
    /// and line of a warning.
    pub fn find(&self, sign: &Sign, code: &Code) -> Option<&'a str> {
        let is_there = match *sign {
            Sign::Says(patterns) => return wildcard(patterns, self.error),
            Sign::SaysOf(patterns, names) => {
                let name = wildcard(patterns, self.error)?;
                return names.iter().any(|one| one.eq_ignore_ascii_case(name)).then_some(name);
            }
            Sign::Warned(patterns) => {
                let mut warnings = bubble_languages::warnings(self.warnings);
                return warnings
                    .find_map(|(place, words)| wildcard(patterns, words).and(Some(place)));
            }
            Sign::Ends(ending) => self.ending == ending,
            Sign::Status(words) => words.iter().any(|word| self.status.contains(word)),
            Sign::InCode(phrases) => code.has(phrases),
            Sign::CodeIs(holds) => holds(code),
            Sign::Prints(is_like_it) => is_like_it(self.output.trim_ascii()),
            Sign::Is(holds) => holds(self),
        };
        is_there.then_some("")
    }
}

impl Code {
    pub fn of(submission: &Submission) -> Self {
        let sources = submission.sources.iter();
        let files = Vec::from_iter(sources.map(|one| code_only(&one.bytes, submission.language)));
        Self {
            language: Some(submission.language),
            is_empty: files[0].is_empty(),
            words: format!(" {} ", files.join(" ").to_lowercase()),
        }
    }

    pub fn is_pascal_unit(&self) -> bool {
        self.words.split(' ').find(|word| word.starts_with(char::is_alphabetic)) == Some("unit")
    }

    /// Many programs open files only where `ONLINE_JUDGE` is not defined, which is at home.
    pub fn opens_a_file(&self) -> bool {
        let calls: &[&str] = match self.language {
            Some(C | Cpp) => &["fopen", "freopen", "fstream", "ifstream", "ofstream"],
            Some(Pascal) => &["assign (", "assignfile ("],
            Some(Java) => &["new file", "new filereader", "new filewriter", "new fileinputstream"],
            // Number 0 is standard input.
            Some(Python) if !self.has(&["open ( 0"]) => &["open ("],
            _ => &[],
        };
        self.has(calls) && !self.words.contains("online_judge")
    }

    fn has(&self, phrases: &[&str]) -> bool {
        phrases.iter().any(|phrase| self.words.contains(&format!(" {phrase} ")))
    }
}

/// If the text starts like a pattern, what its first `*` stands for: `x` for `'*' undeclared` in
/// `'x' undeclared here`.
fn wildcard<'a>(patterns: &[&str], text: &'a str) -> Option<&'a str> {
    patterns.iter().find_map(|pattern| {
        let mut pieces = pattern.split('*');
        let mut rest = text.strip_prefix(pieces.next()?)?;
        let mut first = None;
        for piece in pieces {
            let (skipped, after) = rest.split_once(piece)?;
            first.get_or_insert(skipped);
            rest = after;
        }
        Some(first.unwrap_or_default())
    })
}
