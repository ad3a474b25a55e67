//! The samples in the statements.

use bubble_coach::{Case, Problem};

/// The first is drawn. Its drops fly over empty cells, and two of them reach the 3 together.
const BOARDS: [[u8; 16]; 4] = [
    [4, 0, 4, 0, 0, 0, 0, 0, 4, 0, 3, 0, 0, 0, 0, 0],
    [2, 4, 3, 4, 2, 2, 4, 4, 3, 3, 2, 2, 2, 3, 3, 3],
    [1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1],
    [0; 16],
];
/// The tiles' exponents. The first is drawn, and the last has a score that needs more than 16 bits.
const POSITIONS: [[u8; 16]; 3] = [
    [0, 0, 0, 1, 1, 0, 0, 0, 0, 0, 1, 2, 0, 1, 2, 3],
    [0, 0, 0, 2, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1],
    [16, 12, 4, 1, 7, 6, 3, 0, 2, 1, 0, 0, 1, 0, 0, 0],
];

pub fn samples(problem: Problem) -> Vec<Case> {
    let samples = if problem == Problem::Bubble { &BOARDS[..] } else { &POSITIONS };
    samples.iter().filter_map(|&cells| problem.case(cells)).collect()
}
