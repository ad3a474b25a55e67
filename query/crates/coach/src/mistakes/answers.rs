//! What wrong searches answer, worked out only as far as needed, and only once.
//!
//! A search of five clicks costs ten thousand times as much as one of a single click. So all tests
//! are asked about one click first, then about two, and most searches are ruled out for next to nothing.

use std::collections::HashMap;
use std::sync::Mutex;

use super::record::{Observation, Record};
use super::solver::Search;
use crate::problem::Case;

/// Some answers of a search: a bit for each number of clicks up to [`DEEPEST`], and one for more.
pub type Answers = u8;
pub const ANY: Answers = Answers::MAX;
/// The most clicks that a known mistake tries.
pub const DEEPEST: u8 = 6;
/// Searches of up to so many clicks cost next to nothing.
pub const QUICK_DEPTH: u8 = 3;

pub fn more_than(clicks: u8) -> Answers {
    ANY << (clicks + 1)
}

/// Tests are taken in blocks of 32. Most searches are ruled out by the first block, so a large
/// suite costs little more than a small one. Each further board is a block of its own.
const BLOCK: usize = 32;
/// A block's number and first board, which are the same for all programs on the same tests.
type Block = (usize, Case);

/// For a search and a block, the answers that are not yet ruled out.
#[derive(Default)]
pub struct KnownAnswers(Mutex<HashMap<(Search, Block), [Answers; BLOCK]>>);

impl KnownAnswers {
    /// Whether the search's answer to each board is among those `allowed` for it, as far as
    /// searches of `depth` clicks can tell.
    pub fn fit(&self, search: Search, record: &Record, allowed: &Allowed, depth: u8) -> bool {
        let lock = || self.0.lock().expect("no thread has panicked");
        let (tests, further) = record.observations.split_at(record.tests);
        tests.chunks(BLOCK).chain(further.chunks(1)).enumerate().all(|(number, block)| {
            let key = (search, (number, block[0].case));
            let known = lock().get(&key).copied().unwrap_or([ANY; _]);
            let mut possible = known;
            let fits = narrow(search, block, allowed, depth, &mut possible);
            if possible != known {
                // If another thread has learnt more meanwhile, that is only worked out again.
                lock().insert(key, possible);
            }
            fits
        })
    }
}

/// The answers of a search that agree with what a program printed.
pub type Allowed<'a> = dyn Fn(&Observation) -> Answers + 'a;

/// Rules answers out of those `possible` for each board, by searches of up to `depth` clicks.
/// Returns whether every board still has an allowed one.
fn narrow(
    search: Search,
    block: &[Observation],
    allowed: &Allowed,
    depth: u8,
    possible: &mut [Answers],
) -> bool {
    let allowed = Vec::from_iter(block.iter().map(allowed));
    if allowed.iter().zip(&*possible).any(|(allowed, possible)| allowed & possible == 0) {
        return false;
    }
    (0..=depth).all(|clicks| {
        let more = more_than(clicks);
        // A wrong search misses a solution far more often than it finds a false one. So the tests
        // on which it must find one go first.
        let must_solve = |test: &usize| allowed[*test] & more == 0;
        let others = (0..block.len()).filter(|test| !must_solve(test));
        (0..block.len()).filter(must_solve).chain(others).all(|test| {
            let possible = &mut possible[test];
            let is_settled = *possible & !allowed[test] == 0;
            let is_known = *possible & more == 0 || *possible & !more == 0;
            if let Case::Bubble(board) = block[test].case
                && !is_settled
                && !is_known
            {
                *possible &= if search.solves(board, clicks) { !more } else { more };
            }
            *possible & allowed[test] != 0
        })
    })
}
