//! What the coach has found out about a program, and the sentences that say it.

use bubble_locale::{Sentence, sentence};

use crate::mistakes::{Observation, Theory};
use crate::problem::Case;
use crate::response::Response;
use crate::verdict::Verdict;

#[derive(Default)]
pub struct Findings {
    /// Alternatives that no run has told apart.
    pub diagnoses: Vec<Theory>,
    pub counterexample: Option<Counterexample>,
}

/// A board on which the program printed a wrong number, crashed or passed a limit.
pub struct Counterexample {
    pub case: Case,
    pub truth: i64,
    /// Its verdict is `WA` or `PE` for a wrong number, and else `RE`, `TLE`, `MLE` or `OLE`.
    pub response: Response,
    /// The wrong number, or else the verdict's code.
    pub actual: String,
    /// A nearly equal board, which it gets right.
    pub(super) contrast: Option<Observation>,
}

impl Findings {
    /// What to say before the diagnoses. A mistake is known by its answers alone, not from the source.
    pub fn introduction(&self) -> Option<Sentence> {
        match self.diagnoses[..] {
            [] => None,
            [only] if !only.is_a_model() => None,
            [_] => Some(sentence!(
                "On boards chosen to check it, the program answered just like one that does this:"
            )),
            _ => Some(sentence!(
                "On boards chosen to check it, the program answered just like one that does any of these. Check which of them your program does."
            )),
        }
    }
}

impl Counterexample {
    pub const TITLE: Sentence = sentence!("The smallest failing board");

    pub fn answers(&self) -> Sentence {
        let sentence = match self.response.verdict {
            Verdict::RuntimeError => sentence!(
                "On this board the program crashed, or exited with an error code. The right answer is {truth}."
            ),
            Verdict::TimeLimit => sentence!(
                "On this board the program did not finish in time. The right answer is {truth}."
            ),
            Verdict::MemoryLimit => sentence!(
                "On this board the program needed too much memory. The right answer is {truth}."
            ),
            Verdict::OutputLimit => sentence!(
                "On this board the program wrote too much output. The right answer is {truth}."
            ),
            _ => sentence!(
                "The right answer is {truth}, but the program printed {actual}.",
                actual = self.actual
            ),
        };
        sentence.with("truth", &self.truth)
    }

    /// The nearly equal board, after its caption.
    pub fn contrast(&self) -> Option<(Sentence, Case)> {
        let Observation { case, truth, .. } = self.contrast?;
        let caption = sentence!("On this nearly equal board, it prints the right answer, {truth}.");
        Some((caption.with("truth", &truth), case))
    }
}
