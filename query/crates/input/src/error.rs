//! Bad input: where it is, and why it is bad.

use std::fmt;

/// Input that is no board. It displays as `line 3: ` and the cause, quoting the offending text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct InputError {
    pub(super) line: Option<u64>,
    pub(super) cause: String,
    pub(super) fatal: bool,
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

    pub(super) fn bad_board(line: u64, cause: impl Into<String>) -> Self {
        Self { line: Some(line), cause: cause.into(), fatal: false }
    }

    pub(super) fn fatal(line: impl Into<Option<u64>>, cause: impl Into<String>) -> Self {
        Self { line: line.into(), cause: cause.into(), fatal: true }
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
