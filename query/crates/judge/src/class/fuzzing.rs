//! The readers that the fuzzers call, with no file between.

use std::path::PathBuf;

use anyhow::Result;
use bubble_languages::Decoder;

use super::archive::Step;
use super::roster::Roster;
use super::walk::Kind;

pub fn roster(file: &[u8]) -> Result<Roster> {
    Roster::from_reader(file)
}

/// Where a zip's entry of this name is put, from the folder that the zip is unpacked in.
pub fn place_of_entry(name: &[u8]) -> PathBuf {
    Step::new(&Decoder::default().decode(name), Kind::File, 0).name
}
