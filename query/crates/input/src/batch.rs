//! What the parser makes of a piece of the input.

use std::ops::RangeInclusive;

use crate::cells::Codes;
use crate::error::InputError;
use crate::fields::Delimiter;
use crate::puzzle::Puzzle;

/// Boards, and what happened between them.
pub struct Batch<P> {
    /// The good boards.
    pub boards: Vec<P>,
    /// Each with the number of boards before it. None follows a fatal error.
    pub events: Vec<(usize, Event)>,
    /// With [`Options::echo`](crate::Options::echo): the text as it came.
    pub text: Vec<u8>,
    /// With [`Options::echo`](crate::Options::echo): where its rows end.
    pub slots: Vec<Slot>,
}

/// Anything but a good board.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// These lines were skipped as titles or headers.
    Titles(RangeInclusive<u64>),
    /// A bad board, or the end of reading.
    Error(InputError),
}

/// The place for more fields at the end of a row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slot {
    /// Where the row starts in [`Batch::text`]. It is only kept for a bad row.
    pub start: usize,
    /// Where the row ends, before its line end.
    pub end: usize,
    /// What sort of row it is.
    pub kind: SlotKind,
    /// The file's own, or a comma if it has one column.
    pub delimiter: Delimiter,
    /// How many fields the row has fewer than the header.
    pub missing: usize,
}

/// The rows that have a [`Slot`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SlotKind {
    /// The names of the columns.
    Header,
    /// The rule under them, in Markdown.
    Rule,
    /// The next of [`Batch::boards`].
    Board,
    /// The next error of [`Batch::events`].
    Bad,
}

impl Slot {
    pub(crate) fn new(kind: SlotKind, end: usize, delimiter: Option<Delimiter>) -> Self {
        Self { start: 0, end, kind, delimiter: delimiter.unwrap_or(Delimiter::Comma), missing: 0 }
    }
}

impl<P> Default for Batch<P> {
    fn default() -> Self {
        Self { boards: Vec::new(), events: Vec::new(), text: Vec::new(), slots: Vec::new() }
    }
}

impl<P: Puzzle> Batch<P> {
    pub(crate) fn push(&mut self, result: Result<Codes, InputError>) {
        match result {
            _ if self.has_failed() => {}
            Ok(codes) => self.boards.push(P::from_codes(codes)),
            Err(error) => self.events.push((self.boards.len(), Event::Error(error))),
        }
    }

    pub(crate) fn fail(&mut self, line: impl Into<Option<u64>>, cause: impl Into<String>) {
        self.push(Err(InputError::fatal(line, cause)));
    }

    pub(crate) fn has_failed(&self) -> bool {
        matches!(self.events.last(), Some((_, Event::Error(error))) if error.fatal)
    }

    /// The boards, good and bad.
    pub(crate) fn found(&self) -> u64 {
        let bad = self.events.iter().filter(|(_, event)| matches!(event, Event::Error(_)));
        (self.boards.len() + bad.count()) as u64
    }

    /// Puts a short batch in front of this one.
    pub(crate) fn prepend(&mut self, front: Self) {
        self.events.iter_mut().for_each(|(boards, _)| *boards += front.boards.len());
        for slot in &mut self.slots {
            (slot.start, slot.end) = (slot.start + front.text.len(), slot.end + front.text.len());
        }
        self.boards.splice(..0, front.boards);
        self.events.splice(..0, front.events);
        self.text.splice(..0, front.text);
        self.slots.splice(..0, front.slots);
    }
}
