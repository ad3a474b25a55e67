//! Picks the columns of the cells out of each line, and finds them in the header if they are named.

use super::options::ColumnChoice;
use crate::batch::Delimiter;
use crate::lines::Line;
use crate::puzzle::Game;
use crate::rules::delimiter::{self, LineAbove};
use crate::rules::dialect::Dialect;
use crate::rules::names::{self, NamedHeader};
use crate::rules::{remarks, titles};
use crate::syntax::cells::{self, Layout};
use crate::syntax::fields::{Columns, Fields};
use crate::syntax::row::Row;

/// Room to split lines in. It is lent to each row in turn.
#[derive(Default)]
pub struct Buffers {
    fields: Fields,
    /// For a row that turns out to have another delimiter than the last.
    other_fields: Fields,
    pub scratch: Fields,
}

#[derive(Clone)]
pub enum Picker {
    /// A row holds nothing but cells.
    WholeLine,
    Numbered(Columns),
    Named {
        wanted: String,
        /// The last line that had the names.
        found: Option<NamedHeader>,
        /// An earlier line that had them in other columns. One of the two is no header.
        rival: Option<NamedHeader>,
    },
}

impl Picker {
    pub fn new(choice: Option<ColumnChoice>) -> Self {
        match choice {
            None => Self::WholeLine,
            Some(ColumnChoice::Numbers(first, last)) => Self::Numbered(Columns { first, last }),
            Some(ColumnChoice::Names(wanted)) => Self::Named { wanted, found: None, rival: None },
        }
    }

    pub fn columns(&self) -> Option<Columns> {
        match self {
            Self::WholeLine => None,
            Self::Numbered(columns) => Some(*columns),
            Self::Named { found: Some(found), .. } => Some(found.columns),
            // Any will do to follow the quotes of the titles.
            Self::Named { found: None, .. } => Some(Columns { first: 1, last: 1 }),
        }
    }

    /// The names that were asked for, while no line has had them.
    pub fn missing_names(&self) -> Option<&str> {
        match self {
            Self::Named { wanted, found: None, .. } => Some(wanted),
            _ => None,
        }
    }

    pub fn named_header(&self) -> Option<NamedHeader> {
        if let Self::Named { found, .. } = self { *found } else { None }
    }

    /// Takes the columns from a line above the rows, if it has their names. A title such as
    /// `The board list` may have them too, so a later header takes its place.
    pub fn try_header(
        &mut self,
        game: Game,
        line: Line,
        row: &Row,
    ) -> Result<Option<NamedHeader>, String> {
        let Self::Named { wanted, found, rival } = self else { return Ok(None) };
        let is_comment = remarks::starts_like_comment(row.text);
        let gives_way = |earlier: NamedHeader| {
            titles::is_title(game, row) && (earlier.is_comment || !is_comment)
        };
        if !found.is_none_or(gives_way) {
            return Ok(None);
        }
        let here = names::find(wanted, line.number, line.text)?;
        if let Some(here) = here {
            *rival = [*rival, *found].into_iter().flatten().find(|earlier| {
                let has_room = earlier.delimiter == here.delimiter && earlier.width >= here.width;
                (has_room || here.width == 1)
                    && earlier.columns != here.columns
                    && !earlier.is_comment
            });
        }
        let is_prose = |delimiter| matches!(delimiter, None | Some(Delimiter::Blanks));
        let was_prose = found.is_some_and(|earlier| is_prose(earlier.delimiter));
        if here.is_some() || was_prose && !is_comment && !is_prose(row.delimiter) {
            *found = here;
        }
        Ok(here)
    }

    /// Goes back to the rival header if this line has good cells under it. Then the later one was
    /// a damaged row, as `A,oops,board` is under `id,board,before`.
    pub fn prefer_earlier_header(&mut self, game: Game, text: &[u8]) {
        let Self::Named { found, rival: Some(rival), .. } = self else { return };
        let Some(delimiter) = rival.delimiter else { return };
        let mut fields = Fields::default();
        let row = Row::of_table(text, delimiter, &mut fields, rival.columns);
        // Any quarter of `2434 2244 3322 2333` is a good row of digits, so that proves nothing.
        if let Some((Layout::Line | Layout::Rows, _)) = cells::read_in_any_layout(game, &row.words)
        {
            *found = Some(*rival);
        }
    }

    /// Splits a line by the file's delimiter or, until that is known, by the best one. It also
    /// returns the buffer that the row does not use.
    #[inline]
    pub fn split<'a>(
        &self,
        game: Game,
        text: &'a [u8],
        dialect: Option<&Dialect>,
        above: Option<LineAbove>,
        buffers: &'a mut Buffers,
    ) -> (Row<'a>, &'a mut Fields) {
        let Buffers { fields, other_fields, scratch } = buffers;
        let Some(columns) = self.columns() else {
            let delimiter = match dialect {
                Some(dialect) => dialect.delimiter,
                None => delimiter::between_cells(text),
            };
            return (Row::of_cells(text, delimiter), scratch);
        };
        let (choice, fields) = match dialect {
            Some(dialect @ Dialect { delimiter: Some(own), .. }) => {
                let row = Row::of_table(text, *own, fields, columns);
                match delimiter::alternative(game, &row, dialect, scratch) {
                    None => return (row, scratch),
                    Some(choice) => (choice, other_fields),
                }
            }
            _ => (delimiter::best_fit(game, text, columns, above, scratch), fields),
        };
        let row = Row::of_table(text, choice.delimiter, fields, columns);
        (Row { is_ambiguous: choice.is_ambiguous, ..row }, scratch)
    }
}
