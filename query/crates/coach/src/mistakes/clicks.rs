//! Which clicks a wrong solver tries.

use bubble_core::Cell;
use bubble_core::bubble::nibbles::{self, Nibbles};
use bubble_core::bubble::symmetry::Symmetry;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Clicks {
    /// A bit for each value that a cell must not hold.
    pub skipped_values: u8,
    /// The index of a cell that is never clicked.
    pub skipped_cell: Option<usize>,
    /// A cell that was clicked is clicked again until it bursts.
    pub until_it_bursts: bool,
    /// Clicks go only in reading order, on the board as it looks after this turn.
    pub order: Option<Symmetry>,
    pub most_on_a_cell: u8,
}

/// What the next click depends on.
#[derive(Clone, Copy, Default)]
pub struct History {
    times_clicked: Nibbles,
    /// The last click's place in the solver's order.
    last: usize,
    last_burst_nothing: bool,
}

impl Clicks {
    pub const ALL: Self = Self {
        skipped_values: 0,
        skipped_cell: None,
        until_it_bursts: false,
        order: None,
        most_on_a_cell: u8::MAX,
    };

    /// Only the clicks that both try.
    pub fn and(self, other: Self) -> Self {
        Self {
            skipped_values: self.skipped_values | other.skipped_values,
            skipped_cell: self.skipped_cell.or(other.skipped_cell),
            until_it_bursts: self.until_it_bursts || other.until_it_bursts,
            order: self.order.or(other.order),
            most_on_a_cell: self.most_on_a_cell.min(other.most_on_a_cell),
        }
    }

    /// Whether what is tried next depends on more than the board, once a cell has burst.
    pub fn has_memory(self) -> bool {
        self.order.is_some() || self.most_on_a_cell != Self::ALL.most_on_a_cell
    }

    /// The history after a click on a cell that holds `value`, if the solver tries that click.
    #[inline(always)]
    pub fn after(self, history: History, cell: Cell, value: u64) -> Option<History> {
        let place = self.place(cell);
        let is_skipped = self.skipped_values >> value & 1 == 1
            || self.skipped_cell == Some(cell.index())
            || self.until_it_bursts && history.last_burst_nothing && place != history.last
            || self.order.is_some() && place < history.last
            || nibbles::get(history.times_clicked, cell.index()) >= self.most_on_a_cell.into();
        (!is_skipped).then_some(History {
            times_clicked: history.times_clicked + nibbles::at(cell.index(), 1),
            last: place,
            last_burst_nothing: value < 4,
        })
    }

    /// Clicks that burst nothing can be swapped, so a search needs them in ascending order only.
    #[inline(always)]
    pub fn ascends(self, history: History, cell: Cell) -> bool {
        !history.last_burst_nothing || self.place(cell) >= history.last
    }

    #[inline(always)]
    fn place(self, cell: Cell) -> usize {
        self.order.map_or(cell, |view| view.move_cell(cell)).index()
    }
}
