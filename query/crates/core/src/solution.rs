//! From answers to clicks: the shortest solution of a board that comes first in reading order.
//!
//! A board's next click is the first after which its answer is one less. Many boards try a click
//! together, so that their cascades fill vector lanes and their lookups are in bulk.

use std::hint::select_unpredictable;

use fearless_simd::Level;

use crate::bubble::cascade::click_all;
use crate::bubble::nibbles::{self, CELL_BITS, Nibbles, ONES};
use crate::bubble::{Answer, Board, Cell, MAX_CLICKS};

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

/// A board that is looking for its next click.
#[derive(Clone, Copy)]
struct Attempt {
    /// Which of the solutions it belongs to.
    place: usize,
    board: Board,
    /// A 1 in each cell that may still be the next click.
    untried: Nibbles,
}

impl Attempt {
    fn cell(self) -> Cell {
        Cell((self.untried.trailing_zeros() / CELL_BITS) as u8)
    }

    /// The attempt after its cell has proved wrong.
    fn at_next_cell(self) -> Self {
        Self { untried: self.untried & (self.untried - 1), ..self }
    }

    /// The attempt after its cell has proved right, and has led to the board `after`.
    ///
    /// Two clicks that burst nothing can change places. So if this click burst nothing, the next
    /// is no earlier cell that bursts nothing: that solution would have come first.
    fn at_next_click(self, after: Board) -> Self {
        let click = self.untried & self.untried.wrapping_neg();
        let from_here_on = !(click - 1);
        let burst_nothing = after.0 == self.board.0 + click;
        let open = select_unpredictable(burst_nothing, from_here_on | about_to_burst(after), ONES);
        Self { place: self.place, board: after, untried: open & ONES }
    }
}

/// The mask of the cells that a click would burst.
fn about_to_burst(board: Board) -> Nibbles {
    nibbles::at_least(board.0, 4)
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
        let joining = (0..boards.len()).filter(|&place| answers[place].0 == clicks);
        attempts.extend(joining.map(|place| Attempt {
            place,
            board: boards[place],
            untried: ONES,
        }));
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
        attempts.iter_mut().for_each(|attempt| attempt.untried &= about_to_burst(attempt.board));
    }
    let mut advanced = attempts.clone();
    let mut advanced_len = 0;
    while !attempts.is_empty() {
        if attempts.iter().any(|attempt| attempt.untried == 0) {
            return Err(source.contradiction());
        }
        let clicks = attempts.iter().map(|attempt| (attempt.board, attempt.cell()));
        let results = click_all(Level::new(), clicks);
        let answers = source.within(&results, left)?;

        // Whether a click is right is unpredictable, so each attempt is written to both lists, and
        // counts in only one.
        let mut kept_len = 0;
        for (i, (after, answer)) in results.into_iter().zip(answers).enumerate() {
            let attempt = attempts[i];
            solutions[attempt.place].cells[usize::from(MAX_CLICKS - 1 - left)] = attempt.cell();
            advanced[advanced_len] = attempt.at_next_click(after);
            attempts[kept_len] = attempt.at_next_cell();
            let is_right = answer.0 == left;
            advanced_len += usize::from(is_right);
            kept_len += usize::from(!is_right);
        }
        attempts.truncate(kept_len);
    }
    Ok(advanced)
}
