//! Reads boards, answers them on all cores, and writes the results in input order.
//!
//! Workers take turns to read, so the parser sees one stream, and answer side by side. With each
//! piece a worker queues a ticket for its result. The calling thread redeems the tickets in order,
//! and the queue's bound is the bound on memory.

use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, Mutex};
use std::thread;

use anyhow::{Result, bail, ensure};
use query::Puzzle;

use crate::console;
use crate::inputs::{Inputs, Piece};

/// Boards in a batch when each takes nanoseconds: enough to make the handovers cheap.
pub const LARGE: usize = 1 << 14;
/// Boards in a batch when each takes a search: few enough to share out a small file.
pub const SMALL: usize = 32;

type Ticket = Receiver<Piece<Result<Vec<u8>>>>;

struct Shared<P: Puzzle, F> {
    /// The input and the queue, until the input ends.
    reading: Mutex<Option<(Inputs<P>, SyncSender<Ticket>)>>,
    answer: F,
}

/// Prints what `answer` makes of each batch. With `keep_going`, a bad board prints as `error`.
pub fn run<P: Puzzle, F>(
    inputs: Inputs<P>,
    threads: usize,
    keep_going: bool,
    answer: F,
) -> Result<()>
where
    F: Fn(&[P]) -> Result<Vec<u8>> + Send + Sync + 'static,
{
    let (queue, tickets) = sync_channel(4 * threads);
    let shared = Arc::new(Shared { reading: Mutex::new(Some((inputs, queue))), answer });
    // Workers are never joined: after a failure, one may be waiting for input that never comes.
    let spawn = || {
        let shared = Arc::clone(&shared);
        thread::Builder::new().spawn(move || while shared.answer_next().is_some() {})
    };

    spawn()?;
    let mut bad_boards = 0;
    for (pieces, ticket) in (1..).zip(tickets) {
        // One more worker for each piece, so that a small input starts few.
        if pieces < threads {
            spawn()?;
        }
        match ticket.recv()? {
            Piece::Boards(results) => console::print(results?)?,
            Piece::Note(message) => console::note(message),
            Piece::BadBoard(message) if keep_going => {
                console::note(message);
                console::print("error\n")?;
                bad_boards += 1;
            }
            Piece::Failure(message) if keep_going => bail!("{message}; stopped here"),
            Piece::BadBoard(message) | Piece::Failure(message) => bail!(message),
        }
    }
    ensure!(bad_boards == 0, "{}", console::counted(bad_boards, "bad board"));
    Ok(())
}

impl<P: Puzzle, F: Fn(&[P]) -> Result<Vec<u8>>> Shared<P, F> {
    /// Returns `None` once the input has ended or nobody wants results.
    fn answer_next(&self) -> Option<()> {
        let (result, ticket) = sync_channel(1);
        let piece = {
            let mut reading = self.reading.lock().ok()?;
            let (inputs, queue) = reading.as_mut()?;
            let Some(piece) = inputs.next() else {
                *reading = None;
                return None;
            };
            queue.send(ticket).ok()?;
            piece
        };
        let answered = match piece {
            Piece::Boards(boards) => Piece::Boards((self.answer)(&boards)),
            Piece::Note(message) => Piece::Note(message),
            Piece::BadBoard(message) => Piece::BadBoard(message),
            Piece::Failure(message) => Piece::Failure(message),
        };
        result.send(answered).ok()
    }
}
