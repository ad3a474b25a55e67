//! The verdicts, which display as their usual codes.

use std::fmt;

use crate::locale::{Sentence, sentence};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    PresentationError,
    TimeLimit,
    OutputLimit,
    RuntimeError,
    MemoryLimit,
    CompileError,
    NothingSubmitted,
}

impl Verdict {
    pub const ALL: [Self; 9] = [
        Self::Accepted,
        Self::WrongAnswer,
        Self::PresentationError,
        Self::TimeLimit,
        Self::MemoryLimit,
        Self::OutputLimit,
        Self::RuntimeError,
        Self::CompileError,
        Self::NothingSubmitted,
    ];

    pub fn meaning(self) -> Sentence {
        self.code_and_meaning().1
    }

    fn code_and_meaning(self) -> (&'static str, Sentence) {
        match self {
            Self::Accepted => ("AC", sentence!("accepted")),
            Self::WrongAnswer => ("WA", sentence!("wrong answer")),
            Self::PresentationError => ("PE", sentence!("the output is not just one integer")),
            Self::TimeLimit => ("TLE", sentence!("too much time")),
            Self::MemoryLimit => ("MLE", sentence!("too much memory")),
            Self::OutputLimit => ("OLE", sentence!("too much output")),
            Self::RuntimeError => ("RE", sentence!("it crashed, or exited with an error code")),
            Self::CompileError => ("CE", sentence!("it did not compile")),
            Self::NothingSubmitted => ("NS", sentence!("no source was found")),
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.code_and_meaning().0)
    }
}
