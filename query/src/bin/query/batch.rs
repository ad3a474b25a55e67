//! Reads boards, answers them on all cores, and writes the results in input order.
//!
//! One thread reads, so the parser sees one stream and stays in one core's cache. It queues pieces
//! for the other threads, and answers a piece itself whenever the queue is full.

use std::io;
use std::sync::mpsc::{Receiver, SyncSender, TrySendError, sync_channel};
use std::sync::{Arc, Mutex};
use std::thread;

use anyhow::Result;
use query::Puzzle;

use crate::inputs::{Inputs, Piece};
use crate::output::Output;

/// Boards in a batch when each takes nanoseconds: enough to make the handovers cheap.
pub const LARGE: usize = 1 << 14;
/// Boards in a batch when each takes a search: few enough to share out a small file.
pub const SMALL: usize = 128;
/// Pieces in the queue for each thread: enough to last while the reader answers one.
const QUEUED: usize = 2;
/// Pieces between reading and writing for each thread, which bounds memory. Up to that, a slow core
/// does not hold up a fast one.
const UNWRITTEN: usize = 16;

/// A place in the input and the piece there, or none at the end.
type Task<P> = (usize, Option<Piece<Vec<P>>>);

struct Job<P, F> {
    queue: Mutex<Receiver<Task<P>>>,
    answer: F,
    output: Output,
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
    let (output, outcome) = Output::new(UNWRITTEN * threads, keep_going);
    let (tasks, queue) = sync_channel(QUEUED * threads);
    let job = Arc::new(Job { queue: Mutex::new(queue), answer, output });
    spawn(move || job.read(inputs, threads, tasks))?;
    // No thread is joined: after a failure, the reader may be waiting for input that never comes.
    outcome.recv()?
}

impl<P: Puzzle, F: Fn(&[P]) -> Result<Vec<u8>> + Send + Sync + 'static> Job<P, F> {
    fn read(self: Arc<Self>, inputs: Inputs<P>, threads: usize, tasks: SyncSender<Task<P>>) {
        let mut has_helper = false;
        for (place, piece) in inputs.map(Some).chain([None]).enumerate() {
            self.output.reserve();
            // One more helper for each piece, so that a small input starts few.
            if place + 1 < threads && piece.is_some() {
                let job = Arc::clone(&self);
                has_helper |= spawn(move || job.help()).is_ok();
            }
            if !has_helper {
                self.complete((place, piece));
            } else if let Err(TrySendError::Full(task)) = tasks.try_send((place, piece)) {
                self.complete(task);
            }
        }
        drop(tasks);
        self.help();
    }

    fn help(&self) {
        let next = || self.queue.lock().ok()?.recv().ok();
        std::iter::from_fn(next).for_each(|task| self.complete(task));
    }

    fn complete(&self, (place, piece): Task<P>) {
        self.output.put(place, piece.map(|piece| piece.map(|boards| (self.answer)(&boards))));
    }
}

fn spawn(work: impl FnOnce() + Send + 'static) -> io::Result<()> {
    thread::Builder::new().spawn(work).map(drop)
}
