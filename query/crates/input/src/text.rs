//! From bytes to UTF-8, a piece at a time.

use std::io::{self, ErrorKind, Read};

use bubble_text::{Decoded, decode};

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
