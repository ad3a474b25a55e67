//! The cells during a wrong cascade, and the slips that change what happens to them.

use bubble_core::bubble::rules::Heading;
use enumflags2::{BitFlags, bitflags};

use super::{Film, Physics};

#[bitflags]
#[repr(u16)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Slip {
    DiesOnEmpty,
    FliesTwoCells,
    RunsAhead,
    /// With a flag for each cell and heading, a drop that catches up with another becomes one with it.
    DropsMerge,
    FillsEmpty,
    WrapsAround,
    SurplusPasses,
    ArrivalsCountOnce,
    DropsCollide,
    OneDropInACell,
    KeepsRemainder,
    OnlyFiveBursts,
    BurstsLate,
    StopsAtALull,
    StopsAfterEight,
}

pub type Slips = BitFlags<Slip, u16>;

/// A cascade starts with at most so many units in its cells, never gains one, and loses one with
/// each burst. So it bounds both the drops in flight and the bursts, and no list needs the heap.
pub const MOST_WATER: usize = 16 * 4 + 1;

/// A bit for each cell.
pub type CellSet = u16;

pub fn each(mut cells: CellSet) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (cells != 0).then(|| cells.trailing_zeros() as usize);
        cells &= cells.wrapping_sub(1);
        first
    })
}

/// For each heading, how the index of a cell changes, and the cells at that edge of the board.
const STEPS: [(isize, CellSet); 4] = [(-4, 0x000F), (4, 0xF000), (-1, 0x1111), (1, 0x8888)];
/// The edges where rows run on into each other.
const WRAPPED_EDGES: [CellSet; 4] = [0x000F, 0xF000, 0x0001, 0x8000];

pub struct Grid<'a> {
    pub cells: [u8; 16],
    /// The cells that are due to burst.
    pub full: CellSet,
    pub physics: Physics,
    /// If the cascade is to be drawn.
    pub film: Option<&'a mut Film>,
}

impl Grid<'_> {
    #[inline(always)]
    pub fn has(&self, slip: Slip) -> bool {
        self.physics.slips.contains(slip)
    }

    /// The next cell in a direction, unless the board ends there.
    #[inline(always)]
    pub fn next(&self, cell: usize, heading: Heading) -> Option<usize> {
        let (step, mut edge) = STEPS[heading as usize];
        if self.has(Slip::WrapsAround) {
            edge = WRAPPED_EDGES[heading as usize];
        }
        (edge >> cell & 1 == 0).then_some(cell.wrapping_add_signed(step) % 16)
    }

    /// Whether a drop that reaches this cell stays in it.
    #[inline(always)]
    pub fn absorbs(&self, cell: usize) -> bool {
        match self.cells[cell] {
            0 => self.has(Slip::FillsEmpty),
            5.. => !self.has(Slip::SurplusPasses),
            _ => true,
        }
    }

    /// The first cell in a direction that absorbs a drop, if the drop gets that far.
    #[inline(always)]
    pub fn target(&self, mut cell: usize, heading: Heading) -> Option<usize> {
        let reach = if self.has(Slip::FliesTwoCells) { 2 } else { 16 };
        for _ in 0..reach {
            cell = self.next(cell, heading)?;
            if self.absorbs(cell) {
                return Some(cell);
            }
        }
        None
    }

    #[inline(always)]
    pub fn land(&mut self, from: usize, cell: usize) {
        self.cells[cell] += 1;
        self.full |= CellSet::from(self.cells[cell] >= 5) << cell;
        if self.has(Slip::OnlyFiveBursts) && self.cells[cell] > 5 {
            self.full &= !(1 << cell);
        }
        if let Some(film) = &mut self.film {
            film.land(from, cell);
        }
    }

    pub fn is_full(&self, cell: usize) -> bool {
        self.full >> cell & 1 == 1
    }

    /// Empties a full cell. Sending its drops is left to the caller.
    #[inline(always)]
    pub fn burst(&mut self, cell: usize) {
        self.cells[cell] = if self.has(Slip::KeepsRemainder) { self.cells[cell] - 5 } else { 0 };
        if self.cells[cell] < 5 {
            self.full &= !(1 << cell);
        }
        if let Some(film) = &mut self.film {
            film.burst(cell, self.cells[cell]);
        }
    }
}
