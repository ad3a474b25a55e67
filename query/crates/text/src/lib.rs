//! What all crates that read or show users' text share.
//!
//! [`printable`], [`shown`] and [`excerpt`] make untrusted bytes safe for a message, and [`decode`]
//! turns UTF-16 into UTF-8.

mod numbers;
mod printable;
mod utf16;

pub use self::numbers::{natural_order, plain_integer};
pub use self::printable::{counted, excerpt, printable, printable_lines, shortened, shown};
pub use self::utf16::{Decoded, decode};
