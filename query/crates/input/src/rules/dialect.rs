//! A file's dialect: the layout, delimiter and width of its first good row. Later rows must fit it.

use crate::batch::Delimiter;
use crate::puzzle::{Codes, Game};
use crate::syntax::cells::{self, Layout};
use crate::syntax::fields::Columns;
use crate::syntax::row::{Row, TableRow};
use crate::syntax::word;

#[derive(Clone, Copy, PartialEq)]
pub struct Dialect {
    pub layout: Layout,
    /// None while the rows have only one field. With `--columns`, it is that of the last good row.
    pub delimiter: Option<Delimiter>,
    /// With `--columns`: the shape of the first row.
    pub shape: Option<RowShape>,
    /// Whether the first row has a space after its delimiter, as `A1, 2434…` has.
    pub is_spaced_like_prose: bool,
    /// With `--columns` by name: the number of columns in the line that has the names.
    pub named_width: Option<usize>,
}

impl Dialect {
    /// The dialect that a good row sets, or why the row is bad. `header_width` is 0 if unknown.
    pub fn of_first_row(
        game: Game,
        row: &Row,
        header_width: usize,
        named_width: Option<usize>,
    ) -> Result<Self, String> {
        let layout = Layout::guess(game, &row.words);
        cells::read(game, &row.words, layout)?;
        let layout = layout.expect("the cells fit it");
        let dialect = Self {
            layout,
            delimiter: row.delimiter,
            shape: row.table.map(RowShape::of),
            is_spaced_like_prose: row.is_spaced_like_prose(),
            named_width,
        };
        let Some(table) = row.table else { return Ok(dialect) };
        if (1..table.fields.len()).contains(&header_width) {
            let header = RowShape { fields: header_width, numbers_end: table.columns.last };
            RowShape::of(table).check(header, "the header")?;
        }
        dialect.check_not_pushed_right(game, table)?;
        if layout == Layout::DigitRows {
            check_no_more_digit_rows(table)?;
        }
        Ok(dialect)
    }

    /// The cells of a row, if it keeps to the dialect.
    pub fn read(&self, game: Game, row: &Row) -> Result<Codes, String> {
        let codes = cells::read(game, &row.words, Some(self.layout))?;
        let (Some(table), Some(first)) = (row.table, self.shape) else { return Ok(codes) };
        if table.fields.len() != first.fields {
            RowShape::of(table).check(first, "the first row")?;
        }
        if row.delimiter == Some(Delimiter::Blanks) {
            self.check_not_pushed_right(game, table)?;
        }
        Ok(codes)
    }

    /// Fails if a row is wider than the header that names its cells, and they may as well stand a
    /// column further right. An index with no name does that, as pandas and R print one, and so
    /// does the id `Team 1` among blanks. A note of several words does not.
    fn check_not_pushed_right(&self, game: Game, table: TableRow) -> Result<(), String> {
        let TableRow { fields, columns } = table;
        let Some(names) = self.named_width else { return Ok(()) };
        let next = fields.get(columns.last);
        if fields.len() <= names || !next.first().is_some_and(u8::is_ascii_digit) {
            return Ok(());
        }
        let comment = (columns.last..fields.len()).find(|&at| fields.get(at).starts_with(b"#"));
        let width = comment.unwrap_or(fields.filled_len());
        let pushed = Columns { first: columns.first + 1, last: columns.last + 1 };
        let is_unnamed_number = columns.len() > 1 && columns.last == names && word::is_number(next);
        let has_cells = || cells::read(game, &fields.words(pushed), Some(self.layout)).is_ok();
        if width > names && (is_unnamed_number || has_cells()) {
            return Err(format!(
                "{width} columns where the header has {names}, so the cells may not be under their \
                 names; name every column and quote any spaces, or give --columns as numbers"
            ));
        }
        Ok(())
    }
}

/// With `--columns 1`, `2434 2244 3322 2333` would give one row, and four such lines one board.
fn check_no_more_digit_rows(TableRow { fields, columns }: TableRow) -> Result<(), String> {
    let last = columns.last;
    let all = Columns { first: last, last: last + 3 };
    if all.indices().skip(1).all(|index| word::is_digit_row(fields.get(index))) {
        return Err(format!("the board's digits go on after column {last}; use --columns {all}"));
    }
    Ok(())
}

/// The width of a row, and where its numbers end. `A1,2,4,3,4,easy` and `A2,2,4,3,4` differ only by
/// a note. In `A3,2,4,3,4,1` the numbers end later, so a cell may be extra.
#[derive(Clone, Copy, PartialEq)]
pub struct RowShape {
    pub fields: usize,
    /// The last column of the run of numbers that holds the cells.
    pub numbers_end: usize,
}

impl RowShape {
    fn of(TableRow { fields, columns }: TableRow) -> Self {
        // A board in one field cannot lose a cell to its neighbour, or gain one.
        let is_one_field = columns.len() == 1 && fields.get(columns.last - 1).len() >= 16;
        let later_fields = fields.iter().skip(columns.last);
        let later_numbers = later_fields.take_while(|field| word::is_number(field));
        let more = if is_one_field { 0 } else { later_numbers.count() };
        Self { fields: fields.len(), numbers_end: columns.last + more }
    }

    /// Fails if this row's cells do not stand where those of `model` do.
    fn check(self, model: Self, model_name: &str) -> Result<(), String> {
        if self.fields == model.fields || self.numbers_end == model.numbers_end {
            return Ok(());
        }
        Err(format!(
            "{} columns where {model_name} has {}, and the numbers end at column {}, not {}; \
             is a cell missing, extra or moved?",
            self.fields, model.fields, self.numbers_end, model.numbers_end
        ))
    }
}
