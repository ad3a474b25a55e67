//! How far a long job has got, on standard error: a bar on a terminal, and plain lines elsewhere.

use std::fmt::Display;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::console;

const FIRST_LINE_AFTER: Duration = Duration::from_secs(2);
const LINE_EVERY: Duration = Duration::from_secs(5);

pub struct Progress {
    bar: ProgressBar,
    /// When the next plain line is due.
    due: Mutex<Instant>,
}

impl Progress {
    /// `things` completes "3 of 14 …".
    pub fn new(total: usize, things: impl Into<String>) -> Self {
        let style = ProgressStyle::with_template("{bar:30} {pos} of {len} {wide_msg}")
            .expect("it is valid");
        let bar = ProgressBar::new(total as u64).with_style(style).with_message(things.into());
        Self { bar, due: Mutex::new(Instant::now() + FIRST_LINE_AFTER) }
    }

    pub fn advance(&self, done: usize) {
        let total = self.bar.length().unwrap_or(0);
        let mut due = self.due.lock().expect("no thread panicked");
        let position = total.min(self.bar.position() + done as u64);
        self.bar.set_position(position);
        if Instant::now() >= *due && self.bar.is_hidden() {
            *due = Instant::now() + LINE_EVERY;
            console::note(format_args!("{position} of {total} {}", self.bar.message()));
        }
    }

    /// Writes a line above the bar.
    pub fn say(&self, line: impl Display) {
        self.bar.suspend(|| console::say(line));
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
