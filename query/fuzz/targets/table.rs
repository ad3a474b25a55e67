//! No edit of a table makes the reader panic, even with every checksum put right afterwards.

#![no_main]

use bubble_core::table::Table;
use bubble_core::{Board, Solver};

const TABLE: &[u8] = include_bytes!("../../tests/data/format-1.tbl");

libfuzzer_sys::fuzz_target!(|edits: &[u8]| {
    let _ = Table::from_bytes("raw", edits.to_vec());

    let mut file = TABLE.to_vec();
    for &[low, middle, high, byte] in edits.as_chunks().0 {
        file[u32::from_le_bytes([low, middle, high, 0]) as usize % TABLE.len()] = byte;
    }
    bubble_core::table::reseal(&mut file, TABLE);
    let Ok(table) = Table::from_bytes("edited", file) else { return };
    let _ = table.verify();

    // The table has the empty ring. The first call looks one board up, and the second is in bulk.
    let board = |number: usize| {
        let mut cells = [0; 16];
        cells[[0, 3, 5, 6, 9, 10, 12, 15][number % 8]] = (number / 8 % 5) as u8;
        Board::new(cells).unwrap()
    };
    let solver = Solver::new(table);
    let _ = solver.solution(board(edits.len()));
    let _ = solver.answer_all(&Vec::from_iter((0..5000).map(board)));
});
