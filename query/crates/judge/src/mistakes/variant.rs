//! The ways in which people write each mistake.

use bubble_core::bubble::symmetry::Symmetry;
use bubble_core::{Board, Cell};

use super::catalogue::{Mistake, Model};
use super::physics::{HEADINGS, Headings, Order, Physics, Slip, Slips, Timing, Turns};
use super::scorer::{self, ScoreSlip};
use super::solver::WrongSolver;
use crate::locale::{Sentence, sentence};
use crate::problem::{Case, Problem};

/// One way to make a mistake.
#[derive(Clone, Copy)]
pub struct Variant {
    pub mistake: &'static Mistake,
    /// The turn or mirror image after which it sees the board.
    pub symmetry: Symmetry,
    pub(super) model: Model,
}

impl Mistake {
    /// The mistake as the catalogue has it, and then turned and mirrored if that can matter.
    /// Generated suites catch all of these.
    pub fn variants(&'static self) -> impl Iterator<Item = Variant> {
        self.orientations(self.model)
    }

    /// Every way to write it that a diagnosis recognises.
    pub(super) fn all_variants(&'static self) -> Vec<Variant> {
        let mut all: Vec<Variant> = Vec::new();
        for model in [self.model].into_iter().chain(rewritings(self.model)) {
            for variant in self.arrangements(model) {
                if all.iter().all(|known| known.model != variant.model) {
                    all.push(variant);
                }
            }
        }
        all
    }

    fn orientations(&'static self, model: Model) -> impl Iterator<Item = Variant> {
        let has_orientation = match model {
            Model::Bubble(solver) => solver.has_orientation(),
            Model::G2048(slip) => matches!(slip, ScoreSlip::Skips(_)),
        };
        let symmetries = Symmetry::all().take(if has_orientation { 8 } else { 1 });
        symmetries.map(move |symmetry| Variant {
            mistake: self,
            symmetry,
            model: turned(model, symmetry),
        })
    }

    /// The model with the directions in any order, if that matters, or else in any orientation.
    fn arrangements(&'static self, model: Model) -> Vec<Variant> {
        match model {
            Model::Bubble(mut solver) if solver.search.physics.needs_headings() => {
                let variants = orders_of_headings().map(|headings| {
                    solver.search.physics.headings = headings;
                    let symmetry = Physics::TRUE.view;
                    Variant { mistake: self, symmetry, model: Model::Bubble(solver) }
                });
                variants.collect()
            }
            _ => self.orientations(model).collect(),
        }
    }
}

fn turned(model: Model, view: Symmetry) -> Model {
    match model {
        Model::Bubble(solver) => Model::Bubble(solver.turned(view)),
        Model::G2048(ScoreSlip::Skips(cell)) => {
            let indices: [usize; 16] = view.rearrange(std::array::from_fn(|cell| cell));
            Model::G2048(ScoreSlip::Skips(indices[cell]))
        }
        Model::G2048(_) => model,
    }
}

/// All 24.
fn orders_of_headings() -> impl Iterator<Item = Headings> {
    let choices = (0..256).map(|code| [6, 4, 2, 0].map(|shift| HEADINGS[code >> shift & 3]));
    choices.filter(|order| HEADINGS.iter().all(|heading| order.contains(heading)))
}

/// The same mistake with other data structures, or behind a guard.
fn rewritings(model: Model) -> Vec<Model> {
    match model {
        Model::Bubble(solver) => {
            let with_physics = |physics| {
                let mut solver: WrongSolver = solver;
                solver.search.physics = physics;
                Model::Bubble(solver)
            };
            other_physics(solver.search.physics).into_iter().map(with_physics).collect()
        }
        Model::G2048(slip) => Vec::from_iter(other_slip(slip).map(Model::G2048)),
    }
}

fn other_physics(physics: Physics) -> Vec<Physics> {
    let timed = |turns| Physics { timing: Timing::Timed(turns), ..physics };
    let instant = |order| Physics { timing: Timing::Instant(order), ..physics };
    let with = |slip| Physics { slips: physics.slips.and(Slips::of(&[slip])), ..physics };
    // If a cell is emptied as it joins the list, drops pass it while it waits.
    let emptied_on_joining = with(Slip::SurplusPasses);
    match physics.timing {
        Timing::Instant(Order::Waves) => {
            [Order::WavesCellByCell, Order::WavesOnACopy].map(instant).into()
        }
        Timing::Instant(Order::Stack) => vec![instant(Order::StackAgain), emptied_on_joining],
        Timing::Instant(Order::Queue) => vec![emptied_on_joining],
        _ if physics.slips.has(Slip::RunsAhead) => vec![with(Slip::DropsMerge)],
        _ if physics.slips.has(Slip::SurplusPasses) => {
            [Turns::OneQueue, Turns::ByHeading, Turns::NewestFirst].map(timed).into()
        }
        _ if physics.slips.has(Slip::OneDropInACell) => {
            [Turns::ByHeading, Turns::NewestFirst].map(timed).into()
        }
        _ => Vec::new(),
    }
}

fn other_slip(slip: ScoreSlip) -> Option<ScoreSlip> {
    match slip {
        ScoreSlip::StopsAt(tile) => Some(ScoreSlip::ExponentStopsAt(tile)),
        // Behind `if (tile > 2)`.
        ScoreSlip::ExtraRoundFrom(_) => Some(ScoreSlip::ExtraRoundFrom(4)),
        ScoreSlip::OwnValueFrom(_) => Some(ScoreSlip::OwnValueFrom(4)),
        ScoreSlip::LargestOnly => Some(ScoreSlip::LargestTile),
        _ => None,
    }
}

impl Variant {
    /// The [`variants`](Mistake::variants) of every mistake.
    pub fn all(problem: Problem) -> Vec<Self> {
        Mistake::all(problem).iter().flat_map(Mistake::variants).collect()
    }

    /// The integer that it prints, if it prints one.
    pub fn output(self, case: Case) -> Option<i64> {
        match (self.model, case) {
            (Model::Bubble(solver), Case::Bubble(board)) => Some(solver.answer(board)),
            (Model::G2048(slip), Case::G2048(position)) => {
                scorer::printed(&[slip], position.tiles())
            }
            _ => None,
        }
    }

    pub fn is_caught_by(self, case: Case, truth: i64) -> bool {
        match (self.model, case) {
            (Model::Bubble(solver), Case::Bubble(board)) => solver.is_wrong(board, truth),
            _ => self.output(case) != Some(truth),
        }
    }

    /// The mistake's description. Where a cell is skipped, it says which.
    pub(super) fn description(self) -> Sentence {
        let skipped = match self.model {
            Model::Bubble(solver) => solver.search.clicks.skipped_cell,
            Model::G2048(ScoreSlip::Skips(cell)) => Some(cell),
            Model::G2048(_) => None,
        };
        let Some(cell) = skipped else { return self.mistake.description.clone() };
        let (row, column) = (cell / 4 + 1, cell % 4 + 1);
        match self.model {
            Model::Bubble(_) if cell == 0 => sentence!("The program never clicks the first cell."),
            Model::Bubble(_) => sentence!(
                "The program never clicks the cell in row {row}, column {column}.",
                row = row,
                column = column
            ),
            Model::G2048(_) => sentence!(
                "The program leaves out the cell in row {row}, column {column}.",
                row = row,
                column = column
            ),
        }
    }

    /// Whether it would find that this solution is one.
    pub fn accepts(&self, board: Board, solution: &[Cell]) -> bool {
        let Model::Bubble(solver) = &self.model else { return false };
        solver.search.accepts(board, solution.iter().copied())
    }
}
