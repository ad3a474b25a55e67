//! Why a table cannot be used.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use super::format::VERSION;

/// A table that cannot be read or trusted. The message names the file and says how to rebuild it.
#[derive(Debug, thiserror::Error)]
pub struct TableError {
    pub(super) path: PathBuf,
    pub(super) fault: Fault,
}

impl TableError {
    /// Whether the file is a broken table, as opposed to missing, unreadable, newer or no table.
    pub fn is_damage(&self) -> bool {
        !matches!(self.fault, Fault::Io(_) | Fault::OtherKind | Fault::Newer(_))
    }
}

impl fmt::Display for TableError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (advice, force) = match self.fault {
            Fault::Io(_) => ("build a table", ""),
            Fault::OtherKind => ("name another file, or rebuild this one", " --force"),
            Fault::Newer(_) => ("upgrade, or rebuild it", " --force"),
            // Its checksums pass, so the builder would keep it.
            Fault::Contradiction => ("rebuild it", " --force"),
            _ => ("rebuild it", ""),
        };
        let path = self.path.display();
        write!(f, "{path}: {}; {advice} with ", self.fault)?;
        if force.is_empty() && self.path == Path::new(super::CHECKOUT_PATH) {
            write!(f, "\"make tables\" or ")?;
        }
        write!(f, "\"build-tables{force} --out {path}\"")
    }
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("the file is empty")]
    Empty,
    #[error("not a Bubble table")]
    OtherKind,
    #[error("format version {0} is newer than this program, which reads version {VERSION}")]
    Newer(u32),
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
