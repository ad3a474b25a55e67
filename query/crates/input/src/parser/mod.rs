//! The parser: it takes the input in pieces of any size, and cuts them into rows.

mod grammar;
mod stage;

use std::mem::take;

use bubble_core::{Board, Position};
use fearless_simd::Level;

use self::grammar::{Grammar, Record};
pub use self::stage::Stage;
use crate::batch::{Batch, Slot};
use crate::dialect::Columns;
use crate::fast::FastPath;
use crate::fields::Delimiter;
use crate::lines::{self, MAX_LINE, Place};
use crate::nested;
use crate::puzzle::Puzzle;

/// How to read.
#[derive(Clone, Default)]
pub struct Options {
    /// The columns that hold the cells, counted from 1. Without them, a row holds nothing else.
    pub columns: Option<Columns>,
    /// Whether batches keep the text, and note where each row ends.
    pub echo: bool,
}

/// The last place between two boards, where nothing was carried over from one to the next.
#[derive(Clone, Copy, PartialEq)]
pub struct Rest {
    pub stage: Stage,
    /// The line ends before it, and since the rest before.
    pub lines: u64,
    pub period: u64,
}

/// A row whose quotes are still open.
struct OpenRow {
    line: u64,
    text: Vec<u8>,
    delimiter: Delimiter,
}

pub struct Parser<P: Puzzle> {
    grammar: Grammar<P>,
    place: Place,
    /// The start of a line whose end has not come yet.
    pending: Vec<u8>,
    open_row: Option<OpenRow>,
    rest: Option<Rest>,
    fast: FastPath<P>,
    /// The boards, good and bad, in the batches that were taken.
    found: u64,
}

impl<P: Puzzle> Parser<P> {
    /// `level` is the instruction set of the fast paths. Tests vary it, or do without them.
    pub fn new(options: Options, level: Option<Level>) -> Self {
        Self {
            grammar: Grammar::new(options),
            place: Place::default(),
            pending: Vec::new(),
            open_row: None,
            rest: None,
            fast: FastPath::new(level),
            found: 0,
        }
    }

    pub fn set_columns(&mut self, columns: Columns) {
        self.grammar.options.columns = Some(columns);
        self.fast.forget();
    }

    /// Takes in the next piece. The results do not depend on where the pieces are cut.
    #[inline(never)]
    pub fn feed(&mut self, mut text: &[u8]) {
        while !text.is_empty() && !self.has_ended() {
            if take(&mut self.place.after_cr) && text[0] == b'\n' {
                self.late_line_feed();
                text = &text[1..];
                continue;
            }
            if let taken @ 1.. = self.read_fast(text) {
                text = &text[taken..];
                continue;
            }
            let len = match self.grammar.stage {
                Stage::Nested(_) => nested::first_stretch(&self.pending, text),
                _ => lines::first_line(text),
            };
            let part;
            (part, text) = text.split_at(len.unwrap_or(text.len()));
            if len.is_some() && self.pending.is_empty() {
                self.line(part);
            } else {
                self.pending.extend_from_slice(part);
                if len.is_some() || self.pending.len() > MAX_LINE {
                    let line = take(&mut self.pending);
                    self.line(&line);
                }
            }
        }
    }

    /// Takes in the end of the input.
    #[inline(never)]
    pub fn end(&mut self) {
        // A line may turn out to be nested, and leave a stretch pending again.
        while !self.pending.is_empty() && !self.has_ended() {
            let line = take(&mut self.pending);
            self.line(&line);
        }
        if let Some(row) = self.open_row.take() {
            self.fail(row.line, "a quote opens and is never closed".into());
        }
        if !self.has_ended() {
            let last_line = self.place.lines.max(1);
            self.grammar.end(last_line, self.found);
        }
    }

    pub fn fail(&mut self, line: impl Into<Option<u64>>, cause: String) {
        if !self.has_ended() {
            self.grammar.fail(line.into(), cause);
        }
    }

    pub fn has_ended(&self) -> bool {
        matches!(self.grammar.stage, Stage::Ended)
    }

    /// What has been read since the last call.
    pub fn take_batch(&mut self) -> Batch<P> {
        // The header's place in the echo is only known once a row has come.
        if matches!(self.grammar.stage, Stage::Head) {
            return Batch::default();
        }
        self.found += self.grammar.out.found();
        take(&mut self.grammar.out)
    }

    pub fn rest(&self) -> Option<Rest> {
        self.rest
    }

    /// A parser like this one at its last rest, but at another place.
    pub fn fork(&self, place: Place) -> Option<Self> {
        let rest = Rest { lines: place.lines, ..self.rest? };
        let (grammar, fast) = (self.grammar.fork(rest.stage), self.fast.fork());
        Some(Self { grammar, place, rest: Some(rest), fast, ..Self::new(Options::default(), None) })
    }

    /// Whether this parser is exactly where a [fork](Self::fork) started.
    pub fn is_at(&self, stage: Stage, place: Place) -> bool {
        self.grammar.stage == stage && self.place == place && self.is_between_rows()
    }

    /// Goes on from where a fork has got to, which started where this parser [is](Self::is_at).
    pub fn join(&mut self, mut fork: Self) {
        fork.grammar.out.prepend(take(&mut self.grammar.out));
        (fork.grammar.head, fork.found) = (take(&mut self.grammar.head), self.found);
        *self = fork;
    }

    fn is_between_rows(&self) -> bool {
        self.pending.is_empty() && self.open_row.is_none()
    }

    fn late_line_feed(&mut self) {
        match &mut self.open_row {
            Some(row) => row.text.push(b'\n'),
            None => self.grammar.echo(b"\n"),
        }
        self.fast.note(b"\n");
    }

    /// Returns the bytes that the fast path took.
    pub fn read_fast(&mut self, text: &[u8]) -> usize {
        if !self.is_between_rows() || !self.fast.applies(&self.grammar.stage) {
            return 0;
        }
        let (model, is_echoed) = (self.grammar.slot_of_a_full_row(), self.grammar.options.echo);
        let Batch { boards, slots, text: echoed, .. } = &mut self.grammar.out;
        let (before, mut row_ends) = (boards.len(), Vec::new());
        let read = self.fast.read(text, boards, is_echoed.then_some(&mut row_ends));
        let Some((taken, lines, stage)) = read else { return 0 };
        slots.extend(row_ends.iter().map(|end| Slot { end: echoed.len() + end, ..model }));
        let period = lines / (boards.len() - before) as u64;
        self.place = Place { lines: self.place.lines + lines, after_cr: text[taken - 1] == b'\r' };
        (self.grammar.stage, self.rest) =
            (stage, Some(Rest { stage, lines: self.place.lines, period }));
        self.grammar.echo(&text[..taken]);
        taken
    }

    /// Takes in a line with its end, or a stretch between brackets.
    fn line(&mut self, whole: &[u8]) {
        let (text, line) = (lines::without_end(whole), self.place.lines + 1);
        let (place, boards) = (self.place, self.grammar.out.boards.len());
        if text.len() > MAX_LINE && self.grammar.nest_long_line(text) {
            return self.feed(whole);
        }
        if let Some(cause) = lines::refusal(text) {
            return self.fail(line, cause);
        }
        self.place = Place {
            lines: line - u64::from(text.len() == whole.len()),
            after_cr: whole.ends_with(b"\r"),
        };

        let continued = self.open_row.take().map(|mut row| {
            row.text.extend_from_slice(whole);
            row
        });
        let record = match &continued {
            Some(row) if lines::without_end(&row.text).len() > MAX_LINE => {
                return self.fail(row.line, "a quote opens and is not closed within 1 MiB".into());
            }
            Some(row) if self.grammar.stays_open(text, row.text.len(), row.delimiter) => {
                Record::Open(row.delimiter)
            }
            Some(row) => self.grammar.record(row.line, &row.text),
            None => self.grammar.record(line, whole),
        };
        match record {
            Record::Open(delimiter) => {
                let first = || OpenRow { line, text: whole.into(), delimiter };
                self.open_row = Some(OpenRow { delimiter, ..continued.unwrap_or_else(first) });
            }
            Record::Nested => {
                self.place = place;
                self.feed(whole);
            }
            Record::Read
                if self.grammar.out.boards.len() > boards
                    && self.grammar.stage.is_between_boards() =>
            {
                let (stage, lines) = (self.grammar.stage, self.place.lines);
                let period = lines - self.rest.map_or(0, |rest| rest.lines);
                self.fast.note(whole);
                self.fast.learn(
                    stage,
                    self.grammar.picked(continued.as_ref().map_or(text, |row| &row.text)),
                    self.grammar.options.columns.is_some(),
                );
                self.rest = Some(Rest { stage, lines, period });
            }
            Record::Read => self.fast.note(whole),
        }
    }
}

/// Compiles the parser in this crate, so that all others share that one copy, built for speed.
#[used]
static INSTANCES: (Entries<Board>, Entries<Position>) =
    ((Parser::feed, Parser::end), (Parser::feed, Parser::end));
type Entries<P> = (fn(&mut Parser<P>, &[u8]), fn(&mut Parser<P>));
