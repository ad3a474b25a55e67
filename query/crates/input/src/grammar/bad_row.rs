//! Words the error for a bad row: its cause, its text, and what may help.

use bubble_text::excerpt;

use super::header::Header;
use crate::puzzle::Game;
use crate::rules::resemblance::could_be_cells;
use crate::rules::{advice, causes, names, quotes};
use crate::syntax::cells::Layout;
use crate::syntax::row::Row;
use crate::syntax::word;

/// A bad row, and what is known of its file.
pub struct BadRow<'a> {
    pub game: Game,
    pub row: &'a Row<'a>,
    pub header: &'a Header,
    /// None until a row has been good.
    pub layout: Option<Layout>,
    pub is_first_row: bool,
}

impl BadRow<'_> {
    /// `fault` is the first thing that is wrong with the row's cells.
    pub fn message(&self, fault: &str) -> String {
        let text = excerpt(self.row.text.trim_ascii());
        match self.cause(fault) {
            Some(cause) => format!("{cause}; the line is \"{text}\""),
            None => format!("{fault}; the line is \"{text}\"{}", self.advice_on_text()),
        }
    }

    /// What lies behind the fault, if the row shows it.
    fn cause(&self, fault: &str) -> Option<String> {
        let Self { game, row, header, layout, .. } = *self;
        if row.text == header.text() {
            let advice = "remove it, or give each table as a file of its own";
            return Some(format!("the header stands here again; {advice}"));
        }
        if let Some(table) = row.table.filter(|_| self.is_first_row)
            && let Some(advice) = names::number_meant_as_name(table.columns, header.text())
            && header.named_width.is_none()
        {
            return Some(format!("{fault}; {advice}"));
        }
        if let Some(cause) = causes::deeper(game, row.text, &row.words, layout, fault) {
            return Some(cause);
        }
        if let Some(quote) = quotes::unclosed(row) {
            return Some(format!("{fault}; {quote}"));
        }
        // Looking for columns is slow, and once is enough.
        if !self.is_first_row || row.table.is_some() {
            return None;
        }
        let columns = advice::columns(game, row.text, header.text())?;
        Some(format!(
            "{fault}; if some columns are not cells, pick the others, as in --columns {columns}"
        ))
    }

    /// What to do if the line was never meant as a row.
    fn advice_on_text(&self) -> &'static str {
        let words = &self.row.words;
        let has_text = words.list.is_empty() || words.count(word::is_number) < words.list.len();
        if !has_text || words.are_placeholders() {
            ""
        } else if self.layout.is_none() {
            " (if this is a title, start it with \"# \")"
        } else if !could_be_cells(self.game, words) {
            " (if this is a comment, start it with \"# \")"
        } else {
            ""
        }
    }
}
