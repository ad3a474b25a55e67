//! Tests, checking and grading for both problems. It parses no arguments and prints nothing.

#![expect(missing_docs, reason = "it is no API, and most names say it all")]

pub mod audit;
pub mod case;
pub mod contest;
pub mod dealer;
mod folder;
pub mod launcher;
pub mod mistakes;
pub mod process;
pub mod program;
pub mod reply;
pub mod sheet;
pub mod strict;
pub mod suite;
pub mod suites;
pub mod toolchain;
