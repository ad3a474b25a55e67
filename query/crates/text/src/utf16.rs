//! Files that Windows saved as "Unicode".

use std::io::{self, Chain, Cursor, Read};

use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

/// What [`decode`] returns.
pub type Decoded<R> = DecodeReaderBytes<Chain<Cursor<Vec<u8>>, R>, Vec<u8>>;

/// Turns UTF-16 into UTF-8, if it starts with a byte-order mark or an ASCII character. Any other
/// bytes pass as they are.
pub fn decode<R: Read>(mut source: R) -> io::Result<Decoded<R>> {
    let mut start = Vec::new();
    source.by_ref().take(2).read_to_end(&mut start)?;
    let unmarked = match start[..] {
        [1..=0x7F, 0] => Some(UTF_16LE),
        [0, 1..=0x7F] => Some(UTF_16BE),
        _ => None,
    };
    let source = Cursor::new(start).chain(source);
    Ok(DecodeReaderBytesBuilder::new().encoding(unmarked).utf8_passthru(true).build(source))
}
