//! Sheets as CSV, in which no text can become a formula.

use std::fmt::Display;

/// The signs that start a formula, also in their full-width forms.
const FORMULA_SIGNS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

/// One line, with its end.
pub fn line(cells: impl IntoIterator<Item: Display>, delimiter: u8) -> Vec<u8> {
    let mut writer = csv::WriterBuilder::new().delimiter(delimiter).from_writer(Vec::new());
    let written =
        writer.write_record(cells.into_iter().map(|cell| defuse(&cell.to_string(), delimiter)));
    written.ok().and_then(|()| writer.into_inner().ok()).expect("memory can be written")
}

/// Puts an apostrophe before whatever a spreadsheet would take for a formula. One that expects the
/// other usual delimiter starts a new cell there, so the same goes for what follows that.
fn defuse(cell: &str, delimiter: u8) -> String {
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let is_negative_number =
        cell.strip_prefix('-').is_some_and(|number| number.splitn(2, ['.', ',']).all(is_digits));
    let defuse_part = |part: &str| {
        let is_formula = part
            .trim_start_matches(|one: char| one.is_whitespace() || one == '"')
            .starts_with(FORMULA_SIGNS);
        format!("{}{part}", if is_formula && !is_negative_number { "'" } else { "" })
    };
    cell.split_inclusive(|letter| letter == ';' || letter == ',' && delimiter != b',')
        .map(defuse_part)
        .collect()
}
