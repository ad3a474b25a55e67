//! Binary files, and lines that are too long.

use crate::lines::MAX_LINE;

/// How files start that are often given by mistake, and what to say about each.
const SIGNATURES: [(&[u8], &str); 4] = [
    (b"\x1F\x8B", "this is a gzip file, not text; unpack it first, as with gunzip"),
    (
        b"PK\x03\x04",
        "this is a zip file, not text; unpack it first or, if it is a spreadsheet (.xlsx, .ods), \
         save it as CSV",
    ),
    (b"\xD0\xCF\x11\xE0", "this is an Office file such as .xls, not text; save it as CSV"),
    (b"\xFD7zXZ", "this is an xz file, not text; unpack it first, as with unxz"),
];

/// The error for a line that has binary data or is too long.
pub fn refusal(line: &[u8]) -> Option<String> {
    let start = &line[..line.len().min(MAX_LINE)];
    if let Some(byte) = first_binary_byte(start) {
        return Some(match SIGNATURES.iter().find(|(signature, _)| line.starts_with(signature)) {
            Some((_, cause)) => cause.to_string(),
            None => {
                format!("binary data (byte {byte:#04x}), not text; save it as CSV or plain text")
            }
        });
    }
    let too_long = "the line is longer than 1 MiB; put each board on a line of its own";
    (line.len() > MAX_LINE).then(|| too_long.into())
}

fn first_binary_byte(text: &[u8]) -> Option<u8> {
    // Most lines have no control byte, and this loop has no branch.
    if text.iter().fold(b' ', |least, &byte| least.min(byte)) == b' ' {
        return None;
    }
    // Escape, shift in and out, and Ctrl-Z occur in old encodings, so they count as text.
    text.iter().copied().find(|byte| matches!(byte, 0..=0x08 | 0x10..=0x19 | 0x1C..=0x1F))
}
