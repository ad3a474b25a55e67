//! The text of one board that the general parser has accepted, from which a template is made.

use fearless_simd::Simd;

/// The longest text of a board that a template learns.
pub const MAX_TEXT: usize = 256;

/// The [plain](is_plain) text of one board.
pub struct Sample<'a> {
    pub text: &'a [u8],
    /// Whether a field holds several cells, as in `A1,"2 4 3 4 …"`.
    pub is_one_field: bool,
    /// Whether the file's delimiter is [blanks](crate::Delimiter::Blanks).
    pub by_blanks: bool,
    /// Whether rows are printed again with their answers, which must stand before any comment.
    pub is_echoed: bool,
}

/// A reader of boards that all look like a sample.
pub trait Template<P>: Copy {
    /// The board that starts `text`, and its length. A template loads whole vectors, so it may miss
    /// the last board of `text`, and leave it to the general parser.
    fn read<S: Simd>(&self, simd: S, text: &[u8]) -> Option<(P, usize)>;
}

/// Whether a text has only digits, separators and decimals such as `4.0`, so that other digits may
/// take the cells' places. In `-0`, `4e0`, `.0` or a comment they could not.
pub fn is_plain(text: &[u8], separators: &[u8]) -> bool {
    let is_plain_at = |(at, byte): (usize, &u8)| match byte {
        b'.' => at > 0 && text[at - 1].is_ascii_digit(),
        _ => byte.is_ascii_digit() || b" \"".contains(byte) || separators.contains(byte),
    };
    text.len() <= MAX_TEXT && text.iter().enumerate().all(is_plain_at)
}

/// The indices of the digits that are not decimals: 0, 4 and 5 in `4.0,16.0`.
pub fn whole_digits(text: &[u8]) -> impl Iterator<Item = usize> {
    let mut in_decimals = false;
    (0..text.len()).filter(move |&at| {
        in_decimals = text[at] == b'.' || in_decimals && text[at].is_ascii_digit();
        text[at].is_ascii_digit() && !in_decimals
    })
}
