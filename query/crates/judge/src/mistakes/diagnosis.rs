//! One explanation of what a program printed, in words.

use bubble_core::Board;

use super::catalogue::Mistake;
use super::divergence::Divergence;
use super::solver::WrongSolver;
use super::theory::Theory;
use crate::locale::{Sentence, sentence};
use crate::problem::Problem;

#[derive(Clone, Debug, PartialEq)]
pub struct Diagnosis {
    /// One, or two that the program has together.
    pub mistakes: Vec<NamedMistake>,
    /// For a known Bubble mistake, it prints what the program does.
    solver: WrongSolver,
}

#[derive(Clone, Debug, PartialEq)]
pub struct NamedMistake {
    pub name: &'static str,
    pub description: Sentence,
    /// What the rule really is, or what to change.
    pub advice: Sentence,
}

const RIGHT_NUMBERS: NamedMistake = NamedMistake {
    name: "right-numbers",
    description: sentence!("The program works out the right number on every test."),
    advice: sentence!(
        "The hard part is done. Print just that integer, and let the program end normally within the limits."
    ),
};

const CONSTANT: NamedMistake = NamedMistake {
    name: "constant",
    description: sentence!("The program prints the same on every test."),
    advice: sentence!(
        "Check that it reads all 16 numbers, and that what it prints depends on them."
    ),
};

impl Diagnosis {
    pub fn of(theory: Theory) -> Self {
        let mistakes = theory.variants().map(|variant| NamedMistake {
            name: variant.mistake.name,
            description: variant.description(),
            advice: variant.mistake.advice.clone(),
        });
        Self { mistakes: mistakes.collect(), solver: theory.solver }
    }

    pub fn right_numbers() -> Self {
        Self { mistakes: vec![RIGHT_NUMBERS], solver: WrongSolver::RIGHT }
    }

    pub fn constant() -> Self {
        Self { mistakes: vec![CONSTANT], solver: WrongSolver::RIGHT }
    }

    /// Such as `limit-4` or `instant-sweeps+no-empty-click`.
    pub fn name(&self) -> String {
        Vec::from_iter(self.mistakes.iter().map(|mistake| mistake.name)).join("+")
    }

    /// What the name of one mistake, such as `limit-4`, says of any program that has it.
    pub fn meaning(name: &str) -> Option<Sentence> {
        let known = Problem::ALL.into_iter().flat_map(Mistake::all);
        let known = known.map(|mistake| (mistake.name, mistake.description.clone()));
        let others = [RIGHT_NUMBERS, CONSTANT].map(|other| (other.name, other.description));
        known.chain(others).find_map(|(known, meaning)| (known == name).then_some(meaning))
    }

    /// Where the wrong cascade parts from the true one, on a board that the program got wrong.
    /// There is none if the cascade is not to blame on this board.
    pub fn divergence(&self, board: Board) -> Option<Divergence> {
        Divergence::find(self.solver, board)
    }
}
