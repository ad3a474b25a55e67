//! What a click does in the minds of wrong solvers: the plain rules, with one slip.

use bubble_core::bubble::rules::Grid;
use bubble_core::bubble::{nibbles, pack};
use bubble_core::{Board, Cell};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Physics {
    True,
    /// Drops fly second by second, but for this.
    Timed(Slip),
    /// Drops land at once on the nearest bubble, and overfull cells burst in this order.
    Instant(Order),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slip {
    DiesOnEmpty,
    FliesTwoCells,
    RunsAhead,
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// Always the first in reading order.
    Restart,
    Sweeps,
    /// All that are overfull, together.
    Waves,
    Queue,
    Stack,
    /// Each the moment that a drop fills it.
    Recursion,
}

const OFF: u8 = u8::MAX;

/// The next cell up, down, left and right.
const NEXT: [[u8; 16]; 4] = {
    let (mut next, mut cell) = ([[OFF; 16]; 4], 0);
    while cell < 16 {
        let (row, column, at) = (cell / 4, cell % 4, cell as usize);
        next[0][at] = if row > 0 { cell - 4 } else { OFF };
        next[1][at] = if row < 3 { cell + 4 } else { OFF };
        next[2][at] = if column > 0 { cell - 1 } else { OFF };
        next[3][at] = if column < 3 { cell + 1 } else { OFF };
        cell += 1;
    }
    next
};

/// Some cells, a bit for each.
type Cells = u16;

fn each(mut cells: Cells) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (cells != 0).then(|| cells.trailing_zeros() as usize);
        cells &= cells.wrapping_sub(1);
        first
    })
}

impl Physics {
    /// The board after a click, or `None` if a cell is left that can never burst.
    pub fn click(self, board: Board, cell: Cell) -> Option<Board> {
        let at = cell.index();
        if self == Self::True || nibbles::get(pack(board), at) < 4 {
            return Some(board.click(cell));
        }
        let mut grid = board.cells();
        grid[at] += 1;
        match self {
            Self::Timed(slip) => Timed::run(&mut grid, at, slip),
            Self::Instant(order) => instant(&mut grid, at, order),
            Self::True => {}
        }
        Board::new(grid)
    }

    /// Whether turning the board can change more than the result's orientation.
    pub fn has_orientation(self) -> bool {
        match self {
            Self::True | Self::Instant(Order::Waves) => false,
            Self::Instant(_) => true,
            Self::Timed(slip) => matches!(
                slip,
                Slip::WrapsAround | Slip::RunsAhead | Slip::SurplusPasses | Slip::OneDropInACell
            ),
        }
    }

    /// Whether drops stay in their line, which the search's lower bound on clicks relies on.
    pub fn keeps_the_bound(self) -> bool {
        self != Self::Timed(Slip::WrapsAround)
    }
}

#[derive(Clone, Copy, Default)]
struct Droplet {
    cell: u8,
    heading: u8,
    flown: u8,
}

/// A cascade that goes second by second. Suites take millions, so it allocates nothing.
struct Timed<'a> {
    grid: &'a mut Grid,
    slip: Slip,
    drops: [Droplet; 128],
    len: usize,
}

impl<'a> Timed<'a> {
    fn run(grid: &'a mut Grid, clicked: usize, slip: Slip) {
        let mut this = Self { grid, slip, drops: [Droplet::default(); _], len: 0 };
        let mut late = 0;
        this.burst(clicked);
        for second in 1.. {
            if this.len == 0 && late == 0 || slip == Slip::StopsAfterEight && second > 8 {
                break;
            }
            let overfull = this.fly() & !late;
            let bursting = if slip == Slip::BurstsLate {
                std::mem::replace(&mut late, overfull)
            } else {
                overfull
            };
            each(bursting).for_each(|cell| this.burst(cell));
            if slip == Slip::StopsAtALull && bursting == 0 {
                break;
            }
        }
    }

    fn burst(&mut self, cell: usize) {
        match self.slip {
            Slip::OnlyFiveBursts if self.grid[cell] > 5 => return,
            Slip::KeepsRemainder => self.grid[cell] -= 5,
            _ => self.grid[cell] = 0,
        }
        for heading in 0..4 {
            self.drops[self.len] = Droplet { cell: cell as u8, heading, flown: 0 };
            self.len += 1;
        }
    }

    /// Moves every drop, and returns the cells that are overfull from it.
    fn fly(&mut self) -> Cells {
        let slip = self.slip;
        let (mut kept, mut overfull): (usize, Cells) = (0, 0);
        let (mut reached, mut crowded): (Cells, Cells) = (0, 0);
        for index in 0..self.len {
            let Droplet { cell, heading, flown } = self.drops[index];
            let cell = match (slip, heading) {
                (Slip::WrapsAround, 2) => cell.wrapping_sub(1),
                (Slip::WrapsAround, 3) => cell + 1,
                (Slip::RunsAhead, 1 | 3) => nearest_bubble(self.grid, cell.into(), heading.into())
                    .map_or(OFF, |cell| cell as u8),
                _ => NEXT[usize::from(heading)][usize::from(cell)],
            };
            let Some(value) = self.grid.get_mut(usize::from(cell)) else { continue };
            let (bit, is_first) = (1 << cell, reached >> cell & 1 == 0);
            (crowded, reached) = (crowded | reached & bit, reached | bit);
            let flies_on = match (slip, *value) {
                (Slip::DiesOnEmpty, 0) => false,
                (Slip::FliesTwoCells, 0) => flown == 0,
                (Slip::OneDropInACell, 0) => is_first,
                (Slip::SurplusPasses, 5..) => true,
                (Slip::ArrivalsCountOnce, 1..) if !is_first => false,
                (Slip::FillsEmpty, _) | (_, 1..) => {
                    *value += 1;
                    overfull |= if *value >= 5 { bit } else { 0 };
                    false
                }
                (_, 0) => true,
            };
            self.drops[kept] = Droplet { cell, heading, flown: flown + 1 };
            kept += usize::from(flies_on);
        }
        self.len = kept;
        if slip == Slip::DropsCollide {
            for index in (0..self.len).rev() {
                if crowded >> self.drops[index].cell & 1 == 1 {
                    self.len -= 1;
                    self.drops.swap(index, self.len);
                }
            }
        }
        overfull
    }
}

fn nearest_bubble(grid: &Grid, from: usize, heading: usize) -> Option<usize> {
    let mut cell = usize::from(NEXT[heading][from]);
    while *grid.get(cell)? == 0 {
        cell = NEXT[heading][cell].into();
    }
    Some(cell)
}

/// Lands a drop on the nearest bubble, and returns that if it is full only now.
fn throw(grid: &mut Grid, from: usize, heading: usize) -> Option<usize> {
    let cell = nearest_bubble(grid, from, heading)?;
    grid[cell] += 1;
    (grid[cell] == 5).then_some(cell)
}

fn instant(grid: &mut Grid, clicked: usize, order: Order) {
    if order == Order::Recursion {
        grid[clicked] = 0;
        for heading in 0..4 {
            throw(grid, clicked, heading).into_iter().for_each(|cell| instant(grid, cell, order));
        }
        return;
    }
    // The overfull cells, and all that ever were in the order that they filled up.
    let (mut waiting, mut filled, mut len): (Cells, _, _) = (1 << clicked, [clicked; 16], 1);
    let mut last = clicked;
    while waiting != 0 {
        let mut in_order = filled[..len].iter().filter(|&&cell| waiting >> cell & 1 == 1);
        let bursting = match order {
            Order::Waves => waiting,
            Order::Queue => in_order.next().map_or(0, |cell| 1 << cell),
            Order::Stack => in_order.next_back().map_or(0, |cell| 1 << cell),
            Order::Sweeps if waiting >> last != 0 => {
                1 << (last + (waiting >> last).trailing_zeros() as usize)
            }
            _ => 1 << waiting.trailing_zeros(),
        };
        waiting &= !bursting;
        each(bursting).for_each(|cell| (grid[cell], last) = (0, cell));
        for from in each(bursting) {
            for cell in (0..4).filter_map(|heading| throw(grid, from, heading)) {
                (waiting, filled[len], len) = (waiting | 1 << cell, cell, len + 1);
            }
        }
    }
}
