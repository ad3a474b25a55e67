//! The student's own line at the place of an error.

use std::ops::Range;

use bubble_text::{printable, shortened};

/// The most letters that are shown on either side of the place, and of the place itself.
const AROUND: usize = 160;

/// Its texts are safe to show.
#[derive(Clone, Debug, PartialEq)]
pub struct OwnLine {
    pub file: String,
    pub number: usize,
    pub before: String,
    /// The place. It is the whole line where no more is known.
    pub marked: String,
    pub after: String,
}

impl OwnLine {
    /// `place` is a range of the line's bytes.
    pub(super) fn new(file: &str, number: usize, line: &str, place: Option<Range<usize>>) -> Self {
        let line = line.trim_ascii_end();
        let indent = line.len() - line.trim_ascii_start().len();
        let place = place.filter(|place| place.start >= indent && place.end <= line.len());
        let Range { start, end } = place.unwrap_or(indent..line.len());
        let show = |text: &str| printable(text.replace('\t', " ").as_bytes());
        let before = &line[indent..start];
        let before = match before.char_indices().nth_back(AROUND) {
            Some((cut, _)) => format!("...{}", &before[cut..]),
            None => before.into(),
        };
        let [marked, after] =
            [&line[start..end], &line[end..]].map(|text| show(&shortened(text, AROUND)));
        Self { file: file.into(), number, before: show(&before), marked, after }
    }
}

/// The word or sign in a column, counted from 1. Tools count bytes or letters, so there is none if
/// those differ. A column just past the end is the last sign, after which something is missing.
pub(super) fn at_column(line: &str, column: usize) -> Option<Range<usize>> {
    let line = line.trim_ascii_end();
    let start = column.checked_sub(1)?.min(line.len().checked_sub(1)?);
    let rest = line.get(start..).filter(|_| line[..start].is_ascii())?;
    let start = start + rest.len() - rest.trim_ascii_start().len();
    let is_letter = |letter: char| letter.is_alphanumeric() || letter == '_';
    let word = line[start..].find(|letter| !is_letter(letter)).unwrap_or(line.len() - start);
    Some(start..start + word.max(line[start..].chars().next()?.len_utf8()))
}

/// The column at which a message points with `^`, under its quote of the line. Python quotes a
/// line once for each call in it, and the last is the error's. A compiler's first quote is the first error's.
pub(super) fn column_of_caret(message: &str, line: &str, is_first: bool) -> Option<usize> {
    let indent = |text: &str| text.len() - text.trim_ascii_start().len();
    let mut quotes = message.lines().zip(message.lines().skip(1)).filter(|(quote, marks)| {
        quote.trim() == line.trim() && marks.chars().all(|sign| " ^~".contains(sign))
    });
    let (quote, marks) = if is_first { quotes.next() } else { quotes.last() }?;
    let column = (marks.find('^')? + indent(line)).checked_sub(indent(quote))?;
    // The message has spaces in the place of tabs.
    (!line.contains('\t')).then_some(column + 1)
}
