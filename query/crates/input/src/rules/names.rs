//! `--columns` by the names in a header.

use bubble_text::excerpt;

use super::{delimiter, remarks};
use crate::batch::Delimiter;
use crate::syntax::fields::{Columns, Fields};

/// The most names that an error lists.
const MAX_LISTED: usize = 40;

/// A line that has the names that were asked for.
#[derive(Clone, Copy)]
pub struct NamedHeader {
    pub line: u64,
    /// The columns that have those names.
    pub columns: Columns,
    /// The number of columns, up to the last one that has a name.
    pub width: usize,
    pub delimiter: Option<Delimiter>,
    pub is_comment: bool,
}

/// Looks for `wanted`, such as `board` or `c0-c15`, in the line with this number. It is an error if
/// the names are there but of no use, as `board` is in `board,board`.
pub fn find(wanted: &str, number: u64, line: &[u8]) -> Result<Option<NamedHeader>, String> {
    let has_hash_column = remarks::starts_with_hash_column(line);
    let is_comment = remarks::starts_like_comment(line) && !has_hash_column;
    let mut names = Fields::default();
    let mut has_delimiter = false;
    for delimiter in delimiter::candidates(line, None) {
        // Blanks come last. They split no comment, and no field such as `old board` in
        // `id,old board`.
        if delimiter == Delimiter::Blanks && (has_delimiter || is_comment) {
            break;
        }
        let splits = names.split(line, delimiter).len() > 1 || delimiter == Delimiter::Markdown;
        has_delimiter |= splits;
        if has_hash_column && !splits {
            continue;
        }
        if let Some(columns) = find_among(wanted, &names)? {
            let delimiter = splits.then_some(delimiter);
            let width = names.filled_len();
            return Ok(Some(NamedHeader { line: number, columns, width, delimiter, is_comment }));
        }
    }
    Ok(None)
}

/// `start-board` may be one name or a range, so it is tried whole first, and then at each dash.
fn find_among(wanted: &str, names: &Fields) -> Result<Option<Columns>, String> {
    let option = format!("--columns {}", excerpt(wanted.as_bytes()));
    let runs = wanted.match_indices('-').map(|(at, _)| (&wanted[..at], &wanted[at + 1..]));
    for (first, last) in std::iter::once((wanted, wanted)).chain(runs) {
        let columns = match (&places(first, names)[..], &places(last, names)[..]) {
            ([], _) | (_, []) => continue,
            (&[first], &[last]) => Columns { first, last },
            _ => {
                let cause = "fits more than one column of the header; give numbers instead";
                return Err(format!("{option} {cause}"));
            }
        };
        if !matches!(columns.len(), 1 | 4 | 16) {
            let Columns { first, last } = columns;
            return Err(format!(
                "{option} runs from column {first} to {last}; \
                 give 16 columns from left to right, or 4, or the one that holds the digits"
            ));
        }
        return Ok(Some(columns));
    }
    Ok(None)
}

/// The columns that have this name, counted from 1. Letter case only counts if it tells them apart.
fn places(name: &str, names: &Fields) -> Vec<usize> {
    let name = name.trim();
    let lowercase = name.to_lowercase();
    let mut exact = Vec::new();
    let mut in_any_case = Vec::new();
    for (field, column) in names.iter().zip(1..).filter(|(field, _)| !field.is_empty()) {
        let field = String::from_utf8_lossy(field);
        // NumPy writes its header as a comment: `# c0,c1,…`.
        let uncommented = field.strip_prefix('#').filter(|_| column == 1).unwrap_or(&field);
        if field == name {
            exact.push(column);
        } else if uncommented.trim().to_lowercase() == lowercase {
            in_any_case.push(column);
        }
    }
    if exact.is_empty() { in_any_case } else { exact }
}

/// Advice for `--columns 2048` under the header `id,2048`, where the number was meant as a name.
pub fn number_meant_as_name(given: Columns, header: &[u8]) -> Option<String> {
    let rule = "a number in --columns is a position, not a name";
    let Ok(Some(NamedHeader { columns: named, .. })) = find(&given.to_string(), 0, header) else {
        // A header such as `2048,note` may have passed for a row. Few tables are so wide.
        return (given.first >= 1000).then(|| rule.into());
    };
    (named != given).then(|| format!("{rule}; for \"{given}\", give --columns {named}"))
}

/// The names in a line, by the delimiter that gives the most. Blanks count only if no other does.
fn of_line(line: &[u8]) -> Fields {
    let split = |delimiter| Fields::of(line, delimiter);
    let others = delimiter::candidates(line, None).into_iter();
    let others = others.filter(|&delimiter| delimiter != Delimiter::Blanks).map(split);
    let most = others.filter(|names| names.len() > 1).max_by_key(Fields::len);
    most.unwrap_or_else(|| split(Delimiter::Blanks))
}

/// How many names a line has. A title without a delimiter, such as `Round 2 boards`, has one.
pub fn count(line: &[u8]) -> usize {
    let names = of_line(line);
    let has_delimiter = line.iter().any(|byte| b",;\t|".contains(byte));
    if has_delimiter { names.iter().filter(|name| !name.is_empty()).count() } else { 1 }
}

/// What to say if no line has the names. `header` is the line that is likeliest to be the header.
pub fn unknown(wanted: &str, header: Option<&[u8]>) -> String {
    let wanted = excerpt(wanted.as_bytes());
    let Some(header) = header else {
        return format!(
            "no header stands above the rows, so no column is named \"{wanted}\"; \
             give numbers, as in --columns 2 or --columns 2-17"
        );
    };
    let names = of_line(header);
    let quoted = names.iter().map(|name| format!("\"{}\"", excerpt(name)));
    let mut listed = Vec::from_iter(quoted.take(MAX_LISTED));
    if names.len() > MAX_LISTED {
        listed.push(format!("and {} more", names.len() - MAX_LISTED));
    }
    format!("no column is named \"{wanted}\"; the header has {}", listed.join(", "))
}
