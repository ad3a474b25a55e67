//! What the coach has found out about a program, and the sentences that say it.

use crate::locale::{Sentence, sentence};
use crate::mistakes::Diagnosis;
use crate::problem::Case;
use crate::verdict::Run;

#[derive(Default)]
pub struct Findings {
    /// Each alone explains what the program printed.
    pub diagnoses: Vec<Diagnosis>,
    pub counterexample: Option<Counterexample>,
}

/// A board on which the program printed a wrong number.
pub struct Counterexample {
    pub case: Case,
    pub truth: i64,
    pub run: Run,
    pub contrast: Option<Contrast>,
    pub(super) actual: String,
}

/// A board nearly equal to the counterexample, which the program gets right.
pub struct Contrast {
    pub case: Case,
    pub truth: i64,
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

    /// The number that the program printed.
    pub fn actual(&self) -> String {
        self.actual.clone()
    }

    pub fn answers(&self) -> Sentence {
        sentence!(
            "The right answer is {truth}, but the program printed {actual}.",
            truth = self.truth,
            actual = self.actual
        )
    }
}

impl Contrast {
    pub fn caption(&self) -> Sentence {
        sentence!(
            "On this nearly equal board, it prints the right answer, {truth}.",
            truth = self.truth
        )
    }
}
