//! The clicks that burst a bubble, simulated in vector lanes with the corners unknown.
//!
//! A *state* is a board in [`Nibbles`] with two more things in it. Each corner's cell holds its
//! [`Fate`] so far. And as a cell's value needs three bits of its four, the spare bits of five cells
//! hold the state's *origin*: the number of the core that was clicked, within its group.

use bubble_core::bubble::cascade::{LEAVING, fly, land};
use bubble_core::bubble::key::CORNERS;
use bubble_core::bubble::nibbles::{
    self, CELL_BITS, Lanes, Nibbles, ONES, ROW_BITS, at_least, count_bits,
};
use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use crate::columns::Columns;
use crate::fate::Fate;

const CORNER_MASK: Nibbles = nibbles::mask(&CORNERS);
/// The bits of a state that hold the core.
const CORE_MASK: Nibbles = (0b0111 * ONES) & !CORNER_MASK;
/// The cells whose top bits spell a state's origin, highest bit first.
pub const ORIGIN: [usize; 5] = [4, 5, 6, 7, 8];
/// The most cores that one run can tell apart. With more, their blocks would not fit the L1 cache.
pub const GROUP: usize = 1 << ORIGIN.len();

/// A state's core.
#[inline(always)]
fn core<N: Lanes>(state: N) -> N {
    state & CORE_MASK
}

/// Leaves out of all drops those that have one or two cells left to cross, and none of the `obstacles`
/// in them. Looking three cells ahead would cost more than it saves.
#[inline(always)]
fn may_hit<S: Simd>(obstacles: S::u64s) -> S::u64s {
    let far_from_leaving = !(LEAVING | neighbours(LEAVING));
    obstacles | neighbours(obstacles & LEAVING) & !LEAVING | far_from_leaving
}

/// Copies each bit to the four cells around it. Rows wrap round, which only keeps a few more drops.
#[inline(always)]
fn neighbours<N: Lanes>(bits: N) -> N {
    bits << CELL_BITS | bits >> CELL_BITS | bits << ROW_BITS | bits >> ROW_BITS
}

/// Fills each cell that holds a 1: `0x0101` becomes `0x0F0F`.
#[inline(always)]
fn to_mask<S: Simd>(ones: S::u64s) -> S::u64s {
    (ones << CELL_BITS) - ones
}

/// A cascade in each lane, with its drops about to land.
#[derive(Clone, Copy)]
struct Cascade<S: Simd> {
    state: S::u64s,
    drops: S::u64s,
}

impl<S: Simd> Cascade<S> {
    /// Lets a second pass. Where drops reach a corner that could burst, it holds, and a fork is
    /// returned in which it bursts. The mask tells which lanes have a fork.
    #[inline(always)]
    fn tick(self) -> (Self, Self, S::mask64s) {
        let Self { state, drops } = self;
        let arrivals = count_bits(drops);
        // A corner whose fate is 4 or more has burst already, or took four drops and so is empty.
        let could_burst = !(state >> 2 | state >> 3) & (CORNER_MASK & ONES);
        // Only one or two drops can reach a corner together.
        let undecided = (arrivals | arrivals >> 1) & could_burst;
        // Each tick decides one corner. If drops reach two at once, time stands still for a tick.
        let one_in_corner = undecided & !(undecided - 1);
        let second_passes = undecided.simd_eq(one_in_corner);
        let corner = to_mask::<S>(one_in_corner);
        let hits = arrivals & corner;

        let (cells, flying) = land(core(state), drops);
        let next = second_passes.select(state & !CORE_MASK | cells, state);
        // Forgetting drops that have nothing left to hit ends most cascades sooner.
        let obstacles = at_least(core(state), 1) & !flying | to_mask::<S>(could_burst);
        let worth_flying = may_hit::<S>(obstacles);

        // A corner that holds adds the hits to its fate. If time stands still, its drops are removed,
        // so that the next tick does not decide it again.
        let holds = Self {
            state: next + hits,
            drops: second_passes.select(fly(flying) & worth_flying, drops & !corner),
        };
        // A corner that bursts notes in its fate whether that took two drops. The four bits of
        // `corner` are its four new drops, which wait in the cell if time stands still.
        let took_two = (hits - one_in_corner) << Fate::TOGETHER_SHIFT;
        let bursts = Self {
            state: next + (one_in_corner << Fate::BURSTS_SHIFT) + took_two,
            drops: second_passes.select(fly(flying | corner), drops | corner),
        };
        (holds, bursts, one_in_corner.simd_ne(0))
    }
}

/// The work lists, kept between groups for their memory.
#[derive(Default)]
pub struct Cascades {
    flying: Columns<2>,
    next: Columns<2>,
    outcomes: Columns<1>,
}

impl Cascades {
    /// Clicks each 4 and each corner of up to [`GROUP`] cores, and returns the final states. If a
    /// click bursts a bubble, then exactly one of its final states fits the corners' real values.
    #[inline(always)]
    pub fn run<S: Simd>(&mut self, simd: S, cores: &[Nibbles]) -> &mut Columns<1> {
        self.outcomes.clear();
        self.click(simd, cores);
        while self.flying.len() > 0 {
            self.advance(simd);
        }
        &mut self.outcomes
    }

    #[simd]
    fn click<S: Simd>(&mut self, simd: S, cores: &[Nibbles]) {
        let mut flying = self.flying.appender(16 * cores.len());
        for first in (0..cores.len()).step_by(S::u64s::LEN) {
            let origin = S::u64s::from_fn(simd, |lane| (first + lane) as u64);
            let present = origin.simd_lt(cores.len() as u64);
            let core = S::u64s::from_fn(simd, |lane| cores.get(first + lane).copied().unwrap_or(0));
            let mut past = S::u64s::splat(simd, 0);
            for (bit, cell) in (0..).zip(ORIGIN.into_iter().rev()) {
                past |= (origin >> bit & 1) * nibbles::at(cell, 8);
            }
            for cell in 0..16 {
                let (state, bursts) = if CORNERS.contains(&cell) {
                    (core | nibbles::at(cell, Fate::BURSTS.0.into()), present)
                } else {
                    (core & !nibbles::mask(&[cell]), nibbles::get(core, cell).simd_eq(4))
                };
                let drops = S::u64s::splat(simd, fly(nibbles::mask(&[cell])));
                flying.push::<S>([state | past, drops], bursts);
            }
        }
    }

    #[inline(never)]
    #[simd]
    fn advance<S: Simd>(&mut self, simd: S) {
        self.next.clear();
        {
            let mut next = self.next.appender(2 * self.flying.len());
            let mut outcomes = self.outcomes.appender(self.flying.len());
            // Every cascade here has drops, so those without are padding.
            let lanes = S::u64s::LEN;
            let [states, drops] = self.flying.padded(0, lanes);
            for (state, drops) in states.chunks_exact(lanes).zip(drops.chunks_exact(lanes)) {
                let state = S::u64s::from_slice(simd, state);
                let drops = S::u64s::from_slice(simd, drops);
                let (holds, bursts, forked) = Cascade::<S> { state, drops }.tick();
                let ended = holds.drops.simd_eq(0);
                outcomes.push::<S>([holds.state], ended & drops.simd_ne(0));
                next.push::<S>([holds.state, holds.drops], !ended);
                next.push::<S>([bursts.state, bursts.drops], forked);
            }
        }
        std::mem::swap(&mut self.flying, &mut self.next);
    }
}
