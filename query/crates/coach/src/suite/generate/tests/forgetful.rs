//! Searches whose memory of the boards that they have seen is at fault, as pupils write them.

use std::collections::{HashMap, HashSet, VecDeque};

use bubble_core::{Board, Cell};

/// Whether it finds the board's answer, which it is given so that it can stop early.
pub type Search = fn(Board, i64) -> bool;

pub const SEARCHES: [(&str, Search); 8] = [
    ("a key without the first cell", |board, truth| {
        breadth_first(board, truth, |board| base_5(board) % 5_u64.pow(15))
    }),
    ("seen ignores the depth", |board, truth| walk(board, truth, 0, &mut HashSet::new())),
    ("seen ignores the depth, in a search that stops at its best", |board, truth| {
        let mut best = 6;
        improve(board, 0, &mut best, &mut HashSet::new());
        best == truth
    }),
    ("a key in base 4, first cell highest", |board, truth| {
        breadth_first(board, truth, first_highest)
    }),
    ("a key in base 4, first cell lowest", |board, truth| {
        breadth_first(board, truth, first_lowest)
    }),
    ("a key of two bits a cell", |board, truth| breadth_first(board, truth, two_bits)),
    ("a key in base 4, first cell highest, depth first", |board, truth| {
        depth_first(board, truth, first_highest, &mut HashMap::new())
    }),
    ("a key in base 4, first cell lowest, depth first", |board, truth| {
        depth_first(board, truth, first_lowest, &mut HashMap::new())
    }),
];

type Key = fn(Board) -> u64;

/// The same searches, with a right key.
pub const RIGHT: [Search; 2] = [
    |board, truth| breadth_first(board, truth, base_5),
    |board, truth| depth_first(board, truth, base_5, &mut HashMap::new()),
];

fn base_5(board: Board) -> u64 {
    board.cells().into_iter().fold(0, |key, value| 5 * key + u64::from(value))
}

fn first_highest(board: Board) -> u64 {
    board.cells().into_iter().fold(0, |key, value| 4 * key + u64::from(value))
}

fn first_lowest(board: Board) -> u64 {
    (0..).zip(board.cells()).map(|(cell, value)| u64::from(value) << (2 * cell)).sum()
}

fn two_bits(board: Board) -> u64 {
    board.cells().into_iter().fold(0, |key, value| key << 2 | u64::from(value))
}

fn walk(board: Board, truth: i64, depth: i64, seen: &mut HashSet<Board>) -> bool {
    if board == Board::EMPTY {
        return depth == truth;
    }
    depth < 5
        && seen.insert(board)
        && Cell::all().any(|cell| walk(board.click(cell), truth, depth + 1, seen))
}

fn improve(board: Board, depth: i64, best: &mut i64, seen: &mut HashSet<Board>) {
    if board == Board::EMPTY {
        *best = depth.min(*best);
    } else if depth < (*best).min(5) && seen.insert(board) {
        Cell::all().for_each(|cell| improve(board.click(cell), depth + 1, best, seen));
    }
}

fn breadth_first(board: Board, truth: i64, key: Key) -> bool {
    let mut seen = HashSet::from([key(board)]);
    let mut queue = VecDeque::from([(board, 0)]);
    while let Some((board, depth)) = queue.pop_front() {
        if board == Board::EMPTY {
            return true;
        }
        let next = Cell::all().filter(|_| depth < truth).map(|cell| board.click(cell));
        queue.extend(next.filter(|&next| seen.insert(key(next))).map(|next| (next, depth + 1)));
    }
    false
}

/// It remembers how many clicks were left, as it should.
fn depth_first(board: Board, left: i64, key: Key, seen: &mut HashMap<u64, i64>) -> bool {
    let had = seen.entry(key(board)).or_insert(0);
    if board == Board::EMPTY || *had >= left {
        return board == Board::EMPTY;
    }
    *had = left;
    Cell::all().any(|cell| depth_first(board.click(cell), left - 1, key, seen))
}
