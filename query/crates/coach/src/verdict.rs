//! The verdicts, which display as their usual codes.

use std::fmt;

use bubble_locale::{Sentence, sentence};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    PresentationError,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError,
    CompileError,
    /// Through no fault of the program, as when its compiler is not installed.
    NotGraded,
    #[default]
    NothingSubmitted,
}

impl Verdict {
    /// Each verdict with its code and its meaning, in the order above.
    pub const ALL: [(Self, &str, Sentence); 10] = [
        (Self::Accepted, "AC", sentence!("accepted")),
        (Self::WrongAnswer, "WA", sentence!("wrong answer")),
        (Self::PresentationError, "PE", sentence!("the output is not just one integer")),
        (Self::TimeLimit, "TLE", sentence!("too much time")),
        (Self::MemoryLimit, "MLE", sentence!("too much memory")),
        (Self::OutputLimit, "OLE", sentence!("too much output")),
        (Self::RuntimeError, "RE", sentence!("it crashed, or exited with an error code")),
        (Self::CompileError, "CE", sentence!("it did not compile")),
        (Self::NotGraded, "NG", sentence!("not graded, as the grader could not run it")),
        (Self::NothingSubmitted, "NS", sentence!("no source was found")),
    ];

    pub fn meaning(self) -> Sentence {
        Self::ALL[self as usize].2.clone()
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Self::ALL[*self as usize].1)
    }
}
