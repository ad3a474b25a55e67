//! The fast path. A template learns the text of a board that the general parser has accepted, and
//! then reads boards whose text differs from it in nothing but the cells' values. So every regular
//! layout is fast, and no template has an opinion of its own on what is valid: whatever does not
//! match goes to the general parser.
//!
//! Each module imports only from those before it in this list: `sample`, `tiles`, `fixed_width`,
//! `variable_width`, `other_columns`, `run`, `form`.

mod fixed_width;
mod form;
mod other_columns;
mod run;
mod sample;
mod tiles;
mod variable_width;

use fearless_simd::Level;

use self::form::{Form, Run};
use self::sample::MAX_TEXT;
use crate::grammar::file::{BetweenBoards, File};

/// The misses in a row that unseat a template. After as many more, one for any blanks is tried.
const PATIENCE: u64 = 4;

/// Decides when to learn a form, and keeps the last one.
pub struct FastPath {
    level: Option<Level>,
    form: Option<Box<Form>>,
    /// The state after the last board, unless anything has been reported since.
    last_state: Option<BetweenBoards>,
    /// The text since the last board, cut off once it is too long.
    recent: Vec<u8>,
    /// The boards that the general parser has read since a template last served for long.
    misses: u64,
    /// At so many misses it learns again.
    learn_at: u64,
}

impl FastPath {
    pub fn new(level: Option<Level>) -> Self {
        Self { level, form: None, last_state: None, recent: Vec::new(), misses: 0, learn_at: 1 }
    }

    pub fn fork(&self) -> Self {
        Self { form: self.form.clone(), learn_at: PATIENCE, ..Self::new(self.level) }
    }

    pub fn forget(&mut self) {
        *self = Self::new(self.level);
    }

    /// Takes note of text that the general parser has read.
    pub fn note(&mut self, text: &[u8]) {
        let room = MAX_TEXT + 1 - self.recent.len();
        self.recent.extend_from_slice(&text[..text.len().min(room)]);
    }

    /// Takes note that the recent text caused a message. A template of it would not repeat that.
    pub fn note_event(&mut self) {
        self.last_state = None;
    }

    /// Takes note that a board has ended with `row`, and may learn from it.
    pub fn note_board(&mut self, state: BetweenBoards, row: &[u8], file: &mut File) {
        self.misses += 1;
        if self.misses >= self.learn_at
            && self.level.is_some()
            && self.last_state.is_some_and(|last| last.reads_like(&state))
        {
            let prefers_any_blanks = self.misses >= 2 * PATIENCE;
            if let Some(form) = Form::learn(file, state, &self.recent, row, prefers_any_blanks) {
                self.form = Some(Box::new(form));
            }
            // Learning costs more than reading, so it gets rarer while it does not pay.
            self.learn_at = 2 * self.misses;
        }
        self.last_state = Some(state);
        self.recent.clear();
    }

    /// Reads the boards that start `text` into the file, if any have the form that it has learnt.
    #[inline]
    pub fn read(&mut self, text: &[u8], file: &mut File) -> Option<Run> {
        let run = self.form.as_ref()?.read(self.level?, text, file)?;
        self.last_state = Some(run.state);
        self.recent.clear();
        if run.boards > 2 {
            self.misses = 0;
            self.learn_at = PATIENCE;
        }
        Some(run)
    }
}
