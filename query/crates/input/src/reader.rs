//! Reads on one thread, a board or a batch at a time.

use std::collections::VecDeque;
use std::io::Read;
use std::ops::RangeInclusive;

use fearless_simd::Level;

use crate::batch::InputEvent;
use crate::error::InputError;
use crate::grammar::options::{ColumnChoice, Options};
use crate::parser::Parser;
use crate::puzzle::Puzzle;
use crate::text::Pieces;

/// The most that one read asks for: little enough to stay in the cache until it is parsed.
const READ_SIZE: usize = 256 << 10;

/// Reads `Board`s or `Position`s from a stream, in bounded memory. It does its own buffering, and
/// never waits for input beyond the board that it returns.
///
/// Iteration goes on after an error, unless that is [fatal](InputError::is_fatal). Titles and
/// headers, which are neither boards nor errors, show in [`skipped_titles`](Self::skipped_titles).
pub struct Reader<P: Puzzle, R> {
    pieces: Pieces<R>,
    buffer: Vec<u8>,
    parser: Parser,
    /// The last batch, and how many of its boards were returned.
    boards: Vec<P>,
    events: VecDeque<(usize, InputEvent)>,
    returned: usize,
    titles: Option<RangeInclusive<u64>>,
}

impl<P: Puzzle, R: Read> Reader<P, R> {
    /// A reader of `source`.
    pub fn new(source: R) -> Self {
        Self {
            pieces: Pieces::new(source, READ_SIZE),
            buffer: Vec::new(),
            parser: Parser::new(P::GAME, Options::default(), Some(Level::new())),
            boards: Vec::new(),
            events: VecDeque::new(),
            returned: 0,
            titles: None,
        }
    }

    /// Takes the cells from these columns only, counted from 1. Call it before reading.
    #[must_use]
    pub fn columns(mut self, columns: RangeInclusive<usize>) -> Self {
        self.parser.pick_columns(ColumnChoice::Numbers(*columns.start(), *columns.end()));
        self
    }

    /// The first and last of the lines that were skipped as titles or headers, if any were.
    pub fn skipped_titles(&self) -> Option<RangeInclusive<u64>> {
        self.titles.clone()
    }

    /// The next boards, up to `most`, and none at the end. This is much faster than iterating.
    ///
    /// It returns what it has rather than wait for more input, and before it returns an error.
    pub fn read_batch(&mut self, most: usize) -> Result<Vec<P>, InputError> {
        loop {
            let ready = self.events.front().map_or(self.boards.len(), |&(boards, _)| boards);
            if ready > self.returned || most == 0 {
                let start = self.returned;
                self.returned += most.min(ready - start);
                return Ok(self.boards[start..self.returned].to_vec());
            }
            match self.events.pop_front() {
                Some((_, InputEvent::Titles(lines))) => _ = self.titles.get_or_insert(lines),
                Some((_, InputEvent::Warning(_))) => {}
                Some((_, InputEvent::Error(error))) => return Err(error),
                None if self.parser.file.has_ended() => return Ok(Vec::new()),
                None => self.read_more(),
            }
        }
    }

    fn read_more(&mut self) {
        let len = self.pieces.read(&mut self.buffer);
        self.parser.take_in(len.as_ref().map(|&len| &self.buffer[..len]));
        let batch = self.parser.take_output().into_batch();
        self.boards = batch.boards;
        self.events = batch.events.into();
        self.returned = 0;
    }
}

impl<P: Puzzle, R: Read> Iterator for Reader<P, R> {
    type Item = Result<P, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read_batch(1).map(|mut boards| boards.pop()).transpose()
    }
}
