//! Reads on many threads.
//!
//! The parser passes from each chunk to the next. A thread whose turn has not come guesses where a
//! board starts in its chunk, and parses on from there with a fork. In its turn, the parser reads
//! up to that place. If it is then exactly as the fork started, it takes the fork's work. If not,
//! it reads the rest itself. So a guess changes the speed, and never a result.

use std::io::{self, Read};
use std::marker::PhantomData;
use std::sync::{Arc, Condvar, Mutex, MutexGuard};

use fearless_simd::Level;

use crate::batch::{Batch, Output};
use crate::grammar::file::BetweenBoards;
use crate::grammar::options::Options;
use crate::lines::{self, Place};
use crate::parser::{Checkpoint, Parser};
use crate::puzzle::Puzzle;
use crate::syntax::cells::Layout;
use crate::text::Pieces;

/// Cuts a stream into chunks, each as much as one read gives.
pub struct Chunks<P: Puzzle, R> {
    /// None once the input has ended.
    pieces: Option<Pieces<R>>,
    shared: Arc<Shared>,
    /// The number and the start of the next chunk.
    turn: u64,
    place: Place,
    puzzle: PhantomData<P>,
}

/// What all the chunks of a stream have in common.
struct Shared {
    current: Mutex<ParserAtTurn>,
    turn_changed: Condvar,
    /// A fork of `current`, from which threads start their guesses while that is locked.
    snapshot: Mutex<Option<ParserAtTurn>>,
    /// The buffers of parsed chunks. New ones would cost page faults.
    spare_buffers: Mutex<Vec<Vec<u8>>>,
}

/// A parser, and the number of the chunk that it reads next.
struct ParserAtTurn {
    parser: Parser,
    turn: u64,
}

/// A part of the input. Each must be [parsed](Self::parse), or those after it wait for ever.
pub struct Chunk<P: Puzzle> {
    shared: Arc<Shared>,
    turn: u64,
    start: Place,
    buffer: Vec<u8>,
    /// How much of the buffer was filled, which is 0 at the end of the input.
    len: io::Result<usize>,
    puzzle: PhantomData<P>,
}

/// A fork that has read the end of a chunk, and where and how it started.
pub(crate) struct Guess {
    fork: Parser,
    offset: usize,
    place: Place,
    state: BetweenBoards,
}

impl<P: Puzzle, R: Read> Chunks<P, R> {
    /// Chunks of up to `size` bytes.
    pub fn new(source: R, options: Options, size: usize) -> Self {
        let parser = Parser::new(P::GAME, options, Some(Level::new()));
        let shared = Shared {
            current: Mutex::new(ParserAtTurn { parser, turn: 0 }),
            turn_changed: Condvar::new(),
            snapshot: Mutex::default(),
            spare_buffers: Mutex::default(),
        };
        Self {
            pieces: Some(Pieces::new(source, size)),
            shared: Arc::new(shared),
            turn: 0,
            place: Place::default(),
            puzzle: PhantomData,
        }
    }
}

impl<P: Puzzle, R: Read> Iterator for Chunks<P, R> {
    type Item = Chunk<P>;

    fn next(&mut self) -> Option<Chunk<P>> {
        let mut buffer = lock(&self.shared.spare_buffers).pop().unwrap_or_default();
        let len = self.pieces.as_mut()?.read(&mut buffer);
        let chunk = Chunk {
            shared: Arc::clone(&self.shared),
            turn: self.turn,
            start: self.place,
            buffer,
            len,
            puzzle: PhantomData,
        };
        if chunk.text().is_empty() {
            self.pieces = None;
        }
        self.turn += 1;
        self.place = self.place.after(chunk.text());
        Some(chunk)
    }
}

impl<P: Puzzle> Chunk<P> {
    /// The boards that end in this chunk. It waits until all earlier chunks are parsed.
    pub fn parse(self) -> Batch<P> {
        let guess = self.guess();
        let (output, _) = self.finish(guess);
        output.into_batch()
    }

    fn text(&self) -> &[u8] {
        &self.buffer[..*self.len.as_ref().unwrap_or(&0)]
    }

    pub(crate) fn guess(&self) -> Option<Guess> {
        let mut guess = {
            let snapshot = lock(&self.shared.snapshot);
            let parser = &snapshot.as_ref().filter(|snapshot| snapshot.turn != self.turn)?.parser;
            let checkpoint = parser.checkpoint?;
            let offset = likely_board_start(&checkpoint, self.start, self.text())?;
            let place = self.start.after(&self.text()[..offset]);
            Guess { fork: parser.fork(place)?, offset, place, state: checkpoint.state }
        };
        guess.fork.feed(&self.text()[guess.offset..]);
        Some(guess)
    }

    /// Waits for the chunk's turn, and reads it. It also returns whether the guess was right.
    pub(crate) fn finish(self, guess: Option<Guess>) -> (Output, bool) {
        let shared = &*self.shared;
        let is_earlier = |current: &mut ParserAtTurn| current.turn != self.turn;
        let waited = shared.turn_changed.wait_while(lock(&shared.current), is_earlier);
        let mut current = waited.expect("no thread panicked");

        let was_right = self.read(&mut current.parser, guess);
        let output = current.parser.take_output();
        current.turn += 1;
        let fork = current.parser.fork_at_checkpoint();
        *lock(&shared.snapshot) = fork.map(|parser| ParserAtTurn { parser, turn: current.turn });
        drop(current);

        shared.turn_changed.notify_all();
        lock(&shared.spare_buffers).push(self.buffer);
        (output, was_right)
    }

    /// Returns whether the guess was right.
    fn read(&self, parser: &mut Parser, guess: Option<Guess>) -> bool {
        let Some(guess) = guess else {
            parser.take_in(self.len.as_ref().map(|_| self.text()));
            return false;
        };
        let (before, after) = self.text().split_at(guess.offset);
        parser.feed(before);
        let is_right = parser.is_at(guess.state, guess.place);
        if is_right {
            parser.join(guess.fork);
        } else {
            parser.feed(after);
        }
        is_right
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("no thread panicked")
}

/// Where in `text` a board is likely to start, if boards go on as they did at the checkpoint.
fn likely_board_start(checkpoint: &Checkpoint, start: Place, text: &[u8]) -> Option<usize> {
    let lines_per_board = match checkpoint.state.dialect() {
        Some(dialect) if dialect.layout == Layout::Line => 1,
        Some(_) => checkpoint.lines_per_board.max(1),
        None => return likely_end_of_bracketed_board(text),
    };
    let lines_into_board = start.lines.checked_sub(checkpoint.lines)? % lines_per_board;
    let mut offset = usize::from(start.after_cr && text.starts_with(b"\n"));
    for _ in lines_into_board..lines_per_board {
        offset += lines::first_line(&text[offset..])?;
    }
    Some(offset)
}

/// Two closing brackets in a row end a board of rows. Without any such, each ends a board.
fn likely_end_of_bracketed_board(text: &[u8]) -> Option<usize> {
    let closing = || memchr::memchr_iter(b']', text).take(5);
    let second_of_two = closing().find(|&at| text[..at].trim_ascii_end().ends_with(b"]"));
    Some(second_of_two.or(closing().next())? + 1)
}
