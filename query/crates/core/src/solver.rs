//! Exact answers: from a table as far as it goes, and from the search beyond it.

use std::hint::select_unpredictable;

use fearless_simd::Level;

use crate::bubble::{Answer, Board, Cell, MAX_CLICKS, search};
use crate::sieve::Sieve;
use crate::table::{Table, TableError};

/// Answers Bubble boards. A table changes only the speed, never a result.
///
/// Threads may share one solver. Its only errors are those of a damaged table.
#[derive(Debug)]
pub struct Solver {
    table: Option<Table>,
}

impl Solver {
    /// A solver that looks answers up, and searches for those that lie beyond the table's depth.
    pub fn new(table: Table) -> Self {
        Self { table: Some(table) }
    }

    /// A solver that searches for every answer.
    pub fn without_table() -> Self {
        Self { table: None }
    }

    /// Whether some boards need the search, which is about a thousand times slower than a lookup.
    pub fn searches(&self) -> bool {
        !self.table.as_ref().is_some_and(Table::is_complete)
    }

    /// The fewest clicks that empty `board`.
    pub fn answer(&self, board: Board) -> Result<Answer, TableError> {
        Ok(self.answer_all(&[board])?[0])
    }

    /// The answer for each board. With a table this is many times faster than one at a time.
    pub fn answer_all(&self, boards: &[Board]) -> Result<Vec<Answer>, TableError> {
        if !Sieve::pays_for(boards) {
            return self.answer_within(boards, MAX_CLICKS);
        }
        let (sieve, open) = Sieve::sift(Level::new(), boards);
        Ok(sieve.spread(self.answer_within(&open, MAX_CLICKS)?))
    }

    /// The shortest solution that comes first in reading order, or `None` if the answer is -1.
    pub fn solution(&self, board: Board) -> Result<Option<Vec<Cell>>, TableError> {
        Ok(solutions(self, &[board])?[0].clicks().map(Vec::from))
    }

    /// Like `answer_all`, but an answer above `limit` may come out as [`Answer::MORE`].
    fn answer_within(&self, boards: &[Board], limit: u8) -> Result<Vec<Answer>, TableError> {
        let mut answers = match &self.table {
            Some(table) => table.look_up(boards)?,
            None => vec![Answer::MORE; boards.len()],
        };
        if self.searches() {
            for (&board, answer) in boards.iter().zip(&mut answers) {
                if *answer == Answer::MORE {
                    *answer = search::fewest_clicks(board, limit).map_or(Answer::MORE, Answer);
                }
            }
        }
        Ok(answers)
    }
}

/// The shortest solution of a board that comes first in reading order, if it has one.
#[derive(Clone, Copy)]
pub struct Solution {
    /// The number of its clicks.
    pub answer: Answer,
    cells: [Cell; MAX_CLICKS as usize],
}

impl Solution {
    /// There are none if the answer is -1.
    pub fn clicks(&self) -> Option<&[Cell]> {
        Some(&self.cells[..self.answer.clicks()?.into()])
    }
}

/// The solution of each board. All advance by a click together, so that their lookups are in bulk.
pub fn solutions(solver: &Solver, boards: &[Board]) -> Result<Vec<Solution>, TableError> {
    let unsolved = |answer| Solution { answer, cells: [Cell(0); _] };
    let mut solutions: Vec<Solution> =
        solver.answer_all(boards)?.into_iter().map(unsolved).collect();
    let contradiction =
        || solver.table.as_ref().expect("the search agrees with itself").contradiction();
    let mut boards = boards.to_vec();
    for left in (0..MAX_CLICKS).rev() {
        // The boards that need this click, each with the first cell that it has not tried.
        let needs_click = |&index: &usize| solutions[index].answer.clicks() > Some(left);
        let mut open: Vec<(usize, u8)> =
            (0..boards.len()).filter(needs_click).map(|index| (index, 0)).collect();
        while !open.is_empty() {
            let mut tried = Vec::with_capacity(open.len());
            for (index, cell) in &mut open {
                let after;
                (*cell, after) =
                    next_hopeful(boards[*index], *cell, left).ok_or_else(contradiction)?;
                tried.push(after);
            }
            let mut results = tried.iter().zip(solver.answer_within(&tried, left)?);
            open.retain_mut(|(index, cell)| {
                let (&after, answer) = results.next().expect("each has a result");
                let solution = &mut solutions[*index];
                solution.cells[usize::from(solution.answer.0 - left - 1)] = Cell(*cell);
                boards[*index] = select_unpredictable(answer.0 == left, after, boards[*index]);
                *cell += 1;
                answer.0 != left
            });
        }
    }
    Ok(solutions)
}

/// The first click from cell `first` on after which `left` more may be enough, and its result.
fn next_hopeful(board: Board, first: u8, left: u8) -> Option<(u8, Board)> {
    let mut clicks = (first..16).map(|cell| (cell, board.click(Cell(cell))));
    clicks.find(|&(_, after)| {
        after == Board::EMPTY || left > 0 && !search::is_ruled_out(after.0, left.into())
    })
}
