//! Bad input: where it is, and why it is bad.

use std::fmt;

/// Input that is no board. It displays as `line 3: ` and the cause, quoting the offending text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct InputError {
    line: Option<u64>,
    pub(crate) cause: String,
    fatal: bool,
}

impl InputError {
    /// The line, counted from 1. There is none if the input has no board or cannot be read.
    pub fn line(&self) -> Option<u64> {
        self.line
    }

    /// Whether reading ends here. If not, this error stands for exactly one board, and reading goes
    /// on with the next.
    pub fn is_fatal(&self) -> bool {
        self.fatal
    }

    pub(crate) fn bad_board(line: u64, cause: impl Into<String>) -> Self {
        Self { line: Some(line), cause: cause.into(), fatal: false }
    }

    pub(crate) fn fatal(line: impl Into<Option<u64>>, cause: impl Into<String>) -> Self {
        Self { line: line.into(), cause: cause.into(), fatal: true }
    }

    /// The same error, which also ends the reading if `ends` is true.
    pub(crate) fn fatal_if(self, ends: bool) -> Self {
        Self { fatal: self.fatal || ends, ..self }
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&self.cause)
    }
}
