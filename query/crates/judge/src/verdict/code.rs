//! The verdicts, which display as their usual codes.

use std::fmt;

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

    pub fn meaning(self) -> &'static str {
        match self {
            Self::Accepted => "accepted",
            Self::WrongAnswer => "wrong answer",
            Self::PresentationError => "the output is not just one integer",
            Self::TimeLimit => "too much time",
            Self::MemoryLimit => "too much memory",
            Self::OutputLimit => "too much output",
            Self::RuntimeError => "it crashed, or exited with an error code",
            Self::CompileError => "it did not compile",
            Self::NothingSubmitted => "no source was found",
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Accepted => "AC",
            Self::WrongAnswer => "WA",
            Self::PresentationError => "PE",
            Self::TimeLimit => "TLE",
            Self::OutputLimit => "OLE",
            Self::RuntimeError => "RE",
            Self::MemoryLimit => "MLE",
            Self::CompileError => "CE",
            Self::NothingSubmitted => "NS",
        })
    }
}
