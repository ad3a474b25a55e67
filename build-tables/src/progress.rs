//! Progress and time left, on standard error: a bar on a terminal, and plain lines elsewhere.

use std::io::{self, IsTerminal, Write};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

const LINE_EVERY: Duration = Duration::from_secs(5);

/// A job of several stages that take about equally long.
pub struct Progress {
    quiet: bool,
    bar: Option<ProgressBar>,
    stages: f64,
    started: Instant,
    state: Mutex<State>,
}

struct State {
    stage: String,
    /// In stages.
    done: f64,
    next_line: Duration,
}

impl Progress {
    pub fn new(stages: u8, quiet: bool) -> Self {
        let bar = (!quiet && io::stderr().is_terminal()).then(|| {
            let style = ProgressStyle::with_template("{bar:30} {wide_msg}").expect("it is valid");
            ProgressBar::new(1000).with_style(style)
        });
        let state = State { stage: String::new(), done: 0.0, next_line: Duration::from_secs(1) };
        Self {
            quiet,
            bar,
            stages: stages.into(),
            started: Instant::now(),
            state: Mutex::new(state),
        }
    }

    pub fn begin(&self, stage: String) {
        self.state.lock().expect("no thread panicked").stage = stage;
    }

    /// Records that this share of a stage is done.
    pub fn advance(&self, share: f64) {
        let mut state = self.state.lock().expect("no thread panicked");
        state.done += share;
        let done = (state.done / self.stages).min(1.0);
        let elapsed = self.started.elapsed();
        let left = elapsed.as_secs_f64() * (1.0 - done) / done;
        let message = format!("{}: {:.0}% done, about {left:.0} s left", state.stage, 100.0 * done);
        if let Some(bar) = &self.bar {
            bar.set_position((1000.0 * done) as u64);
            bar.set_message(message);
        } else if elapsed >= state.next_line {
            state.next_line = elapsed + LINE_EVERY;
            say(self.quiet, &message);
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
    }
}

/// Prints a line unless `quiet`. A build goes on even if nobody listens.
pub fn say(quiet: bool, message: &str) {
    if !quiet {
        let _ = writeln!(io::stderr(), "{message}");
    }
}
