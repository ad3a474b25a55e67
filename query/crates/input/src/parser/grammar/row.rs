//! One row, good or bad. The first good one settles the dialect.

use std::mem::take;
use std::ops::Range;

use super::{Grammar, ONE_BOARD_A_ROW};
use crate::batch::{Slot, SlotKind};
use crate::cells::{Codes, Layout};
use crate::dialect::{Dialect, Row, Shape};
use crate::error::InputError;
use crate::fields::Delimiter;
use crate::parser::Stage;
use crate::puzzle::Puzzle;
use crate::rows::Rows;
use crate::text::excerpt;
use crate::{advice, looks};

impl<P: Puzzle> Grammar<P> {
    /// Takes in a line that stands for a row or a board, whether it is good or bad.
    pub(super) fn row(&mut self, line: u64, row: &Row, echoed: Range<usize>, is_ambiguous: bool) {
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
        // Looking for columns is slow, and once is enough.
        let is_first = matches!(self.stage, Stage::Unsettled { rows, had_others: false } if rows == Rows::default());
        let columns = (is_first && row.table.is_none())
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
