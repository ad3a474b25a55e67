//! A cascade whose drops land at once on the nearest bubble.

use super::grid::{CascadeEvent, Grid, Headings, each};
use super::queue::Queue;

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

pub fn run<W: FnMut(CascadeEvent)>(grid: &mut Grid<W>, order: Order, headings: Headings) {
    while grid.full != 0 {
        let first = grid.full.trailing_zeros() as usize;
        match order {
            Order::Restart => burst_and_throw(grid, first, headings),
            Order::Sweeps => {
                for cell in first..16 {
                    burst_and_throw(grid, cell, headings);
                }
            }
            Order::Waves => {
                let wave = grid.full;
                each(wave).for_each(|cell| grid.burst(cell));
                each(wave).for_each(|cell| throw(grid, cell, headings, |_, _| {}));
            }
            Order::WavesCellByCell => {
                each(grid.full).for_each(|cell| burst_and_throw(grid, cell, headings));
            }
            Order::WavesOnACopy => wave_on_a_copy(grid, headings),
            Order::Queue | Order::Stack | Order::StackAgain => {
                work_through_a_list(grid, first, order, headings);
            }
            Order::Recursion => recurse(grid, first, headings),
        }
    }
}

/// Does nothing unless the cell is full.
fn burst_and_throw<W: FnMut(CascadeEvent)>(grid: &mut Grid<W>, cell: usize, headings: Headings) {
    if grid.is_full(cell) {
        grid.burst(cell);
        throw(grid, cell, headings, |_, _| {});
    }
}

/// Lands a cell's four drops. `on_full` is told of each cell that is full after a drop.
fn throw<W: FnMut(CascadeEvent)>(
    grid: &mut Grid<W>,
    from: usize,
    headings: Headings,
    mut on_full: impl FnMut(&mut Grid<W>, usize),
) {
    for heading in headings {
        let Some(cell) = grid.target(from, heading) else { continue };
        grid.land(from, cell);
        if grid.is_full(cell) {
            on_full(grid, cell);
        }
    }
}

fn wave_on_a_copy<W: FnMut(CascadeEvent)>(grid: &mut Grid<W>, headings: Headings) {
    let wave = grid.full;
    let copy = Grid { cells: grid.cells, full: wave, slips: grid.slips, watch: |_| {} };
    each(wave).for_each(|cell| grid.burst(cell));
    for from in each(wave) {
        let targets = headings.into_iter().filter_map(|heading| copy.target(from, heading));
        targets.filter(|&cell| !copy.is_full(cell)).for_each(|cell| grid.land(from, cell));
    }
}

fn recurse<W: FnMut(CascadeEvent)>(grid: &mut Grid<W>, cell: usize, headings: Headings) {
    grid.burst(cell);
    throw(grid, cell, headings, |grid, full| recurse(grid, full, headings));
}

fn work_through_a_list<W: FnMut(CascadeEvent)>(
    grid: &mut Grid<W>,
    first: usize,
    order: Order,
    headings: Headings,
) {
    let mut waiting = const { Queue::new(0) };
    waiting.push(first as u8);
    let take = if order == Order::Queue { Queue::pop_front } else { Queue::pop_back };
    while let Some(cell) = take(&mut waiting).map(usize::from) {
        if grid.is_full(cell) {
            grid.burst(cell);
            throw(grid, cell, headings, |grid, full| {
                if grid.cells[full] == 5 || order == Order::StackAgain {
                    waiting.push(full as u8);
                }
            });
        }
    }
}
