//! A cascade that goes second by second.

use arrayvec::ArrayVec;
use bubble_core::bubble::rules::Heading;

use super::grid::{CellSet, Grid, MOST_WATER, Slip, each};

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

/// What the drops do in one second.
#[derive(Default)]
struct Second {
    /// Those that fly on, and the new ones.
    drops: ArrayVec<Droplet, MOST_WATER>,
    has_burst: bool,
    /// The cells that a drop has reached, and those that several have.
    reached: CellSet,
    crowded: CellSet,
    /// For each heading, the cells that such a drop has reached.
    reached_by: [CellSet; 4],
}

impl Grid<'_> {
    pub fn cascade_by_seconds(&mut self, turns: Turns) {
        let mut last = Second::default();
        self.burst_all(self.full, &mut last);
        for seconds in 0.. {
            if last.drops.is_empty() && self.full == 0
                || !last.has_burst && self.has(Slip::StopsAtALull)
                || seconds == 8 && self.has(Slip::StopsAfterEight)
            {
                break;
            }
            last = self.pass_a_second(&last.drops, turns);
        }
    }

    fn pass_a_second(&mut self, drops: &[Droplet], turns: Turns) -> Second {
        let mut second = Second::default();
        let full_before = self.full;
        if let Some(film) = &mut self.film {
            film.second += 1;
        }
        match turns {
            Turns::OldestFirst => drops.iter().for_each(|&drop| self.fly(drop, &mut second)),
            Turns::NewestFirst => drops.iter().rev().for_each(|&drop| self.fly(drop, &mut second)),
            Turns::ByHeading => {
                for heading in self.physics.headings {
                    let moving = drops.iter().filter(|drop| drop.heading == heading);
                    moving.for_each(|&drop| self.fly(drop, &mut second));
                }
            }
            Turns::OneQueue => {
                for &drop in drops {
                    self.fly(drop, &mut second);
                    self.burst_all(self.full, &mut second);
                }
            }
        }
        if self.has(Slip::DropsCollide) {
            second.drops.retain(|drop| !drop.has_flown || second.crowded >> drop.cell & 1 == 0);
        }
        if let Some(film) = &mut self.film {
            let flying = second.drops.iter().filter(|drop| drop.has_flown);
            flying.for_each(|drop| film.fly_over(drop.cell.into(), drop.heading));
        }
        let bursting = if self.has(Slip::BurstsLate) { self.full & full_before } else { self.full };
        self.burst_all(bursting, &mut second);
        second
    }

    fn fly(&mut self, Droplet { cell: from, heading, has_flown }: Droplet, second: &mut Second) {
        let from = usize::from(from);
        let runs = self.has(Slip::RunsAhead) && matches!(heading, Heading::Down | Heading::Right);
        let next = if runs { self.target(from, heading) } else { self.next(from, heading) };
        let Some(cell) = next else { return };
        if self.has(Slip::DropsMerge) && second.reached_by[heading as usize] >> cell & 1 == 1 {
            return;
        }
        let is_first = second.reached >> cell & 1 == 0;
        second.crowded |= second.reached & 1 << cell;
        second.reached |= 1 << cell;
        second.reached_by[heading as usize] |= 1 << cell;
        if self.absorbs(cell) {
            if is_first || !self.has(Slip::ArrivalsCountOnce) {
                self.land(from, cell);
            }
            return;
        }
        let is_lost = self.has(Slip::DiesOnEmpty)
            || self.has(Slip::FliesTwoCells) && has_flown
            || self.has(Slip::OneDropInACell) && !is_first;
        if !is_lost {
            second.drops.push(Droplet { cell: cell as u8, heading, has_flown: true });
        }
    }

    fn burst_all(&mut self, cells: CellSet, second: &mut Second) {
        for cell in each(cells) {
            self.burst(cell);
            second.has_burst = true;
            for heading in self.physics.headings {
                second.drops.push(Droplet { cell: cell as u8, heading, has_flown: false });
            }
        }
    }
}
