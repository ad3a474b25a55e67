//! Any bytes read the same whole, where the fast paths apply, and a byte at a time, where none
//! does. The last byte picks the problem and the columns.

#![no_main]

use std::fmt::Debug;
use std::io::{self, Read};
use std::ops::RangeInclusive;

use bubble_core::{Board, Position};
use bubble_input::{Puzzle, Reader};

const COLUMNS: [Option<RangeInclusive<usize>>; 5] =
    [None, Some(1..=1), Some(2..=2), Some(2..=5), Some(2..=17)];

struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

fn compare<P: Puzzle + PartialEq + Debug>(text: &[u8], columns: Option<RangeInclusive<usize>>) {
    let read = |source: &mut dyn Read| {
        let mut reader = Reader::<P, _>::new(source);
        if let Some(columns) = columns.clone() {
            reader = reader.columns(columns);
        }
        (Vec::from_iter(&mut reader), reader.skipped_titles())
    };
    assert_eq!(read(&mut &*text), read(&mut Trickle(text)));
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&choice, text)) = bytes.split_last() else { return };
    let columns = COLUMNS[usize::from(choice / 2) % COLUMNS.len()].clone();
    if choice % 2 == 0 {
        compare::<Board>(text, columns);
    } else {
        compare::<Position>(text, columns);
    }
});
