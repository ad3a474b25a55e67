//! A cascade that goes second by second.

use bubble_core::bubble::rules::Heading;

use super::grid::{CascadeEvent, Cells, Grid, Headings, Slip, each};
use super::queue::Queue;

/// The order in which drops move within a second. By the true rules it makes no difference.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Turns {
    OldestFirst,
    /// As when a list is walked from its end.
    NewestFirst,
    /// As when the drops are kept in a grid, and not in a list.
    ByHeading,
    /// A cell bursts the moment that it is full, and its drops join the queue of all drops.
    OneQueue,
}

#[derive(Clone, Copy)]
struct Droplet {
    cell: u8,
    heading: Heading,
    has_flown: bool,
}

struct Cascade<'a, W> {
    grid: &'a mut Grid<W>,
    turns: Turns,
    headings: Headings,
    drops: Queue<Droplet>,
    /// The cells that a drop has reached in this second, and those that several have.
    reached: Cells,
    crowded: Cells,
    /// For each heading, the cells that such a drop has reached in this second.
    reached_by: [Cells; 4],
}

pub fn run<W: FnMut(CascadeEvent)>(grid: &mut Grid<W>, turns: Turns, headings: Headings) {
    let slips = grid.slips;
    let drops = const { Queue::new(Droplet { cell: 0, heading: Heading::Up, has_flown: false }) };
    let mut cascade =
        Cascade { grid, turns, headings, drops, reached: 0, crowded: 0, reached_by: [0; 4] };
    cascade.burst_all(cascade.grid.full);
    let mut seconds = 0;
    while cascade.drops.len() > 0 || cascade.grid.full != 0 {
        seconds += 1;
        if seconds > 8 && slips.has(Slip::StopsAfterEight) {
            break;
        }
        let has_burst = cascade.pass_a_second();
        if !has_burst && slips.has(Slip::StopsAtALull) {
            break;
        }
    }
}

impl<W: FnMut(CascadeEvent)> Cascade<'_, W> {
    /// Returns whether a cell burst in it.
    fn pass_a_second(&mut self) -> bool {
        (self.grid.watch)(CascadeEvent::NextSecond);
        self.reached = 0;
        self.crowded = 0;
        self.reached_by = [0; 4];
        let full_before = self.grid.full;
        let has_burst = self.move_all();
        if self.grid.slips.has(Slip::DropsCollide) {
            self.remove_colliding_drops();
        }
        for index in 0..self.drops.len() {
            let Droplet { cell, heading, has_flown } = self.drops.get(index);
            if has_flown {
                (self.grid.watch)(CascadeEvent::Flies { cell: cell.into(), heading });
            }
        }
        let mut bursting = self.grid.full;
        if self.grid.slips.has(Slip::BurstsLate) {
            bursting &= full_before;
        }
        self.burst_all(bursting);
        has_burst || bursting != 0
    }

    /// Returns whether a cell burst meanwhile.
    fn move_all(&mut self) -> bool {
        let count = self.drops.len();
        let mut has_burst = false;
        match self.turns {
            Turns::OldestFirst => (0..count).for_each(|index| self.fly(index)),
            Turns::NewestFirst => (0..count).rev().for_each(|index| self.fly(index)),
            Turns::ByHeading => {
                for heading in self.headings {
                    for index in 0..count {
                        if self.drops.get(index).heading == heading {
                            self.fly(index);
                        }
                    }
                }
            }
            Turns::OneQueue => {
                for index in 0..count {
                    self.fly(index);
                    has_burst |= self.grid.full != 0;
                    self.burst_all(self.grid.full);
                }
            }
        }
        self.drops.remove_front(count);
        has_burst
    }

    /// Moves the drop at this place in the queue. If it flies on, it joins the queue again.
    fn fly(&mut self, index: u8) {
        let slips = self.grid.slips;
        let Droplet { cell: from, heading, has_flown } = self.drops.get(index);
        let from = usize::from(from);
        let next =
            if slips.has(Slip::RunsAhead) && matches!(heading, Heading::Down | Heading::Right) {
                self.grid.target(from, heading)
            } else {
                self.grid.next(from, heading)
            };
        let Some(cell) = next else { return };
        if slips.has(Slip::DropsMerge) {
            let reached = &mut self.reached_by[heading as usize];
            if *reached >> cell & 1 == 1 {
                return;
            }
            *reached |= 1 << cell;
        }
        let is_first = self.reached >> cell & 1 == 0;
        self.crowded |= self.reached & 1 << cell;
        self.reached |= 1 << cell;
        if self.grid.absorbs(cell) {
            if is_first || !slips.has(Slip::ArrivalsCountOnce) {
                self.grid.land(from, cell);
            }
            return;
        }
        let is_lost = slips.has(Slip::DiesOnEmpty)
            || slips.has(Slip::FliesTwoCells) && has_flown
            || slips.has(Slip::OneDropInACell) && !is_first;
        if !is_lost {
            self.drops.push(Droplet { cell: cell as u8, heading, has_flown: true });
        }
    }

    fn remove_colliding_drops(&mut self) {
        let count = self.drops.len();
        for index in 0..count {
            let drop = self.drops.get(index);
            if !drop.has_flown || self.crowded >> drop.cell & 1 == 0 {
                self.drops.push(drop);
            }
        }
        self.drops.remove_front(count);
    }

    fn burst_all(&mut self, cells: Cells) {
        for cell in each(cells) {
            self.grid.burst(cell);
            for heading in self.headings {
                self.drops.push(Droplet { cell: cell as u8, heading, has_flown: false });
            }
        }
    }
}
