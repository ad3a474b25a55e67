//! Wrong solvers, to pick tests by and to recognise submissions by.

mod catalogue;
mod diagnosis;
mod physics;
mod solver;
#[cfg(test)]
mod tests;

use bubble_core::bubble::symmetry::Symmetry;
use bubble_core::bubble::{pack, unpack};
use bubble_core::{Board, Cell, MAX_CLICKS};

pub use self::diagnosis::{Diagnoser, Diagnosis};
use self::solver::WrongSolver;
use crate::problem::{Case, Problem};

pub struct Mistake {
    pub name: &'static str,
    /// It completes "This program …".
    pub description: &'static str,
    model: Model,
}

enum Model {
    Bubble(WrongSolver),
    /// The integer that it prints for these tiles, if it prints one.
    G2048(fn([u32; 16]) -> Option<i64>),
}

/// A mistake as made by one who sees the board turned or mirrored, or as it lies.
#[derive(Clone, Copy)]
pub struct Variant {
    pub mistake: &'static Mistake,
    pub symmetry: Symmetry,
}

impl Mistake {
    pub fn all(problem: Problem) -> &'static [Self] {
        match problem {
            Problem::Bubble => &catalogue::BUBBLE,
            Problem::G2048 => &catalogue::G2048,
        }
    }

    /// Whether it shows only on the empty board, or on those of five clicks or more.
    pub fn is_about_limits(&self) -> bool {
        matches!(self.model, Model::Bubble(WrongSolver { fewest, most, .. }) if (fewest, most) != (0, MAX_CLICKS))
    }

    /// Those that can differ, the one for the board as it lies first.
    pub fn variants(&'static self) -> impl Iterator<Item = Variant> {
        let has_orientation =
            matches!(self.model, Model::Bubble(solver) if solver.has_orientation());
        let symmetries = Symmetry::all().take(if has_orientation { 8 } else { 1 });
        symmetries.map(move |symmetry| Variant { mistake: self, symmetry })
    }
}

impl Variant {
    pub fn all(problem: Problem) -> Vec<Self> {
        Mistake::all(problem).iter().flat_map(Mistake::variants).collect()
    }

    /// The integer that it prints, if it prints one.
    pub fn output(self, case: Case) -> Option<i64> {
        match (&self.mistake.model, case) {
            (Model::Bubble(solver), Case::Bubble(board)) => Some(solver.answer(self.view(board))),
            (Model::G2048(print), Case::G2048(position)) => print(position.tiles()),
            _ => None,
        }
    }

    pub fn is_caught_by(self, case: Case, truth: i64) -> bool {
        match (&self.mistake.model, case) {
            (Model::Bubble(solver), Case::Bubble(board)) => {
                solver.is_wrong(self.view(board), truth)
            }
            _ => self.output(case) != Some(truth),
        }
    }

    /// Whether it would find that this solution is one.
    pub fn accepts(self, board: Board, solution: &[Cell]) -> bool {
        let Model::Bubble(solver) = self.mistake.model else { return false };
        solver.accepts(self.view(board), solution.iter().map(|&cell| self.symmetry.move_cell(cell)))
    }

    fn view(self, board: Board) -> Board {
        unpack(self.symmetry.apply(pack(board)))
    }
}
