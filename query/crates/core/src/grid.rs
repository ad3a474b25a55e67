//! The statements' strict format.

use std::fmt;

/// Writes four lines of four numbers.
pub fn write<T: fmt::Display>(f: &mut fmt::Formatter<'_>, cells: [T; 16]) -> fmt::Result {
    cells.as_chunks().0.iter().try_for_each(|[a, b, c, d]| writeln!(f, "{a} {b} {c} {d}"))
}
