//! What the parser makes of a piece of the input.

use std::ops::RangeInclusive;

use crate::error::InputError;
use crate::puzzle::{Boards, Codes, Game, Puzzle};

/// Boards, and what happened between them.
pub struct Batch<P> {
    /// The good boards.
    pub boards: Vec<P>,
    /// All else, each with the number of good boards before it. None follows a fatal error.
    pub events: Vec<(usize, InputEvent)>,
    /// With an [`Echo`](crate::Echo): the text as it came.
    pub text: Vec<u8>,
    /// With an [`Echo`](crate::Echo): where its rows take their answers.
    pub slots: Vec<Slot>,
}

/// Anything but a good board.
#[derive(Clone, Debug, PartialEq)]
pub enum InputEvent {
    /// These lines were skipped as titles or headers.
    Titles(RangeInclusive<u64>),
    /// A flaw that changes no board, such as a quote that is never closed. The text starts with the
    /// line's number.
    Warning(String),
    /// A bad board, or the end of reading.
    Error(InputError),
}

/// Says which lines of a file were skipped.
pub fn titles_note(name: &str, lines: RangeInclusive<u64>) -> String {
    let (first, last) = lines.into_inner();
    if first == last {
        format!("{name}: skipped line {first} as a title or header")
    } else {
        format!("{name}: skipped lines {first} to {last} as titles or headers")
    }
}

/// The place in a row where `--append` adds its fields.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slot {
    /// Where the row starts in [`Batch::text`]. It is only kept for a bad row.
    pub start: usize,
    /// Where the fields go: at the row's end, before its comment, or after the header's last
    /// column.
    pub end: usize,
    /// What sort of row it is.
    pub kind: SlotKind,
    /// The row's delimiter, or a comma if the file has one column.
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

/// What stands between the columns of a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Delimiter {
    Semicolon,
    Tab,
    Comma,
    Bar,
    /// Bars that also frame the row, and no quoting.
    Markdown,
    /// Any number of blanks.
    Blanks,
}

impl Delimiter {
    /// The byte that is written for it.
    #[inline]
    pub fn byte(self) -> u8 {
        match self {
            Self::Semicolon => b';',
            Self::Tab => b'\t',
            Self::Comma => b',',
            Self::Bar | Self::Markdown => b'|',
            Self::Blanks => b' ',
        }
    }
}

/// A [`Batch`] in the making.
pub(crate) struct Output {
    pub boards: Boards,
    pub events: Vec<(usize, InputEvent)>,
    pub text: Vec<u8>,
    pub slots: Vec<Slot>,
}

impl Output {
    pub fn new(game: Game) -> Self {
        let boards = Boards::new(game);
        Self { boards, events: Vec::new(), text: Vec::new(), slots: Vec::new() }
    }

    pub fn push(&mut self, result: Result<Codes, InputError>) {
        match result {
            Ok(_) if self.has_failed() => {}
            Ok(codes) => self.boards.push(codes),
            Err(error) => self.report(InputEvent::Error(error)),
        }
    }

    pub fn report(&mut self, event: InputEvent) {
        if !self.has_failed() {
            self.events.push((self.boards.len(), event));
        }
    }

    pub fn warn(&mut self, line: u64, warning: &str) {
        self.report(InputEvent::Warning(format!("line {line}: warning: {warning}")));
    }

    /// Ends the reading.
    pub fn fail(&mut self, line: impl Into<Option<u64>>, cause: impl Into<String>) {
        self.push(Err(InputError::fatal(line, cause)));
    }

    pub fn has_failed(&self) -> bool {
        matches!(self.events.last(), Some((_, InputEvent::Error(error))) if error.is_fatal())
    }

    /// The number of boards, good and bad.
    pub fn found(&self) -> u64 {
        let bad = self.events.iter().filter(|(_, event)| matches!(event, InputEvent::Error(_)));
        (self.boards.len() + bad.count()) as u64
    }

    /// Puts a short output in front of this one.
    pub fn prepend(&mut self, front: Self) {
        for (boards_before, _) in &mut self.events {
            *boards_before += front.boards.len();
        }
        for slot in &mut self.slots {
            slot.start += front.text.len();
            slot.end += front.text.len();
        }
        self.boards.prepend(front.boards);
        self.events.splice(..0, front.events);
        self.text.splice(..0, front.text);
        self.slots.splice(..0, front.slots);
    }

    /// Drops so many bytes from the start of the text. No slot may end among them.
    pub fn drop_text(&mut self, len: usize) {
        self.text.drain(..len);
        for slot in &mut self.slots {
            slot.start = slot.start.saturating_sub(len);
            slot.end -= len;
        }
    }

    pub fn into_batch<P: Puzzle>(self) -> Batch<P> {
        let Self { boards, events, text, slots } = self;
        Batch { boards: P::from_boards(boards), events, text, slots }
    }
}
