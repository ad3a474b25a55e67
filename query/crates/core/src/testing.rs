//! What the tests of all crates share.

use fearless_simd::Level;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::Board;

/// The same cases in every run.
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
    cells.prop_map(|cells| Board::new(cells).expect("these are cell values"))
}

/// Plain scalar code, and then each instruction set that this processor has.
pub fn levels() -> Vec<Level> {
    let mut levels = vec![Level::fallback(), Level::baseline()];
    #[cfg(target_arch = "x86_64")]
    levels.extend(
        [Level::new().as_sse4_2().map(Level::Sse4_2), Level::new().as_avx2().map(Level::Avx2)]
            .into_iter()
            .flatten(),
    );
    levels.push(Level::new());
    levels.dedup_by_key(|level| std::mem::discriminant(level));
    levels
}

/// The emulator that Cargo runs the tests under, if it must start the programs as well.
pub fn emulator() -> Option<String> {
    let arch = std::env::consts::ARCH.to_uppercase();
    let runner = std::env::var(format!("CARGO_TARGET_{arch}_UNKNOWN_LINUX_GNU_RUNNER"));
    runner.ok().filter(|_| cfg!(target_os = "linux"))
}

/// A command for a program that was built with the tests.
pub fn command(program: &str) -> std::process::Command {
    let emulator = emulator().unwrap_or_default();
    let mut words = emulator.split_whitespace().chain([program]);
    let mut command = std::process::Command::new(words.next().unwrap_or(program));
    command.args(words);
    command
}
