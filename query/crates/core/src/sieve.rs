//! Saves the lookups of boards that the search's lower bound already rules out: 43% of uniform
//! boards, and hardly any dense ones.

use crate::bubble::{Board, MAX_CLICKS, search};

/// The boards that show whether sifting pays.
const SAMPLE: usize = 64;
/// A lookup takes at least as long as sifting so many boards.
const LOOKUP_COST: usize = 8;

/// Tells which boards need a lookup.
#[derive(Clone, Copy)]
pub struct Sieve {
    /// Boards that surely take more clicks are dropped. With `None`, all are kept.
    limit: Option<u8>,
}

impl Sieve {
    pub const KEEP_ALL: Self = Self { limit: None };

    /// A sieve for `limit` clicks, if it drops enough of these boards to repay its cost.
    ///
    /// A few boards at the full limit are all kept, so that `query verify` tests the table on them.
    pub fn for_boards(boards: &[Board], limit: u8) -> Self {
        let sieve = Self { limit: Some(limit) };
        let pays = match boards.get(..SAMPLE) {
            Some(sample) => {
                sample.iter().filter(|&&board| !sieve.keeps(board)).count() >= SAMPLE / LOOKUP_COST
            }
            None => limit < MAX_CLICKS,
        };
        if pays { sieve } else { Self::KEEP_ALL }
    }

    #[inline(always)]
    pub fn keeps(self, board: Board) -> bool {
        self.limit.is_none_or(|limit| !search::is_ruled_out(board.0, limit.into()))
    }

    /// Whether it may drop any board.
    #[inline(always)]
    pub fn is_on(self) -> bool {
        self.limit.is_some()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{boards, seeded};

    proptest! {
        #![proptest_config(seeded(50))]

        #[test]
        fn only_boards_beyond_the_limit_are_dropped(
            boards in prop::collection::vec(boards(), SAMPLE),
            limit in 1..=2_u8,
        ) {
            let sieve = Sieve::for_boards(&boards, limit);
            prop_assert!(sieve.is_on());
            for board in boards {
                prop_assert!(sieve.keeps(board) || search::fewest_clicks(board, limit).is_none());
            }
        }
    }
}
