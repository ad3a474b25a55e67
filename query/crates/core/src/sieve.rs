//! Saves the lookups of boards that the search's lower bound already rules out: 43% of uniform
//! boards, and hardly any dense ones.

use std::array::from_fn;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, mask8x16, u8x16, u64x8};

use crate::bubble::search::{self, BIAS};
use crate::bubble::{Answer, Board, MAX_CLICKS};

/// The boards that show whether sifting pays.
const SAMPLE: usize = 64;

/// Which boards were left open, a bit for each.
pub struct Sieve {
    level: Level,
    open: Vec<u16>,
}

impl Sieve {
    pub fn pays_for(boards: &[Board]) -> bool {
        let is_ruled_out = |board: &&Board| search::is_ruled_out(board.0, MAX_CLICKS.into());
        boards.iter().take(SAMPLE).filter(is_ruled_out).count() >= SAMPLE / 4
    }

    /// Also returns the boards that need an answer. Those after the last whole 16 all do.
    pub fn sift(level: Level, boards: &[Board]) -> (Self, Vec<Board>) {
        let (groups, rest) = boards.as_chunks::<16>();
        let (mut open, mut kept) = (vec![0; groups.len()], Vec::with_capacity(boards.len()));
        dispatch!(level, simd => for (open, group) in open.iter_mut().zip(groups) {
            for (half, boards) in group.as_chunks::<8>().0.iter().enumerate() {
                let cells = u64x8::from_slice(simd, &boards.map(|board| board.0));
                let stays = search::biased_least_clicks(cells).simd_le(BIAS + u64::from(MAX_CLICKS));
                let (bits, len) = (stays.to_bitmask() as u16, kept.len());
                kept.extend_from_slice(&cells.compress(stays).to_array().map(Board));
                kept.truncate(len + bits.count_ones() as usize);
                *open |= bits << (8 * half);
            }
        });
        kept.extend(rest);
        (Self { level, open }, kept)
    }

    /// The answers for all boards, given those for the open ones.
    pub fn spread(&self, mut found: Vec<Answer>) -> Vec<Answer> {
        let (mut all, len, mut next) =
            (Vec::with_capacity(16 * self.open.len() + 16), found.len(), 0);
        found.extend([Answer::MORE; 16]);
        dispatch!(self.level, simd => for &open in &self.open {
            let some = &found[next..next + 16];
            let some = u8x16::from_slice(simd, &from_fn::<_, 16, _>(|lane| some[lane].0));
            let spread = some.expand_merge(mask8x16::from_bitmask(simd, open.into()), Answer::MORE.0);
            all.extend_from_slice(&spread.to_array().map(Answer));
            next += open.count_ones() as usize;
        });
        all.extend(&found[next..len]);
        all
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{boards, levels, seeded};

    proptest! {
        #![proptest_config(seeded(50))]

        #[test]
        fn sifting_changes_no_answer_on_any_instruction_set(boards in prop::collection::vec(boards(), 0..100)) {
            let answer = |&board: &Board| search::fewest_clicks(board, 5).map_or(Answer::MORE, Answer);
            let plain: Vec<Answer> = boards.iter().map(answer).collect();
            for level in levels() {
                let (sieve, open) = Sieve::sift(level, &boards);
                prop_assert!(boards.len() < 64 || open.len() < boards.len());
                prop_assert_eq!(&sieve.spread(open.iter().map(answer).collect()), &plain);
            }
        }
    }
}
