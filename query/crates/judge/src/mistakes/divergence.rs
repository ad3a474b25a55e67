//! Pictures of a cascade, and the second at which a wrong cascade parts from the true one.

use std::array::from_fn;

use bubble_core::bubble::rules::Heading;
use bubble_core::bubble::symmetry::Symmetry;
use bubble_core::{Board, Cell, Solver};

use super::physics::{CascadeEvent, HEADINGS, Physics, Timing};
use super::solver::WrongSolver;

/// Where wrong drops take no time, each counts as one second, however far it flies.
pub struct Divergence {
    /// The clicks before, on which both rules agree.
    pub earlier_clicks: Vec<Cell>,
    /// The board after those.
    pub board: Board,
    pub click: Cell,
    /// The clicked cell bursts in second 0, so this is 1 or more.
    pub second: usize,
    pub truth: Picture,
    pub wrong: Picture,
    /// The cells once each cascade is over. They differ.
    pub true_end: [u8; 16],
    pub wrong_end: [u8; 16],
}

/// The board at the end of a second, row by row.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Picture {
    pub cells: [u8; 16],
    /// The cells that burst in this second. Each is about to send four drops.
    pub bursts: [bool; 16],
    /// The other drops over each cell.
    pub drops: [Vec<Heading>; 16],
}

impl Divergence {
    /// The cells in which the two pictures differ.
    pub fn differences(&self) -> Vec<usize> {
        let bubble = |picture: &Picture, cell: usize| (picture.cells[cell], picture.bursts[cell]);
        let bubble_differs = |cell: usize| bubble(&self.truth, cell) != bubble(&self.wrong, cell);
        let drops_differ = |cell: usize| {
            self.truth.drops[cell] != self.wrong.drops[cell]
                && self.truth.drops_that_matter(cell) != self.wrong.drops_that_matter(cell)
        };
        (0..16).filter(|&cell| bubble_differs(cell) || drops_differ(cell)).collect()
    }

    pub(super) fn find(solver: WrongSolver, start: Board) -> Option<Self> {
        let physics = solver.search.physics;
        if physics == Physics::TRUE {
            return None;
        }
        // Either the solver believes in a solution that is too short, or it misses the true one.
        let truth = Solver::without_table().solution(start).ok()?;
        let too_few = truth.as_ref().map_or(solver.limit + 1, |clicks| clicks.len() as u8);
        let believed = (1..too_few).find_map(|clicks| solver.search.solution(start, clicks));
        let clicks = believed.or(truth)?;

        let mut board = start;
        for (index, &click) in clicks.iter().enumerate() {
            if physics.click(board, click) != Some(board.click(click)) {
                return Self::within(physics, &clicks[..index], board, click);
            }
            board = board.click(click);
        }
        None
    }

    fn within(
        physics: Physics,
        earlier_clicks: &[Cell],
        board: Board,
        click: Cell,
    ) -> Option<Self> {
        let truth = Recording::new(Physics::TRUE, board, click);
        let wrong = Recording::new(physics, board, click);
        let end = truth.last_second().max(wrong.last_second());
        let at = |second: usize| Self {
            earlier_clicks: earlier_clicks.to_vec(),
            board,
            click,
            second,
            truth: truth.picture(second),
            wrong: wrong.picture(second),
            true_end: truth.picture(end).cells,
            wrong_end: wrong.picture(end).cells,
        };
        (1..=end).map(at).find(|divergence| !divergence.differences().is_empty())
    }
}

impl Picture {
    /// The true cascade after a click on a 4: a picture for each second, until the last drop lands.
    pub fn of_each_second(board: Board, click: Cell) -> Vec<Self> {
        let recording = Recording::new(Physics::TRUE, board, click);
        let landings = recording
            .events
            .iter()
            .filter(|(_, event)| matches!(event, CascadeEvent::Lands { .. }));
        let last = landings.map(|&(second, _)| second).max().unwrap_or(0);
        (0..=last).map(|second| recording.picture(second)).collect()
    }

    /// The drops over a cell that have a bubble ahead. Losing any other changes nothing.
    fn drops_that_matter(&self, cell: usize) -> Vec<Heading> {
        let has_bubble_ahead = |heading: &Heading| {
            (0..16).any(|other| self.cells[other] > 0 && lies_ahead(cell, *heading, other))
        };
        self.drops[cell].iter().copied().filter(has_bubble_ahead).collect()
    }
}

fn lies_ahead(cell: usize, heading: Heading, other: usize) -> bool {
    match heading {
        Heading::Up => other % 4 == cell % 4 && other < cell,
        Heading::Down => other % 4 == cell % 4 && other > cell,
        Heading::Left => other / 4 == cell / 4 && other < cell,
        Heading::Right => other / 4 == cell / 4 && other > cell,
    }
}

/// All that happens in one cascade.
struct Recording {
    start: [u8; 16],
    /// The events are those of the board after this turn.
    view: Symmetry,
    /// Each with its second.
    events: Vec<(usize, CascadeEvent)>,
}

impl Recording {
    fn new(physics: Physics, board: Board, click: Cell) -> Self {
        let mut events = Vec::new();
        let mut now = 0;
        // Where drops take no time, a drop lands one second after the last that its source took.
        let mut last_landing = [0; 16];
        physics.cascade(board, click, |event| {
            let second = match (event, physics.timing) {
                (CascadeEvent::NextSecond, _) => {
                    now += 1;
                    now
                }
                (CascadeEvent::Lands { from, cell }, Timing::Instant(_)) => {
                    let second = last_landing[from] + 1;
                    last_landing[cell] = second.max(last_landing[cell]);
                    second
                }
                (CascadeEvent::Bursts { cell, .. }, Timing::Instant(_)) => last_landing[cell],
                _ => now,
            };
            events.push((second, event));
        });
        Self { start: board.cells(), view: physics.view, events }
    }

    fn last_second(&self) -> usize {
        self.events.iter().map(|&(second, _)| second).max().unwrap_or(0)
    }

    fn picture(&self, second: usize) -> Picture {
        let real: [usize; 16] = self.view.rearrange(from_fn(|cell| cell));
        let mut picture = Picture { cells: self.start, ..Picture::default() };
        for &(time, event) in self.events.iter().filter(|&&(time, _)| time <= second) {
            match event {
                CascadeEvent::Lands { cell, .. } => picture.cells[real[cell]] += 1,
                CascadeEvent::Bursts { cell, remainder } => {
                    picture.cells[real[cell]] = remainder;
                    picture.bursts[real[cell]] |= time == second;
                }
                CascadeEvent::Flies { cell, heading } if time == second => {
                    picture.drops[real[cell]].push(real_heading(&real, heading));
                }
                _ => {}
            }
        }
        for drops in &mut picture.drops {
            drops.sort_by_key(|&heading| heading as u8);
        }
        picture
    }
}

/// `real` holds the place on the real board of each cell of the turned one.
fn real_heading(real: &[usize; 16], heading: Heading) -> Heading {
    const INNER_CELL: usize = 5;
    const NEIGHBOURS: [usize; 4] = [1, 9, 4, 6];
    let neighbour = real[NEIGHBOURS[heading as usize]];
    let leads_there = |&heading: &Heading| lies_ahead(real[INNER_CELL], heading, neighbour);
    HEADINGS.into_iter().find(leads_there).expect("neighbours stay neighbours")
}
