//! Steps over the id and the note in `A1,2434224433222333,"a note"`. It gives up at anything that
//! is less simple, such as a stray quote.

use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use crate::batch::Delimiter;
use crate::rules::dialect::Dialect;
use crate::syntax::fields::Columns;

#[derive(Clone, Copy)]
pub struct OtherColumns {
    pub delimiter: u8,
    /// The fields on either side of the cells in the file's first row.
    before: usize,
    after: usize,
    /// Whether a row may have more or fewer fields after the cells, unless the first is a number.
    notes_are_optional: bool,
}

impl OtherColumns {
    pub fn new(dialect: &Dialect, columns: Columns, is_echoed: bool) -> Option<Self> {
        let shape = dialect.shape?;
        // With `--append`, a row of another width is padded or split, which this cannot do.
        let notes_are_optional =
            shape.numbers_end == columns.last && dialect.delimiter.is_some() && !is_echoed;
        // If the first row is wider than its header, no width shows that a row is good.
        let is_too_wide = dialect.delimiter == Some(Delimiter::Blanks)
            && dialect.named_width.is_some_and(|names| shape.fields > names);
        Some(Self {
            delimiter: dialect.delimiter.unwrap_or(Delimiter::Comma).byte(),
            before: columns.first.checked_sub(1)?,
            after: if is_too_wide { usize::MAX } else { shape.fields.checked_sub(columns.last)? },
            notes_are_optional,
        })
    }

    /// The text from the first cell on. A line break in quotes sets `spans_lines`, here and below.
    #[inline(always)]
    pub fn skip_to_cells<'a, S: Simd>(
        self,
        simd: S,
        mut row: &'a [u8],
        spans_lines: &mut bool,
    ) -> Option<&'a [u8]> {
        for _ in 0..self.before {
            row = self.skip_delimiter(self.skip_field(simd, row, spans_lines)?)?;
        }
        Some(row)
    }

    /// The text after the row's line end, given the text after its cells.
    #[inline(always)]
    pub fn skip_to_next_row<'a, S: Simd>(
        self,
        simd: S,
        mut rest: &'a [u8],
        spans_lines: &mut bool,
    ) -> Option<&'a [u8]> {
        let mut fields = 0;
        let mut may_be_number = false;
        while let Some(field) = self.skip_delimiter(rest) {
            let first = field.strip_prefix(b"\"").unwrap_or(field).first()?;
            // In UTF-8, 0xC3 to 0xE1 start letters such as `é`, `ə` and `ї`, and never a blank.
            let is_letter = matches!(first, b'A'..=b'Z' | b'a'..=b'z' | 0xC3..=0xE1);
            may_be_number |= fields == 0 && !is_letter;
            rest = self.skip_field(simd, field, spans_lines)?;
            fields += 1;
        }
        let fits = fields == self.after || self.notes_are_optional && !may_be_number;
        match rest {
            [b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..] | [b'\r', rest @ ..] if fits => {
                Some(rest)
            }
            _ => None,
        }
    }

    #[inline(always)]
    fn skip_delimiter(self, text: &[u8]) -> Option<&[u8]> {
        let mut rest = text.strip_prefix(&[self.delimiter])?;
        while let (b' ', [b' ', after @ ..]) = (self.delimiter, rest) {
            rest = after;
        }
        Some(rest)
    }

    /// The text after the field that starts `text`, or from a stray quote or control byte in it.
    #[inline(always)]
    fn skip_field<'a, S: Simd>(
        self,
        simd: S,
        text: &'a [u8],
        spans_lines: &mut bool,
    ) -> Option<&'a [u8]> {
        if let [b'"', inside @ ..] = text {
            let mut rest = inside;
            loop {
                match skip_to(simd, rest, b'"', false)? {
                    [b'"', b'"', more @ ..] | [b'\t', more @ ..] => rest = more,
                    [b'\n' | b'\r', more @ ..] => {
                        *spans_lines = true;
                        rest = more;
                    }
                    after => return after.strip_prefix(b"\""),
                }
            }
        }
        let rest = skip_to(simd, text, self.delimiter, self.delimiter == b' ')?;
        // Among blanks no field is empty, and one that starts like a comment or a fence may be one.
        (self.delimiter != b' ' || rest.len() < text.len() && !b"#`~".contains(&text[0]))
            .then_some(rest)
    }
}

/// The text from the first `stop`, quote or control byte. With `any_blank`, it also stops at bytes
/// that may belong to a blank beyond ASCII, such as U+00A0 or U+2003.
#[inline(always)]
fn skip_to<S: Simd>(simd: S, mut text: &[u8], stop: u8, any_blank: bool) -> Option<&[u8]> {
    loop {
        let bytes = u8x32::load_array_ref(simd, text.first_chunk()?);
        let mut stops = bytes.simd_eq(stop) | bytes.simd_eq(b'"') | bytes.simd_lt(b' ');
        if any_blank {
            stops |= bytes.simd_eq(0xA0) | bytes.simd_ge(0xE2) & bytes.simd_le(0xEF);
        }
        match stops.to_bitmask() {
            0 => text = &text[32..],
            stops => return Some(&text[stops.trailing_zeros() as usize..]),
        }
    }
}
