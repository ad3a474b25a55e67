//! What the coach has found out about a program, and the sentences that say it.

use bubble_locale::{Sentence, sentence};

use crate::mistakes::{Observation, Theory};
use crate::problem::Case;
use crate::response::Response;

#[derive(Default)]
pub struct Findings {
    /// Each alone explains what the program printed.
    pub diagnoses: Vec<Theory>,
    pub counterexample: Option<Counterexample>,
}

/// A board on which the program printed a wrong number.
pub struct Counterexample {
    pub case: Case,
    pub truth: i64,
    pub response: Response,
    /// The number that it printed.
    pub actual: String,
    /// A nearly equal board, which it gets right.
    pub(super) contrast: Option<Observation>,
}

impl Findings {
    /// What to say before the diagnoses, if there are alternatives.
    pub fn introduction(&self) -> Option<Sentence> {
        (self.diagnoses.len() > 1).then(|| {
            sentence!("Each of these alone would explain its answers. Check which one is yours.")
        })
    }
}

impl Counterexample {
    pub const TITLE: Sentence = sentence!("The smallest failing board");

    pub fn answers(&self) -> Sentence {
        sentence!(
            "The right answer is {truth}, but the program printed {actual}.",
            truth = self.truth,
            actual = self.actual
        )
    }

    /// The nearly equal board, after its caption.
    pub fn contrast(&self) -> Option<(Sentence, Case)> {
        let Observation { case, truth, .. } = self.contrast?;
        let caption = sentence!("On this nearly equal board, it prints the right answer, {truth}.");
        Some((caption.with("truth", &truth), case))
    }
}
