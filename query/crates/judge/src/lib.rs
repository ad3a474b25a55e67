//! Tests, checking and grading for both problems. It parses no arguments and prints nothing.

#![expect(missing_docs, reason = "it is no API, and most names say it all")]

pub mod contest;
pub mod figures;
pub mod launcher;
pub mod mistakes;
pub mod problem;
pub mod process;
pub mod program;
pub mod sheet;
pub mod suite;
pub mod toolchain;
pub mod verdict;
