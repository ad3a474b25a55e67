//! Finds the `--columns` that would make a row of a bad first line.

use crate::cells::Layout;
use crate::dialect::Columns;
use crate::fields::{Delimiter, Fields};
use crate::looks;
use crate::puzzle::Puzzle;

/// A board further to the right is not looked for.
const MAX_FIELDS: usize = 200;

/// The columns as they are typed, the likeliest first. `header` is the line above, if there is one.
pub fn columns<P: Puzzle>(row: &[u8], header: &[u8]) -> Option<String> {
    let (mut fields, mut names) = (Fields::default(), Fields::default());
    let forms = [(16, Layout::Line), (1, Layout::Line), (4, Layout::Line), (4, Layout::Rows)];
    let mut found = forms.into_iter().find_map(|(width, layout)| {
        Delimiter::candidates(row, None).find_map(|delimiter| {
            let (fields, names) = (fields.split(row, delimiter), names.split(header, delimiter));
            let mut found = windows::<P>(fields, width, layout);
            // Cells tend to have numbered names, and to follow an id that has a digit.
            let has_digit = |text: &[u8]| text.iter().any(u8::is_ascii_digit);
            let id = (0..fields.len()).find(|&index| has_digit(fields.get(index)))? + 1;
            let unnumbered = |columns: Columns| {
                columns.filter(|column| !has_digit(names.get(column - 1))).count()
            };
            found.sort_by_key(|columns| (unnumbered(columns.clone()), *columns.start() <= id));
            (!found.is_empty()).then_some(found)
        })
    })?;
    found.truncate(2);
    let typed = found.into_iter().map(|columns| match columns.into_inner() {
        (first, last) if first == last => first.to_string(),
        (first, last) => format!("{first}-{last}"),
    });
    Some(typed.collect::<Vec<_>>().join(" or "))
}

/// Every choice of so many columns that holds a good row of this layout.
fn windows<P: Puzzle>(fields: &Fields, width: usize, layout: Layout) -> Vec<Columns> {
    let len = fields.len().min(MAX_FIELDS);
    // Four cells out of a dozen are part of a damaged board, not a row.
    let numbers = (0..len).filter(|&index| looks::is_number(fields.get(index))).count();
    if len <= width || layout == Layout::Rows && numbers >= 8 {
        return Vec::new();
    }
    let all = (width..=len).map(|last| last + 1 - width..=last);
    all.filter(|columns| fields.words(columns).codes::<P>(Some(layout)).is_ok()).collect()
}
