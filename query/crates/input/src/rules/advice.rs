//! Finds the `--columns` to suggest for a bad first line: `2` for `A1,2434224433222333,easy`.

use super::delimiter;
use crate::puzzle::Game;
use crate::syntax::cells::{self, Layout};
use crate::syntax::fields::{Columns, Fields};
use crate::syntax::word;

/// A board further to the right is not looked for.
const MAX_FIELDS: usize = 200;

/// The numbers of columns that cells may take, the likeliest first.
const FORMS: [(usize, Layout); 4] =
    [(16, Layout::Line), (1, Layout::Line), (4, Layout::Line), (4, Layout::Rows)];

/// One or two choices, as in `2-17 or 3-18`. `header` is the line above, or empty.
pub fn columns(game: Game, row: &[u8], header: &[u8]) -> Option<String> {
    for (width, layout) in FORMS {
        for delimiter in delimiter::candidates(row, None) {
            let fields = &Fields::of(row, delimiter);
            let mut found = good_choices(game, fields, width, layout);
            let names = &Fields::of(header, delimiter);
            found.sort_by_key(|&columns| unlikeliness(columns, fields, names));
            match found[..] {
                [] => {}
                [only] => return Some(only.to_string()),
                [first, second, ..] => return Some(format!("{first} or {second}")),
            }
        }
    }
    None
}

/// Every choice of so many columns that holds a good row of this layout.
fn good_choices(game: Game, fields: &Fields, width: usize, layout: Layout) -> Vec<Columns> {
    let len = fields.len().min(MAX_FIELDS);
    // With eight numbers or more, the line is a damaged board, and four of them are no row.
    let numbers = fields.iter().take(len).filter(|field| word::is_number(field)).count();
    if len <= width || layout == Layout::Rows && numbers >= 8 {
        return Vec::new();
    }
    let all = (width..=len).map(|last| Columns { first: last + 1 - width, last });
    all.filter(|&columns| cells::read(game, &fields.words(columns), Some(layout)).is_ok()).collect()
}

/// Lower is likelier. Cells tend to have names like `c0`, and to follow an id like `7`.
fn unlikeliness(columns: Columns, fields: &Fields, names: &Fields) -> (usize, bool) {
    let has_digit = |text: &[u8]| word::count_digits(text) > 0;
    let unnumbered_names = columns.indices().filter(|&index| !has_digit(names.get(index))).count();
    let follows_id = fields.iter().take(columns.first - 1).any(has_digit);
    (unnumbered_names, !follows_id)
}
