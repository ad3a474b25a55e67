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
        match self {
            Self::Accepted => sentence!("accepted"),
            Self::WrongAnswer => sentence!("wrong answer"),
            Self::PresentationError => sentence!("the output is not just one integer"),
            Self::TimeLimit => sentence!("too much time"),
            Self::MemoryLimit => sentence!("too much memory"),
            Self::OutputLimit => sentence!("too much output"),
            Self::RuntimeError => sentence!("it crashed, or exited with an error code"),
            Self::CompileError => sentence!("it did not compile"),
            Self::NothingSubmitted => sentence!("no source was found"),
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
