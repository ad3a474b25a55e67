//! The ways in which people write each mistake.

use bubble_core::bubble::symmetry::Symmetry;
use bubble_core::{Board, Cell};
use bubble_locale::{Sentence, sentence};

use super::catalogue::{Mistake, Model};
use super::physics::{HEADINGS, Order, Physics, Slip, Timing, Turns};
use super::scorer::{self, ScoreSlip};
use crate::problem::{Case, Problem};

/// One way to make a mistake.
#[derive(Clone, Copy)]
pub struct Variant {
    pub mistake: &'static Mistake,
    pub(super) model: Model,
}

impl Mistake {
    /// The mistake as the catalogue has it, and then turned and mirrored if that can matter.
    /// Generated suites catch all of these.
    pub(crate) fn variants(&'static self) -> impl Iterator<Item = Variant> {
        self.model.orientations().into_iter().map(move |model| Variant { mistake: self, model })
    }

    /// Every way to write it that a diagnosis recognises.
    pub(super) fn all_variants(&'static self) -> Vec<Variant> {
        let mut all: Vec<Variant> = Vec::new();
        for model in self.model.rewritings().flat_map(Model::arrangements) {
            if all.iter().all(|known| known.model != model) {
                all.push(Variant { mistake: self, model });
            }
        }
        all
    }
}

impl Model {
    fn orientations(self) -> Vec<Self> {
        let search = self.solver.search;
        let has_orientation = search.physics.has_orientation()
            || search.clicks.order.is_some()
            || self.skipped_cell().is_some();
        let views = Symmetry::all().take(if has_orientation { 8 } else { 1 });
        views.map(|view| self.turned(view)).collect()
    }

    /// The same program, but it sees the board after this turn.
    fn turned(mut self, view: Symmetry) -> Self {
        let real: [usize; 16] = view.rearrange(std::array::from_fn(|cell| cell));
        let search = &mut self.solver.search;
        if search.physics.has_orientation() {
            search.physics.view = view;
        }
        search.clicks.order = search.clicks.order.and(Some(view));
        search.clicks.skipped_cell = search.clicks.skipped_cell.map(|cell| real[cell]);
        if let Some(ScoreSlip::Skips(cell)) = &mut self.score_slip {
            *cell = real[*cell];
        }
        self
    }

    /// With the directions in all 24 orders, if that matters, or else in any orientation.
    fn arrangements(self) -> Vec<Self> {
        let physics = self.solver.search.physics;
        if !physics.needs_headings() {
            return self.orientations();
        }
        let choices = (0..256).map(|code| [6, 4, 2, 0].map(|shift| HEADINGS[code >> shift & 3]));
        let orders = choices.filter(|order| HEADINGS.iter().all(|heading| order.contains(heading)));
        orders.map(|headings| self.with(Physics { headings, ..physics })).collect()
    }

    /// Itself, and then the same mistake with other data structures, or behind a guard.
    fn rewritings(self) -> impl Iterator<Item = Self> {
        let cascades = other_physics(self.solver.search.physics).into_iter();
        let slip = self.score_slip.and_then(other_slip);
        let scorer = slip.map(|slip| Self { score_slip: Some(slip), ..self });
        [self].into_iter().chain(cascades.map(move |physics| self.with(physics))).chain(scorer)
    }

    fn with(mut self, physics: Physics) -> Self {
        self.solver.search.physics = physics;
        self
    }

    fn skipped_cell(self) -> Option<usize> {
        match self.score_slip {
            Some(ScoreSlip::Skips(cell)) => Some(cell),
            _ => self.solver.search.clicks.skipped_cell,
        }
    }
}

fn other_physics(physics: Physics) -> Vec<Physics> {
    let timed = |turns| Physics { timing: Timing::Timed(turns), ..physics };
    let instant = |order| Physics { timing: Timing::Instant(order), ..physics };
    let with = |slip: Slip| Physics { slips: physics.slips | slip, ..physics };
    // If a cell is emptied as it joins the list, drops pass it while it waits.
    let emptied_on_joining = with(Slip::SurplusPasses);
    match (physics.timing, physics.slips.exactly_one()) {
        (Timing::Instant(Order::Waves), _) => {
            vec![instant(Order::WavesCellByCell), instant(Order::WavesOnACopy)]
        }
        (Timing::Instant(Order::Stack), _) => vec![instant(Order::StackAgain), emptied_on_joining],
        (Timing::Instant(Order::Queue), _) => vec![emptied_on_joining],
        (_, Some(Slip::RunsAhead)) => vec![with(Slip::DropsMerge)],
        (_, Some(Slip::SurplusPasses)) => {
            vec![timed(Turns::OneQueue), timed(Turns::ByHeading), timed(Turns::NewestFirst)]
        }
        (_, Some(Slip::OneDropInACell)) => vec![timed(Turns::ByHeading), timed(Turns::NewestFirst)],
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
    pub(crate) fn all(problem: Problem) -> Vec<Self> {
        Mistake::all(problem).iter().flat_map(Mistake::variants).collect()
    }

    pub(crate) fn is_as_in_the_catalogue(self) -> bool {
        self.model == self.mistake.model
    }

    pub(crate) fn is_caught_by(self, case: Case, truth: i64) -> bool {
        match case {
            Case::Bubble(board) => self.model.solver.is_wrong(board, truth),
            Case::G2048(position) => {
                scorer::printed(self.model.score_slip.as_slice(), position.tiles()) != Some(truth)
            }
        }
    }

    /// The mistake's description. Where a cell is skipped, it says which.
    pub fn description(self) -> Sentence {
        let Some(cell) = self.model.skipped_cell() else { return self.mistake.description.clone() };
        let description = match self.model.score_slip {
            None if cell == 0 => sentence!("The program never clicks the first cell."),
            None => sentence!("The program never clicks the cell in row {row}, column {column}."),
            Some(_) => sentence!("The program leaves out the cell in row {row}, column {column}."),
        };
        description.with("row", &(cell / 4 + 1)).with("column", &(cell % 4 + 1))
    }

    /// Whether it would find that this solution is one.
    pub(crate) fn accepts(&self, board: Board, solution: &[Cell]) -> bool {
        self.model.solver.search.accepts(board, solution)
    }
}
