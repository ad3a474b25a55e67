//! A guess at what is wrong with a program, which predicts its answer to any board.

use bubble_core::Board;

use super::answers::{DEEPEST, QUICK_DEPTH};
use super::best_try::bubbles;
use super::catalogue::Model;
use super::scorer::{self, ScoreSlip};
use super::solver::WrongSolver;
use super::variant::Variant;
use crate::problem::Case;

/// The most bubbles on a sparse board. On those, even the deepest search is quick.
pub const SPARSE: usize = 3;

/// That a program has these variants of mistakes, and no other mistake.
#[derive(Clone, Copy)]
pub struct Theory {
    variants: [Option<Variant>; 2],
    /// It has the Bubble mistakes among them.
    pub(super) solver: WrongSolver,
}

impl Theory {
    pub const NO_MISTAKE: Self = Self { variants: [None; 2], solver: WrongSolver::RIGHT };

    pub fn single(variant: Variant) -> Self {
        let solver = match variant.model {
            Model::Bubble(solver) => solver,
            Model::G2048(_) => WrongSolver::RIGHT,
        };
        Self { variants: [Some(variant), None], solver }
    }

    /// There is none if one program cannot have both.
    pub(super) fn pair(first: Variant, second: Variant) -> Option<Self> {
        let solver = Self::single(first).solver.and(Self::single(second).solver)?;
        Some(Self { variants: [Some(first), Some(second)], solver })
    }

    pub(super) fn variants(self) -> impl Iterator<Item = Variant> {
        self.variants.into_iter().flatten()
    }

    pub(super) fn score_slips(self) -> Vec<ScoreSlip> {
        let slip = |variant: Variant| match variant.model {
            Model::G2048(slip) => Some(slip),
            Model::Bubble(_) => None,
        };
        self.variants().filter_map(slip).collect()
    }

    pub fn names_the_same_as(self, other: Self) -> bool {
        let name = |variant: Variant| variant.mistake.name;
        self.variants().map(name).eq(other.variants().map(name))
    }

    /// The theories with one mistake fewer. Left out is one that lacks only `empty-board`, as no
    /// second board can show that mistake.
    pub fn simpler(self) -> Vec<Self> {
        let mut simpler = match self.variants {
            [Some(_), Some(_)] => self.variants().map(Self::single).collect(),
            _ => vec![Self::NO_MISTAKE],
        };
        simpler.retain(|other| other.solver.never_zero == self.solver.never_zero);
        simpler
    }

    /// Whether the two predict different answers, as far as a quick search can tell.
    pub fn differs_from(self, other: Self, case: Case) -> bool {
        match case {
            Case::Bubble(board) => solvers_differ(self.solver, other.solver, board),
            Case::G2048(position) => {
                let printed =
                    |theory: Self| scorer::printed(&theory.score_slips(), position.tiles());
                printed(self) != printed(other)
            }
        }
    }
}

fn solvers_differ(one: WrongSolver, other: WrongSolver, board: Board) -> bool {
    if board == Board::EMPTY {
        return one.never_zero != other.never_zero;
    }
    let depth = if bubbles(board) as usize <= SPARSE { DEEPEST } else { QUICK_DEPTH };
    let only_one_prints_minus_one = one.never_minus_one != other.never_minus_one;
    for clicks in 1..=depth {
        let solved = [one, other]
            .map(|solver| clicks <= solver.limit && solver.search.solves(board, clicks));
        if solved.contains(&true) {
            // A 6 may be a sixth click, or what `no-minus-one` prints for -1.
            let both_may_print_six = clicks == DEEPEST && only_one_prints_minus_one;
            return solved.contains(&false) && !both_may_print_six;
        }
    }
    depth == DEEPEST && only_one_prints_minus_one
}
