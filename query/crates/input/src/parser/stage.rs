//! How far the parser has got with a file.

use crate::dialect::Dialect;
use crate::nested::Nested;
use crate::rows::Rows;

/// All that decides how the next row is read.
#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    /// Above the first row.
    Head,
    /// There were rows, but no good one. Those of about four cells are put together as if they were.
    Unsettled {
        rows: Rows,
        had_others: bool,
    },
    Lines(Dialect, Rows),
    Nested(Nested),
    Ended,
}

impl Stage {
    pub fn is_between_boards(&self) -> bool {
        match self {
            Self::Lines(_, rows) => rows.is_between_boards(),
            Self::Nested(nested) => nested.is_between_boards(),
            _ => false,
        }
    }

    /// Whether a good board reads the same now as at `rest`, a stage between boards.
    #[inline]
    pub fn reads_like(&self, rest: &Self) -> bool {
        match (self, rest) {
            (Self::Lines(own, rows), Self::Lines(other, _)) => {
                rows.is_between_boards() && own == other
            }
            _ => self == rest,
        }
    }
}
