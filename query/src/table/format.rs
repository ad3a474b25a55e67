//! The header, and where everything lies. `docs/table-format.md` describes each byte.

use bincode::config::Config;

use super::error::Fault;
use super::packed::Packed;
use crate::bubble::MAX_CLICKS;
use crate::bubble::key::{RINGS, SETTINGS};

const MAGIC: [u8; 8] = *b"BUBBLE\x1a\n";
pub const VERSION: u32 = 1;
/// The size of the header, and of each part of the body that has its own checksum.
pub const CHUNK: usize = 4096;
/// The entries in a run of each level below the cores.
pub const FANOUTS: [usize; 3] = [5, 5, 25];
/// The bits of a core's entry that hold the turn of its corners.
pub const TURN_BITS: u32 = 3;

/// Boards for each answer from 0 to 5, then those that take more clicks than the table's depth.
pub type Counts = [u64; MAX_CLICKS as usize + 2];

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
    pub fn encode(&self) -> [u8; CHUNK] {
        let mut page = [0; CHUNK];
        let (fields, checksum) = page.split_at_mut(CHUNK - 4);
        bincode::encode_into_slice((MAGIC, VERSION, self), fields, encoding()).expect("it fits");
        checksum.copy_from_slice(&crc32fast::hash(fields).to_le_bytes());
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
            return Err(Fault::Newer(version));
        }
        let page = file.get(..CHUNK).ok_or(Fault::CutInHeader(file.len()))?;
        let (fields, checksum) = page.split_at(CHUNK - 4);
        if checksum != crc32fast::hash(fields).to_le_bytes() {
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
pub struct Layout {
    pub rings: Packed,
    /// The cores, then the runs of 625, 125 and 25. Each points into the next.
    pub levels: [Packed; 4],
    /// The chunks between the header and the checksums.
    pub chunks: usize,
}

impl Layout {
    pub fn of(header: &Header) -> Self {
        let bits_below = |count: usize| count.next_power_of_two().ilog2().max(1);
        let (rings, runs) = (header.rings as usize, header.runs.map(|count| count as usize));
        let mut end = CHUNK;
        let mut next = |len, width| {
            let packed = Packed { start: end, len, width };
            end = packed.end();
            packed
        };
        let ring_list = next(rings, bits_below(RINGS));
        let levels = [
            next(rings * SETTINGS, bits_below(runs[0]) + TURN_BITS),
            next(runs[0] * FANOUTS[0], bits_below(runs[1])),
            next(runs[1] * FANOUTS[1], bits_below(runs[2])),
            next(runs[2] * FANOUTS[2], 3),
        ];
        // An entry is read as the eight bytes from its first.
        Self { rings: ring_list, levels, chunks: (end + 8).div_ceil(CHUNK) - 1 }
    }

    /// Where the list of checksums starts.
    pub fn checksums(&self) -> usize {
        (1 + self.chunks) * CHUNK
    }

    pub fn file_size(&self) -> usize {
        self.checksums() + 4 * self.chunks
    }
}
