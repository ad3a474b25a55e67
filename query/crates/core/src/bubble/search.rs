//! The exact forward search, for boards that no table answers.
//!
//! A solution is a series of cascades, each after some clicks that burst nothing. Such a click can
//! wait until after the next cascade unless it changes that cascade's course. So the search starts
//! a cascade first, and decides on the way which clicks came before it.

use super::cascade::{fly, land};
use super::nibbles::{
    CELL_BITS, Lanes, Nibbles, ONES, ROW_BITS, at, at_least, column, count_bits, get, row,
};
use super::{Board, Cell};

/// The fewest clicks that empty `board`, if `limit` are enough.
pub fn fewest_clicks(board: Board, limit: u8) -> Option<u8> {
    (0..=limit).find(|&clicks| solvable(board.0, clicks.into()))
}

/// Every solution of a board whose answer is `clicks`, unless there are more than `most`. Another
/// order of the same clicks is another solution.
pub fn few_solutions(board: Board, clicks: u8, most: usize) -> Option<Vec<Vec<Cell>>> {
    let mut found = Vec::new();
    let is_whole = walk(board, clicks.into(), &mut Vec::new(), &solvable, &mut |_, path| {
        found.push(path.to_vec());
        found.len() <= most
    });
    is_whole.then_some(found)
}

/// Ways to make one click fewer than the answer, `clicks`, that leave at most `most` bubbles. Each
/// comes with that number. A way is given up once the lower bound shows that it is no solution.
pub fn near_misses(board: Board, clicks: u8, most: u32) -> Vec<(u32, Vec<Cell>)> {
    let mut found = Vec::new();
    let may_lead_there = |cells, left| left == 0 || !is_ruled_out(cells, left + 1);
    walk(board, u64::from(clicks) - 1, &mut Vec::new(), &may_lead_there, &mut |end, path| {
        let bubbles = (at_least(end.0, 1) & ONES).count_ones();
        found.extend((bubbles <= most && !path.is_empty()).then(|| (bubbles, path.to_vec())));
        true
    });
    found
}

/// Makes `left` more clicks in every way, through boards that `may_pass` with the clicks then left.
/// Shows `visit` the end of each way, and returns false as soon as that does.
fn walk(
    board: Board,
    left: u64,
    path: &mut Vec<Cell>,
    may_pass: &impl Fn(Nibbles, u64) -> bool,
    visit: &mut impl FnMut(Board, &[Cell]) -> bool,
) -> bool {
    if left == 0 {
        return visit(board, path);
    }
    Cell::all().all(|cell| {
        let next = board.click(cell);
        path.push(cell);
        let goes_on = !may_pass(next.0, left - 1) || walk(next, left - 1, path, may_pass, visit);
        path.pop();
        goes_on
    })
}

fn solvable(cells: Nibbles, clicks: u64) -> bool {
    if cells == 0 || is_ruled_out(cells, clicks) {
        return cells == 0;
    }
    each_cell(at_least(cells, 5_u64.saturating_sub(clicks))).any(|cell| {
        let burst = at(cell, 15);
        let cascade = Cascade {
            cells: cells & !burst,
            drops: fly(burst),
            pristine: !at_least(cells, 1) & !burst,
        };
        cascade.solvable(clicks - (5 - get(cells, cell)), Nibbles::MAX)
    })
}

/// A cascade whose drops are about to land.
#[derive(Clone, Copy)]
struct Cascade {
    cells: Nibbles,
    drops: Nibbles,
    /// The mask of the cells that were empty from the start, and that no drop has crossed.
    pristine: Nibbles,
}

impl Cascade {
    /// Whether `clicks` more, before this cascade or after it, empty the board. In this second,
    /// only the `undecided` cells may still turn out to have been clicked.
    fn solvable(mut self, clicks: u64, mut undecided: Nibbles) -> bool {
        while self.drops != 0 {
            let arrivals = count_bits(self.drops);
            let hit = at_least(arrivals, 1);
            if clicks > 0 {
                // A click changes the course if it stops a drop, or makes a bubble burst now.
                let landed = self.cells + arrivals;
                let nearly =
                    at_least(landed, 5_u64.saturating_sub(clicks).max(1)) & !at_least(landed, 5);
                let changes = |cell: usize| {
                    let cost = if get(self.cells, cell) == 0 { 1 } else { 5 - get(landed, cell) };
                    let clicked = Self {
                        cells: self.cells + at(cell, cost),
                        pristine: self.pristine & !at(cell, 15),
                        ..self
                    };
                    clicked.solvable(clicks - cost, Nibbles::MAX << (cell as u32 * CELL_BITS))
                };
                if each_cell(hit & undecided & (self.pristine | nearly & at_least(self.cells, 1)))
                    .any(changes)
                {
                    return true;
                }
            }
            let (cells, drops) = land(self.cells, self.drops);
            self = Self { cells, drops: fly(drops), pristine: self.pristine & !hit };
            undecided = Nibbles::MAX;
        }
        solvable(self.cells, clicks)
    }
}

fn each_cell(mask: Nibbles) -> impl Iterator<Item = usize> {
    let rests = std::iter::successors(Some(mask & ONES), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| (rest.trailing_zeros() / CELL_BITS) as usize)
}

/// Whether a lower bound alone shows that so many clicks do not empty a board.
#[inline(always)]
pub fn is_ruled_out(cells: Nibbles, clicks: u64) -> bool {
    biased_least_clicks(cells) > BIAS + clicks
}

/// The most drops that the eight lines can give. Adding it keeps the bound from being negative.
pub(crate) const BIAS: u64 = 8 * 5;

/// A lower bound on the clicks that empty a board, plus `BIAS`.
///
/// Every bubble must be filled up to 5, by clicks or by drops. In a row or column of n bubbles,
/// the last to burst feeds none of the others, the one before it at most one, and the rest at most
/// two: 2n − 3 drops in all, or none if n < 2. A click on an empty cell never lowers the bound, as
/// the new bubble lacks 4 and adds at most 2 drops to its row and 2 to its column.
#[inline(always)]
pub fn biased_least_clicks<N: Lanes>(cells: N) -> N {
    const BYTE_ONES: u64 = u64::MAX / 255;
    let bubbles = at_least(cells, 1) & ONES;
    let in_rows = bubbles + (bubbles >> CELL_BITS);
    let in_rows = (in_rows + (in_rows >> (2 * CELL_BITS))) & const { column(0) };
    let in_columns = bubbles + (bubbles >> ROW_BITS);
    let in_columns = (in_columns + (in_columns >> (2 * ROW_BITS))) & const { row(0) };
    // Lack and shortfall in one cell add up to 4 + 5 + 5 at most, so nothing carries.
    let terms = bubbles * 5 - cells
        + (shortfall(in_rows) & const { column(0) })
        + (shortfall(in_columns) & const { row(0) });
    let pairs = (terms & (15 * BYTE_ONES)) + (terms >> CELL_BITS & (15 * BYTE_ONES));
    let quads = pairs + (pairs >> 8);
    let halves = quads + (quads >> 16);
    (halves + (halves >> 32)) & 255
}

/// Takes each line's number of bubbles to how far its most drops fall short of a full line's 5.
#[inline(always)]
fn shortfall<N: Lanes>(lines: N) -> N {
    let fed = at_least(lines, 2);
    let most_drops = (lines & fed) * 2 - (fed & (3 * ONES));
    // In four bits, 5 − n is the complement of n + 10.
    !(most_drops + 10 * ONES)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::bubble::symmetry::Symmetry;
    use crate::testing::{boards, seeded};

    fn naive(board: Board, clicks: u8) -> bool {
        board == Board::EMPTY
            || clicks > 0 && Cell::all().any(|c| naive(board.click(c), clicks - 1))
    }

    /// Every way to click so many times, in reading order, and the board after it.
    fn all_ways(board: Board, clicks: u8) -> Vec<(Board, Vec<Cell>)> {
        let go_on = |(board, path): (Board, Vec<Cell>)| {
            Cell::all().map(move |cell| (board.click(cell), [&path[..], &[cell]].concat()))
        };
        (0..clicks)
            .fold(vec![(board, vec![])], |ways, _| ways.into_iter().flat_map(go_on).collect())
    }

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn solutions_and_near_misses_are_found_among_all_ways(board in boards()) {
            let Some(clicks @ 1..) = fewest_clicks(board, 3) else { return Ok(()) };
            let solved = all_ways(board, clicks).into_iter().filter(|way| way.0 == Board::EMPTY);
            let solutions = Vec::from_iter(solved.map(|way| way.1));
            prop_assert_eq!(few_solutions(board, clicks, solutions.len() - 1), None);
            prop_assert_eq!(few_solutions(board, clicks, solutions.len()), Some(solutions.clone()));

            let bubbles = |board: Board| board.cells().iter().filter(|&&value| value > 0).count();
            let misses = near_misses(board, clicks, 3);
            for (end, path) in all_ways(board, clicks - 1) {
                let is_near = bubbles(end) <= 3 && clicks > 1;
                let is_on_the_way = solutions.iter().any(|solution| solution.starts_with(&path));
                let is_found = misses.contains(&(bubbles(end) as u32, path));
                prop_assert!(is_near || !is_found);
                prop_assert!(is_found || !is_near || !is_on_the_way);
            }
        }

        #[test]
        fn pruning_loses_no_solution(board in boards()) {
            prop_assert_eq!(fewest_clicks(board, 4), (0..=4).find(|&clicks| naive(board, clicks)));
        }

        /// With a bound of 0 for the empty board, this makes the bound sound, by induction.
        #[test]
        fn a_click_lowers_the_bound_by_one_at_most(board in boards()) {
            prop_assert_eq!(biased_least_clicks(0), BIAS);
            for cell in Cell::all() {
                prop_assert!(biased_least_clicks(board.click(cell).0) + 1 >= biased_least_clicks(board.0));
            }
        }

        #[test]
        fn answers_are_symmetric(board in boards()) {
            let answer = fewest_clicks(board, 5);
            for symmetry in Symmetry::all() {
                prop_assert_eq!(fewest_clicks(Board(symmetry.apply(board.0)), 5), answer);
            }
        }
    }
}
