//! All that the coach sees of a program.

use std::time::Duration;

use crate::number::LastNumber;
use crate::verdict::Verdict;

/// What a program did on one board.
#[derive(Clone, Default)]
pub struct Response {
    pub verdict: Verdict,
    /// The start of its output, safe to show.
    pub printout: String,
    pub last_number: Option<LastNumber>,
    pub wall: Duration,
}
