//! What the unit tests share.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::Board;

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(2380),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Uniform boards, dense ones with long cascades, and sparse ones.
pub fn boards() -> impl Strategy<Value = Board> {
    let cells = prop_oneof![
        prop::array::uniform16(0..=4_u8),
        prop::array::uniform16(prop_oneof![0..=4_u8, 3..=4_u8, Just(4)]),
        prop::array::uniform16(prop_oneof![2 => Just(0), 1 => 2..=4_u8]),
    ];
    cells.prop_map(|cells| Board::new(cells).unwrap())
}
