//! Hands each line to the head until the first row comes, and then to the body or the brackets.

use std::mem::{replace, take};
use std::sync::Arc;

use super::body::{Body, Context};
use super::echo;
use super::head::{self, Head, Next};
use super::header::Header;
use super::options::{Echo, Options};
use super::picker::ColumnPicker;
use crate::assembly::brackets::{Brackets, Nesting};
use crate::batch::{Delimiter, InputEvent, Output, Slot};
use crate::error::InputError;
use crate::lines::{self, HeldLine, Line};
use crate::puzzle::Game;
use crate::rules::dialect::Dialect;
use crate::rules::quotes::{self, Joining};
use crate::rules::{remarks, titles};
use crate::syntax::fields::Fields;
use crate::syntax::row::Row;
use crate::syntax::tokens::{Token, Tokens};

/// What became of a line.
#[derive(Clone, Copy, PartialEq)]
pub enum Outcome {
    Read,
    /// It is not read yet, as it ends inside quotes and the next line may belong to it.
    QuoteIsOpen(Delimiter),
    /// It is not read: its quote was a stray one, so its lines must be given one by one.
    NotOneRow,
    /// It is not read: it starts a list in brackets, and must be given again in parts.
    StartsBrackets,
}

enum Stage {
    Head,
    Body(Body),
    Brackets(Brackets),
    Ended,
}

/// All that decides how the text after a board is read.
#[derive(Clone, Copy, PartialEq)]
pub enum BetweenBoards {
    Lines(Body),
    Brackets(Nesting),
}

impl BetweenBoards {
    pub fn dialect(&self) -> Option<&Dialect> {
        match self {
            Self::Lines(body) => body.dialect.as_ref(),
            Self::Brackets(_) => None,
        }
    }

    /// Whether a good board is read the same in both states.
    #[inline]
    pub fn reads_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Lines(own), Self::Lines(other)) => own.dialect == other.dialect,
            _ => self == other,
        }
    }
}

pub struct File {
    pub game: Game,
    pub picker: ColumnPicker,
    echo: Echo,
    stage: Stage,
    head: Head,
    /// None until a row has come.
    pub header: Option<Arc<Header>>,
    /// Memory to split rows in. It is taken out while a row borrows it.
    buffers: Option<Box<[Fields; 2]>>,
    pub out: Output,
}

impl File {
    pub fn new(game: Game, options: Options) -> Self {
        Self {
            game,
            picker: ColumnPicker::new(options.columns),
            echo: options.echo,
            stage: Stage::Head,
            head: Head::default(),
            header: None,
            buffers: None,
            out: Output::new(game),
        }
    }

    /// The same file, at a place between two of its boards.
    pub fn fork(&self, state: BetweenBoards) -> Self {
        let mut fork = Self {
            picker: self.picker.clone(),
            echo: self.echo,
            header: self.header.clone(),
            ..Self::new(self.game, Options::default())
        };
        fork.resume(state);
        fork
    }

    /// Goes on from where a fork has got to.
    pub fn join(&mut self, mut fork: Self) {
        fork.out.prepend(self.take_output());
        fork.head = take(&mut self.head);
        *self = fork;
    }

    pub fn resume(&mut self, state: BetweenBoards) {
        self.stage = match state {
            BetweenBoards::Lines(body) => Stage::Body(body),
            BetweenBoards::Brackets(nesting) => Stage::Brackets(Brackets::new(self.game, nesting)),
        };
    }

    #[inline]
    pub fn between_boards(&self) -> Option<BetweenBoards> {
        match &self.stage {
            Stage::Body(body) if body.is_between_boards() => Some(BetweenBoards::Lines(*body)),
            Stage::Brackets(brackets) => brackets.between_boards().map(BetweenBoards::Brackets),
            _ => None,
        }
    }

    pub fn is_in_head(&self) -> bool {
        matches!(self.stage, Stage::Head)
    }

    pub fn is_in_brackets(&self) -> bool {
        matches!(self.stage, Stage::Brackets(_))
    }

    pub fn has_ended(&self) -> bool {
        matches!(self.stage, Stage::Ended)
    }

    pub fn is_echoed(&self) -> bool {
        self.echo != Echo::Off
    }

    pub fn dialect(&self) -> Option<&Dialect> {
        match &self.stage {
            Stage::Body(body) => body.dialect.as_ref(),
            _ => None,
        }
    }

    pub fn take_output(&mut self) -> Output {
        replace(&mut self.out, Output::new(self.game))
    }

    pub fn echo(&mut self, text: &[u8]) {
        if self.is_echoed() {
            self.out.text.extend_from_slice(text);
        }
    }

    /// Takes in a row with its line end. Unless `may_go_on`, it ends there even inside quotes.
    pub fn read(&mut self, number: u64, whole: &[u8], may_go_on: bool) -> Outcome {
        let line = Line { number, text: lines::without_end(whole), offset: self.out.text.len() };
        let was_in_head = self.is_in_head();
        if was_in_head {
            self.picker.prefer_earlier_header(self.game, line.text);
        }
        let outcome = match &mut self.stage {
            Stage::Ended => return Outcome::Read,
            Stage::Brackets(_) if remarks::starts_like_comment(line.text) => Outcome::Read,
            Stage::Brackets(brackets) => {
                brackets.read(number, line.text, &mut self.out);
                Outcome::Read
            }
            _ => self.with_row(line.text, |file, row| file.read_row(line, row, may_go_on)),
        };
        if self.out.has_failed() {
            self.stage = Stage::Ended;
        } else if outcome == Outcome::Read {
            self.echo(whole);
        }
        if was_in_head {
            self.trim_echoed_head(number);
        }
        outcome
    }

    /// Starts reading by brackets if a first line that is too long is a list, as one-line JSON is.
    pub fn try_brackets(&mut self, number: u64, start: &[u8]) -> bool {
        let is_list = Tokens::of_line(start).next() == Some(Token::Open);
        let starts_brackets = is_list && self.is_in_head() && self.picker.columns().is_none();
        if starts_brackets {
            self.start_brackets(number);
        }
        starts_brackets
    }

    /// Takes in the end of the input. `found` is the boards, good and bad, of earlier outputs.
    pub fn end(&mut self, last_line: u64, found: u64) {
        if let Some(first) = self.head.settle_lone_number(self.game, true) {
            self.start_body_with_number(&first);
        }
        match &mut self.stage {
            Stage::Body(body) => body.rows.end(&mut self.out),
            Stage::Brackets(brackets) => brackets.end(last_line, &mut self.out),
            Stage::Head | Stage::Ended => {}
        }
        let error = match self.picker.missing_names() {
            Some(wanted) => Some(self.head.unknown_names(wanted)),
            None => self.head.total_error(self.game, found + self.out.found()),
        };
        if let Some(error) = error {
            self.fail(error);
        }
        self.stage = Stage::Ended;
    }

    /// Ends the reading with a fatal error.
    pub fn fail(&mut self, error: InputError) {
        if self.is_in_head() {
            self.report_titles();
            self.out.text.clear();
        }
        if !self.has_ended() {
            self.out.push(Err(error));
        }
        self.stage = Stage::Ended;
    }

    /// Splits a line, and gives `read` the row.
    #[inline]
    fn with_row<T>(&mut self, text: &[u8], read: impl FnOnce(&mut Self, &Row) -> T) -> T {
        let mut buffers = self.buffers.take().unwrap_or_default();
        let title = match &self.header {
            Some(header) => header.title.as_ref(),
            None => self.head.last_title(),
        };
        let row = self.picker.split(self.game, text, self.dialect(), title, &mut buffers);
        let result = read(self, &row);
        self.buffers = Some(buffers);
        result
    }

    fn read_row(&mut self, line: Line, row: &Row, may_go_on: bool) -> Outcome {
        let is_comment = remarks::is_comment(self.game, row, self.dialect());
        match quotes::joining(self.game, row, is_comment, may_go_on, || self.table_width()) {
            Joining::GoesOn(delimiter) => return Outcome::QuoteIsOpen(delimiter),
            Joining::NotOneRow => return Outcome::NotOneRow,
            // It is fatal, as nothing shows whether the lines are one board or several.
            Joining::TakesInRows => {
                self.fail(InputError::fatal(line.number, quotes::lost_rows(row, line.number)));
            }
            Joining::OneRow if self.is_in_head() => {
                return self.read_in_head(line, row, is_comment);
            }
            Joining::OneRow if is_comment => {}
            Joining::OneRow => self.read_in_body(line, row),
        }
        Outcome::Read
    }

    /// The number of fields in the first good row or, until that comes, in the last title.
    fn table_width(&self) -> Option<usize> {
        if let Some(dialect) = self.dialect() {
            return dialect.shape.map(|shape| shape.fields);
        }
        let title = self.head.last_title()?;
        Some(Fields::of(&title.text, title.delimiter?).len())
    }

    fn read_in_head(&mut self, line: Line, row: &Row, is_comment: bool) -> Outcome {
        match self.add_to_head(line, row, is_comment) {
            Ok(Next::MoreHead) => {}
            Ok(Next::Rows) => self.start_body(line, row),
            Ok(Next::RowsFrom(first)) => {
                self.start_body_with_number(&first);
                self.read_in_body(line, row);
            }
            Ok(Next::Brackets) => {
                self.start_brackets(line.number);
                return Outcome::StartsBrackets;
            }
            Err(error) => self.fail(error),
        }
        Outcome::Read
    }

    fn add_to_head(&mut self, line: Line, row: &Row, is_comment: bool) -> Result<Next, InputError> {
        let named = self.picker.try_header(self.game, line.number, row);
        if let Some(named) = named.map_err(|cause| InputError::fatal(line.number, cause))? {
            if let Some(cause) = quotes::rows_lost_in_header(self.game, line.text, named) {
                return Err(InputError::fatal(line.number, cause));
            }
            self.head.add_title(HeldLine::new(line, named.delimiter))?;
            return Ok(Next::MoreHead);
        }
        match self.picker.missing_names() {
            None if titles::is_header_with_hash(self.game, row, self.head.last_title()) => {
                self.head.add_title(HeldLine::new(line, row.delimiter)).map(|()| Next::MoreHead)
            }
            _ if is_comment => Ok(Next::MoreHead),
            Some(wanted) => self.head.read_above_names(self.game, line, row, wanted),
            None => self.head.read(self.game, line, row),
        }
    }

    /// Bounds the echo of the titles, and drops it in a file that continues an earlier one's table.
    fn trim_echoed_head(&mut self, line: u64) {
        match (&self.stage, self.echo) {
            (Stage::Head, _) if self.out.text.len() > head::MAX_BYTES => {
                self.fail(head::too_long(line));
            }
            (Stage::Body(_), Echo::Continued { .. }) => echo::drop_head(&self.head, &mut self.out),
            _ => {}
        }
    }

    fn report_titles(&mut self) {
        if let Some(lines) = self.head.skipped_lines() {
            self.out.report(InputEvent::Titles(lines));
        }
    }

    fn start_brackets(&mut self, line: u64) {
        self.head.settle_lone_number(self.game, false);
        if self.is_echoed() {
            return self.fail(InputError::fatal(line, echo::OF_BRACKETS));
        }
        self.report_titles();
        self.resume(BetweenBoards::Brackets(Nesting::new(self.head.open_brackets)));
    }

    /// Ends the head, as the rows start with this one, or with titles that turn out to be rows.
    fn start_body(&mut self, line: Line, row: &Row) {
        let named = self.picker.named_header();
        let lost_rows = self.head.take_lost_rows(self.game, row, named);
        let header = Header::new(self.head.last_title(), named, line.number, row);
        if self.is_echoed()
            && let Some(cause) = echo::refusal(self.game, &self.head, &header, row)
        {
            return self.fail(InputError::fatal(line.number, cause));
        }
        if self.echo == Echo::Whole {
            echo::add_header_slots(&self.head, &header, &mut self.out);
        }
        self.report_titles();
        self.header = Some(Arc::new(header));
        self.stage = Stage::Body(Body::default());
        for lost in lost_rows {
            self.with_row(&lost.text, |file, row| file.read_in_body(lost.line(), row));
        }
        self.read_in_body(line, row);
    }

    fn start_body_with_number(&mut self, first: &HeldLine) {
        self.start_body(first.line(), &Row::of_cells(&first.text, first.delimiter));
        if let (true, Stage::Body(body)) = (first.has_blank_after, &mut self.stage) {
            body.add_blank(&mut self.out);
        }
    }

    fn read_in_body(&mut self, line: Line, row: &Row) {
        let is_echoed = self.is_echoed();
        let (Stage::Body(body), Some(header)) = (&mut self.stage, &self.header) else { return };
        let mut context =
            Context { game: self.game, head: &self.head, header, is_echoed, out: &mut self.out };
        let kind = body.read(line, row, &mut context);
        let header_width = match self.echo {
            Echo::Off => return,
            Echo::Whole => header.width(),
            Echo::Continued { header_width } => header_width,
        };
        if let Some(kind) = kind.filter(|_| !self.out.has_failed()) {
            let delimiter = body.dialect.map_or(row.delimiter, |dialect| dialect.delimiter);
            let slot = Slot { start: line.offset, ..Slot::new(kind, line.end(), delimiter) };
            self.out.slots.push(echo::place_slot(slot, row, header, header_width));
        }
    }
}
