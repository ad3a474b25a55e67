//! A look at the top of a file, before its boards are read.

use std::io::Read;

use crate::batch::InputEvent;
use crate::error::InputError;
use crate::grammar::header::Header;
use crate::grammar::options::Options;
use crate::parser::Parser;
use crate::puzzle::Puzzle;
use crate::text::Pieces;

/// Reads up to the first row, and a little beyond. It fails if reading ends before any row, as it
/// does if the options ask for an echo that the file cannot have. Lists in brackets have no header.
pub fn read_header<P: Puzzle>(source: impl Read, options: Options) -> Result<Header, InputError> {
    let mut parser = Parser::new(P::GAME, options, None);
    let mut pieces = Pieces::new(source, 4096);
    let mut buffer = Vec::new();
    while parser.file.is_in_head() {
        let len = pieces.read(&mut buffer);
        parser.take_in(len.as_ref().map(|&len| &buffer[..len]));
    }
    if let Some(header) = parser.file.header.as_deref() {
        return Ok(header.clone());
    }
    match parser.take_output().events.pop() {
        Some((_, InputEvent::Error(error))) if error.is_fatal() => Err(error),
        _ => Ok(Header::default()),
    }
}
