//! The table's bytes: the header, the arrays and their entries, and the checksums. Only this module
//! knows where they lie and what an entry means; `packed.rs` cuts an array into its entries.
//! `docs/table-format.md` describes each byte.

use std::ops::Range;

use bincode::config::Config;
use rayon::prelude::*;

use super::fault::Fault;
use super::packed::{Packed, WORD_BYTES};
use crate::bubble::key::{RINGS, Ring, SETTINGS};
use crate::bubble::quad::Quads;
use crate::bubble::symmetry::Symmetry;
use crate::bubble::{Answer, MAX_CLICKS};
use crate::prefetch::prefetch_near;

const MAGIC: [u8; 8] = *b"BUBBLE\x1a\n";
pub const VERSION: u32 = 1;
/// The size of the header, and of each part of the body that has its own checksum.
const CHUNK: usize = 4096;
/// The entries in a run of each level below the cores.
const FANOUTS: [usize; 3] = [5, 5, 25];
/// The width of an answer's code.
const CODE_BITS: u32 = 3;

/// For each value of the first corner, a [`RunOf125`]'s number.
pub type RunOf625 = [u32; FANOUTS[0]];
/// For each value of the second corner, a [`RunOf25`]'s number.
pub type RunOf125 = [u32; FANOUTS[1]];
/// For each value of the last two corners, the [`code`] of the answer.
pub type RunOf25 = [u8; FANOUTS[2]];

/// Boards for each answer from 0 to 5, then those that take more clicks than the table's depth.
pub type Counts = [u64; MAX_CLICKS as usize + 2];

/// The ring that an entry of the list of rings stands for.
pub(super) fn ring(entry: usize) -> Result<Ring, Fault> {
    if entry < RINGS { Ok(Ring(entry as u32)) } else { Err(Fault::Damaged("an entry is no ring")) }
}

/// A core's entry: the number of its run of 625, and the symmetry that its corners take first.
pub fn core_entry(run: u32, symmetry: Symmetry) -> u32 {
    run << Symmetry::BITS | symmetry.index() as u32
}

/// The parts of a [`core_entry`].
#[inline(always)]
pub(super) fn split_core_entry(entry: usize) -> (usize, Symmetry) {
    (entry >> Symmetry::BITS, Symmetry::from_bits(entry))
}

/// Like [`split_core_entry`], but in 32 bits, and it applies the symmetry to `corners`.
#[inline(always)]
pub(super) fn follow_core_entry(entry: u32, corners: Quads) -> (u32, Quads) {
    (entry >> Symmetry::BITS, corners.turned(entry))
}

/// The places of a run's entries in level 1, 2 or 3.
#[inline(always)]
pub(super) fn entries_of(level: usize, run: usize) -> Range<usize> {
    run * FANOUTS[level - 1]..(run + 1) * FANOUTS[level - 1]
}

/// The place of a run's entry for a setting of the corners, in level 1, 2 or 3.
#[inline(always)]
pub(super) fn entry_for(level: usize, run: usize, corners: u16) -> usize {
    let digits = match level {
        1 => corners / 125,
        2 => corners / 25 % 5,
        _ => corners % 25,
    };
    entries_of(level, run).start + usize::from(digits)
}

/// Like [`entry_for`], given the value of each corner, and in 32 bits.
#[inline(always)]
pub(super) fn entry_for_values(level: usize, run: u32, corners: [u32; 4]) -> u32 {
    let digits = match level {
        1 => corners[0],
        2 => corners[1],
        _ => 5 * corners[2] + corners[3],
    };
    run * FANOUTS[level - 1] as u32 + digits
}

/// What is stored for these clicks, or for more than the table's depth.
pub fn code(clicks: Option<u8>) -> u8 {
    clicks.unwrap_or(Answer::MORE.0)
}

/// The answer of a [`code`].
#[inline(always)]
pub(super) fn answer(code: usize) -> Result<Answer, Fault> {
    if code <= Answer::MORE.0.into() { Ok(Answer(code as u8)) } else { Err(Fault::NoAnswer) }
}

fn encoding() -> impl Config {
    bincode::config::standard().with_fixed_int_encoding().with_limit::<CHUNK>()
}

#[derive(Clone, Debug, bincode::Encode, bincode::Decode)]
pub struct Header {
    pub depth: u8,
    pub rings: u32,
    /// The distinct runs of 625, 125 and 25 answers.
    pub runs: [u32; 3],
    pub counts: Counts,
    /// The checksum of the list of chunk checksums, and so of the whole body.
    pub checksum: u32,
}

impl Header {
    fn encode(&self) -> [u8; CHUNK] {
        let mut page = [0; CHUNK];
        let (fields, checksum) = page.split_at_mut(CHUNK - 4);
        bincode::encode_into_slice((MAGIC, VERSION, self), fields, encoding()).expect("it fits");
        checksum.copy_from_slice(&checksum_of(fields));
        page
    }

    /// Reads the header at the start of a file.
    pub(super) fn decode(file: &[u8]) -> Result<Self, Fault> {
        if file.is_empty() {
            return Err(Fault::Empty);
        }
        if !file.starts_with(&MAGIC) && !MAGIC.starts_with(file) {
            return Err(Fault::OtherKind);
        }
        // The version comes first, as a later one may change everything after it.
        let Ok(((_, version), start)) =
            bincode::decode_from_slice::<([u8; 8], u32), _>(file, encoding())
        else {
            return Err(Fault::CutInHeader(file.len()));
        };
        if version > VERSION {
            return Err(Fault::Newer { found: version, known: VERSION });
        }
        let page = file.get(..CHUNK).ok_or(Fault::CutInHeader(file.len()))?;
        let (fields, checksum) = page.split_at(CHUNK - 4);
        if checksum != checksum_of(fields) {
            return Err(Fault::Damaged("the header fails its checksum"));
        }
        match bincode::decode_from_slice::<Self, _>(&fields[start..], encoding()) {
            Ok((header, _)) if version == VERSION && (1..=MAX_CLICKS).contains(&header.depth) => {
                Ok(header)
            }
            _ => Err(Fault::Damaged("the header makes no sense")),
        }
    }
}

/// The places of the parts. They follow from the header alone.
#[derive(Clone, Copy)]
pub struct Sections {
    pub rings: Packed,
    /// The cores, then the runs of 625, 125 and 25. Each points into the next.
    pub levels: [Packed; 4],
    /// The chunks between the header and the checksums.
    pub chunks: usize,
}

impl Sections {
    pub fn of(header: &Header) -> Self {
        let bits_below = |count: usize| count.next_power_of_two().ilog2().max(1);
        let rings = header.rings as usize;
        let runs = header.runs.map(|count| count as usize);
        let mut end = CHUNK;
        let mut next = |len, width| {
            let packed = Packed { start: end, len, width };
            end = packed.end();
            packed
        };
        let ring_list = next(rings, bits_below(RINGS));
        let levels = [
            next(rings * SETTINGS, bits_below(runs[0]) + Symmetry::BITS),
            next(runs[0] * FANOUTS[0], bits_below(runs[1])),
            next(runs[1] * FANOUTS[1], bits_below(runs[2])),
            next(runs[2] * FANOUTS[2], CODE_BITS),
        ];
        Self { rings: ring_list, levels, chunks: (end + WORD_BYTES).div_ceil(CHUNK) - 1 }
    }

    /// The number of runs in level 1, 2 or 3.
    pub fn runs(&self, level: usize) -> usize {
        self.levels[level].len / FANOUTS[level - 1]
    }

    pub fn file_size(&self) -> usize {
        self.list_start() + 4 * self.chunks
    }

    /// The chunk that holds this byte of the file, which must lie in the body.
    #[inline(always)]
    pub fn chunk_of(byte: usize) -> usize {
        byte / CHUNK - 1
    }

    /// Checks a chunk, and meanwhile loads a `later` one into the cache. The processor's own
    /// prefetching stops at the end of each page, and so of each chunk.
    pub fn check_chunk(
        &self,
        file: &[u8],
        chunk: usize,
        later: Option<usize>,
    ) -> Result<(), Fault> {
        /// Asking for a whole chunk at once would stall the processor, and then leave the memory idle.
        const HALF: usize = CHUNK / 2;
        let halves = file.as_chunks::<HALF>().0;
        let mut checksum = crc32fast::Hasher::new();
        for half in 0..2 {
            if let Some(later) = later {
                prefetch_near(halves, 2 * (1 + later) + half);
            }
            checksum.update(&halves[2 * (1 + chunk) + half]);
        }
        let stored = &file[self.list_start() + 4 * chunk..][..4];
        if stored == checksum.finalize().to_le_bytes() {
            Ok(())
        } else {
            Err(Fault::BadChunk((1 + chunk) * CHUNK))
        }
    }

    /// What [`Header::checksum`] should be.
    pub fn checksum_of_list(&self, file: &[u8]) -> u32 {
        crc32fast::hash(&file[self.list_start()..])
    }

    /// Writes the checksums of the body, and then the header.
    pub fn seal(&self, file: &mut [u8], header: Header) {
        let (front, list) = file.split_at_mut(self.list_start());
        let chunks = front[CHUNK..].par_chunks(CHUNK).zip(list.as_chunks_mut().0);
        chunks.for_each(|(chunk, checksum)| *checksum = checksum_of(chunk));
        let header = Header { checksum: self.checksum_of_list(file), ..header };
        file[..CHUNK].copy_from_slice(&header.encode());
    }

    fn list_start(&self) -> usize {
        (1 + self.chunks) * CHUNK
    }
}

fn checksum_of(bytes: &[u8]) -> [u8; 4] {
    crc32fast::hash(bytes).to_le_bytes()
}

/// Puts right the checksums of an edited copy of `original`, so that a test gets past them. A
/// header whose fields make no sense is left as it is.
#[cfg(feature = "testing")]
pub fn reseal(edited: &mut [u8], original: &[u8]) {
    let sections = Sections::of(&Header::decode(original).expect("the original is a table"));
    let (fields, checksum) = edited[..CHUNK].split_at_mut(CHUNK - 4);
    checksum.copy_from_slice(&checksum_of(fields));
    if let Ok(header) = Header::decode(edited) {
        sections.seal(edited, header);
    }
}

/// What a table holds: a trie of answers in which equal runs are stored once.
pub struct Contents {
    /// The most clicks that were tried.
    pub depth: u8,
    /// The boards for each answer, with every symmetry of the rings counted.
    pub counts: Counts,
    /// Canonical rings in ascending order.
    pub rings: Vec<Ring>,
    /// A [`core_entry`] for each core.
    pub cores: Vec<u32>,
    /// Level 1.
    pub runs_of_625: Vec<RunOf625>,
    /// Level 2.
    pub runs_of_125: Vec<RunOf125>,
    /// Level 3.
    pub runs_of_25: Vec<RunOf25>,
}

impl Contents {
    /// The whole file.
    pub fn encode(&self) -> Vec<u8> {
        let runs = [self.runs_of_625.len(), self.runs_of_125.len(), self.runs_of_25.len()];
        let header = Header {
            depth: self.depth,
            rings: self.rings.len() as u32,
            runs: runs.map(|count| count as u32),
            counts: self.counts,
            checksum: 0,
        };
        let sections = Sections::of(&header);
        let mut file = vec![0; sections.file_size()];
        sections.rings.fill(&mut file, &Vec::from_iter(self.rings.iter().map(|ring| ring.0)));
        sections.levels[0].fill(&mut file, &self.cores);
        sections.levels[1].fill(&mut file, self.runs_of_625.as_flattened());
        sections.levels[2].fill(&mut file, self.runs_of_125.as_flattened());
        sections.levels[3].fill(&mut file, self.runs_of_25.as_flattened());
        sections.seal(&mut file, header);
        file
    }
}
