//! Cuts a stream into lines, in bounded memory.

use std::io::Read;

use super::decode::Decoder;
use super::error::InputError;

/// The longest line, in bytes.
const MAX_LINE: usize = 1 << 20;
/// The most that one read asks for: little enough to stay in the cache until it is parsed.
const READ_SIZE: usize = 256 << 10;

/// What the buffer holds next.
pub enum Next<'a> {
    /// A line's number, its text, and all the bytes that were consumed with it.
    Line(u64, &'a [u8], &'a [u8]),
    /// Only part of a line: call [`Lines::fill`].
    Starved,
    End,
}

/// The last line that was consumed.
#[derive(Clone, Copy, Default)]
pub struct Place {
    pub line: u64,
    pub after_cr: bool,
}

/// A line ends at LF or at CR, without waiting to see whether LF follows. Such an LF is consumed
/// with the next line.
pub struct Lines<R> {
    source: Decoder<R>,
    buffer: Vec<u8>,
    /// `buffer[start..end]` is unconsumed, and has no line end before `start + searched`.
    start: usize,
    end: usize,
    searched: usize,
    at_end: bool,
    place: Place,
}

impl<R: Read> Lines<R> {
    pub fn new(source: R) -> Self {
        let source = Decoder::new(source);
        Self {
            source,
            buffer: Vec::new(),
            start: 0,
            end: 0,
            searched: 0,
            at_end: false,
            place: Place::default(),
        }
    }

    pub fn next(&mut self) -> Result<Next<'_>, InputError> {
        let unread = &self.buffer[self.start..self.end];
        let first = usize::from(self.place.after_cr && unread.starts_with(b"\n"));
        let from = self.searched.max(first);
        let found = memchr::memchr2(b'\n', b'\r', &unread[from..]).map(|offset| from + offset);
        let text = &unread[first..found.unwrap_or(unread.len())];
        if found.is_none() && !self.at_end && text.len() <= MAX_LINE {
            self.searched = unread.len();
            return Ok(Next::Starved);
        }
        if found.is_none() && text.is_empty() {
            return Ok(Next::End);
        }

        self.place.line += 1;
        if let Some(byte) = text.iter().take(MAX_LINE).find(|&&byte| is_binary(byte)) {
            let cause =
                format!("binary data (byte {byte:#04x}), not text; save it as CSV or plain text");
            return Err(InputError::fatal(self.place.line, cause));
        }
        if text.len() > MAX_LINE {
            let cause = "the line is longer than 1 MiB; put each board on a line of its own";
            return Err(InputError::fatal(self.place.line, cause));
        }
        let consumed = &unread[..found.map_or(unread.len(), |end| end + 1)];
        self.place.after_cr = consumed.ends_with(b"\r");
        (self.start, self.searched) = (self.start + consumed.len(), 0);
        Ok(Next::Line(self.place.line, text, consumed))
    }

    /// Waits for more input.
    pub fn fill(&mut self) -> Result<(), InputError> {
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
        }
        // Reads start small, so that one board touches little memory.
        let size = self.buffer.len().clamp(4096, READ_SIZE);
        if self.buffer.len() < self.end + size {
            self.buffer.resize(self.end + size, 0);
        }
        let read = self.source.read(&mut self.buffer[self.end..][..size]);
        let read = read.map_err(|error| InputError::fatal(None, error.to_string()))?;
        if read == size && size < READ_SIZE {
            self.buffer.resize(self.end + READ_SIZE, 0);
        }
        self.end += read;
        self.at_end = read == 0;
        Ok(())
    }

    /// What was read and not yet consumed.
    pub fn unread(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// Consumes whole lines, of which the last ends as the one before them did.
    pub fn skip(&mut self, bytes: usize, lines: u64) {
        self.start += bytes;
        self.searched = self.searched.saturating_sub(bytes);
        self.place.line += lines;
    }

    pub fn place(&self) -> Place {
        self.place
    }
}

/// Control codes that no text has. Escape, shifts and Ctrl-Z occur in old encodings.
fn is_binary(byte: u8) -> bool {
    matches!(byte, 0..=0x08 | 0x10..=0x19 | 0x1C..=0x1F)
}
