//! Exact answers: from a table as far as it goes, and from the search beyond it.

use crate::bubble::{Answer, Board, Cell, MAX_CLICKS, search};
use crate::sieve::Sieve;
use crate::solution::{self, Answers, Solution};
use crate::table::{Table, TableError};

/// The boards that look for their clicks together. Each takes under 100 bytes meanwhile.
const SOLVED_TOGETHER: usize = 1 << 17;

/// Answers Bubble boards. A table changes only the speed, never a result.
///
/// Threads may share one solver. Its only errors are those of a damaged or overwritten table.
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

    /// The answer for each board. With a table this is many times faster than one at a time, and
    /// it is fastest for some thousands of boards or more.
    pub fn answer_all(&self, boards: &[Board]) -> Result<Vec<Answer>, TableError> {
        self.while_unchanged(|| self.within(boards, MAX_CLICKS))
    }

    /// The shortest solution that comes first in reading order, or `None` if the answer is -1.
    pub fn solution(&self, board: Board) -> Result<Option<Vec<Cell>>, TableError> {
        Ok(self.solutions(&[board])?.remove(0))
    }

    /// The [`solution`](Self::solution) of each board. With a table this is many times faster than
    /// one at a time.
    ///
    /// ```
    /// # use bubble_core::{Board, Cell, Solver};
    /// let boards = [Board::new([4; 16]).unwrap(), Board::new([1; 16]).unwrap(), Board::EMPTY];
    /// let solutions = Solver::without_table().solutions(&boards)?;
    ///
    /// let top_left = Cell::new(1, 1).unwrap();
    /// assert_eq!(solutions, [Some(vec![top_left]), None, Some(vec![])]);
    /// # Ok::<(), bubble_core::table::TableError>(())
    /// ```
    pub fn solutions(&self, boards: &[Board]) -> Result<Vec<Option<Vec<Cell>>>, TableError> {
        let solutions = compact_solutions(self, boards)?;
        Ok(solutions.iter().map(|solution| solution.clicks().map(Vec::from)).collect())
    }

    fn while_unchanged<T>(
        &self,
        read: impl FnOnce() -> Result<T, TableError>,
    ) -> Result<T, TableError> {
        match &self.table {
            Some(table) => table.while_unchanged(read),
            None => read(),
        }
    }
}

impl Answers for Solver {
    type Error = TableError;

    fn within(&self, boards: &[Board], limit: u8) -> Result<Vec<Answer>, TableError> {
        if limit == 0 {
            let answer = |&board| if board == Board::EMPTY { Answer(0) } else { Answer::MORE };
            return Ok(boards.iter().map(answer).collect());
        }
        let mut answers = match &self.table {
            Some(table) => table.look_up(boards, Sieve::for_boards(boards, limit))?,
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

    fn contradiction(&self) -> TableError {
        self.table.as_ref().expect("the search agrees with itself").contradiction()
    }
}

/// Says that about so many boards are to come. If they will read most of the table, checking it in
/// order is faster than checking each chunk when it is first read.
pub fn expect_boards(solver: &Solver, boards: usize) {
    if let Some(table) = &solver.table {
        table.expect_boards(boards);
    }
}

/// Like [`Solver::solutions`], but with no allocation for each board.
pub fn compact_solutions(solver: &Solver, boards: &[Board]) -> Result<Vec<Solution>, TableError> {
    let mut solutions = Vec::with_capacity(boards.len());
    for boards in boards.chunks(SOLVED_TOGETHER) {
        solutions.extend(solver.while_unchanged(|| solution::find_all(solver, boards))?);
    }
    Ok(solutions)
}
