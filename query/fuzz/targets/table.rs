//! No edit of a table makes the reader panic, even with every checksum put right afterwards.

#![no_main]

use query::{Board, Solver, Table};

const TABLE: &[u8] = include_bytes!("../../tests/data/format-1.tbl");
const CHUNK: usize = 4096;
const HEADER_CHECKSUM: usize = 85;

fn reseal(file: &mut [u8]) {
    let chunks = (file.len() - CHUNK) / (CHUNK + 4);
    let (front, list) = file.split_at_mut((1 + chunks) * CHUNK);
    for (chunk, checksum) in front[CHUNK..].chunks(CHUNK).zip(list.as_chunks_mut().0) {
        *checksum = crc32fast::hash(chunk).to_le_bytes();
    }
    front[HEADER_CHECKSUM..][..4].copy_from_slice(&crc32fast::hash(list).to_le_bytes());
    let (fields, checksum) = front[..CHUNK].split_at_mut(CHUNK - 4);
    checksum.copy_from_slice(&crc32fast::hash(fields).to_le_bytes());
}

libfuzzer_sys::fuzz_target!(|edits: &[u8]| {
    let _ = Table::from_bytes("raw", edits.to_vec());

    let mut file = TABLE.to_vec();
    for &[low, middle, high, byte] in edits.as_chunks().0 {
        file[u32::from_le_bytes([low, middle, high, 0]) as usize % TABLE.len()] = byte;
    }
    reseal(&mut file);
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
