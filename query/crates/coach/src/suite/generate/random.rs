//! Seeded random boards. A seed gives the same ones on any machine.

use std::array::from_fn;

use bubble_core::bubble::{nibbles, unpack};
use bubble_core::{Board, Position, g2048};
use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};

#[derive(Clone)]
pub struct Random(Pcg64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Pcg64::seed_from_u64(seed))
    }

    /// An independent stream, for work that another thread may do.
    pub(crate) fn fork(&mut self) -> Self {
        Self(Pcg64::from_rng(&mut self.0))
    }

    /// A number below `bound`, which is so small that the bias does not show.
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        (self.0.next_u64() % bound as u64) as usize
    }

    /// There is none only if there are no items.
    pub(crate) fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        (!items.is_empty()).then(|| items[self.below(items.len())])
    }

    /// Each of the 5^16 boards with exactly the same chance, from a number's 16 digits in base 5.
    pub(crate) fn any_board(&mut self) -> Board {
        const BOARDS: u64 = 5_u64.pow(16);
        let mut digits = BOARDS;
        while digits >= BOARDS {
            digits = self.0.next_u64() >> BOARDS.leading_zeros();
        }
        let mut cells = 0;
        for cell in 0..16 {
            cells += nibbles::at(cell, digits % 5);
            digits /= 5;
        }
        unpack(cells)
    }

    /// Slower than `any_board`, but what a seed gives here must never change.
    pub fn uniform_board(&mut self) -> Board {
        self.board([1; 5])
    }

    /// A board from sparse to dense. Unlike uniform ones, these have every answer often.
    pub(crate) fn varied_board(&mut self) -> Board {
        // The odds of an empty cell, of a 3 and of a 4, against 1 for a 1 and for a 2.
        let empty = [0, 1, 1, 2, 2, 4, 12, 32][self.below(8)];
        let weights = [empty, 1, 1, 1 + self.below(3), 1 + self.below(6)];
        self.board(weights)
    }

    pub fn uniform_position(&mut self) -> Position {
        let exponents = usize::from(g2048::MAX_EXPONENT) + 1;
        g2048::from_exponents(from_fn(|_| self.below(exponents) as u8))
    }

    /// A board whose cells take each value with these odds.
    pub(crate) fn board(&mut self, weights: [usize; 5]) -> Board {
        let total = weights.iter().sum();
        let cells = from_fn(|_| {
            let mut value = 0;
            let mut roll = self.below(total);
            while let Some(rest) = roll.checked_sub(weights[value]) {
                value += 1;
                roll = rest;
            }
            value as u8
        });
        Board::new(cells).expect("these are cell values")
    }
}

/// The first draw that gives something.
pub fn keep_drawing<T>(draw: impl FnMut() -> Option<T>) -> T {
    std::iter::repeat_with(draw).flatten().next().expect("the draws never end")
}
