//! The lines from the first row on. The first good row settles the dialect.

use std::mem::take;

use bubble_text::excerpt;

use super::bad_row::BadRow;
use super::echo;
use super::head::Head;
use super::header::Header;
use crate::assembly::four_rows::FourRows;
use crate::batch::{Delimiter, InputEvent, Output, SlotKind};
use crate::error::InputError;
use crate::lines::Line;
use crate::puzzle::{Codes, Game};
use crate::rules::dialect::Dialect;
use crate::rules::resemblance::{could_be_cells, could_be_row_of_four};
use crate::rules::{causes, quotes, remarks};
use crate::syntax::cells::Layout;
use crate::syntax::row::Row;

/// What the body needs of its file, and where its boards go.
pub struct Context<'a> {
    pub game: Game,
    pub header: &'a Header,
    pub head: &'a Head,
    /// With `--append`, a bad row gets its own `error`, and is never one of a board's four.
    pub is_echoed: bool,
    pub out: &'a mut Output,
}

/// All that decides how the next line is read.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Body {
    /// None until a row has been good.
    pub dialect: Option<Dialect>,
    /// The board so far. Until there is a dialect, it also takes bad rows of about four cells.
    pub rows: FourRows,
    /// Whether there were bad rows before the first good one, and any not about four cells wide.
    has_had_bad_row: bool,
    has_had_other_width: bool,
    /// Whether the last line could be the header of a Markdown table.
    is_under_header: bool,
}

impl Body {
    pub fn is_between_boards(&self) -> bool {
        self.dialect.is_some() && self.rows.is_between_boards()
    }

    fn has_a_board_a_line(&self) -> bool {
        self.dialect.is_some_and(|dialect| dialect.layout == Layout::Line)
    }

    /// Takes in any line but a comment. Returns the kind of its slot, if it has one.
    pub fn read(&mut self, line: Line, row: &Row, context: &mut Context) -> Option<SlotKind> {
        let is_under_header = take(&mut self.is_under_header);
        if remarks::is_blank(row) {
            self.is_under_header = row.text.contains(&b'|');
            self.add_blank(context.out);
            return None;
        }
        if remarks::looks_like_rule(row.text) && self.is_rule(line, is_under_header, context) {
            return self.add_rule(is_under_header, context);
        }
        if row.delimiter == Some(Delimiter::Markdown) && row.text == context.header.text() {
            self.is_under_header = true;
            context.out.report(InputEvent::Titles(line.number..=line.number));
            return Some(SlotKind::Header);
        }
        Some(self.add_row(line, row, context))
    }

    pub fn add_blank(&mut self, out: &mut Output) {
        if !self.has_a_board_a_line() {
            self.rows.add_blank(out);
        }
    }

    /// Whether a line such as `|---|---|` is a rule, and no row of dashes. It is one under a
    /// header, under a first row that serves as the header, and between two boards of four rows.
    fn is_rule(&self, line: Line, is_under_header: bool, context: &Context) -> bool {
        let is_long = !remarks::rule_could_be_row(line.text);
        let is_at_top = if self.has_a_board_a_line() {
            let header = context.header;
            is_long && !header.names_the_columns() && line.number == header.first_row + 1
        } else {
            let is_framed = line.text.trim_ascii().starts_with(b"|");
            is_long && self.rows.count <= 1 || is_framed && self.rows.is_under_top_row()
        };
        is_under_header || is_at_top || remarks::is_grid_line(line.text)
    }

    fn add_rule(&mut self, is_under_header: bool, context: &mut Context) -> Option<SlotKind> {
        // `| 0 | 1 | 2 | 3 |` above a rule was a header. In 2048 it never passes for a good row.
        if context.game.has_one_digit_cells()
            && let Some(line) = self.rows.take_column_numbers()
        {
            context.out.report(InputEvent::Titles(line..=line));
        }
        is_under_header.then_some(SlotKind::Rule)
    }

    /// Takes in a line that is a row or a board, good or bad.
    fn add_row(&mut self, line: Line, row: &Row, context: &mut Context) -> SlotKind {
        match self.cells(line, row, context) {
            Ok(codes) => {
                report_unclosed_quote(line, row, context);
                self.add_good_row(line, row, codes, context.out);
                SlotKind::Board
            }
            Err(fault) => {
                let bad_row = BadRow {
                    game: context.game,
                    row,
                    header: context.header,
                    layout: self.dialect.map(|dialect| dialect.layout),
                    is_first_row: self.dialect.is_none() && !self.has_had_bad_row,
                };
                let error = InputError::bad_board(line.number, bad_row.message(&fault));
                self.add_bad_row(line, row, error, context);
                SlotKind::Bad
            }
        }
    }

    /// The cells of a row, or the first thing that is wrong with them.
    fn cells(&mut self, line: Line, row: &Row, context: &mut Context) -> Result<Codes, String> {
        if row.is_ambiguous {
            let advice = match self.dialect {
                Some(_) => "save the whole file with one",
                None => "put a header above them",
            };
            return Err(format!("the columns can be read with more than one delimiter; {advice}"));
        }
        let dialect = match &mut self.dialect {
            Some(dialect) => dialect,
            None => self.settle_dialect(line, row, context)?,
        };
        let codes = dialect.read(context.game, row)?;
        // Where two exports were joined, the next row is likely to be like this one.
        dialect.delimiter = row.delimiter.or(dialect.delimiter);
        Ok(codes)
    }

    /// Takes the dialect from this row, if it is a good one.
    fn settle_dialect(
        &mut self,
        line: Line,
        row: &Row,
        context: &mut Context,
    ) -> Result<&mut Dialect, String> {
        let Context { game, head, header, .. } = *context;
        let mut dialect = Dialect::of_first_row(game, row, header.width(), header.named_width)?;
        if row.table.is_some() && header.width() > 1 {
            dialect.delimiter = dialect.delimiter.or(header.delimiter);
        }
        self.check_earlier_rows(line, dialect.layout, context);
        // After a bad first row, only this one shows what kind of file it is.
        if context.is_echoed
            && let Some(cause) = echo::refusal(game, head, header, row)
        {
            context.out.fail(line.number, cause);
        }
        Ok(self.dialect.insert(dialect))
    }

    /// Ends the reading if what stood above the first good row does not fit its layout.
    fn check_earlier_rows(&mut self, line: Line, layout: Layout, context: &mut Context) {
        // Each earlier error must stand for one board, or the answers would leave their lines.
        let is_aligned = match layout {
            Layout::Line => take(&mut self.rows).count <= 1,
            Layout::Rows | Layout::DigitRows => !self.has_had_other_width,
        };
        if !is_aligned {
            let cause =
                "cannot tell where a board starts, after the bad lines above; fix those first";
            context.out.fail(line.number, cause);
        }
        if let (Layout::DigitRows, Some(count)) = (layout, &context.head.count) {
            let text = excerpt(count.line.text.trim_ascii());
            let cause = format!(
                "\"{text}\" is no row of a board, and rows of digits take no count; \
                 remove it if it is a count, and if it is a row, {}",
                causes::DROPPED_ZEROS
            );
            context.out.fail(count.line.number, cause);
        }
    }

    fn add_good_row(&mut self, line: Line, row: &Row, codes: Codes, out: &mut Output) {
        if self.has_a_board_a_line() {
            return out.push(Ok(codes));
        }
        self.rows.add_row(line.number, Ok(codes), out);
        if row.words.brackets.closes_earlier_line && !self.rows.count.is_multiple_of(4) {
            let cause =
                "brackets close in the middle of a board, so they hold too few or too many cells";
            out.fail(line.number, cause);
        }
    }

    fn add_bad_row(&mut self, line: Line, row: &Row, error: InputError, context: &mut Context) {
        let is_row_of_four = || could_be_row_of_four(context.game, &row.words);
        // A second table may have another header, and its rule is then no second error.
        self.is_under_header = row.text.contains(&b'|')
            && !could_be_cells(context.game, &row.words)
            && !remarks::looks_like_rule(row.text)
            && row.table.is_none();
        if self.has_a_board_a_line() {
            return context.out.push(Err(error));
        }
        if self.dialect.is_some() {
            let error = error.fatal_if(!is_row_of_four());
            return self.rows.add_row(line.number, Err(error), context.out);
        }
        self.has_had_bad_row = true;
        if is_row_of_four() && !context.is_echoed {
            self.rows.add_row(line.number, Err(error), context.out);
        } else {
            self.has_had_other_width = true;
            context.out.push(Err(error.fatal_if(self.rows.count > 0)));
        }
    }
}

/// Warns of a stray quote in a good row. With `--append` it is fatal: the answer would be inside
/// it.
fn report_unclosed_quote(line: Line, row: &Row, context: &mut Context) {
    match quotes::unclosed(row) {
        Some(cause) if context.is_echoed => context.out.fail(line.number, cause),
        Some(cause) => context.out.warn(line.number, &cause),
        None => {}
    }
}
