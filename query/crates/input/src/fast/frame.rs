//! Steps over the fields before and after a row's cells, as long as they are simple ones.

use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use super::is_plain;
use crate::dialect::Columns;
use crate::fields::Delimiter;

/// The columns that hold a board, in a row that was accepted.
pub struct Picked<'a> {
    pub cells: &'a [u8],
    pub columns: &'a Columns,
    pub delimiter: Option<Delimiter>,
    /// The fields in the file's first row. A row with as many needs no look at the others.
    pub fields: usize,
    /// Whether a row may have any other number of fields, if no number follows the cells.
    pub notes_are_optional: bool,
}

#[derive(Clone, Copy)]
pub struct Frame {
    delimiter: u8,
    /// The fields on either side of the cells.
    before: usize,
    after: usize,
    notes_are_optional: bool,
}

impl Frame {
    pub fn learn(picked: &Picked) -> Option<Self> {
        let delimiter = picked.delimiter.unwrap_or(Delimiter::Comma);
        let frame = Self {
            delimiter: delimiter.byte(),
            before: picked.columns.start().checked_sub(1)?,
            after: picked.fields.checked_sub(*picked.columns.end())?,
            notes_are_optional: picked.notes_are_optional,
        };
        let separators: &[u8] =
            if picked.columns.clone().count() == 1 { b",[]" } else { &[frame.delimiter] };
        (delimiter != Delimiter::Markdown && is_plain(picked.cells, separators)).then_some(frame)
    }

    #[inline(always)]
    pub fn skip_to_cells<S: Simd>(self, simd: S, mut row: &[u8]) -> Option<&[u8]> {
        for _ in 0..self.before {
            row = self.skip_delimiter(self.skip_field(simd, row)?)?;
        }
        Some(row)
    }

    /// Takes the text after the cells.
    #[inline(always)]
    pub fn skip_to_next_row<S: Simd>(self, simd: S, mut rest: &[u8]) -> Option<&[u8]> {
        let (mut fields, mut may_be_number) = (0, false);
        while let Some(field) = self.skip_delimiter(rest) {
            let first = field.strip_prefix(b"\"").unwrap_or(field).first()?;
            may_be_number |=
                fields == 0 && !matches!(first, b'A'..=b'Z' | b'a'..=b'z' | 0xC3..=0xE1);
            (rest, fields) = (self.skip_field(simd, field)?, fields + 1);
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

    /// The text from the first byte that ends a simple field, or makes it no simple one.
    #[inline(always)]
    fn skip_field<S: Simd>(self, simd: S, text: &[u8]) -> Option<&[u8]> {
        if let [b'"', inside @ ..] = text {
            let mut rest = inside;
            loop {
                match skip_to(simd, rest, b'"', false)? {
                    [b'"', b'"', more @ ..] | [b'\n' | b'\r' | b'\t', more @ ..] => rest = more,
                    after => return after.strip_prefix(b"\""),
                }
            }
        }
        let rest = skip_to(simd, text, self.delimiter, self.delimiter == b' ')?;
        // Among blanks no field is empty, and `#` may start a comment.
        (self.delimiter != b' ' || rest.len() < text.len() && !b"#`~".contains(&text[0]))
            .then_some(rest)
    }
}

/// The text from the first `stop`, quote or control byte, or what may be a blank beyond ASCII.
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
