//! A cascade whose drops land at once on the nearest bubble.

use arrayvec::ArrayVec;

use super::grid::{Grid, MOST_WATER, each};

/// The order in which full cells burst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Order {
    /// Always the first in reading order.
    Restart,
    Sweeps,
    /// All that are full, together.
    Waves,
    /// All that are full, but each sends its drops before the next is emptied.
    WavesCellByCell,
    /// All that are full, together, but they still stop each other's drops.
    WavesOnACopy,
    Queue,
    Stack,
    /// A full cell that is hit again moves to the top of the stack.
    StackAgain,
    /// Each the moment that a drop fills it.
    Recursion,
}

impl Grid<'_> {
    pub fn cascade_at_once(&mut self, order: Order) {
        while self.full != 0 {
            let (wave, first) = (self.full, self.full.trailing_zeros() as usize);
            match order {
                Order::Restart => self.burst_and_throw(first),
                Order::Sweeps => (first..16).for_each(|cell| self.burst_and_throw(cell)),
                Order::Waves => {
                    each(wave).for_each(|cell| self.burst(cell));
                    each(wave).for_each(|cell| self.throw(cell, |_, _| {}));
                }
                Order::WavesCellByCell => each(wave).for_each(|cell| self.burst_and_throw(cell)),
                Order::WavesOnACopy => self.wave_on_a_copy(),
                Order::Queue | Order::Stack | Order::StackAgain => self.empty_a_list(first, order),
                Order::Recursion => self.recurse(first),
            }
        }
    }

    /// Does nothing unless the cell is full.
    fn burst_and_throw(&mut self, cell: usize) {
        if self.is_full(cell) {
            self.burst(cell);
            self.throw(cell, |_, _| {});
        }
    }

    /// Lands a cell's four drops. `on_full` is told of each cell that is full after a drop.
    fn throw(&mut self, from: usize, mut on_full: impl FnMut(&mut Self, usize)) {
        for heading in self.physics.headings {
            let Some(cell) = self.target(from, heading) else { continue };
            self.land(from, cell);
            if self.is_full(cell) {
                on_full(self, cell);
            }
        }
    }

    fn wave_on_a_copy(&mut self) {
        let copy = Grid { film: None, ..*self };
        each(copy.full).for_each(|cell| self.burst(cell));
        for from in each(copy.full) {
            let targets = copy.physics.headings.iter().filter_map(|&way| copy.target(from, way));
            targets.filter(|&cell| !copy.is_full(cell)).for_each(|cell| self.land(from, cell));
        }
    }

    fn recurse(&mut self, cell: usize) {
        self.burst(cell);
        self.throw(cell, Self::recurse);
    }

    fn empty_a_list(&mut self, first: usize, order: Order) {
        let mut waiting = ArrayVec::<u8, { 4 * MOST_WATER }>::new();
        let mut next = Some(first as u8);
        while let Some(cell) = next.map(usize::from) {
            if self.is_full(cell) {
                self.burst(cell);
                self.throw(cell, |grid, full| {
                    if grid.cells[full] == 5 || order == Order::StackAgain {
                        waiting.push(full as u8);
                    }
                });
            }
            next = if order == Order::Queue { waiting.pop_at(0) } else { waiting.pop() };
        }
    }
}
