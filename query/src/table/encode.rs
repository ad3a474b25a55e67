//! Lays a table out as bytes.

use rayon::prelude::*;

use super::format::{CHUNK, Counts, FANOUTS, Header, Layout};
use crate::bubble::key::Ring;

/// What a table holds: a trie of answers in which equal runs are stored once.
pub struct Contents {
    /// The most clicks that were tried.
    pub depth: u8,
    /// The boards for each answer, with every turn of the rings counted.
    pub counts: Counts,
    /// Canonical rings in ascending order.
    pub rings: Vec<Ring>,
    /// For each ring and centre: 8 times its run of 625, plus the turn that its corners take first.
    pub cores: Vec<u32>,
    /// For each run and each value of the first corner, a run of 125.
    pub runs_of_625: Vec<u32>,
    /// For each run and each value of the second corner, a run of 25.
    pub runs_of_125: Vec<u32>,
    /// For each run and each value of the last two corners, the answer, or 6 beyond `depth`.
    pub runs_of_25: Vec<u8>,
}

impl Contents {
    /// The whole file.
    pub fn encode(&self) -> Vec<u8> {
        let entries = [self.runs_of_625.len(), self.runs_of_125.len(), self.runs_of_25.len()];
        let mut header = Header {
            depth: self.depth,
            rings: self.rings.len() as u32,
            runs: std::array::from_fn(|level| (entries[level] / FANOUTS[level]) as u32),
            counts: self.counts,
            checksum: 0,
        };
        let layout = Layout::of(&header);
        let mut file = vec![0; layout.file_size()];
        layout.rings.fill(&mut file, &self.rings.iter().map(|ring| ring.0).collect::<Vec<_>>());
        layout.levels[0].fill(&mut file, &self.cores);
        layout.levels[1].fill(&mut file, &self.runs_of_625);
        layout.levels[2].fill(&mut file, &self.runs_of_125);
        layout.levels[3].fill(&mut file, &self.runs_of_25);

        let (front, checksums) = file.split_at_mut(layout.checksums());
        let chunks = front[CHUNK..].par_chunks(CHUNK).zip(checksums.as_chunks_mut().0);
        chunks.for_each(|(chunk, checksum)| *checksum = crc32fast::hash(chunk).to_le_bytes());
        header.checksum = crc32fast::hash(checksums);
        front[..CHUNK].copy_from_slice(&header.encode());
        file
    }
}
