//! The fast path. Once the general parser has accepted a board such as `2,4,…,3`, a *template*
//! learns its text, and reads the boards that differ from it only in their cells. A template never
//! decides what is valid: text that does not match goes back to the general parser.
//!
//! Each module imports only from those before it in this list: `sample`, `tiles`, `fixed_width`,
//! `variable_width`, `other_columns`, `run`, `learnt`.

mod fixed_width;
mod learnt;
mod other_columns;
mod run;
mod sample;
mod tiles;
mod variable_width;

use fearless_simd::Level;

use self::learnt::{Learnt, Run};
use self::sample::MAX_TEXT;
use crate::grammar::file::{BetweenBoards, File};

/// A new template is learnt once the general parser has had to read this many boards. At twice as
/// many, the slower template that takes any blanks is tried first.
const PATIENCE: u64 = 4;
/// A template that reads this many boards in one go is worth keeping.
const LONG_RUN: u64 = 3;

/// Decides when to learn a template, and keeps the last one.
pub struct FastPath {
    pub level: Option<Level>,
    learnt: Option<Box<Learnt>>,
    /// The file's state after the last board, unless an error or a warning has come since.
    last_state: Option<BetweenBoards>,
    /// The text since the last board, cut off once it is too long.
    recent: Vec<u8>,
    /// The boards that the general parser has read since a template last had a long run.
    misses: u64,
    /// The number of `misses` at which the next template is learnt.
    learn_at: u64,
}

impl FastPath {
    pub fn new(level: Option<Level>) -> Self {
        Self { level, learnt: None, last_state: None, recent: Vec::new(), misses: 0, learn_at: 1 }
    }

    pub fn fork(&self) -> Self {
        Self { learnt: self.learnt.clone(), learn_at: PATIENCE, ..Self::new(self.level) }
    }

    /// Records text that the general parser has read.
    pub fn note(&mut self, text: &[u8]) {
        let room = MAX_TEXT + 1 - self.recent.len();
        self.recent.extend_from_slice(&text[..text.len().min(room)]);
    }

    /// Records that the recent text caused a message, which a template of it would swallow.
    pub fn note_event(&mut self) {
        self.last_state = None;
    }

    /// Records that a board has ended with `row`, and may learn a template from its text.
    pub fn note_board(&mut self, state: BetweenBoards, row: &[u8], file: &File) {
        self.misses += 1;
        if self.misses >= self.learn_at
            && self.level.is_some()
            && self.last_state.is_some_and(|last| last.reads_like(&state))
        {
            let prefers_any_blanks = self.misses >= 2 * PATIENCE;
            if let Some(learnt) = Learnt::learn(file, state, &self.recent, row, prefers_any_blanks)
            {
                self.learnt = Some(Box::new(learnt));
            }
            // Learning costs more than reading, so it gets rarer while it does not pay.
            self.learn_at = 2 * self.misses;
        }
        self.last_state = Some(state);
        self.recent.clear();
    }

    /// Reads the boards that start `text` into the file, as long as they match the template.
    #[inline]
    pub fn read(&mut self, text: &[u8], file: &mut File) -> Option<Run> {
        let run = self.learnt.as_ref()?.read(self.level?, text, file)?;
        self.last_state = Some(run.state);
        self.recent.clear();
        if run.boards >= LONG_RUN {
            self.misses = 0;
            self.learn_at = PATIENCE;
        }
        Some(run)
    }
}
