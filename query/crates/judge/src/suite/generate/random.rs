//! Seeded random boards. A seed gives the same ones on any machine.

use std::array::from_fn;

use bubble_core::{Board, Position};
use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};

pub struct Random(Pcg64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Pcg64::seed_from_u64(seed))
    }

    /// An independent stream, for work that another thread may do.
    pub fn fork(&mut self) -> Self {
        Self(Pcg64::from_rng(&mut self.0))
    }

    /// A number below `bound`, which is so small that the bias does not show.
    pub fn below(&mut self, bound: usize) -> usize {
        (self.0.next_u64() % bound as u64) as usize
    }

    pub fn uniform_board(&mut self) -> Board {
        self.board([1; 5])
    }

    /// A board from sparse to dense. Unlike uniform ones, these have every answer often.
    pub fn varied_board(&mut self) -> Board {
        let empty = [0, 1, 1, 2, 2, 4, 12, 32][self.below(8)];
        let weights = [empty, 1, 1, 1 + self.below(3), 1 + self.below(6)];
        self.board(weights)
    }

    pub fn uniform_position(&mut self) -> Position {
        Position::new(from_fn(|_| 1 << self.below(17) & !1)).expect("these are tiles")
    }

    /// A board whose cells take each value with these odds.
    pub fn board(&mut self, weights: [usize; 5]) -> Board {
        let cells = from_fn(|_| {
            let mut value = 0;
            let mut roll = self.below(weights.iter().sum());
            while let Some(rest) = roll.checked_sub(weights[value]) {
                value += 1;
                roll = rest;
            }
            value as u8
        });
        Board::new(cells).expect("these are cell values")
    }
}
