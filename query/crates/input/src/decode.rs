//! Turns UTF-16 into UTF-8. Any other bytes pass as they are.

use std::io::{self, Read};

enum Encoding {
    Unknown,
    Bytes,
    Utf16(fn([u8; 2]) -> u16),
}

/// Never waits for more input than it needs to return something.
pub struct Decoder<R> {
    source: R,
    encoding: Encoding,
    /// Read, but not yet returned.
    pending: Vec<u8>,
}

impl<R: Read> Decoder<R> {
    pub fn new(source: R) -> Self {
        Self { source, encoding: Encoding::Unknown, pending: Vec::new() }
    }

    /// Like [`Read::read`], for a buffer of 64 bytes or more.
    pub fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            match self.encoding {
                Encoding::Unknown => {
                    self.source.by_ref().take(2).read_to_end(&mut self.pending)?;
                    self.encoding = match self.pending[..] {
                        [0xFF, 0xFE] | [1..=0x7F, 0] => Encoding::Utf16(u16::from_le_bytes),
                        [0xFE, 0xFF] | [0, 1..=0x7F] => Encoding::Utf16(u16::from_be_bytes),
                        [] => return Ok(0),
                        _ => Encoding::Bytes,
                    };
                }
                Encoding::Bytes if self.pending.is_empty() => return self.read_source(buffer),
                Encoding::Bytes => {
                    let len = self.pending.len();
                    buffer[..len].copy_from_slice(&std::mem::take(&mut self.pending));
                    return Ok(len);
                }
                Encoding::Utf16(unit) => {
                    let written = self.transcode(unit, buffer);
                    if written > 0 {
                        return Ok(written);
                    }
                    // Two bytes become three at most.
                    let half = buffer.len() / 2;
                    let read = self.read_source(&mut buffer[..half])?;
                    self.pending.extend_from_slice(&buffer[..read]);
                    if read == 0 && self.pending.is_empty() {
                        return Ok(0);
                    } else if read == 0 {
                        return Err(io::Error::other("the UTF-16 text ends inside a character"));
                    }
                }
            }
        }
    }

    /// Moves the whole characters of `pending` to `buffer`.
    fn transcode(&mut self, unit: fn([u8; 2]) -> u16, buffer: &mut [u8]) -> usize {
        let mut units = self.pending.as_chunks().0;
        if let [whole @ .., last] = units
            && (0xD800..0xDC00).contains(&unit(*last))
        {
            units = whole;
        }
        let mut written = 0;
        for character in char::decode_utf16(units.iter().map(|&pair| unit(pair))) {
            let character = character.unwrap_or(char::REPLACEMENT_CHARACTER);
            written += character.encode_utf8(&mut buffer[written..]).len();
        }
        self.pending.drain(..2 * units.len());
        written
    }

    fn read_source(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            match self.source.read(buffer) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => return result,
            }
        }
    }
}
