//! The lookup of `lookup.rs`, for many boards at once.
//!
//! A lookup is five dependent cache misses. So thousands of boards go down the levels together, and
//! their misses overlap. Each loop does one small thing: the compiler vectorises the arithmetic, and
//! the processor keeps most loads in flight when nothing stands between them.

mod descent;
mod keys;

use fearless_simd::Level;

use self::descent::Descent;
use self::keys::{KeyMaker, STRETCH};
use super::checked::CheckedFile;
use super::fault::Fault;
use super::format::Sections;
use crate::bubble::key::{Ring, RingIndex};
use crate::bubble::{Answer, Board};
use crate::sieve::Sieve;

/// The boards that show how a batch is spread over the table.
pub const SAMPLE: usize = 256;

/// What takes the place of the binary search and of turning each board.
pub struct BulkIndex {
    rings: RingIndex,
    sections: Sections,
}

impl BulkIndex {
    /// Whether the 32 bits that bulk lookups count in are enough for this table. For one from
    /// `build-tables` they are.
    pub fn can_serve(sections: &Sections) -> bool {
        let bits = sections.levels.map(|level| level.len * level.width as usize);
        bits.into_iter().chain([sections.file_size()]).all(|count| count < 1 << 31)
    }

    pub fn new(rings: &[Ring], sections: Sections) -> Self {
        Self { rings: RingIndex::new(rings), sections }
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
        let mut maker = KeyMaker::new(simd, &self.rings, sieve);
        let mut descent = Descent::new(simd, file, self.sections.levels);
        // A place among the boards has 32 bits.
        for (boards, answers) in boards.chunks(1 << 31).zip(answers.chunks_mut(1 << 31)) {
            for (boards, first_place) in boards.chunks(STRETCH).zip((0..).step_by(STRETCH)) {
                if !descent.has_room_for(boards.len()) {
                    descent.finish(answers)?;
                }
                descent.add(maker.keys(boards, first_place));
            }
            descent.finish(answers)?;
        }
        Ok(answers)
    }

    /// Whether boards like these read all over the table. Those that keep to a few rings do not: ten
    /// million with the cells 2 to 4 read a sixth of its chunks.
    pub fn are_spread(&self, sample: &[Board; SAMPLE]) -> bool {
        /// Of uniform boards, 0.7 repeat a class of rings. With the cells 2 to 4, 35 do.
        const MOST_REPEATS: usize = 8;
        let class = |board: &Board| self.rings.find(Ring::of(board.0)).map(|(class, _)| class);
        let mut classes = Vec::from_iter(sample.iter().map(class));
        classes.sort_unstable();
        classes.dedup();
        SAMPLE - classes.len() <= MOST_REPEATS
    }
}
