//! Collects what a command prints, and notices when the grader wants it stopped.

use std::io::{self, ErrorKind, Read};
use std::process::Child;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;
use std::time::{Duration, Instant};

use crate::interrupt;
use crate::message::{Ending, OUTPUT_LIMIT};

/// What is kept of the start of standard error, and of its end.
const ERRORS_KEPT: usize = 4 << 10;
/// A process that could not be killed may hold the streams open for ever. The wait is long, since a
/// loaded machine must not cost a program its output.
const LAST_WAIT: Duration = Duration::from_secs(20);

/// What the threads that listen tell the one that watches.
enum News {
    Output(Vec<u8>),
    OutputEnded,
    ErrorsEnded(Vec<u8>),
    Interrupted,
}

pub struct Streams {
    /// Up to one byte over the limit.
    pub output: Vec<u8>,
    pub errors: Vec<u8>,
    is_interrupted: bool,
    news: Receiver<News>,
    open: usize,
}

impl Streams {
    pub fn of(mut leader: Child) -> io::Result<Self> {
        let (sender, news) = channel();
        let stdout = leader.stdout.take().expect("it is piped");
        let stderr = leader.stderr.take().expect("it is piped");
        listen(&sender, move |sender| {
            let output = stdout.take(OUTPUT_LIMIT as u64 + 1);
            each_piece(output, |piece| _ = sender.send(News::Output(piece.into())));
            News::OutputEnded
        })?;
        listen(&sender, move |_| News::ErrorsEnded(start_and_end(stderr)))?;
        // The grader holds the other end of standard input for as long as it wants runs.
        listen(&sender, |_| {
            let _ = io::copy(&mut io::stdin(), &mut io::sink());
            News::Interrupted
        })?;
        interrupt::catch(move |_| _ = sender.send(News::Interrupted))?;
        Ok(Self { output: Vec::new(), errors: Vec::new(), is_interrupted: false, news, open: 2 })
    }

    /// Waits until something happens, or so long.
    pub fn wait(&mut self, time: Duration) {
        match self.news.recv_timeout(time) {
            Ok(News::Output(bytes)) => self.output.extend(bytes),
            Ok(News::OutputEnded) => self.open -= 1,
            Ok(News::ErrorsEnded(errors)) => {
                self.errors = errors;
                self.open -= 1;
            }
            Ok(News::Interrupted) => self.is_interrupted = true,
            Err(_) => {}
        }
    }

    pub fn reason_to_stop(&self) -> Option<Ending> {
        let too_much = (self.output.len() > OUTPUT_LIMIT).then_some(Ending::TooMuchOutput);
        self.is_interrupted.then_some(Ending::Interrupted).or(too_much)
    }

    /// Takes in what is left, once the processes are dead.
    pub fn wait_until_closed(&mut self) {
        let started = Instant::now();
        while self.open > 0 && !self.is_interrupted && started.elapsed() < LAST_WAIT {
            self.wait(LAST_WAIT.saturating_sub(started.elapsed()));
        }
    }
}

/// Runs `work` on a thread, and sends what it returns.
fn listen(
    sender: &Sender<News>,
    work: impl FnOnce(&Sender<News>) -> News + Send + 'static,
) -> io::Result<()> {
    let sender = sender.clone();
    thread::Builder::new().stack_size(256 << 10).spawn(move || sender.send(work(&sender)))?;
    Ok(())
}

/// Drops the middle of a long text: compilers say what matters first, and programs last.
fn start_and_end(stderr: impl Read) -> Vec<u8> {
    let mut kept = Vec::new();
    let mut is_cut = false;
    each_piece(stderr, |piece| {
        kept.extend(piece);
        if kept.len() > 2 * ERRORS_KEPT {
            kept.drain(ERRORS_KEPT..kept.len() - ERRORS_KEPT);
            is_cut = true;
        }
    });
    if is_cut {
        // The lines that were cut go too, since half a path or half a letter would show wrongly.
        let (start, end) = kept.split_at(ERRORS_KEPT);
        let from = start.iter().rposition(|&byte| byte == b'\n').unwrap_or(ERRORS_KEPT);
        let to = end.trim_ascii_end().iter().position(|&byte| byte == b'\n').map_or(0, |at| at + 1);
        kept.splice(from..ERRORS_KEPT + to, *b"\n[...]\n");
    }
    kept
}

fn each_piece(mut stream: impl Read, mut take: impl FnMut(&[u8])) {
    let mut buffer = [0; 16 << 10];
    loop {
        match stream.read(&mut buffer) {
            Ok(len @ 1..) => take(&buffer[..len]),
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            _ => return,
        }
    }
}
