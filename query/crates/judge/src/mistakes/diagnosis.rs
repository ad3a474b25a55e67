//! One explanation of what a submission printed.

use bubble_core::Board;

use super::parting::Parting;
use super::solver::WrongSolver;

/// A known mistake, or a pair of them.
#[derive(Clone, Debug, PartialEq)]
pub struct Diagnosis {
    /// One or two.
    pub(super) parts: Vec<Part>,
    /// For Bubble, a solver that prints what the submission does.
    pub(super) solver: Option<WrongSolver>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Part {
    pub name: &'static str,
    pub description: String,
    pub advice: &'static str,
}

impl Diagnosis {
    pub(super) fn right_numbers() -> Self {
        Self::without_a_solver(Part {
            name: "right-numbers",
            description: "works out the right number on every test".into(),
            advice: "The hard part is done. Print just that integer and nothing else, and let the \
                     program end normally within the limits.",
        })
    }

    pub(super) fn constant() -> Self {
        Self::without_a_solver(Part {
            name: "constant",
            description: "prints the same on every test".into(),
            advice: "Check that it reads all 16 numbers, and that what it prints depends on them.",
        })
    }

    fn without_a_solver(part: Part) -> Self {
        Self { parts: vec![part], solver: None }
    }

    pub fn is_pair(&self) -> bool {
        self.parts.len() == 2
    }

    /// Such as `limit-4` or `instant-sweeps+no-empty-click`.
    pub fn name(&self) -> String {
        Vec::from_iter(self.parts.iter().map(|part| part.name)).join("+")
    }

    /// It completes "This program …".
    pub fn description(&self) -> String {
        Vec::from_iter(self.parts.iter().map(|part| &*part.description)).join("; it also ")
    }

    /// What the rule really is, or what to change, in a sentence or two for each mistake.
    pub fn advice(&self) -> String {
        Vec::from_iter(self.parts.iter().map(|part| part.advice)).join(" ")
    }

    /// Where the wrong cascade parts from the true one, on a board that the program got wrong.
    /// There is none if the cascade is not to blame on this board.
    pub fn parting(&self, board: Board) -> Option<Parting> {
        Parting::find(self.solver?, board)
    }
}
