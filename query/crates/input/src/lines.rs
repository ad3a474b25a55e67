//! Where lines end: at LF, CR or CRLF.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

/// The longest line, or row with line breaks in quotes, in bytes.
pub const MAX_LINE: usize = 1 << 20;

/// A place in the input.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Place {
    /// The line ends before it.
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
                let (cr, lf) = (bytes.simd_eq(b'\r').to_bitmask(), bytes.simd_eq(b'\n').to_bitmask());
                let ends = cr | lf & !(cr << 1 | u64::from(place.after_cr));
                place = Self { lines: place.lines + u64::from(ends.count_ones()), after_cr: cr >> 63 == 1 };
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

#[inline]
pub fn without_end(line: &[u8]) -> &[u8] {
    match line {
        [text @ .., b'\r', b'\n'] | [text @ .., b'\r' | b'\n'] => text,
        text => text,
    }
}

/// Why a line is no text that could hold boards, if it is not.
pub fn refusal(line: &[u8]) -> Option<String> {
    // Escape, shifts and Ctrl-Z occur in old encodings.
    let is_binary = |byte: &u8| matches!(byte, 0..=0x08 | 0x10..=0x19 | 0x1C..=0x1F);
    let start = &line[..line.len().min(MAX_LINE)];
    if start.iter().fold(b' ', |least, &byte| least.min(byte)) < b' '
        && let Some(byte) = start.iter().copied().find(is_binary)
    {
        return Some(format!(
            "binary data (byte {byte:#04x}), not text; save it as CSV or plain text"
        ));
    }
    let too_long = || "the line is longer than 1 MiB; put each board on a line of its own".into();
    (line.len() > MAX_LINE).then(too_long)
}
