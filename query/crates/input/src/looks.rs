//! What a line or a word looks like. This tells titles and comments from rows, however damaged.

use crate::cells::Layout;
use crate::number::{self, Number};
use crate::puzzle::Puzzle;
use crate::words::{Words, skip_blanks};

/// Whether a line starts like a comment or a code fence.
#[inline]
pub fn is_remark(line: &[u8]) -> bool {
    match skip_blanks(line, None) {
        text @ [b'#', ..] => !starts_with_failed_cell(text),
        text => text.starts_with(b"```") || text.starts_with(b"~~~"),
    }
}

/// Whether a line is the rule under a Markdown table's header, and not a row of dashes.
#[inline]
pub fn is_rule(line: &[u8]) -> bool {
    let has = |part: &[u8]| line.windows(part.len()).any(|window| window == part);
    line.iter().all(|byte| b"|-:+ \t".contains(byte))
        && has(b"|")
        && [b"--", b":-", b"-:", b"|-"].into_iter().any(|part| has(part))
}

/// A spreadsheet's failed cell is `#` and a name in capitals: `#N/A`, `#WERT!`, `#ИМЯ?`.
pub fn starts_with_failed_cell(text: &[u8]) -> bool {
    /// Names that have no `/`, `!` or `?` to tell them from a comment.
    const BARE: &str = "NV YOK BRAK SAKNAS HIÁNYZIK NEDOSTUPNÝ NENÍ_K_DISPOZICI GETTING_DATA";
    let Some(rest) = text.strip_prefix(b"#").filter(|rest| !rest.starts_with(b" ")) else {
        return false;
    };
    let len = rest.iter().take(64).take_while(|byte| !b" \t,;|\"'])".contains(byte)).count();
    let (name, after) = (String::from_utf8_lossy(&rest[..len]), &rest[len..]);
    let has_letters = name.contains(|letter: char| letter.is_alphabetic() || !letter.is_ascii());
    let is_marked = name.contains('/') || name.ends_with(['!', '?']);
    // The same goes for `####`, which is what a narrow column shows.
    let is_in_a_row = matches!(after, [b',' | b';' | b'\t', b'0'..=b'9' | b'#', ..]);
    !name.contains(char::is_lowercase)
        && (has_letters && is_marked
            || BARE.split(' ').any(|bare| name == bare)
            || is_in_a_row && len > 0 && !name.contains(|digit| matches!(digit, '1'..='9')))
}

/// Whether a word is what programs and people write for a cell that has no value.
pub fn is_placeholder(word: &[u8]) -> bool {
    const NAMES: &str = "nan na n/a <na> none null nil inf -inf - – — ? _ .";
    NAMES.split(' ').any(|name| word.eq_ignore_ascii_case(name.as_bytes()))
        || word.starts_with(b"Err:")
        || starts_with_failed_cell(word)
}

/// Whether a word is a board that a spreadsheet took for a number, and wrote as `2.43422E+15`.
pub fn is_rounded_board(word: &[u8]) -> bool {
    word.iter().any(|byte| matches!(byte, b'e' | b'E'))
        && matches!(number::parse(word), Some(Number::Whole(1_000_000_000..)))
}

pub fn is_number(word: &[u8]) -> bool {
    number::parse(word).is_some()
}

pub fn is_digit_row(word: &[u8]) -> bool {
    word.len() == 4 && word.iter().all(u8::is_ascii_digit)
}

impl Words<'_> {
    /// How many of the words are numbers.
    pub fn numbers(&self) -> usize {
        self.list.iter().filter(|word| is_number(word)).count()
    }

    pub fn are_placeholders(&self) -> bool {
        !self.list.is_empty() && self.list.iter().all(|word| is_placeholder(word))
    }

    /// Whether a bad line is close enough to a row of four to have taken the place of exactly one.
    pub fn is_about_a_row<P: Puzzle>(&self) -> bool {
        self.could_be_board::<P>()
            && matches!(Layout::guess::<P>(self), Some(Layout::Rows | Layout::DigitRows))
            && !(P::ONE_DIGIT
                && self.list.iter().any(|word| is_digit_row(word))
                && self.list.len() > 1)
    }

    /// Whether the words could be part of a board, however mistyped. They are then never a title.
    pub fn could_be_board<P: Puzzle>(&self) -> bool {
        let (words, numbers) = (self.list.len(), self.numbers());
        let about_as_wide = matches!(words, 3..=5 | 12..);
        let mostly_numbers = 4 * numbers >= 3 * words || about_as_wide && 2 * numbers >= words;
        words > 0
            && (mostly_numbers
                || self.has_run_of_cells()
                || self.has_other_digits()
                || P::ONE_DIGIT && self.has_cell_digits())
    }

    /// Whether the words are digits of another script, or hold most of a board in them.
    fn has_other_digits(&self) -> bool {
        let text = String::from_utf8_lossy(&self.list.concat()).into_owned();
        let digits = text.chars().filter(|digit| digit.is_numeric() && !digit.is_ascii()).count();
        digits >= 12 || digits == text.chars().count()
    }

    /// Whether numbers and placeholders make up the whole line, a row at its start, or most of a
    /// board anywhere in it.
    fn has_run_of_cells(&self) -> bool {
        let runs = self.list.split(|word| !is_number(word) && !is_placeholder(word));
        let first = runs.clone().next().map_or(0, <[_]>::len);
        first >= self.list.len().min(4) || runs.into_iter().any(|run| run.len() >= 12)
    }

    /// Whether the line, a long word in it or four short ones are mostly the digits 0 to 4.
    fn has_cell_digits(&self) -> bool {
        let count = |word: &[u8]| word.iter().filter(|byte| matches!(byte, b'0'..=b'4')).count();
        let (digits, len) =
            (self.list.iter().map(|word| count(word)).sum::<usize>(), self.width(true));
        let short_or_long = matches!(len, 3..=5) || self.list.len() == 1 && matches!(len, 15..=17);
        short_or_long && 2 * digits >= len
            || self.list.iter().any(|word| count(word) >= 12 && 4 * count(word) >= 3 * word.len())
            || self
                .list
                .windows(4)
                .any(|rows| rows.iter().filter(|row| count(row) == 4).count() >= 3)
    }

    /// Whether the words hold `len` numbers that count up from `first`, as labels of columns do.
    pub fn count_up(&self, first: i64, len: usize) -> bool {
        let is_label =
            |(word, label): (&&[u8], i64)| number::parse(word) == Some(Number::Whole(label));
        self.list.windows(len).any(|labels| labels.iter().zip(first..).all(is_label))
    }
}
