//! Where lines end: at LF, CR or CRLF.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

use crate::batch::Delimiter;

/// The longest line, or row with line breaks in quotes, in bytes.
pub const MAX_LINE: usize = 1 << 20;

/// A line without its end, or a row of several that a quote joins.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// Counted from 1.
    pub number: u64,
    pub text: &'a [u8],
    /// Where it starts in the echo.
    pub offset: usize,
}

impl Line<'_> {
    /// Where it ends in the echo.
    pub fn end(&self) -> usize {
        self.offset + self.text.len()
    }
}

/// A line above the rows, kept until the first row shows whether it is a title, the count or a row.
#[derive(Clone, Default)]
pub struct HeldLine {
    pub number: u64,
    pub text: Vec<u8>,
    pub offset: usize,
    pub delimiter: Option<Delimiter>,
    pub has_blank_after: bool,
    pub has_rule_after: bool,
}

impl HeldLine {
    pub fn new(Line { number, text, offset }: Line, delimiter: Option<Delimiter>) -> Self {
        Self { number, text: text.into(), offset, delimiter, ..Self::default() }
    }

    pub fn line(&self) -> Line<'_> {
        Line { number: self.number, text: &self.text, offset: self.offset }
    }
}

/// A place in the input.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Place {
    /// How many lines have ended before it.
    pub lines: u64,
    /// Whether a piece ended here with CR. That ends a line at once, as no more input may come. If
    /// LF does follow, it is part of the same line end.
    pub after_cr: bool,
}

impl Place {
    /// The place after `text`.
    pub fn after(self, text: &[u8]) -> Self {
        let (blocks, rest) = text.as_chunks::<64>();
        let mut place = dispatch!(Level::new(), simd => {
            let mut place = self;
            for block in blocks {
                let bytes = u8x64::load_array_ref(simd, block);
                let cr = bytes.simd_eq(b'\r').to_bitmask();
                let lf = bytes.simd_eq(b'\n').to_bitmask();
                let after_cr = cr << 1 | u64::from(place.after_cr);
                place.lines += u64::from((cr | lf & !after_cr).count_ones());
                place.after_cr = cr >> 63 == 1;
            }
            place
        });
        for &byte in rest {
            place.lines += u64::from(byte == b'\r' || byte == b'\n' && !place.after_cr);
            place.after_cr = byte == b'\r';
        }
        place
    }
}

/// The length of the first line with its end, if it has one.
#[inline]
pub fn first_line(text: &[u8]) -> Option<usize> {
    let at = memchr::memchr2(b'\n', b'\r', text)?;
    Some(at + if text[at..].starts_with(b"\r\n") { 2 } else { 1 })
}

/// Each line of `text`, with its end.
pub fn split(mut text: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let len = first_line(text).unwrap_or(text.len());
        text.split_off(..len).filter(|line| !line.is_empty())
    })
}

#[inline]
pub fn has_break(text: &[u8]) -> bool {
    first_line(text).is_some()
}

#[inline]
pub fn without_end(line: &[u8]) -> &[u8] {
    match line {
        [text @ .., b'\r', b'\n'] | [text @ .., b'\r' | b'\n'] => text,
        text => text,
    }
}
