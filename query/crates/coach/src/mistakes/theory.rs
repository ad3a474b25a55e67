//! A guess at what is wrong with a program, which predicts its answer to any board. Once it is
//! confirmed, it is a diagnosis.

use bubble_core::{Board, Cell, Solver};

use super::answers::{DEEPEST, QUICK_DEPTH};
use super::physics::Slip;
use super::scorer::{self, ScoreSlip};
use super::solver::WrongSolver;
use super::{Mistake, Physics, Variant};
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
    pub(crate) const NO_MISTAKE: Self = Self { variants: [None; 2], solver: WrongSolver::RIGHT };

    pub(crate) fn single(variant: Variant) -> Self {
        Self { variants: [Some(variant), None], solver: variant.model.solver }
    }

    pub fn of(mistake: &'static Mistake) -> Self {
        Self::single(Variant { mistake, model: mistake.model })
    }

    /// There is none if one program cannot have both.
    pub(super) fn pair(first: Variant, second: Variant) -> Option<Self> {
        let solver = first.model.solver.and(second.model.solver)?;
        Some(Self { variants: [Some(first), Some(second)], solver })
    }

    pub fn variants(self) -> impl Iterator<Item = Variant> {
        self.variants.into_iter().flatten()
    }

    pub(super) fn score_slips(self) -> Vec<ScoreSlip> {
        self.variants().filter_map(|variant| variant.model.score_slip).collect()
    }

    /// Whether it is a wrong solver or scorer, which `right-numbers` and `constant` are not.
    pub(crate) fn is_a_model(self) -> bool {
        self.solver != WrongSolver::RIGHT || !self.score_slips().is_empty()
    }

    /// Such as `limit-4` or `instant-sweeps+no-empty-click`.
    pub fn name(&self) -> String {
        Vec::from_iter(self.variants().map(|variant| variant.mistake.name)).join("+")
    }

    /// The theories with one mistake fewer. Left out is one that lacks only `empty-board`, as no
    /// second board can show that mistake.
    pub(crate) fn simpler(self) -> Vec<Self> {
        let mut simpler = match self.variants {
            [Some(_), Some(_)] => self.variants().map(Self::single).collect(),
            _ => vec![Self::NO_MISTAKE],
        };
        simpler.retain(|other| other.solver.never_zero == self.solver.never_zero);
        simpler
    }

    /// Each of its mistakes, with the theory that is left without it.
    pub(crate) fn parts(self) -> impl Iterator<Item = (Variant, Self)> {
        let [first, second] = self.variants;
        let rest = |other: Option<Variant>| other.map_or(Self::NO_MISTAKE, Self::single);
        [(first, second), (second, first)]
            .into_iter()
            .filter_map(move |(one, other)| Some((one?, rest(other))))
    }

    /// Whether the two predict different answers, as far as a quick search can tell.
    pub(crate) fn differs_from(self, other: Self, case: Case) -> bool {
        match case {
            Case::Bubble(board) => solvers_differ(self.solver, other.solver, board),
            Case::G2048(position) => {
                let printed =
                    |theory: Self| scorer::printed(&theory.score_slips(), position.tiles());
                printed(self) != printed(other)
            }
        }
    }

    /// Its cascade, and the clicks on which that may go wrong: a solution that it believes in and that
    /// is too short, or else the true one. There is nothing if it has the true cascade, or for
    /// `never-solves`, whose cascade only stands in for many faults.
    pub fn cascade_to_blame(self, board: Board) -> Option<(Physics, Vec<Cell>)> {
        let WrongSolver { search, limit, .. } = self.solver;
        let physics = search.physics;
        if physics == Physics::TRUE || physics.slips.contains(Slip::FillsEmpty) {
            return None;
        }
        let truth = Solver::without_table().solution(board).ok()?;
        let too_few = truth.as_ref().map_or(limit + 1, |clicks| clicks.len() as u8);
        let believed = (1..too_few).find_map(|clicks| search.solution(board, clicks));
        Some((physics, believed.or(truth)?))
    }
}

fn solvers_differ(one: WrongSolver, other: WrongSolver, board: Board) -> bool {
    if board == Board::EMPTY {
        return one.never_zero != other.never_zero;
    }
    let depth = if Case::Bubble(board).filled_cells() <= SPARSE { DEEPEST } else { QUICK_DEPTH };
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
