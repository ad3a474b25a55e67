//! The lookup of `lookup.rs`, for many boards at once.
//!
//! A lookup is five dependent cache misses, and each may also wait for the processor to find its
//! page. Two things shorten the wait:
//!
//! - The boards of a large group are sorted by core, and so by ring class. The table numbers
//!   its runs in that order too, so boards that come together read from the same pages.
//! - Many boards go down the levels together, so that their misses overlap.
//!
//! Each loop does one small thing: the compiler vectorises the arithmetic, and the processor keeps
//! most prefetches in flight when nothing stands between them.

mod descent;
mod requests;

use fearless_simd::Level;

use self::requests::{Request, Requests};
use super::checked::CheckedFile;
use super::fault::Fault;
use super::packed::Packed;
use crate::bubble::key::{Ring, RingIndex};
use crate::bubble::{Answer, Board};
use crate::sieve::Sieve;

/// The boards that are sorted at a time. More gain nothing, as they push the table out of the cache.
const GROUP: usize = 1 << 19;
const _: () = assert!(GROUP <= Request::PLACES);

/// What takes the place of the binary search and of turning each board.
pub struct BulkIndex {
    rings: RingIndex,
    levels: [Packed; 4],
}

impl BulkIndex {
    /// Whether places in these levels fit the 32 bits that bulk lookups give them. In a table from
    /// `build-tables` they do.
    pub fn can_serve(levels: [Packed; 4]) -> bool {
        levels.iter().all(|level| level.len < Request::CORES)
    }

    pub fn new(rings: &[Ring], levels: [Packed; 4]) -> Self {
        Self { rings: RingIndex::new(rings), levels }
    }

    /// A board that the sieve drops, or whose ring is not listed, gets [`Answer::MORE`].
    pub(in crate::table) fn look_up(
        &self,
        simd: Level,
        file: &CheckedFile,
        boards: &[Board],
        sieve: Sieve,
    ) -> Result<Vec<Answer>, Fault> {
        let mut answers = vec![Answer::MORE; boards.len()];
        let mut requests = Requests::new(&self.rings, self.levels[0].len);
        for (boards, answers) in boards.chunks(GROUP).zip(answers.chunks_mut(GROUP)) {
            let requests = requests.for_boards(simd, boards, sieve);
            descent::answer(simd, file, self.levels, requests, answers)?;
        }
        Ok(answers)
    }
}
