//! Reads boards, answers them on all cores, and writes the results in input order.
//!
//! Workers take turns to read, so the parser sees one stream. They answer side by side, and then
//! take turns to write, as in a relay: each waits for the baton from whoever read before it. A
//! worker holds one batch at a time, which bounds memory.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex};
use std::thread;

use anyhow::{Result, bail, ensure};
use query::Puzzle;

use crate::console;
use crate::inputs::{Inputs, Piece};

/// Boards in a batch when each takes nanoseconds: enough to make the handovers cheap.
pub const LARGE: usize = 1 << 14;
/// Boards in a batch when each takes a search: few enough to share out a small file.
pub const SMALL: usize = 128;

/// The right to write, and the number of bad boards so far.
struct Baton(usize);

struct Job<P: Puzzle, F> {
    reading: Mutex<Reading<P>>,
    answer: F,
    keep_going: bool,
    outcome: Sender<Result<()>>,
}

struct Reading<P: Puzzle> {
    inputs: Inputs<P>,
    /// From the worker that read last.
    baton: Receiver<Baton>,
    workers_to_start: usize,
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
    let ((first, baton), (outcome, done)) = (channel(), channel());
    first.send(Baton(0))?;
    let reading = Mutex::new(Reading { inputs, baton, workers_to_start: threads - 1 });
    Arc::new(Job { reading, answer, keep_going, outcome }).start_worker()?;
    // Workers are not joined: after a failure, one may be waiting for input that never comes.
    done.recv()?
}

impl<P: Puzzle, F: Fn(&[P]) -> Result<Vec<u8>> + Send + Sync + 'static> Job<P, F> {
    fn start_worker(self: Arc<Self>) -> std::io::Result<()> {
        thread::Builder::new().spawn(move || while self.run_leg().is_some() {}).map(drop)
    }

    /// Reads, answers and writes one piece. Returns `None` once the job has its outcome.
    fn run_leg(self: &Arc<Self>) -> Option<()> {
        let (pass_on, next_baton) = channel();
        let mut reading = self.reading.lock().ok()?;
        let (piece, baton) =
            (reading.inputs.next(), std::mem::replace(&mut reading.baton, next_baton));
        // One more worker for each piece, so that a small input starts few. The job can do without.
        if piece.is_some() && reading.workers_to_start > 0 {
            reading.workers_to_start -= 1;
            let _ = Arc::clone(self).start_worker();
        }
        drop(reading);

        let results = match &piece {
            Some(Piece::Boards(boards)) => (self.answer)(boards),
            _ => Ok(Vec::new()),
        };
        let Baton(bad_boards) = baton.recv().ok()?;
        match self.write(piece, results, bad_boards).transpose() {
            Some(Ok(baton)) => pass_on.send(baton).ok(),
            outcome => self.outcome.send(outcome.transpose().map(drop)).ok().and(None),
        }
    }

    /// Returns the baton, or none at the end of the input.
    fn write(
        &self,
        piece: Option<Piece<P>>,
        results: Result<Vec<u8>>,
        mut bad_boards: usize,
    ) -> Result<Option<Baton>> {
        match piece {
            Some(Piece::Boards(_)) => console::print(results?)?,
            Some(Piece::Note(message)) => console::note(message),
            Some(Piece::BadBoard(message)) if self.keep_going => {
                console::note(message);
                console::print("error\n")?;
                bad_boards += 1;
            }
            Some(Piece::Failure(message)) if self.keep_going => bail!("{message}; stopped here"),
            Some(Piece::BadBoard(message) | Piece::Failure(message)) => bail!(message),
            None => {
                ensure!(bad_boards == 0, "{}", console::counted(bad_boards, "bad board"));
                return Ok(None);
            }
        }
        Ok(Some(Baton(bad_boards)))
    }
}
