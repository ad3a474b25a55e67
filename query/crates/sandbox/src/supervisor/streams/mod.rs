//! Collects what a command prints, and notices when the grader wants it stopped.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use std::io;
use std::process::Child;
use std::time::{Duration, Instant};

use self::system::Listener;
use crate::message::{Ending, OUTPUT_LIMIT};

/// What is kept of the start of standard error, and of its end.
const ERRORS_KEPT: usize = 4 << 10;
/// A process that could not be killed may hold the streams open for ever. The wait is long, since a
/// loaded machine must not cost a program its output.
const LAST_WAIT: Duration = Duration::from_secs(20);
/// The most bytes that are read at once.
const PIECE: usize = 16 << 10;

enum News {
    Output(Vec<u8>),
    Errors(Vec<u8>),
    /// One of the two streams has ended.
    Closed,
    /// The grader holds the other end of standard input for as long as it wants runs. So this is
    /// the end of that, or a signal.
    Interrupted,
}

pub struct Streams {
    /// Up to one byte over the limit.
    output: Vec<u8>,
    /// Without its middle if that is long: compilers say what matters first, and programs last.
    errors: Vec<u8>,
    are_errors_cut: bool,
    is_interrupted: bool,
    listener: Listener,
    open: usize,
}

impl Streams {
    pub fn of(mut leader: Child) -> io::Result<Self> {
        let stdout = leader.stdout.take().expect("it is piped");
        let stderr = leader.stderr.take().expect("it is piped");
        Ok(Self {
            output: Vec::new(),
            errors: Vec::new(),
            are_errors_cut: false,
            is_interrupted: false,
            listener: Listener::new(stdout, stderr)?,
            open: 2,
        })
    }

    /// Waits until something happens or the command may have ended, but at most so long.
    pub fn wait(&mut self, time: Duration) {
        for news in self.listener.wait(time) {
            match news {
                News::Output(bytes) => {
                    self.output.extend(bytes);
                    self.output.truncate(OUTPUT_LIMIT + 1);
                }
                News::Errors(bytes) => {
                    self.errors.extend(bytes);
                    if self.errors.len() > 2 * ERRORS_KEPT {
                        self.errors.drain(ERRORS_KEPT..self.errors.len() - ERRORS_KEPT);
                        self.are_errors_cut = true;
                    }
                }
                News::Closed => self.open -= 1,
                News::Interrupted => self.is_interrupted = true,
            }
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

    pub fn into_output_and_errors(self) -> (Vec<u8>, Vec<u8>) {
        let mut errors = self.errors;
        if self.are_errors_cut {
            // The lines that were cut go too, since half a path or half a letter would show wrongly.
            let (start, end) = errors.split_at(ERRORS_KEPT);
            let from = start.iter().rposition(|&byte| byte == b'\n').unwrap_or(ERRORS_KEPT);
            let to =
                end.trim_ascii_end().iter().position(|&byte| byte == b'\n').map_or(0, |at| at + 1);
            errors.splice(from..ERRORS_KEPT + to, *b"\n[...]\n");
        }
        (self.output, errors)
    }
}
