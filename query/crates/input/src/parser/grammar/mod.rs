//! What each row is, and what follows from it: a title, a remark, part of a board or an error.

mod row;
mod top;

use std::ops::Range;
use std::sync::Arc;

use super::{Options, Stage};
use crate::batch::{Batch, Slot, SlotKind};
use crate::cells::Layout;
use crate::dialect::{self, Dialect, Row, Shape};
use crate::fast::Picked;
use crate::fields::{Delimiter, Fields, Quotes};
use crate::head::{self, Head};
use crate::puzzle::Puzzle;
use crate::words::{Token, Tokens};
use crate::{lines, looks};

const ONE_BOARD_A_ROW: &str =
    "--append takes one board a row, and here boards are laid out otherwise";

/// What became of a line.
pub enum Record {
    Read,
    /// Nothing yet: it ends inside quotes.
    Open(Delimiter),
    /// Nothing yet: it must be read again, as the stage is now [`Stage::Nested`].
    Nested,
}

/// The last title.
#[derive(Default)]
struct Header {
    text: Vec<u8>,
    /// Its number of fields, if it reaches as far as the cells. Otherwise 0.
    fields: usize,
}

pub struct Grammar<P> {
    pub options: Options,
    pub stage: Stage,
    pub head: Head,
    pub out: Batch<P>,
    header: Arc<Header>,
    /// Lent to each row in turn.
    fields: Option<Box<Fields>>,
}

impl<P: Puzzle> Grammar<P> {
    pub fn new(options: Options) -> Self {
        let (head, out, header) = Default::default();
        Self { options, stage: Stage::Head, head, out, header, fields: None }
    }

    pub fn fork(&self, stage: Stage) -> Self {
        Self { stage, header: Arc::clone(&self.header), ..Self::new(self.options.clone()) }
    }

    /// Takes in a row with its line end.
    pub fn record(&mut self, line: u64, whole: &[u8]) -> Record {
        let (text, start) = (lines::without_end(whole), self.out.text.len());
        let record = match &mut self.stage {
            Stage::Nested(nested) => {
                nested.read(line, if looks::is_remark(text) { &[] } else { text }, &mut self.out);
                Record::Read
            }
            _ => self.with_row(text, |this, row, is_ambiguous| {
                this.classify(line, row, start..start + text.len(), is_ambiguous)
            }),
        };
        if self.out.has_failed() {
            self.stage = Stage::Ended;
            return Record::Read;
        }
        if matches!(record, Record::Read) {
            self.echo(whole);
        }
        if matches!(self.stage, Stage::Head) && self.out.text.len() > head::MAX_BYTES {
            self.fail(Some(line), head::too_long(line).cause);
        }
        record
    }

    pub fn echo(&mut self, text: &[u8]) {
        if self.options.echo {
            self.out.text.extend_from_slice(text);
        }
    }

    /// Whether a row of `len` bytes so far is sure to go on after this line of it. That saves
    /// splitting a long row again for each line. A short one may yet show another delimiter.
    pub fn stays_open(&mut self, line: &[u8], len: usize, delimiter: Delimiter) -> bool {
        let is_known =
            len > 4096 || matches!(self.stage, Stage::Lines(Dialect { delimiter: Some(_), .. }, _));
        is_known && self.fields.get_or_insert_default().stay_open(line, delimiter)
    }

    /// Starts reading by brackets, if that is the way to read this overlong first line.
    pub fn nest_long_line(&mut self, text: &[u8]) -> bool {
        let is_nested = matches!(self.stage, Stage::Head)
            && self.options.columns.is_none()
            && Tokens::of_line(&text[..lines::MAX_LINE]).next() == Some(Token::Open);
        if is_nested {
            self.nest(None);
        }
        is_nested
    }

    /// The picked columns of the row that was read last, if they hold a whole board.
    pub fn picked<'a>(&'a self, row: &'a [u8]) -> Option<Picked<'a>> {
        let Stage::Lines(dialect @ Dialect { layout: Layout::Line, .. }, _) = self.stage else {
            return None;
        };
        let columns = self.options.columns.as_ref()?;
        let cells = row.get(self.fields.as_ref()?.span(columns)?)?;
        let (Shape { fields, numbers_end }, delimiter) = (dialect.shape?, dialect.delimiter);
        // In the echo, a shorter row needs its own padding.
        let notes_are_optional =
            numbers_end == *columns.end() && delimiter.is_some() && !self.options.echo;
        Some(Picked { cells, columns, delimiter, fields, notes_are_optional })
    }

    /// The slot of a row that has as many fields as the first.
    pub fn slot_of_a_full_row(&self) -> Slot {
        let Stage::Lines(dialect, _) = self.stage else {
            return Slot::new(SlotKind::Board, 0, None);
        };
        let missing =
            dialect.shape.map_or(0, |shape| self.header.fields.saturating_sub(shape.fields));
        Slot { missing, ..Slot::new(SlotKind::Board, 0, dialect.delimiter) }
    }

    /// Takes in the end of the input. `found` is the boards, good and bad, of earlier batches.
    pub fn end(&mut self, last_line: u64, found: u64) {
        if let Some(lone) = self.head.lone.take() {
            self.settle_lone(lone, true);
        }
        match &mut self.stage {
            Stage::Head => self.close_head(None),
            Stage::Unsettled { rows, .. } | Stage::Lines(_, rows) => rows.end(&mut self.out),
            Stage::Nested(nested) => nested.end(last_line, &mut self.out),
            Stage::Ended => {}
        }
        if let Some(error) = self.head.total_error(found + self.out.found()) {
            self.out.push(Err(error));
        }
        self.stage = Stage::Ended;
    }

    pub fn fail(&mut self, line: Option<u64>, cause: String) {
        if matches!(self.stage, Stage::Head) {
            self.close_head(None);
        }
        self.out.fail(line, cause);
        self.stage = Stage::Ended;
    }

    /// Splits a row by the file's delimiter or, until that is known, by the best one.
    fn with_row<T>(&mut self, text: &[u8], read: impl FnOnce(&mut Self, &Row, bool) -> T) -> T {
        let settled = match self.stage {
            Stage::Lines(dialect, _) => Some(dialect.delimiter),
            _ => None,
        };
        let Some(columns) = self.options.columns.clone() else {
            let delimiter = settled.unwrap_or_else(|| Delimiter::between_cells(text));
            return read(self, &Row::of_cells(text, delimiter), false);
        };
        let mut fields = self.fields.take().unwrap_or_default();
        let (delimiter, is_ambiguous) = match settled.flatten() {
            Some(delimiter) => (delimiter, false),
            None => dialect::sniff::<P>(text, &mut fields, &columns, self.head.last_title()),
        };
        let result =
            read(self, &Row::of_table(text, delimiter, &mut fields, &columns), is_ambiguous);
        self.fields = Some(fields);
        result
    }

    fn classify(
        &mut self,
        line: u64,
        row: &Row,
        echoed: Range<usize>,
        is_ambiguous: bool,
    ) -> Record {
        let has_id = row.table.is_some_and(|(_, columns)| *columns.start() > 1);
        if looks::is_remark(row.text) && !(has_id && row.has_remark_for_id::<P>()) {
            return Record::Read;
        }
        match (row.quotes(), row.delimiter) {
            (Quotes::Open, Some(delimiter)) => return Record::Open(delimiter),
            (Quotes::Broken, _) => {
                self.fail(
                    Some(line),
                    "a quote opens and is not closed at the end of a field".into(),
                );
                return Record::Read;
            }
            _ => {}
        }
        let is_repeated_header =
            || row.delimiter == Some(Delimiter::Markdown) && row.text == self.header.text;
        match &mut self.stage {
            Stage::Head if row.is_blank() => self.head.blank(row.text),
            Stage::Head if looks::is_rule(row.text) => self.head.rule = Some(echoed.end),
            Stage::Head => return self.above_the_rows(line, row, echoed, is_ambiguous),
            Stage::Unsettled { rows, .. } | Stage::Lines(_, rows) if row.is_blank() => {
                rows.blank(&mut self.out)
            }
            Stage::Unsettled { rows, .. } | Stage::Lines(_, rows) if looks::is_rule(row.text) => {
                rows.rule::<P>()
            }
            _ if is_repeated_header() => {}
            _ => self.row(line, row, echoed, is_ambiguous),
        }
        Record::Read
    }
}
