//! What a click does in a wrong solver.

mod film;
mod grid;
mod instant;
mod timed;

use bubble_core::bubble::rules::Heading;
use bubble_core::bubble::symmetry::Symmetry;
use bubble_core::bubble::{nibbles, pack, unpack};
use bubble_core::{Board, Cell};
use enumflags2::make_bitflags;

pub use self::film::{Film, Picture};
use self::grid::Grid;
pub use self::grid::{Slip, Slips};
pub use self::instant::Order;
pub use self::timed::Turns;

pub const HEADINGS: [Heading; 4] = [Heading::Up, Heading::Down, Heading::Left, Heading::Right];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Physics {
    pub(crate) timing: Timing,
    pub(crate) slips: Slips,
    /// The order in which a burst sends its drops.
    pub(crate) headings: [Heading; 4],
    /// The cascade runs on the board as it looks after this turn.
    pub(crate) view: Symmetry,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Timing {
    /// Drops fly second by second.
    Timed(Turns),
    /// Drops land at once on the nearest bubble.
    Instant(Order),
}

/// The slips that mean something where drops take no time.
const INSTANT_SLIPS: Slips = make_bitflags!(Slip::{
    FliesTwoCells | WrapsAround | SurplusPasses | KeepsRemainder | OnlyFiveBursts
});
/// The slips that mean something where drops reach only their neighbours.
const ADJACENT_SLIPS: Slips = make_bitflags!(Slip::{
    DiesOnEmpty | WrapsAround | ArrivalsCountOnce | KeepsRemainder | OnlyFiveBursts | StopsAfterEight
});

impl Physics {
    pub const TRUE: Self = Self {
        timing: Timing::Timed(Turns::OldestFirst),
        slips: Slips::EMPTY,
        headings: HEADINGS,
        view: Symmetry::from_bits(0),
    };

    /// The board after a click, or `None` if a cell is left that can never burst.
    pub fn click(self, board: Board, cell: Cell) -> Option<Board> {
        if nibbles::get(pack(board), cell.index()) < 4 || self == Self::TRUE {
            return Some(board.click(cell));
        }
        let after = Board::new(self.cascade(board, cell, None))?;
        Some(unpack(self.view.inverse().apply(pack(after))))
    }

    /// Clicks a cell that holds 4. The resulting cells are those of the turned board.
    fn cascade(self, board: Board, cell: Cell, film: Option<&mut Film>) -> [u8; 16] {
        let clicked = self.view.move_cell(cell).index();
        let mut cells = unpack(self.view.apply(pack(board))).cells();
        cells[clicked] += 1;
        let mut grid = Grid { cells, full: 1 << clicked, physics: self, film };
        match self.timing {
            Timing::Timed(turns) => grid.cascade_by_seconds(turns),
            Timing::Instant(order) => grid.cascade_at_once(order),
        }
        grid.cells
    }

    /// The physics with the mistakes of both, if one program can have them.
    pub(crate) fn and(self, other: Self) -> Option<Self> {
        // Then no board is ever emptied, so no second mistake can show.
        if (self.slips | other.slips).contains(Slip::FillsEmpty) {
            return None;
        }
        if self == Self::TRUE || other == Self::TRUE {
            return Some(if self == Self::TRUE { other } else { self });
        }
        let (plain, timed_by) =
            if self.timing == Self::TRUE.timing { (self, other) } else { (other, self) };
        let slips = self.slips | other.slips;
        let is_instant = matches!(timed_by.timing, Timing::Instant(_));
        // One program goes through its cells in one order.
        let views_clash = self.needs_view() && other.needs_view() && self.view != other.view;
        if plain.timing != Self::TRUE.timing
            || views_clash
            || is_instant && !INSTANT_SLIPS.contains(slips)
            || slips.contains(Slip::DiesOnEmpty) && !ADJACENT_SLIPS.contains(slips)
        {
            return None;
        }
        let view = if self.needs_view() { self.view } else { other.view };
        Some(Self { slips, view, ..timed_by })
    }

    /// Whether turning the board can change more than the result's orientation.
    pub(crate) fn has_orientation(self) -> bool {
        self.needs_view() || self.needs_headings()
    }

    /// Whether the order of the cells matters.
    pub(crate) fn needs_view(self) -> bool {
        let is_lopsided = self.slips.intersects(Slip::WrapsAround | Slip::RunsAhead);
        let has_rivals = self.slips.intersects(Slip::SurplusPasses | Slip::OneDropInACell);
        match self.timing {
            Timing::Timed(Turns::OldestFirst | Turns::NewestFirst) => is_lopsided || has_rivals,
            Timing::Instant(Order::Restart | Order::Sweeps | Order::WavesCellByCell) => true,
            _ => is_lopsided,
        }
    }

    /// Whether the order of the four directions matters.
    pub(crate) fn needs_headings(self) -> bool {
        match self.timing {
            Timing::Timed(turns) => matches!(turns, Turns::ByHeading | Turns::OneQueue),
            Timing::Instant(order) => {
                matches!(order, Order::Queue | Order::Stack | Order::StackAgain | Order::Recursion)
            }
        }
    }
}
