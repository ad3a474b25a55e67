//! Exact answers: from a table as far as it goes, and from the search beyond it.

use crate::bubble::{Answer, Board, Cell, MAX_CLICKS, search};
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
        self.answer_within(boards, MAX_CLICKS)
    }

    /// The shortest solution that comes first in reading order, or `None` if the answer is -1.
    pub fn solution(&self, mut board: Board) -> Result<Option<Vec<Cell>>, TableError> {
        let Some(clicks) = self.answer(board)?.clicks() else { return Ok(None) };
        let mut solution = Vec::new();
        for left in (0..clicks).rev() {
            let after: Vec<Board> = Cell::all().map(|cell| board.click(cell)).collect();
            let answers = self.answer_within(&after, left)?;
            let Some(best) = answers.iter().position(|answer| answer.0 == left) else {
                return Err(self
                    .table
                    .as_ref()
                    .expect("the search agrees with itself")
                    .contradiction());
            };
            solution.push(Cell(best as u8));
            board = after[best];
        }
        Ok(Some(solution))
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
