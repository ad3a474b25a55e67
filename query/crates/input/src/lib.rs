//! From text, as people and programs save it, to boards. `docs/input.md` lists the forms.

mod cells;
mod decode;
mod error;
mod fast;
mod lines;
mod number;
mod parser;
mod puzzle;
mod rows;
#[cfg(test)]
mod tests;
mod words;

use std::io::Read;
use std::ops::RangeInclusive;

use fearless_simd::Level;

pub use self::error::{InputError, excerpt, printable, shown, titles_note};
use self::fast::FastPath;
use self::lines::{Lines, Next, Place};
use self::parser::Parser;
pub use self::puzzle::Puzzle;

/// Reads `Board`s or `Position`s from a stream, in bounded
/// memory. It does its own buffering, and never waits for input beyond the board that it returns.
///
/// Iteration goes on after an error, unless that is [fatal](InputError::is_fatal).
pub struct Reader<P: Puzzle, R> {
    lines: Lines<R>,
    parser: Parser<P>,
    /// The boards so far, good and bad.
    found: u64,
    stage: Stage,
    /// The lines since the last board, cut off once they are too long for a fast path.
    recent: Vec<u8>,
    recent_start: Place,
    /// Learnt from the board that the last line ended, with its number of lines.
    fast: Option<(P::Fast, u64)>,
    /// The instruction set of the fast path. Tests vary it, or take the general path alone.
    level: Option<Level>,
}

#[derive(PartialEq)]
enum Stage {
    Reading,
    Draining,
    Done,
}

impl<P: Puzzle, R: Read> Reader<P, R> {
    /// A reader of `source`.
    pub fn new(source: R) -> Self {
        Self {
            lines: Lines::new(source),
            parser: Parser::new(),
            found: 0,
            stage: Stage::Reading,
            recent: Vec::new(),
            recent_start: Place::default(),
            fast: None,
            level: Some(Level::new()),
        }
    }

    /// Takes the cells from these columns only, counted from 1.
    #[must_use]
    pub fn columns(mut self, columns: RangeInclusive<usize>) -> Self {
        (self.parser.columns, self.fast) = (Some(columns), None);
        self
    }

    /// The first and last of the lines that were skipped as titles or headers, if any were.
    pub fn skipped_titles(&self) -> Option<RangeInclusive<u64>> {
        self.parser.titles.clone()
    }

    /// The next boards, up to `most`, and none at the end. This is much faster than iterating.
    ///
    /// It returns what it has rather than wait for more input, and before it returns an error.
    pub fn read_batch(&mut self, most: usize) -> Result<Vec<P>, InputError> {
        let mut boards = Vec::new();
        while boards.len() < most && self.stage != Stage::Done {
            if matches!(self.parser.queue.front(), Some(Err(_))) && !boards.is_empty() {
                break;
            }
            match self.parser.queue.pop_front() {
                Some(Err(error)) if error.fatal => {
                    self.stage = Stage::Done;
                    return Err(error);
                }
                Some(result) => {
                    self.found += 1;
                    boards.push(P::from_codes(result?));
                }
                None if self.stage == Stage::Draining => {
                    match self.parser.total_error(self.found) {
                        Some(error) => self.parser.queue.push_back(Err(error)),
                        None => self.stage = Stage::Done,
                    }
                }
                None => {
                    self.read_fast(most, &mut boards);
                    if boards.len() < most && !self.read_line(boards.is_empty()) {
                        break;
                    }
                }
            }
        }
        Ok(boards)
    }

    fn read_fast(&mut self, most: usize, boards: &mut Vec<P>) {
        let (Some((fast, lines)), Some(level)) = (&self.fast, self.level) else { return };
        let before = boards.len();
        let bytes = fast.read(level, self.lines.unread(), most - before, boards);
        let count = (boards.len() - before) as u64;
        self.lines.skip(bytes, count * lines);
        self.found += count;
        self.recent_start = self.lines.place();
    }

    /// Gives the parser a line, or reads more input. Returns false if that would mean to wait.
    fn read_line(&mut self, may_wait: bool) -> bool {
        let result = match self.lines.next() {
            Ok(Next::Line(number, text, consumed)) => {
                self.parser.line(number, text);
                self.recent.extend(consumed.iter().take(fast::MAX_TEXT + 1 - self.recent.len()));
                self.learn();
                Ok(())
            }
            Ok(Next::Starved) if may_wait => self.lines.fill(),
            Ok(Next::Starved) => return false,
            Ok(Next::End) => {
                self.parser.end();
                self.stage = Stage::Draining;
                Ok(())
            }
            Err(error) => Err(error),
        };
        self.parser.queue.extend(result.err().map(Err));
        true
    }

    /// After each line: learns a fast path if the line ended a board, and else forgets it.
    fn learn(&mut self) {
        self.fast = None;
        if self.parser.queue.is_empty() {
            return;
        }
        let (start, end) = (self.recent_start, self.lines.place());
        if self.parser.ended_board()
            && start.after_cr == end.after_cr
            && fast::is_plain(&self.recent)
        {
            self.fast = P::Fast::learn(&self.recent).map(|fast| (fast, end.line - start.line));
        }
        self.recent.clear();
        self.recent_start = end;
    }
}

impl<P: Puzzle, R: Read> Iterator for Reader<P, R> {
    type Item = Result<P, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read_batch(1).map(|mut boards| boards.pop()).transpose()
    }
}
