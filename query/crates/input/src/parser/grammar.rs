//! What each row is, and what follows from it: a title, a remark, part of a board or an error.

use std::mem::take;
use std::ops::Range;
use std::sync::Arc;

use super::Options;
use crate::batch::{Batch, Event, Slot, SlotKind};
use crate::cells::{Codes, Layout};
use crate::dialect::{self, Dialect, Row, Shape};
use crate::error::InputError;
use crate::fast::Picked;
use crate::fields::{Delimiter, Fields, Quotes};
use crate::head::{self, Head, Held};
use crate::nested::{self, Nested};
use crate::puzzle::Puzzle;
use crate::rows::Rows;
use crate::text::excerpt;
use crate::words::{Token, Tokens, Words};
use crate::{advice, lines, looks};

const ONE_BOARD_A_ROW: &str =
    "--append takes one board a row, and here boards are laid out otherwise";

/// All that decides how the next row is read.
#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    /// Above the first row.
    Head,
    /// There were rows, but no good one. Those of about four cells are put together as if they were.
    Unsettled {
        rows: Rows,
        had_others: bool,
    },
    Lines(Dialect, Rows),
    Nested(Nested),
    Ended,
}

impl Stage {
    pub fn is_between_boards(&self) -> bool {
        match self {
            Self::Lines(_, rows) => rows.is_between_boards(),
            Self::Nested(nested) => nested.is_between_boards(),
            _ => false,
        }
    }

    /// Whether a good board reads the same now as at `rest`, a stage between boards.
    #[inline]
    pub fn reads_like(&self, rest: &Self) -> bool {
        match (self, rest) {
            (Self::Lines(own, rows), Self::Lines(other, _)) => {
                rows.is_between_boards() && own == other
            }
            _ => self == rest,
        }
    }
}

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

    fn above_the_rows(
        &mut self,
        line: u64,
        row: &Row,
        echoed: Range<usize>,
        is_ambiguous: bool,
    ) -> Record {
        let all = Words::of_line(row.text);
        let is_digit_row = row.words.is_about_a_row::<P>()
            && Layout::guess::<P>(&row.words) == Some(Layout::DigitRows);
        if let Some(lone) = self.head.lone.take()
            && self.settle_lone(lone, is_digit_row)
        {
            self.row(line, row, echoed, is_ambiguous);
            return Record::Read;
        }
        let held = || Held {
            line,
            text: row.text.into(),
            echoed: echoed.clone(),
            delimiter: row.delimiter,
            blank_after: false,
        };
        if head::is_title::<P>(row, &all) {
            if let Err(error) = self.head.add_title(held()) {
                self.fail(error.line, error.cause);
            }
        } else if row.table.is_none() && nested::is_needed::<P>(row.text, self.head.open_brackets) {
            self.nest(Some(line));
            return Record::Nested;
        } else if self.head.could_be_count(row, &all) {
            self.head.lone = Some(held());
        } else {
            self.close_head(Some(row));
            self.row(line, row, echoed, is_ambiguous);
        }
        Record::Read
    }

    /// Takes a lone number as the first row if it has four digits and such rows follow, and else as
    /// the count. Returns whether it was a row.
    fn settle_lone(&mut self, lone: Held, digit_rows_follow: bool) -> bool {
        let row = Row::of_cells(&lone.text, lone.delimiter);
        if !(P::ONE_DIGIT && digit_rows_follow && row.words.width(true) == 4) {
            self.head.count = Some(lone);
            return false;
        }
        self.close_head(Some(&row));
        self.row(lone.line, &row, lone.echoed.clone(), false);
        if let (true, Stage::Unsettled { rows, .. } | Stage::Lines(_, rows)) =
            (lone.blank_after, &mut self.stage)
        {
            rows.blank(&mut self.out);
        }
        true
    }

    fn nest(&mut self, line: Option<u64>) {
        self.head.count = self.head.count.take().or(self.head.lone.take());
        self.close_head(None);
        self.stage = Stage::Nested(Nested::new(self.head.open_brackets));
        if self.options.echo {
            self.fail(line, ONE_BOARD_A_ROW.into());
        }
    }

    /// Ends the titles, as the rows start with `first`.
    fn close_head(&mut self, first: Option<&Row>) {
        let lost = first.map(|row| self.head.take_lost_rows::<P>(row)).unwrap_or_default();
        self.stage = Stage::Unsettled { rows: Rows::default(), had_others: false };
        self.out.events.extend(self.head.title_lines().map(|lines| (0, Event::Titles(lines))));
        match (first, self.head.titles.last()) {
            (Some(row), Some(title)) => {
                let delimiter = row.delimiter.or(title.delimiter.filter(|_| row.table.is_some()));
                let count = |text| {
                    Fields::default().split(text, delimiter.unwrap_or(Delimiter::Comma)).len()
                };
                let cells_end = row.table.map_or_else(
                    || count(Tokens::of_line(row.text).uncommented()),
                    |(_, columns)| *columns.end(),
                );
                let fields = Some(count(&title.text)).filter(|&fields| fields >= cells_end);
                if self.options.echo && fields.is_some() {
                    self.out.slots.push(Slot::new(SlotKind::Header, title.echoed.end, delimiter));
                    let rule = self.head.rule.filter(|&end| {
                        end > title.echoed.end
                            && lost.first().is_none_or(|row| end < row.echoed.end)
                    });
                    self.out
                        .slots
                        .extend(rule.map(|end| Slot::new(SlotKind::Rule, end, delimiter)));
                }
                // Among blanks, a name of two words would count as two columns.
                let fields = fields.filter(|_| delimiter != Some(Delimiter::Blanks)).unwrap_or(0);
                self.header = Arc::new(Header { text: title.text.clone(), fields });
            }
            (None, _) => self.out.text.clear(),
            (Some(_), None) => {}
        }
        for held in lost {
            self.with_row(&held.text, |this, row, _| {
                this.row(held.line, row, held.echoed.clone(), false)
            });
        }
    }

    /// Takes in a line that stands for a row or a board, whether it is good or bad.
    fn row(&mut self, line: u64, row: &Row, echoed: Range<usize>, is_ambiguous: bool) {
        let is_settled = matches!(self.stage, Stage::Lines(..));
        let codes = match &mut self.stage {
            _ if is_ambiguous => {
                Err("the columns can be read with more than one delimiter; put a header above them"
                    .into())
            }
            Stage::Lines(dialect, _) => row.codes::<P>(dialect).inspect(|_| {
                dialect.delimiter = dialect.delimiter.or(row.delimiter);
            }),
            _ => self.settle(line, row),
        };
        let codes = codes.map_err(|cause| self.explain(line, row, cause, is_settled));
        let kind = if codes.is_ok() { SlotKind::Board } else { SlotKind::Bad };
        let out = &mut self.out;
        match (&mut self.stage, codes) {
            (Stage::Lines(Dialect { layout: Layout::Line, .. }, _), codes) => out.push(codes),
            (Stage::Lines(..), _) if self.options.echo => out.fail(line, ONE_BOARD_A_ROW),
            (Stage::Lines(_, rows), Ok(codes)) => {
                rows.row(line, Ok(&codes[..4]), out);
                if row.words.brackets.close_earlier && rows.count() % 4 > 0 {
                    out.fail(line, "brackets close in the middle of a board, so they hold too few or too many cells");
                }
            }
            (Stage::Lines(_, rows), Err(error)) => {
                rows.row(
                    line,
                    Err(InputError { fatal: !row.words.is_about_a_row::<P>(), ..error }),
                    out,
                );
            }
            (Stage::Unsettled { rows, .. }, Err(error))
                if row.words.is_about_a_row::<P>() && !self.options.echo =>
            {
                rows.row(line, Err(error), out);
            }
            (Stage::Unsettled { rows, had_others }, Err(error)) => {
                *had_others = true;
                out.push(Err(InputError { fatal: rows.count() > 0, ..error }));
            }
            _ => {}
        }
        if self.options.echo && !self.out.has_failed() {
            let delimiter = match self.stage {
                Stage::Lines(dialect, _) => dialect.delimiter,
                _ => row.delimiter,
            };
            let missing =
                row.table.map_or(0, |(fields, _)| self.header.fields.saturating_sub(fields.len()));
            self.out.slots.push(Slot {
                start: echoed.start,
                missing,
                ..Slot::new(kind, echoed.end, delimiter)
            });
        }
    }

    /// Decides the dialect, if this row is a good one.
    fn settle(&mut self, line: u64, row: &Row) -> Result<Codes, String> {
        let layout = Layout::guess::<P>(&row.words);
        let codes = row.words.codes::<P>(layout)?;
        let (layout, shape) = (layout.expect("the cells fit it"), row.shape());
        if let (Some((fields, columns)), Some(shape)) = (row.table, shape) {
            let last = *columns.end();
            if (1..shape.fields).contains(&self.header.fields) {
                shape
                    .check(Shape { fields: self.header.fields, numbers_end: last }, "the header")?;
            }
            if layout == Layout::DigitRows
                && (last..last + 3).all(|index| looks::is_digit_row(fields.get(index)))
            {
                return Err(format!(
                    "the board's digits go on after column {last}; use --columns {last}-{}",
                    last + 3
                ));
            }
        }

        let Stage::Unsettled { mut rows, had_others } = self.stage else { return Ok(codes) };
        // The errors so far stand for one board each, or must have been put together as rows.
        let is_aligned =
            if layout == Layout::Line { take(&mut rows).count() <= 1 } else { !had_others };
        if !is_aligned {
            self.out.fail(line, "cannot tell where a board starts, after the bad lines above");
        }
        if let (Layout::DigitRows, Some(count)) = (layout, &self.head.count) {
            let text = excerpt(count.text.trim_ascii());
            self.out.fail(
                count.line,
                format!("\"{text}\" is no row of a board, and rows of digits take no count"),
            );
        }
        let hint = self.head.last_title().map(|(_, delimiter)| delimiter).filter(|&hint| {
            row.table.is_some() && hint != Delimiter::Blanks && self.header.fields > 1
        });
        self.stage =
            Stage::Lines(Dialect { delimiter: row.delimiter.or(hint), layout, shape }, rows);
        Ok(codes)
    }

    /// The error for a bad row, with its text and what may help.
    fn explain(&self, line: u64, row: &Row, mut cause: String, is_settled: bool) -> InputError {
        let columns = (!is_settled && row.table.is_none())
            .then(|| advice::columns::<P>(row.text, &self.header.text));
        let has_text = row.words.numbers() < row.words.list.len() || row.words.list.is_empty();
        let hint = match columns.flatten() {
            Some(columns) => {
                cause += &format!(
                    "; if some columns are not cells, pick the others, as in --columns {columns}"
                );
                ""
            }
            None if row.words.are_placeholders() || !has_text => "",
            None if !is_settled => " (if this is a title, start it with \"# \")",
            None if !row.words.could_be_board::<P>() => {
                " (if this is a comment, start it with \"# \")"
            }
            None => "",
        };
        InputError::bad_board(
            line,
            format!("{cause}; the line is \"{}\"{hint}", excerpt(row.text.trim_ascii())),
        )
    }
}
