//! What wrong searches answer on the tests, worked out only as far as needed, and only once.
//!
//! A search of five clicks costs ten thousand times as much as one of a single click. So all tests
//! are asked about one click first, then about two, and most searches are ruled out for next to nothing.

use std::collections::HashMap;
use std::sync::Mutex;

use bubble_core::Board;

use super::solver::Search;

/// Some answers of a search: a bit for each number of clicks up to [`DEEPEST`], and one for more.
pub type Answers = u8;
pub const ANY: Answers = Answers::MAX;
/// The most clicks that a known mistake tries.
pub const DEEPEST: u8 = 6;
/// Searches of up to so many clicks cost next to nothing.
pub const QUICK_DEPTH: u8 = 3;

pub fn exactly(clicks: u8) -> Answers {
    1 << clicks
}

pub fn more_than(clicks: u8) -> Answers {
    ANY << (clicks + 1)
}

/// Tests are taken in blocks of 32. Most searches are ruled out by the first block, so a large
/// suite costs little more than a small one.
const BLOCK: usize = 32;

pub struct KnownAnswers {
    boards: Vec<Board>,
    /// For a search and a block of tests, the answers that are not yet ruled out.
    possible: Mutex<HashMap<(Search, usize), [Answers; BLOCK]>>,
}

impl KnownAnswers {
    pub fn new(boards: Vec<Board>) -> Self {
        Self { boards, possible: Mutex::default() }
    }

    /// Whether the search's answer to each test is among those `allowed` for it, as far as
    /// searches of `depth` clicks can tell.
    pub fn fit(&self, search: Search, allowed: &[Answers], depth: u8) -> bool {
        let lock = || self.possible.lock().expect("no thread has panicked");
        let mut blocks = self.boards.chunks(BLOCK).zip(allowed.chunks(BLOCK)).enumerate();
        blocks.all(|(block, (boards, allowed))| {
            let known = lock().get(&(search, block)).copied().unwrap_or([ANY; _]);
            let mut possible = known;
            let fits = narrow(search, boards, allowed, depth, &mut possible);
            if possible != known {
                // Another thread may have learnt something meanwhile.
                let mut all = lock();
                let shared = all.entry((search, block)).or_insert(possible);
                shared.iter_mut().zip(possible).for_each(|(shared, own)| *shared &= own);
            }
            fits
        })
    }
}

/// Rules answers out of those `possible` for each board, by searches of up to `depth` clicks.
/// Returns whether every board still has an allowed one.
pub fn narrow(
    search: Search,
    boards: &[Board],
    allowed: &[Answers],
    depth: u8,
    possible: &mut [Answers],
) -> bool {
    if allowed.iter().zip(&*possible).any(|(allowed, possible)| allowed & possible == 0) {
        return false;
    }
    for clicks in 0..=depth {
        let more = more_than(clicks);
        // A wrong search misses a solution far more often than it finds a false one. So the tests
        // on which it must find one go first.
        let must_solve = |test: &usize| allowed[*test] & more == 0;
        let tests = 0..boards.len();
        for test in tests.clone().filter(must_solve).chain(tests.filter(|test| !must_solve(test))) {
            let possible = &mut possible[test];
            let is_settled = *possible & !allowed[test] == 0;
            let is_known = *possible & more == 0 || *possible & !more == 0;
            if is_settled || is_known {
                continue;
            }
            *possible &= if search.solves(boards[test], clicks) { !more } else { more };
            if *possible & allowed[test] == 0 {
                return false;
            }
        }
    }
    true
}
