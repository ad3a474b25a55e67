//! Pictures of a cascade, one for each second.

use std::array::from_fn;

use bubble_core::bubble::rules::Heading;
use bubble_core::{Board, Cell};

use super::{HEADINGS, Physics, Timing};

/// The board at the end of a second, row by row.
#[derive(Clone, Default)]
pub struct Picture {
    pub cells: [u8; 16],
    /// The cells that burst in this second. Each is about to send four drops.
    pub bursts: [bool; 16],
    /// The other drops over each cell.
    pub drops: [Vec<Heading>; 16],
}

/// A cascade tells it what happens, by the cells of the turned board.
pub struct Film {
    pictures: Vec<Picture>,
    /// The place on the real board of each cell of the turned one.
    real: [usize; 16],
    pub(super) second: usize,
    /// Where drops take no time, the second in which each cell last took one. The drops of its burst
    /// land in the next, however far they fly.
    last_landings: Option<[usize; 16]>,
}

impl Film {
    /// The clicked cell, which holds 4, bursts in the first picture. In the last, all is still.
    pub fn of(physics: Physics, board: Board, click: Cell) -> Vec<Picture> {
        let mut film = Self {
            pictures: vec![Picture { cells: board.cells(), ..Picture::default() }],
            real: physics.view.rearrange(from_fn(|cell| cell)),
            second: 0,
            last_landings: matches!(physics.timing, Timing::Instant(_)).then_some([0; 16]),
        };
        physics.cascade(board, click, Some(&mut film));
        film.pictures
    }

    pub(super) fn land(&mut self, from: usize, cell: usize) {
        if let Some(landings) = &mut self.last_landings {
            self.second = landings[from] + 1;
            landings[cell] = landings[cell].max(self.second);
        }
        let cell = self.real[cell];
        self.now_and_later().iter_mut().for_each(|picture| picture.cells[cell] += 1);
    }

    pub(super) fn burst(&mut self, cell: usize, remainder: u8) {
        self.second = self.last_landings.map_or(self.second, |landings| landings[cell]);
        let (cell, pictures) = (self.real[cell], self.now_and_later());
        pictures[0].bursts[cell] = true;
        pictures.iter_mut().for_each(|picture| picture.cells[cell] = remainder);
    }

    pub(super) fn fly_over(&mut self, cell: usize, heading: Heading) {
        const INNER_CELL: usize = 5;
        const ITS_NEIGHBOURS: [usize; 4] = [1, 9, 4, 6];
        let [from, to, cell] =
            [INNER_CELL, ITS_NEIGHBOURS[heading as usize], cell].map(|cell| self.real[cell]);
        let drops = &mut self.now_and_later()[0].drops[cell];
        drops.extend(HEADINGS.into_iter().find(|&real| lies_ahead(from, real, to)));
        drops.sort_by_key(|&heading| heading as u8);
    }

    fn now_and_later(&mut self) -> &mut [Picture] {
        let still = self.pictures[self.pictures.len() - 1].clone();
        self.pictures.resize(self.pictures.len().max(self.second + 2), still);
        &mut self.pictures[self.second..]
    }
}

impl Picture {
    /// Whether a cell differs in the two. A drop with no bubble ahead changes nothing, so it does
    /// not count.
    pub fn differs_from(&self, other: &Self, cell: usize) -> bool {
        let drops_that_matter = |picture: &Self| {
            let has_bubble_ahead = |&heading: &Heading| {
                (0..16).any(|at| picture.cells[at] > 0 && lies_ahead(cell, heading, at))
            };
            Vec::from_iter(picture.drops[cell].iter().copied().filter(has_bubble_ahead))
        };
        (self.cells[cell], self.bursts[cell]) != (other.cells[cell], other.bursts[cell])
            || self.drops[cell] != other.drops[cell]
                && drops_that_matter(self) != drops_that_matter(other)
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
