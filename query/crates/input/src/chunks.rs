//! Reads on many threads.
//!
//! The parser passes from each chunk to the next. A thread whose turn has not come guesses where a
//! board starts in its chunk, and parses on from there with a fork. In its turn, the parser reads
//! up to that place. If it is then exactly as the fork started, it takes the fork's work. If not,
//! it reads the rest itself. So a guess changes the speed, and never a result.

use std::io::{self, Read};
use std::sync::{Arc, Condvar, Mutex};

use fearless_simd::Level;

use crate::batch::Batch;
use crate::cells::Layout;
use crate::lines::{self, Place};
use crate::parser::{Options, Parser, Rest, Stage};
use crate::puzzle::Puzzle;
use crate::text::Pieces;

/// Cuts a stream into chunks, each as much as one read gives.
pub struct Chunks<P: Puzzle, R> {
    /// Until the input ends.
    pieces: Option<Pieces<R>>,
    relay: Arc<Relay<P>>,
    turn: u64,
    place: Place,
}

struct Relay<P: Puzzle> {
    /// The parser, and the chunk that it reads next.
    parser: Mutex<(Parser<P>, u64)>,
    passed_on: Condvar,
    bookmark: Mutex<Option<Bookmark<P>>>,
    /// The buffers of parsed chunks. New ones would cost page faults.
    spares: Mutex<Vec<Vec<u8>>>,
}

/// What a guess needs of the parser, to be had while that is busy.
struct Bookmark<P: Puzzle> {
    fork: Parser<P>,
    rest: Rest,
    turn: u64,
}

/// A part of the input. Each must be [parsed](Self::parse), or those after it wait for ever.
pub struct Chunk<P: Puzzle> {
    relay: Arc<Relay<P>>,
    turn: u64,
    start: Place,
    buffer: Vec<u8>,
    /// How much of the buffer was filled, which is 0 at the end of the input.
    len: io::Result<usize>,
}

impl<P: Puzzle, R: Read> Chunks<P, R> {
    /// Chunks of up to `size` bytes.
    pub fn new(source: R, options: Options, size: usize) -> Self {
        let parser = Mutex::new((Parser::new(options, Some(Level::new())), 0));
        let (passed_on, bookmark, spares) = Default::default();
        let relay = Relay { parser, passed_on, bookmark, spares };
        Self {
            pieces: Some(Pieces::new(source, size)),
            relay: Arc::new(relay),
            turn: 0,
            place: Place::default(),
        }
    }
}

impl<P: Puzzle, R: Read> Iterator for Chunks<P, R> {
    type Item = Chunk<P>;

    fn next(&mut self) -> Option<Chunk<P>> {
        let spare = self.relay.spares.lock().expect("no thread panicked").pop();
        let (pieces, mut buffer) = (self.pieces.as_mut()?, spare.unwrap_or_default());
        let (len, turn, start) = (pieces.read(&mut buffer), self.turn, self.place);
        match len {
            Ok(len @ 1..) => (self.turn, self.place) = (turn + 1, start.after(&buffer[..len])),
            _ => self.pieces = None,
        }
        Some(Chunk { relay: Arc::clone(&self.relay), turn, start, buffer, len })
    }
}

/// A fork that has read the end of a chunk.
pub(crate) struct Guess<P: Puzzle> {
    fork: Parser<P>,
    /// Where and how it started.
    offset: usize,
    place: Place,
    stage: Stage,
}

impl<P: Puzzle> Chunk<P> {
    /// The boards that end in this chunk. It waits until all earlier chunks are parsed.
    pub fn parse(self) -> Batch<P> {
        let guess = self.guess();
        self.finish(guess).0
    }

    fn text(&self) -> &[u8] {
        &self.buffer[..*self.len.as_ref().unwrap_or(&0)]
    }

    pub(crate) fn guess(&self) -> Option<Guess<P>> {
        let mut guess = {
            let bookmark = self.relay.bookmark.lock().expect("no thread panicked");
            let Bookmark { fork, rest, .. } =
                bookmark.as_ref().filter(|mark| mark.turn != self.turn)?;
            let offset = next_rest(rest, self.start, self.text())?;
            let place = self.start.after(&self.text()[..offset]);
            Guess { fork: fork.fork(place)?, offset, place, stage: rest.stage }
        };
        guess.fork.feed(&self.text()[guess.offset..]);
        Some(guess)
    }

    /// Also returns whether the guess was right.
    pub(crate) fn finish(self, guess: Option<Guess<P>>) -> (Batch<P>, bool) {
        let Relay { parser, passed_on, bookmark, spares } = &*self.relay;
        let parser = parser.lock().expect("no thread panicked");
        let mut held = passed_on
            .wait_while(parser, |(_, turn)| *turn != self.turn)
            .expect("no thread panicked");
        let (parser, turn) = &mut *held;

        let (before, after) = self.text().split_at(guess.as_ref().map_or(0, |guess| guess.offset));
        parser.feed(before);
        let right = guess.filter(|guess| parser.is_at(guess.stage, guess.place));
        let was_right = right.is_some();
        match (&self.len, right) {
            (Ok(0), _) => parser.end(),
            (Ok(_), Some(guess)) => parser.join(guess.fork),
            (Ok(_), None) => parser.feed(after),
            (Err(error), _) => parser.fail(None, error.to_string()),
        }
        let batch = parser.take_batch();

        *turn += 1;
        let mark = parser.fork(Place::default()).zip(parser.rest());
        *bookmark.lock().expect("no thread panicked") =
            mark.map(|(fork, rest)| Bookmark { fork, rest, turn: *turn });
        drop(held);
        passed_on.notify_all();
        spares.lock().expect("no thread panicked").push(self.buffer);
        (batch, was_right)
    }
}

/// Where in `text` the parser is likely to be at rest again, if boards go on as they did.
fn next_rest(rest: &Rest, start: Place, text: &[u8]) -> Option<usize> {
    let period = match rest.stage {
        Stage::Lines(dialect, _) if dialect.layout == Layout::Line => 1,
        Stage::Lines(..) => rest.period.max(1),
        // Two closing brackets in a row end a board of rows. Without any, each ends a board.
        _ => {
            let mut closing = memchr::memchr_iter(b']', text).take(5);
            let first = closing.clone().next();
            return closing
                .find(|&at| text[..at].trim_ascii_end().ends_with(b"]"))
                .or(first)
                .map(|at| at + 1);
        }
    };
    let mut offset = usize::from(start.after_cr && text.starts_with(b"\n"));
    for _ in 0..period - start.lines.checked_sub(rest.lines)? % period {
        offset += lines::first_line(&text[offset..])?;
    }
    Some(offset)
}
