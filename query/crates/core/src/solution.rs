//! From answers to clicks: the shortest solution of a board that comes first in reading order.
//!
//! A board's next click is the first after which its answer is one less. Many boards try a click
//! together, so that their cascades fill vector lanes and their lookups are in bulk.

use std::hint::select_unpredictable;

use fearless_simd::Level;

use crate::bubble::cascade::click_all;
use crate::bubble::nibbles::{self, Nibbles, ONES};
use crate::bubble::{Answer, Board, Cell, MAX_CLICKS};
use crate::filter::places_where;

/// The shortest solution of a board that comes first in reading order, if it has one.
#[derive(Clone, Copy)]
pub struct Solution {
    /// The number of its clicks.
    pub answer: Answer,
    /// The clicks lie at the end, so each one's place follows from how many come after it.
    cells: [Cell; MAX_CLICKS as usize],
}

impl Solution {
    /// There are none if the answer is -1.
    pub fn clicks(&self) -> Option<&[Cell]> {
        Some(&self.cells[usize::from(MAX_CLICKS - self.answer.clicks()?)..])
    }
}

/// Where the answers come from.
pub(crate) trait Answers {
    type Error;

    /// Each board's answer. One above `limit` may come out as [`Answer::MORE`].
    fn within(&self, boards: &[Board], limit: u8) -> Result<Vec<Answer>, Self::Error>;

    /// The error for a board that no click brings nearer to its goal, in spite of its answer.
    fn contradiction(&self) -> Self::Error;
}

/// A bit for each cell, in reading order from the lowest.
type Cells = u16;

/// A board that is looking for its next click.
#[derive(Clone, Copy)]
struct Attempt {
    board: Board,
    /// Which of the solutions it belongs to.
    place: u32,
    /// The cells that may still be the next click. The first of them is being tried.
    untried: Cells,
}

impl Attempt {
    fn cell(self) -> Cell {
        Cell(self.untried.trailing_zeros() as u8)
    }

    /// The attempt after its cell has proved wrong.
    fn at_next_cell(self) -> Self {
        Self { untried: self.untried & (self.untried - 1), ..self }
    }

    /// The attempt after its cell has proved right, and has led to the board `after`.
    ///
    /// The next click is on no earlier cell if the two clicks could change places, as that solution
    /// would have come first. They can if neither bursts anything. They also can if the next click
    /// raises a bubble of 1 to 3 that this one's cascade has left: it would have outlasted the
    /// cascade with one more in it, too.
    fn at_next_click(self, after: Board) -> Self {
        let cell = self.cell().index();
        let burst_nothing = after.0 == self.board.0 + nibbles::at(cell, 1);
        let empty = select_unpredictable(burst_nothing, 0, !nibbles::at_least(after.0, 1));
        let untried = Cells::MAX << cell | cells_of(about_to_burst(after) | empty);
        Self { board: after, place: self.place, untried }
    }
}

/// The mask of the cells that a click would burst.
fn about_to_burst(board: Board) -> Nibbles {
    nibbles::at_least(board.0, 4)
}

/// Shrinks a mask from four bits for each cell to one.
fn cells_of(mask: Nibbles) -> Cells {
    // Each step joins neighbouring groups of bits.
    let ones = mask & ONES;
    let pairs = (ones | ones >> 3) & 0x0303_0303_0303_0303;
    let rows = (pairs | pairs >> 6) & 0x000F_000F_000F_000F;
    let halves = rows | rows >> 12;
    (halves & 0xFF | halves >> 24 & 0xFF00) as Cells
}

/// The solution of each board.
pub(crate) fn find_all<A: Answers>(
    source: &A,
    boards: &[Board],
) -> Result<Vec<Solution>, A::Error> {
    let answers = source.within(boards, MAX_CLICKS)?;
    let without_clicks = |&answer| Solution { answer, cells: [Cell(0); _] };
    let mut solutions: Vec<Solution> = answers.iter().map(without_clicks).collect();
    let mut attempts = Vec::new();
    for clicks in (1..=MAX_CLICKS).rev() {
        let joining = places_where(answers.iter().map(|answer| answer.0 == clicks));
        let start = |place| Attempt { board: boards[place as usize], place, untried: Cells::MAX };
        attempts.extend(joining.into_iter().map(start));
        attempts = find_next_clicks(source, attempts, clicks - 1, &mut solutions)?;
    }
    Ok(solutions)
}

/// Finds each attempt's click after which `left` more are enough. Returns the attempts at those.
fn find_next_clicks<A: Answers>(
    source: &A,
    mut attempts: Vec<Attempt>,
    left: u8,
    solutions: &mut [Solution],
) -> Result<Vec<Attempt>, A::Error> {
    if left == 0 {
        attempts
            .iter_mut()
            .for_each(|attempt| attempt.untried &= cells_of(about_to_burst(attempt.board)));
    }
    let mut advanced = Vec::with_capacity(attempts.len());
    while !attempts.is_empty() {
        if attempts.iter().fold(false, |any, attempt| any | (attempt.untried == 0)) {
            return Err(source.contradiction());
        }
        let clicks = attempts.iter().map(|attempt| (attempt.board, attempt.cell()));
        let results = click_all(Level::new(), clicks);
        let answers = source.within(&results, left)?;

        for i in places_where(answers.iter().map(|answer| answer.0 == left)) {
            let attempt = attempts[i as usize];
            let solution = &mut solutions[attempt.place as usize];
            solution.cells[usize::from(MAX_CLICKS - 1 - left)] = attempt.cell();
            advanced.push(attempt.at_next_click(results[i as usize]));
        }
        // `retain` would branch on each answer.
        let mut len = 0;
        for (i, answer) in answers.iter().enumerate() {
            attempts[len] = attempts[i].at_next_cell();
            len += usize::from(answer.0 != left);
        }
        attempts.truncate(len);
    }
    Ok(advanced)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{boards, seeded};

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn a_next_click_is_skipped_only_if_it_could_have_come_first(board in boards()) {
            for cell in Cell::all() {
                let attempt = Attempt { board, place: 0, untried: 1 << cell.index() };
                let untried = attempt.at_next_click(board.click(cell)).untried;
                for next in Cell::all().filter(|next| untried >> next.index() & 1 == 0) {
                    prop_assert!(next < cell);
                    prop_assert_eq!(board.click(cell).click(next), board.click(next).click(cell));
                }
            }
        }
    }
}
