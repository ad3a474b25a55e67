//! No edit of a table makes the reader panic, even with every checksum put right afterwards. The first
//! byte picks what is then done with the table, and each three after it are a place and its new byte.

#![no_main]

use std::array::from_fn;
use std::sync::LazyLock;

use bubble_core::bubble::key::Ring;
use bubble_core::table::{Contents, Table, reseal, stored_answers};
use bubble_core::{Board, Solver};

const HEADER: usize = 4096;
/// The header's fields. The rest of it is zeros, which no edit is spent on.
const FIELDS: usize = 89;

/// The empty ring alone, in one chunk. No number of runs is a power of two, so an edited entry can
/// point past them.
static TABLE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    // Handing work to other threads would take longer than the work.
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global().unwrap();
    let run = |first: usize| from_fn(|entry| (first + entry) as u32 % 5);
    let contents = Contents {
        depth: 5,
        counts: [0; _],
        rings: vec![Ring(0)],
        cores: (0..625).map(|core| core % 40).collect(),
        runs_of_625: (0..5).map(run).collect(),
        runs_of_125: (0..5).map(run).collect(),
        runs_of_25: (0..5).map(|first| from_fn(|entry| (first + entry) as u8 % 7)).collect(),
    };
    contents.encode()
});

/// Boards with the empty ring, and enough of them for lookups in bulk.
static BOARDS: LazyLock<Vec<Board>> = LazyLock::new(|| {
    let board = |number: usize| {
        let mut cells = [0; 16];
        for (digit, cell) in [0, 5, 15, 6, 3, 9, 12, 10].into_iter().enumerate() {
            cells[cell] = (number * 191 / 5_usize.pow(digit as u32) % 5) as u8;
        }
        Board::new(cells).unwrap()
    };
    (0..2048).map(board).collect()
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = Table::from_bytes("raw", bytes.to_vec());

    let Some((&choice, edits)) = bytes.split_first() else { return };
    let mut file = TABLE.clone();
    for &[low, high, byte] in edits.as_chunks().0 {
        let place = usize::from(u16::from_le_bytes([low, high])) % 1024;
        file[if place < FIELDS { place } else { place - FIELDS + HEADER }] = byte;
    }
    reseal(&mut file, &TABLE);
    let Ok(table) = Table::from_bytes("edited", file) else { return };
    let board = BOARDS[usize::from(choice)];
    // The slow uses get few of the runs.
    match choice {
        0..4 => drop(stored_answers(&table, &BOARDS)),
        4..16 => drop(Solver::new(table).solution(board)),
        16..128 => drop(stored_answers(&table, &[board])),
        128.. => drop(table.verify()),
    }
});
