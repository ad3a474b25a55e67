//! How one language's tools word their messages, as regular expressions.

use std::collections::HashMap;
use std::sync::{LazyLock, Mutex};

use bubble_locale::Sentence;
use regex_lite::{Regex, RegexBuilder};

/// The group `words` of an expression is what the tool says, without the place and the severity.
/// In all expressions, `^` and `$` are the ends of a line.
pub struct Wording {
    /// A place in a source. `FILE` stands for its name, and the groups are `line` and `column`.
    /// A second form, with the line before the name, calls its group `line_before`.
    pub place: &'static str,
    /// A compiler's error. The first expression that fits counts, where it first fits.
    pub errors: &'static [&'static str],
    /// Where an error lies in a library, the line that tells which of the student's led there.
    pub led_from: Option<&'static str>,
    /// The error that a `name` is missing, which another source may offer.
    pub missing: &'static [&'static str],
    /// The language's own report of a crash. The first expression that fits counts, where it last fits.
    pub crashes: &'static [&'static str],
    /// The words of a crash for want of memory.
    pub out_of_memory: &'static [&'static str],
    /// The message of an interpreter that finds a syntax error only when it runs.
    pub syntax_errors: &'static [&'static str],
    /// The report of a thread that died while the program went on, and whether that fails a run even
    /// if its answer is right.
    pub dead_thread: Option<(&'static str, bool)>,
    /// Lines that are about the grader's files or the tool's insides.
    pub noise: &'static [&'static str],
    /// The tool's words, with `'` for every quote, and the same in plain words. Each that fits is said,
    /// with the group `name` in its `{name}`. A sentence says no more than the tool does.
    pub plain: &'static [(&'static str, Sentence)],
    /// What a line that did not compile may be seen to hold, and what is known of that.
    pub in_the_line: &'static [(&'static str, Sentence)],
}

impl Wording {
    /// That of a tool of which nothing is known.
    pub const UNKNOWN: Self = Self {
        place: r"FILE:(?<line>\d+)(?::(?<column>\d+))?",
        errors: &[],
        led_from: None,
        missing: &[],
        crashes: &[],
        out_of_memory: &[],
        syntax_errors: &[],
        dead_thread: None,
        noise: &[],
        plain: &[],
        in_the_line: &[],
    };
}

/// An expression from the code. Each is compiled only once.
pub fn regex(expression: &'static str) -> &'static Regex {
    static COMPILED: LazyLock<Mutex<HashMap<&str, &Regex>>> = LazyLock::new(Mutex::default);
    COMPILED.lock().expect("no thread panics").entry(expression).or_insert_with(|| {
        let compiled = RegexBuilder::new(expression).multi_line(true).build();
        Box::leak(compiled.expect("a test compiles every expression").into())
    })
}
