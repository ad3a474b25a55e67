//! A file's dialect: decided at its first good row, and then the measure of every row.

use crate::batch::Delimiter;
use crate::puzzle::{Codes, Game};
use crate::syntax::cells::{self, Layout};
use crate::syntax::fields::Columns;
use crate::syntax::row::{Row, TableRow};
use crate::syntax::word;

#[derive(Clone, Copy, PartialEq)]
pub struct Dialect {
    pub layout: Layout,
    /// There is none until a row has shown one. In a table, it is that of the last good row.
    pub delimiter: Option<Delimiter>,
    /// The first row's, if columns were picked.
    pub shape: Option<Shape>,
    /// Whether the first row has a space after its delimiter.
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
        if let Some(table) = row.table {
            if (1..table.fields.len()).contains(&header_width) {
                let header = Shape { fields: header_width, numbers_end: table.columns.last };
                Shape::of(table).check(header, "the header")?;
            }
            check_not_pushed_right(game, table, layout, named_width)?;
            if layout == Layout::DigitRows {
                check_no_more_digit_rows(table)?;
            }
        }
        Ok(Self {
            layout,
            delimiter: row.delimiter,
            shape: row.table.map(Shape::of),
            is_spaced_like_prose: row.is_spaced_like_prose(),
            named_width,
        })
    }

    /// The cells of a row, if it keeps to the dialect.
    pub fn read(&self, game: Game, row: &Row) -> Result<Codes, String> {
        let codes = cells::read(game, &row.words, Some(self.layout))?;
        let (Some(table), Some(first)) = (row.table, self.shape) else { return Ok(codes) };
        if table.fields.len() != first.fields {
            Shape::of(table).check(first, "the first row")?;
        }
        if row.delimiter == Some(Delimiter::Blanks) {
            check_not_pushed_right(game, table, self.layout, self.named_width)?;
        }
        Ok(codes)
    }

    /// Takes on the delimiter of a good row, as the rows after it are likely to have the same.
    pub fn follow(&mut self, row: &Row) {
        self.delimiter = row.delimiter.or(self.delimiter);
    }
}

/// Fails if a row is wider than the header that names its cells, and they may as well stand a
/// column further right. An index with no name does that, as pandas and R print one, and so does
/// the id `Team 1` among blanks. A note of several words does not.
fn check_not_pushed_right(
    game: Game,
    TableRow { fields, columns }: TableRow,
    layout: Layout,
    named_width: Option<usize>,
) -> Result<(), String> {
    let Some(names) = named_width else { return Ok(()) };
    let next = fields.get(columns.last);
    if fields.len() <= names || !next.first().is_some_and(u8::is_ascii_digit) {
        return Ok(());
    }
    let comment = (columns.last..fields.len()).find(|&index| fields.get(index).starts_with(b"#"));
    let width = comment.unwrap_or(fields.filled_len());
    let pushed = Columns { first: columns.first + 1, last: columns.last + 1 };
    let has_unnamed_number = columns.len() > 1 && columns.last == names && word::is_number(next);
    let has_cells = || cells::read(game, &fields.words(pushed), Some(layout)).is_ok();
    if width > names && (has_unnamed_number || has_cells()) {
        return Err(format!(
            "{width} columns where the header has {names}, so the cells may not stand under their \
             names; give each column a name and each row one field for it, or give --columns as \
             numbers, such as {pushed}"
        ));
    }
    Ok(())
}

/// One column of `2434 2244 3322 2333` would pass for a row, and four such lines for a board.
fn check_no_more_digit_rows(TableRow { fields, columns }: TableRow) -> Result<(), String> {
    let last = columns.last;
    if (last..last + 3).all(|index| word::is_digit_row(fields.get(index))) {
        let end = last + 3;
        return Err(format!(
            "the board's digits go on after column {last}; use --columns {last}-{end}"
        ));
    }
    Ok(())
}

/// Where the cells stand in a row. A row with another number of fields may have gained or lost a
/// note, or a cell. Only a cell moves the end of the numbers.
#[derive(Clone, Copy, PartialEq)]
pub struct Shape {
    pub fields: usize,
    /// The last column of the run of numbers that holds the cells.
    pub numbers_end: usize,
}

impl Shape {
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
