//! The cells during a wrong cascade, and the slips that change what happens to them.

use bubble_core::bubble::rules::Heading;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

/// Some slips, a bit for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Slips(u16);

impl Slips {
    pub const fn of(slips: &[Slip]) -> Self {
        match slips {
            [] => Self(0),
            [first, rest @ ..] => Self(1 << *first as u16 | Self::of(rest).0),
        }
    }

    pub fn has(self, slip: Slip) -> bool {
        self.0 >> slip as u16 & 1 == 1
    }

    pub fn are_among(self, others: Self) -> bool {
        self.0 & !others.0 == 0
    }

    pub fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// The four directions in some order.
pub type Headings = [Heading; 4];
pub const HEADINGS: Headings = [Heading::Up, Heading::Down, Heading::Left, Heading::Right];

/// What a cascade tells whoever wants to draw it.
#[derive(Clone, Copy)]
pub enum CascadeEvent {
    NextSecond,
    /// A drop from the cell `from` adds 1 to `cell`.
    Lands {
        from: usize,
        cell: usize,
    },
    Bursts {
        cell: usize,
        remainder: u8,
    },
    /// A drop is over `cell` at the end of a second.
    Flies {
        cell: usize,
        heading: Heading,
    },
}

/// Some cells, a bit for each.
pub type Cells = u16;

pub fn each(mut cells: Cells) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (cells != 0).then(|| cells.trailing_zeros() as usize);
        cells &= cells.wrapping_sub(1);
        first
    })
}

/// For each heading, how the index of a cell changes, and the cells at that edge of the board.
const STEPS: [(isize, Cells); 4] = [(-4, 0x000F), (4, 0xF000), (-1, 0x1111), (1, 0x8888)];
/// The edges where rows run on into each other.
const WRAPPED_EDGES: [Cells; 4] = [0x000F, 0xF000, 0x0001, 0x8000];

pub struct Grid<W> {
    pub cells: [u8; 16],
    /// The cells that are due to burst.
    pub full: Cells,
    pub slips: Slips,
    pub watch: W,
}

impl<W: FnMut(CascadeEvent)> Grid<W> {
    /// The next cell in a direction, unless the board ends there.
    #[inline(always)]
    pub fn next(&self, cell: usize, heading: Heading) -> Option<usize> {
        let (step, mut edge) = STEPS[heading as usize];
        if self.slips.has(Slip::WrapsAround) {
            edge = WRAPPED_EDGES[heading as usize];
        }
        (edge >> cell & 1 == 0).then_some(cell.wrapping_add_signed(step) % 16)
    }

    /// Whether a drop that reaches this cell stays in it.
    #[inline(always)]
    pub fn absorbs(&self, cell: usize) -> bool {
        match self.cells[cell] {
            0 => self.slips.has(Slip::FillsEmpty),
            5.. => !self.slips.has(Slip::SurplusPasses),
            _ => true,
        }
    }

    /// The first cell in a direction that absorbs a drop, if the drop gets that far.
    #[inline(always)]
    pub fn target(&self, from: usize, heading: Heading) -> Option<usize> {
        let reach = if self.slips.has(Slip::FliesTwoCells) { 2 } else { 16 };
        let mut cell = from;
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
        self.full |= Cells::from(self.cells[cell] >= 5) << cell;
        if self.slips.has(Slip::OnlyFiveBursts) && self.cells[cell] > 5 {
            self.full &= !(1 << cell);
        }
        (self.watch)(CascadeEvent::Lands { from, cell });
    }

    pub fn is_full(&self, cell: usize) -> bool {
        self.full >> cell & 1 == 1
    }

    /// Empties a full cell. Sending its drops is left to the caller.
    #[inline(always)]
    pub fn burst(&mut self, cell: usize) {
        let remainder = if self.slips.has(Slip::KeepsRemainder) { self.cells[cell] - 5 } else { 0 };
        self.cells[cell] = remainder;
        if remainder < 5 {
            self.full &= !(1 << cell);
        }
        (self.watch)(CascadeEvent::Bursts { cell, remainder });
    }
}
