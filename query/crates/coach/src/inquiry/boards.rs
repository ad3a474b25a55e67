//! Boards of either problem as 16 numbers: how large they are, and which lie near them.

use bubble_core::bubble::search;
use bubble_core::bubble::symmetry::Symmetry;
use bubble_core::{Board, g2048};

use crate::mistakes::SPARSE;
use crate::problem::{Case, Problem};
use crate::suite::{Random, keep_drawing};

/// As [`Case::cells`] gives them.
pub type Cells = [u8; 16];

/// The most boards with one cell changed, and with one moved, that are tried as a contrast.
const CHANGES: usize = 6;
const MOVES: usize = 10;

pub fn changed(mut cells: Cells, cell: usize, value: u8) -> Cells {
    cells[cell] = value;
    cells
}

pub fn filled(cells: Cells) -> impl Iterator<Item = usize> + Clone {
    (0..16).filter(move |&cell| cells[cell] > 0)
}

/// Few filled cells come first, and then few clicks or a low score. -1 counts as the most clicks.
pub fn size(case: Case, truth: i64) -> (usize, u64) {
    (case.filled_cells(), truth.cast_unsigned())
}

/// Boards with one cell a step lower or higher or emptied, and then with one moved.
pub fn nearly_equal(case: Case) -> impl Iterator<Item = Case> {
    let old = case.cells();
    let old_truth = case.truth();
    let steps = filled(old).flat_map(move |cell| {
        [old[cell] - 1, old[cell] + 1, 0].map(|value| changed(old, cell, value))
    });
    let lone_bubble = (old == [0; 16]).then(|| changed(old, 0, 4));
    // To be right on the empty board, or with a -1 that it prints anyway, says little of a program.
    let changes = (steps.chain(lone_bubble).filter(|&new| new != [0; 16]))
        .filter_map(move |new| case.problem().case(new))
        .filter(|&new| new.truth() != -1);

    let empty = (0..16).filter(|&to| old[to] == 0);
    let mut moves =
        Vec::from_iter(filled(old).flat_map(|from| empty.clone().map(move |to| (from, to))));
    moves.sort_by_key(|&(from, to)| (from / 4).abs_diff(to / 4) + (from % 4).abs_diff(to % 4));
    let moves = (moves.into_iter())
        .filter_map(move |(from, to)| {
            case.problem().case(changed(changed(old, to, old[from]), from, 0))
        })
        .filter(move |&new| new.truth() == old_truth);
    changes.take(CHANGES).chain(moves.take(MOVES))
}

/// So many bubbles in random cells. Each is the fuller of two, or few boards could be emptied.
pub fn with_bubbles(count: usize, random: &mut Random) -> Board {
    let mut cells = [0; 16];
    while filled(cells).count() < count {
        cells[random.below(16)] = 1 + random.below(4).max(random.below(4)) as u8;
    }
    Board::new(cells).expect("these are cell values")
}

pub fn draw_sparse(problem: Problem, random: &mut Random) -> Case {
    let board = with_bubbles(1 + random.below(SPARSE), random);
    problem.case(board.cells()).expect("both problems allow these cells")
}

/// A random board. One for Bubble takes two clicks at most, so it is quick to search.
pub fn draw(problem: Problem, random: &mut Random) -> Case {
    if problem == Problem::G2048 {
        return Case::G2048(random.uniform_position());
    }
    let is_short = |&board: &Board| search::fewest_clicks(board, 2).is_some();
    Case::Bubble(keep_drawing(|| Some(random.varied_board()).filter(is_short)))
}

/// The board with one cell changed at random, or now and then turned or mirrored.
pub fn mutate(case: Case, random: &mut Random) -> Case {
    const ONE_TURN_IN: usize = 16;
    let largest = if case.problem() == Problem::Bubble { 4 } else { g2048::MAX_EXPONENT };
    let new = match random.below(ONE_TURN_IN) {
        0 => Symmetry::from_bits(random.below(8)).rearrange(case.cells()),
        _ => changed(case.cells(), random.below(16), random.below(usize::from(largest) + 1) as u8),
    };
    case.problem().case(new).unwrap_or(case)
}
