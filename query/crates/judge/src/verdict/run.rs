//! What is kept of one run.

use std::time::Duration;

use bubble_coach::{LastNumber, Response, Verdict};
use bubble_languages::{Diagnostic, Refusal};
use bubble_locale::{Sentence, sentence};
use bubble_sandbox::Ending;

use super::advice;

/// The verdict on one run of a program, or on its compiler. Its texts are safe to show.
#[derive(Clone, Default)]
pub struct Run {
    pub verdict: Verdict,
    /// What happened, in one line.
    pub reason: Sentence,
    /// What the grader itself has seen, in plain words.
    pub advice: Vec<Sentence>,
    /// The error that the compiler or the language reported.
    pub error: Option<Box<Diagnostic>>,
    /// What the compiler printed, or the program on standard error.
    pub message: String,
    /// The start of the output, in one line.
    pub output: String,
    /// More of it, in its own lines.
    pub printout: String,
    pub last_number: Option<LastNumber>,
    /// Whether it read any of its standard input.
    pub read_input: bool,
    pub cpu: Duration,
    pub wall: Duration,
    /// The peak, in resident bytes.
    pub memory: u64,
}

impl Run {
    /// For a source that cannot be read (`RE`), is past a limit of size (`CE`), or lacks its tools (`NG`).
    pub fn without_running(verdict: Verdict, reason: Sentence) -> Self {
        let advice = Vec::from_iter((verdict == Verdict::NotGraded).then_some(advice::NOT_GRADED));
        Self { verdict, reason, advice, ..Self::default() }
    }

    pub(crate) fn refused(refusal: Refusal) -> Self {
        let advice = advice::on_a_refusal(&refusal);
        let reason = match refusal.ending {
            Ending::Success => sentence!("the compiler made no program"),
            Ending::OutOfTime | Ending::Idle => sentence!("the compiler ran out of time"),
            Ending::OutOfMemory => sentence!("the compiler ran out of memory"),
            _ => Sentence::quoting(refusal.summary),
        };
        let (error, message) = (refusal.error.map(Box::new), refusal.message);
        Self { verdict: Verdict::CompileError, reason, advice, error, message, ..Self::default() }
    }

    /// All that can be said of it: the tool's words made plain, and what the grader has seen.
    pub fn sentences(&self) -> impl Iterator<Item = &Sentence> {
        self.error.iter().flat_map(|error| &error.advice).chain(&self.advice)
    }

    /// What the coach needs of it.
    pub(crate) fn response(&self) -> Response {
        let Self { verdict, last_number, wall, .. } = *self;
        Response { verdict, printout: self.printout.clone(), last_number, wall }
    }
}
