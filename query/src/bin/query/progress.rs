//! How far a long job has got, on standard error: a bar on a terminal, and plain lines elsewhere.
//!
//! `build-tables` includes this file too, so it uses nothing else of `query`.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

const FIRST_LINE_AFTER: Duration = Duration::from_secs(2);
const LINE_EVERY: Duration = Duration::from_secs(5);

pub struct Progress {
    bar: ProgressBar,
    line_prefix: &'static str,
    describe: Box<dyn Fn(usize) -> String + Send + Sync>,
    next_line: Mutex<Instant>,
}

impl Progress {
    /// Counts things, as in `query: 3 of 14 runs`.
    pub fn new(total: usize, things: impl Into<String>) -> Self {
        let things = things.into();
        Self::described(total, "query: ", move |done| format!("{done} of {total} {things}"))
    }

    /// `describe` puts into words that so many of the `total` steps are done.
    pub fn described(
        total: usize,
        line_prefix: &'static str,
        describe: impl Fn(usize) -> String + Send + Sync + 'static,
    ) -> Self {
        let style = ProgressStyle::with_template("{bar:30} {wide_msg}").expect("it is valid");
        Self {
            bar: ProgressBar::new(total as u64).with_style(style).with_message(describe(0)),
            line_prefix,
            describe: Box::new(describe),
            next_line: Mutex::new(Instant::now() + FIRST_LINE_AFTER),
        }
    }

    pub fn advance(&self, steps: usize) {
        let mut next_line = self.next_line.lock().expect("no thread panicked");
        let done = self.bar.length().unwrap_or(0).min(self.bar.position() + steps as u64);
        self.bar.set_position(done);
        if !self.bar.is_hidden() {
            self.bar.set_message((self.describe)(done as usize));
        } else if Instant::now() >= *next_line {
            *next_line = Instant::now() + LINE_EVERY;
            self.say(format_args!("{}{}", self.line_prefix, (self.describe)(done as usize)));
        }
    }

    /// Writes a line above the bar. The job goes on even if nobody listens.
    pub fn say(&self, line: impl Display) {
        let _ = self.bar.suspend(|| io::stderr().write_all(format!("{line}\n").as_bytes()));
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
