//! Any bytes are refused, or are a roster whose rows are as wide as its header and list each student
//! once, in order.

#![no_main]

use bubble_judge::class::fuzzing::roster;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(roster) = roster(bytes) else { return };
    assert!(roster.rows.iter().all(|(cells, _)| cells.len() == roster.header.len()));
    let students = Vec::from_iter(roster.rows.iter().filter_map(|&(_, student)| student));
    assert!(!students.is_empty() && students.iter().copied().eq(0..students.len()));
});
