//! From bytes to UTF-8, a piece at a time.

use std::io::{self, Chain, Cursor, ErrorKind, Read};

use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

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

/// Decoded text in pieces, each as much as one read gives.
pub struct Pieces<R> {
    /// The source, until the first read. Decoding starts only then, as it may wait for input.
    unread: Option<R>,
    decoded: Option<Decoded<R>>,
    size: usize,
    max_size: usize,
}

impl<R: Read> Pieces<R> {
    pub fn new(source: R, max_size: usize) -> Self {
        // Reads start small, so that one board touches little memory.
        Self { unread: Some(source), decoded: None, size: max_size.min(4096), max_size }
    }

    /// Reads into `buffer`, and returns the length of the piece, which is 0 at the end.
    pub fn read(&mut self, buffer: &mut Vec<u8>) -> io::Result<usize> {
        if let Some(source) = self.unread.take() {
            self.decoded = Some(decode(source)?);
        }
        let Some(decoded) = &mut self.decoded else { return Ok(0) };
        buffer.resize(self.size, 0);
        loop {
            match decoded.read(buffer) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Ok(len) if 2 * len > self.size => {
                    self.size = self.max_size;
                    return Ok(len);
                }
                result => return result,
            }
        }
    }
}
