//! The lines above the first row, and the step from them to the rows.

use std::ops::Range;
use std::sync::Arc;

use super::{Grammar, Header, ONE_BOARD_A_ROW, Record};
use crate::batch::{Event, Slot, SlotKind};
use crate::cells::Layout;
use crate::dialect::Row;
use crate::fields::{Delimiter, Fields};
use crate::head::{self, Held};
use crate::nested::{self, Nested};
use crate::parser::Stage;
use crate::puzzle::Puzzle;
use crate::rows::Rows;
use crate::words::{Tokens, Words};

impl<P: Puzzle> Grammar<P> {
    pub(super) fn above_the_rows(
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
    pub(super) fn settle_lone(&mut self, lone: Held, digit_rows_follow: bool) -> bool {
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

    pub(super) fn nest(&mut self, line: Option<u64>) {
        self.head.count = self.head.count.take().or(self.head.lone.take());
        self.close_head(None);
        self.stage = Stage::Nested(Nested::new(self.head.open_brackets));
        if self.options.echo {
            self.fail(line, ONE_BOARD_A_ROW.into());
        }
    }

    /// Ends the titles, as the rows start with `first`.
    pub(super) fn close_head(&mut self, first: Option<&Row>) {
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
}
