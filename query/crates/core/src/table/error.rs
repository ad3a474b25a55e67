//! Why a table cannot be used, and what to do about it.

use std::fmt;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::fault::Fault;
use super::places::{CHECKOUT_PATH, rebuild_command};

/// What to do about a table that was overwritten while in use.
pub const AFTER_OVERWRITING: &str =
    "start again, and next time copy the new table beside the old one and rename it";

/// A table that cannot be read or trusted. The message names the file and says what to do.
#[derive(Debug, thiserror::Error)]
pub struct TableError {
    pub(super) path: PathBuf,
    pub(super) fault: Fault,
}

impl TableError {
    /// Whether the file is a broken table, as opposed to missing, unreadable, newer, no table, or
    /// overwritten while in use.
    pub fn is_damage(&self) -> bool {
        !matches!(
            self.fault,
            Fault::Io(_)
                | Fault::Unmappable { .. }
                | Fault::Overwritten
                | Fault::OtherKind
                | Fault::Newer { .. }
        )
    }
}

/// Whether the system would not map the file, which says nothing against the table.
pub fn is_unmappable(error: &TableError) -> bool {
    matches!(error.fault, Fault::Unmappable { .. })
}

impl fmt::Display for TableError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.path.display(), self.fault)?;
        let (advice, force) = match &self.fault {
            Fault::Unmappable { cause, .. } if cause.kind() == ErrorKind::OutOfMemory => {
                return write!(f, ", as under a limit on address space (ulimit -v)");
            }
            Fault::Io(cause) if cause.kind() == ErrorKind::NotFound => ("build a table", false),
            Fault::Io(_) | Fault::Unmappable { .. } => return Ok(()),
            Fault::Overwritten => return write!(f, "; {AFTER_OVERWRITING}"),
            Fault::OtherKind => ("name another file, or rebuild this one", true),
            Fault::Newer { .. } => ("upgrade, or rebuild it", true),
            // Its checksums and counts pass, so the builder would keep it.
            Fault::Contradiction => ("rebuild it", true),
            _ => ("rebuild it", false),
        };
        write!(f, "; {advice} with ")?;
        if !force && self.path == Path::new(CHECKOUT_PATH) {
            write!(f, "\"make tables\" or ")?;
        }
        write!(f, "\"{}\"", rebuild_command(&self.path, force))
    }
}
