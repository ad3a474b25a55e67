//! What can be wrong with a table, whatever its file is called.

use std::io;

#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("cannot map its {} MB into memory: {cause}", size.div_ceil(1_000_000))]
    Unmappable { size: u64, cause: io::Error },
    #[error("overwritten while in use")]
    Overwritten,
    #[error("the file is empty")]
    Empty,
    #[error("not a Bubble table")]
    OtherKind,
    #[error("format version {found} is newer than this program, which reads version {known}")]
    Newer { found: u32, known: u32 },
    #[error("cut short inside its header ({0} bytes)")]
    CutInHeader(usize),
    #[error("cut short ({found} of {expected} bytes)")]
    CutShort { found: u64, expected: u64 },
    #[error("damaged ({found} bytes where {expected} belong)")]
    TooLong { found: u64, expected: u64 },
    #[error("damaged (the chunk at byte {0} fails its checksum)")]
    BadChunk(usize),
    #[error("damaged (an entry points outside the table)")]
    Dangling,
    #[error("damaged (an entry is no answer)")]
    NoAnswer,
    #[error("damaged (its answers contradict the rules)")]
    Contradiction,
    #[error("damaged ({0})")]
    Damaged(&'static str),
}
