//! Picks the columns of the cells out of each line, and finds them in the header if they are named.

use super::options::ColumnChoice;
use crate::batch::Delimiter;
use crate::lines::HeldLine;
use crate::puzzle::Game;
use crate::rules::dialect::Dialect;
use crate::rules::names::{self, NamedHeader};
use crate::rules::{delimiter, remarks, titles};
use crate::syntax::cells::{self, Layout};
use crate::syntax::fields::{Columns, Fields};
use crate::syntax::row::Row;

/// Where the cells stand in a row.
#[derive(Clone)]
pub enum ColumnPicker {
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

impl ColumnPicker {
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
            // Until the header comes, lines are split only to follow their quotes.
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
        line: u64,
        row: &Row,
    ) -> Result<Option<NamedHeader>, String> {
        let Self::Named { wanted, found, rival } = self else { return Ok(None) };
        let has_hash_column = remarks::starts_with_hash_column(row.text);
        let is_comment = remarks::starts_like_comment(row.text) && !has_hash_column;
        let gives_way = |earlier: NamedHeader| {
            (has_hash_column || titles::is_title(game, row)) && (earlier.is_comment || !is_comment)
        };
        if !found.is_none_or(gives_way) {
            return Ok(None);
        }
        let here = names::find(wanted, line, row.text)?;
        if let Some(here) = here {
            *rival = [*rival, *found].into_iter().flatten().find(|earlier| {
                let is_row = earlier.delimiter == here.delimiter && earlier.width >= here.width;
                let is_other = earlier.columns != here.columns && !earlier.is_comment;
                is_other && (is_row || here.width == 1)
            });
        }
        // `board` in the sentence `The board list` is no name, if `id,code` follows.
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
        let fields = Fields::of(text, rival.delimiter.unwrap_or(Delimiter::Comma));
        let cells = cells::read_in_any_layout(game, &fields.words(rival.columns));
        // Any quarter of `2434 2244 3322 2333` is a good row of digits, so that proves nothing.
        if cells.is_some_and(|(layout, _)| layout != Layout::DigitRows) {
            *found = Some(*rival);
        }
    }

    /// Splits a line by the file's delimiter or, until that is known, by the one that fits best.
    /// The second buffer is for a row that turns out to have another delimiter than the file.
    #[inline]
    pub fn split<'a>(
        &self,
        game: Game,
        text: &'a [u8],
        dialect: Option<&Dialect>,
        above: Option<&HeldLine>,
        [fields, other_fields]: &'a mut [Fields; 2],
    ) -> Row<'a> {
        let Some(columns) = self.columns() else {
            let delimiter = dialect.map(|dialect| dialect.delimiter);
            return Row::of_cells(
                text,
                delimiter.unwrap_or_else(|| delimiter::between_cells(text)),
            );
        };
        let (choice, fields) = match dialect {
            Some(dialect @ Dialect { delimiter: Some(own), .. }) => {
                let row = Row::of_table(text, *own, fields, columns);
                let Some(choice) = delimiter::alternative(game, &row, dialect) else { return row };
                (choice, other_fields)
            }
            _ => (delimiter::best_fit(game, text, columns, above), fields),
        };
        let row = Row::of_table(text, choice.delimiter, fields, columns);
        Row { is_ambiguous: choice.is_ambiguous, ..row }
    }
}
