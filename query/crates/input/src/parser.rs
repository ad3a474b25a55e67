//! The parser: it takes the input in pieces of any size, and cuts them into rows.
//!
//! Text goes to the fast path while that can read it, and otherwise to the [`File`], a line at a
//! time. Lines that end inside quotes are joined first.

use std::io;
use std::mem::take;

use fearless_simd::Level;

use crate::assembly::brackets;
use crate::batch::{Delimiter, Output};
use crate::error::InputError;
use crate::fast::FastPath;
use crate::grammar::file::{BetweenBoards, File, Outcome};
use crate::grammar::options::{ColumnChoice, Options};
use crate::grammar::picker::ColumnPicker;
use crate::lines::{self, MAX_LINE, Place};
use crate::puzzle::Game;
use crate::rules::binary;
use crate::syntax::fields::Fields;

/// While the file has no delimiter, a row with an open quote is split again after each line, as
/// that may show another. Beyond this many bytes it is not, or the time would be quadratic.
const MAX_RESPLIT: usize = 4096;

/// The end of the last whole board, from which another thread can guess where later ones start.
#[derive(Clone, Copy, PartialEq)]
pub struct Checkpoint {
    pub state: BetweenBoards,
    /// The line ends before it.
    pub lines: u64,
    /// The line ends since the checkpoint before.
    pub lines_per_board: u64,
}

/// A row whose quotes are still open.
struct OpenRow {
    first_line: u64,
    text: Vec<u8>,
    delimiter: Delimiter,
}

pub struct Parser {
    pub file: File,
    fast: FastPath,
    place: Place,
    /// The start of a line whose end has not come yet.
    pending: Vec<u8>,
    open_row: Option<OpenRow>,
    /// The line that showed the file to be a list in brackets, until it is read again as one.
    first_line_of_list: Option<Vec<u8>>,
    pub checkpoint: Option<Checkpoint>,
    /// The boards, good and bad, in the outputs that were taken.
    found: u64,
}

impl Parser {
    /// `level` is the instruction set of the fast path. Without one, there is no fast path.
    pub fn new(game: Game, options: Options, level: Option<Level>) -> Self {
        Self::of(File::new(game, options), FastPath::new(level))
    }

    fn of(file: File, fast: FastPath) -> Self {
        Self {
            file,
            fast,
            place: Place::default(),
            pending: Vec::new(),
            open_row: None,
            first_line_of_list: None,
            checkpoint: None,
            found: 0,
        }
    }

    pub fn pick_columns(&mut self, columns: ColumnChoice) {
        self.file.picker = ColumnPicker::new(Some(columns));
        self.fast = FastPath::new(self.fast.level);
    }

    /// Takes in what a read gave: a piece, an empty one at the end of the input, or an error.
    pub fn take_in(&mut self, piece: Result<&[u8], &io::Error>) {
        match piece {
            Ok([]) => self.end(),
            Ok(text) => self.feed(text),
            Err(error) => self.file.fail(InputError::fatal(None, error.to_string())),
        }
    }

    /// Takes in the next piece. The results do not depend on where the pieces are cut.
    pub fn feed(&mut self, text: &[u8]) {
        let rest = self.read_text(text);
        if let Some(line) = self.first_line_of_list.take() {
            self.read_text(&line);
            self.read_text(rest);
        }
    }

    fn end(&mut self) {
        // The last line gets a line end, so that `--append` starts the next file on a new line.
        if !self.pending.is_empty() {
            self.feed(b"\n");
        }
        if let Some(row) = self.open_row.take() {
            self.read_one_by_one(row.first_line, &row.text);
        }
        if !self.file.has_ended() {
            self.file.end(self.place.lines.max(1), self.found);
        }
    }

    /// What has been read since the last call.
    pub fn take_output(&mut self) -> Output {
        // Until a row comes, any title may turn out to be the header, which `--append` extends.
        if self.file.is_in_head() {
            return Output::new(self.file.game);
        }
        self.found += self.file.out.found();
        self.file.take_output()
    }

    /// A new parser in the state of the checkpoint, to read on from another `place`.
    pub fn fork(&self, place: Place) -> Option<Self> {
        let checkpoint = Checkpoint { lines: place.lines, ..self.checkpoint? };
        let fork = Self::of(self.file.fork(checkpoint.state), self.fast.fork());
        Some(Self { place, checkpoint: Some(checkpoint), ..fork })
    }

    /// A parser like this one at its checkpoint.
    pub fn fork_at_checkpoint(&self) -> Option<Self> {
        self.fork(Place { lines: self.checkpoint?.lines, after_cr: false })
    }

    /// Whether this parser is exactly where a [fork](Self::fork) started.
    pub fn is_at(&self, state: BetweenBoards, place: Place) -> bool {
        self.file.between_boards() == Some(state) && self.place == place && self.is_between_rows()
    }

    /// Goes on from where a fork has got to, which started where this parser [is](Self::is_at).
    pub fn join(&mut self, fork: Self) {
        self.file.join(fork.file);
        self.fast = fork.fast;
        self.place = fork.place;
        self.pending = fork.pending;
        self.open_row = fork.open_row;
        self.checkpoint = fork.checkpoint;
    }

    fn is_between_rows(&self) -> bool {
        self.pending.is_empty() && self.open_row.is_none()
    }

    /// Reads all of the text, or up to the first line of a list. Returns what is left.
    fn read_text<'a>(&mut self, mut text: &'a [u8]) -> &'a [u8] {
        while !text.is_empty() && !self.file.has_ended() && self.first_line_of_list.is_none() {
            let taken = if take(&mut self.place.after_cr) && text[0] == b'\n' {
                self.read_late_line_feed()
            } else {
                self.read_fast(text).unwrap_or_else(|| self.read_to_line_end(text))
            };
            text = &text[taken..];
        }
        text
    }

    /// Takes in the second half of a CRLF that was cut in two, and returns its length.
    fn read_late_line_feed(&mut self) -> usize {
        match &mut self.open_row {
            Some(row) => row.text.push(b'\n'),
            None => self.file.echo(b"\n"),
        }
        self.fast.note(b"\n");
        1
    }

    /// Returns the bytes that the fast path took, if it took any.
    pub fn read_fast(&mut self, text: &[u8]) -> Option<usize> {
        if !self.is_between_rows() {
            return None;
        }
        let run = self.fast.read(text, &mut self.file)?;
        self.place.lines += run.lines;
        self.place.after_cr = text[run.bytes - 1] == b'\r';
        self.checkpoint = Some(Checkpoint {
            state: run.state,
            lines: self.place.lines,
            lines_per_board: run.lines / run.boards,
        });
        Some(run.bytes)
    }

    /// Reads the first line or, if its end has not come, keeps it. Returns the bytes that it took.
    /// In a list, which may be one long line, a closing bracket counts as a line end.
    fn read_to_line_end(&mut self, text: &[u8]) -> usize {
        let end = if self.file.is_in_brackets() {
            brackets::first_part(&self.pending, text)
        } else {
            lines::first_line(text)
        };
        let part = &text[..end.unwrap_or(text.len())];
        if end.is_some() && self.pending.is_empty() {
            self.read_line(part);
        } else {
            self.pending.extend_from_slice(part);
            if end.is_some() || self.pending.len() > MAX_LINE {
                let line = take(&mut self.pending);
                self.read_line(&line);
            }
        }
        part.len()
    }

    /// Takes in a line with its end.
    fn read_line(&mut self, whole: &[u8]) {
        let text = lines::without_end(whole);
        let number = self.place.lines + 1;
        if text.len() > MAX_LINE && self.file.try_brackets(number, &text[..MAX_LINE]) {
            self.first_line_of_list = Some(whole.into());
            return;
        }
        if let Some(cause) = binary::refusal(text) {
            return self.file.fail(InputError::fatal(number, cause));
        }
        let start = self.place;
        self.place.lines += u64::from(text.len() < whole.len());
        self.place.after_cr = whole.ends_with(b"\r");
        if self.open_row.is_some() && self.continue_open_row(whole) {
            return;
        }
        match self.read_row(number, whole, true) {
            Outcome::QuoteIsOpen(delimiter) => {
                self.open_row = Some(OpenRow { first_line: number, text: whole.into(), delimiter });
            }
            Outcome::StartsBrackets => {
                self.place = start;
                self.first_line_of_list = Some(whole.into());
            }
            Outcome::Read | Outcome::NotOneRow => {}
        }
    }

    /// Adds a line to the open row, and returns whether it belongs there. If it does not, the
    /// row's quote was a stray one, and the lines before this one have been read one by one.
    fn continue_open_row(&mut self, whole: &[u8]) -> bool {
        let Some(mut row) = self.open_row.take() else { return false };
        let earlier = row.text.len();
        row.text.extend_from_slice(whole);
        let len = lines::without_end(&row.text).len();
        let is_long = len > MAX_RESPLIT;
        let knows_delimiter = is_long || self.file.dialect().is_some();
        let line = lines::without_end(whole);
        let outcome = if len > MAX_LINE {
            Outcome::NotOneRow
        } else if knows_delimiter && Fields::stays_open(line, row.delimiter) {
            Outcome::QuoteIsOpen(row.delimiter)
        } else {
            self.read_row(row.first_line, &row.text, !is_long)
        };
        match outcome {
            Outcome::QuoteIsOpen(delimiter) => self.open_row = Some(OpenRow { delimiter, ..row }),
            Outcome::NotOneRow => self.read_one_by_one(row.first_line, &row.text[..earlier]),
            Outcome::Read | Outcome::StartsBrackets => {}
        }
        outcome != Outcome::NotOneRow
    }

    /// Reads each line as a row. No quote joins them again, so no line is read more than twice.
    fn read_one_by_one(&mut self, first_line: u64, text: &[u8]) {
        for (whole, number) in lines::split(text).zip(first_line..) {
            self.read_row(number, whole, false);
        }
    }

    /// Hands a row to the file, and lets the fast path learn from it.
    fn read_row(&mut self, number: u64, whole: &[u8], may_go_on: bool) -> Outcome {
        let boards_before = self.file.out.boards.len();
        let events_before = self.file.out.events.len();
        let outcome = self.file.read(number, whole, may_go_on);
        if outcome != Outcome::Read {
            return outcome;
        }
        self.fast.note(whole);
        if self.file.out.events.len() > events_before {
            self.fast.note_event();
        }
        if self.file.out.boards.len() > boards_before
            && let Some(state) = self.file.between_boards()
        {
            self.fast.note_board(state, whole, &self.file);
            let lines = self.place.lines;
            let lines_per_board = lines - self.checkpoint.map_or(0, |last| last.lines);
            self.checkpoint = Some(Checkpoint { state, lines, lines_per_board });
        }
        outcome
    }
}
