//! What a click does in a wrong solver.

mod grid;
mod instant;
mod queue;
mod timed;

use bubble_core::bubble::symmetry::Symmetry;
use bubble_core::bubble::{nibbles, pack, unpack};
use bubble_core::{Board, Cell};

use self::grid::Grid;
pub use self::grid::{CascadeEvent, HEADINGS, Headings, Slip, Slips};
pub use self::instant::Order;
pub use self::timed::Turns;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Physics {
    pub timing: Timing,
    pub slips: Slips,
    /// The order in which a burst sends its drops.
    pub headings: Headings,
    /// The cascade runs on the board as it looks after this turn.
    pub view: Symmetry,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Timing {
    /// Drops fly second by second.
    Timed(Turns),
    /// Drops land at once on the nearest bubble.
    Instant(Order),
}

/// The slips that mean something where drops take no time.
const INSTANT_SLIPS: Slips = Slips::of(&[
    Slip::FliesTwoCells,
    Slip::WrapsAround,
    Slip::SurplusPasses,
    Slip::KeepsRemainder,
    Slip::OnlyFiveBursts,
]);

/// The slips that mean something where drops reach only their neighbours.
const ADJACENT_SLIPS: Slips = Slips::of(&[
    Slip::DiesOnEmpty,
    Slip::WrapsAround,
    Slip::ArrivalsCountOnce,
    Slip::KeepsRemainder,
    Slip::OnlyFiveBursts,
    Slip::StopsAfterEight,
]);

impl Physics {
    pub const TRUE: Self = Self {
        timing: Timing::Timed(Turns::OldestFirst),
        slips: Slips::of(&[]),
        headings: HEADINGS,
        view: Symmetry::from_bits(0),
    };

    /// The board after a click, or `None` if a cell is left that can never burst.
    pub fn click(self, board: Board, cell: Cell) -> Option<Board> {
        if nibbles::get(pack(board), cell.index()) < 4 || self == Self::TRUE {
            return Some(board.click(cell));
        }
        let after = Board::new(self.cascade(board, cell, |_| {}))?;
        Some(unpack(self.view.inverse().apply(pack(after))))
    }

    /// Clicks a cell that holds 4. The events and the resulting cells are those of the turned board.
    pub fn cascade(self, board: Board, cell: Cell, watch: impl FnMut(CascadeEvent)) -> [u8; 16] {
        let clicked = self.view.move_cell(cell).index();
        let mut cells = unpack(self.view.apply(pack(board))).cells();
        cells[clicked] += 1;
        let mut grid = Grid { cells, full: 1 << clicked, slips: self.slips, watch };
        match self.timing {
            Timing::Timed(turns) => timed::run(&mut grid, turns, self.headings),
            Timing::Instant(order) => instant::run(&mut grid, order, self.headings),
        }
        grid.cells
    }

    /// The physics with the mistakes of both, if one program can have them.
    pub fn and(self, other: Self) -> Option<Self> {
        if self == Self::TRUE || other == Self::TRUE {
            return Some(if self == Self::TRUE { other } else { self });
        }
        let has_true_timing = self.timing == Self::TRUE.timing;
        let timed_by = if has_true_timing { other } else { self };
        let plain = if has_true_timing { self } else { other };
        let slips = self.slips.and(other.slips);
        let is_instant = matches!(timed_by.timing, Timing::Instant(_));
        // One program goes through its cells in one order.
        let views_clash = self.needs_view() && other.needs_view() && self.view != other.view;
        if plain.timing != Self::TRUE.timing
            || views_clash
            || is_instant && !slips.are_among(INSTANT_SLIPS)
            || slips.has(Slip::DiesOnEmpty) && !slips.are_among(ADJACENT_SLIPS)
            || self.never_empties_a_board()
            || other.never_empties_a_board()
        {
            return None;
        }
        let view = if self.needs_view() { self.view } else { other.view };
        Some(Self { slips, view, ..timed_by })
    }

    /// Whether turning the board can change more than the result's orientation.
    pub fn has_orientation(self) -> bool {
        self.needs_view() || self.needs_headings()
    }

    /// Whether the order of the cells matters.
    pub fn needs_view(self) -> bool {
        let is_lopsided = self.slips.has(Slip::WrapsAround) || self.slips.has(Slip::RunsAhead);
        let has_rivals =
            self.slips.has(Slip::SurplusPasses) || self.slips.has(Slip::OneDropInACell);
        match self.timing {
            Timing::Timed(Turns::OldestFirst | Turns::NewestFirst) => is_lopsided || has_rivals,
            Timing::Instant(Order::Restart | Order::Sweeps | Order::WavesCellByCell) => true,
            _ => is_lopsided,
        }
    }

    /// Whether the order of the four directions matters.
    pub fn needs_headings(self) -> bool {
        match self.timing {
            Timing::Timed(turns) => matches!(turns, Turns::ByHeading | Turns::OneQueue),
            Timing::Instant(order) => {
                matches!(order, Order::Queue | Order::Stack | Order::StackAgain | Order::Recursion)
            }
        }
    }

    /// Whether drops stay in their line, which the search's lower bound on clicks relies on.
    pub fn keeps_the_bound(self) -> bool {
        !self.slips.has(Slip::WrapsAround)
    }

    /// Where empty cells absorb drops, the last burst always leaves new bubbles around it.
    pub fn never_empties_a_board(self) -> bool {
        self.slips.has(Slip::FillsEmpty)
    }
}
