//! The table as a whole, on a tiny file of format 1 that every release must keep reading.

use fearless_simd::Level;
use proptest::prelude::*;
use proptest::strategy::ValueTree;

use super::bulk::BulkIndex;
use super::fault::Fault;
use super::format::{Header, Sections};
use super::packed::Packed;
use super::{Contents, Table, TableError};
use crate::bubble::key::{self, CENTRE, CORNERS, Ring};
use crate::bubble::symmetry::Symmetry;
use crate::bubble::{Answer, Board, search};
use crate::sieve::Sieve;
use crate::testing::{levels, seeded};

/// Depth 5 over four rings. Never regenerate it: add a file for each new format instead.
const FORMAT_1: &[u8] = include_bytes!("../../../../tests/data/format-1.tbl");

fn open(bytes: &[u8]) -> Result<Table, TableError> {
    Table::from_bytes("t.tbl", bytes.to_vec())
}

/// Every `step`th board of the table's rings, turned every way in turn.
fn covered_boards(step: usize) -> Vec<Board> {
    let rings = open(FORMAT_1).unwrap().rings().unwrap();
    let board = |index: usize| {
        let ring = rings[index / 390_625];
        let setting = (index % 390_625) as u32;
        let cells =
            ring.cells() | key::spell(setting / 625, &CENTRE) | key::spell(setting % 625, &CORNERS);
        Board(Symmetry::from_bits(index).apply(cells))
    };
    (0..rings.len() * 390_625).step_by(step).map(board).collect()
}

/// Puts right all the checksums of a file that was tampered with.
fn reseal(file: &mut [u8], header: Header) {
    Sections::of(&Header::decode(FORMAT_1).unwrap()).seal(file, header);
}

#[test]
fn format_1_opens_whole_and_agrees_with_the_search() {
    let table = open(FORMAT_1).unwrap();
    table.verify().unwrap();
    assert_eq!(table.format_version(), 1);
    assert_eq!(table.depth(), 5);
    assert_eq!(table.checksum(), 0xD87E_65F8);
    assert_eq!(table.counts(), [1, 28_586, 127_377, 328_208, 622_586, 964_794, 7_694_073]);

    let boards = covered_boards(73);
    let searched =
        boards.iter().map(|&board| search::fewest_clicks(board, 5).map_or(Answer::MORE, Answer));
    assert_eq!(table.look_up(&boards, Sieve::KEEP_ALL).unwrap(), Vec::from_iter(searched));
}

#[test]
fn bulk_lookups_agree_with_single_ones_on_every_instruction_set() {
    let table = open(FORMAT_1).unwrap();
    let mut boards = covered_boards(7);
    let not_covered = Board::new([4; 16]).unwrap();
    boards.insert(1000, not_covered);
    let single: Vec<Answer> =
        boards.iter().map(|&board| table.look_up_one(board).unwrap()).collect();
    assert_eq!(single[1000], Answer::MORE);

    let bulk = table.bulk_index(&boards, Sieve::KEEP_ALL).unwrap().unwrap();
    let sieve = Sieve::for_boards(&boards[..1], 4);
    let sifted = |(&board, &answer)| if sieve.keeps(board) { answer } else { Answer::MORE };
    let sifted: Vec<Answer> = boards.iter().zip(&single).map(sifted).collect();
    assert!(sifted != single);
    for level in levels() {
        for len in [0, 1, 159, 160, 161, 512, 513, 2048, 2049, boards.len()] {
            let look_up = |sieve| bulk.look_up(level, &table.file, &boards[..len], sieve).unwrap();
            assert!(look_up(Sieve::KEEP_ALL) == single[..len], "{len} boards");
            assert!(look_up(sieve) == sifted[..len], "{len} boards, sifted");
        }
    }
}

#[test]
fn each_kind_of_bad_file_has_its_own_message() {
    let message = |bytes: &[u8]| open(bytes).unwrap_err().to_string();
    let rebuild = "; rebuild it with \"build-tables --out t.tbl\"";
    assert_eq!(message(b""), format!("t.tbl: the file is empty{rebuild}"));
    assert_eq!(
        message(&FORMAT_1[..5000]),
        format!("t.tbl: cut short (5000 of {} bytes){rebuild}", FORMAT_1.len())
    );
    for len in [3, 10, 100] {
        assert_eq!(
            message(&FORMAT_1[..len]),
            format!("t.tbl: cut short inside its header ({len} bytes){rebuild}")
        );
    }
    assert!(message(&[FORMAT_1, b"x"].concat()).contains("damaged"));
    assert!(message(b"2 4 3 4\n2 2 4 4\n").contains("not a Bubble table"));
    assert!(
        message(b"BUBBLE\x1a\n\x02\0\0\0")
            .contains("version 2 is newer than this program, which reads version 1")
    );
}

#[test]
fn a_few_boards_or_many_alike_read_only_what_they_need() {
    let boards = covered_boards(1009);
    let sections = open(FORMAT_1).unwrap().sections;
    let mut file = FORMAT_1.to_vec();
    file[sections.levels[3].end() - 1] ^= 1;
    let table = open(&file).unwrap();
    // A slow moment must not pass for a slow disk.
    table.is_cold.set(false).unwrap();
    assert_eq!(table.look_up(&boards[..1], Sieve::KEEP_ALL).unwrap(), [Answer(0)]);
    assert_eq!(table.look_up(&[boards[0]; 5000], Sieve::KEEP_ALL).unwrap(), [Answer(0); 5000]);
    assert!(table.verify().unwrap_err().is_damage());
}

#[test]
fn a_long_batch_that_is_spread_over_the_table_checks_all_of_it() {
    let file = all_take_one().encode();
    let sample = |cells: std::ops::RangeInclusive<u8>| {
        let boards = prop::array::uniform16(cells).prop_map(|cells| Board::new(cells).unwrap());
        let mut runner = proptest::test_runner::TestRunner::new(seeded(1));
        prop::collection::vec(boards, 3000).new_tree(&mut runner).unwrap().current()
    };
    for (cells, expected, checks_all) in
        [(0..=4, 0, false), (0..=4, 1 << 20, true), (2..=4, 1 << 20, false)]
    {
        let table = open(&file).unwrap();
        table.is_cold.set(false).unwrap();
        table.expect_boards(expected);
        assert_eq!(table.look_up(&sample(cells), Sieve::KEEP_ALL).unwrap(), [Answer(1); 3000]);
        assert_eq!(table.file.have_all_passed(), checks_all);
    }
}

const CHUNK: usize = 4096;

/// Where each chunk of the body starts.
fn chunk_starts() -> impl Iterator<Item = usize> {
    (1..=open(FORMAT_1).unwrap().sections.chunks).map(|number| number * CHUNK)
}

/// Zeros are valid entries, so only the checksum can tell that they are wrong.
#[test]
fn a_batch_of_any_size_fails_if_it_reads_a_damaged_chunk_and_is_right_if_not() {
    let good = open(FORMAT_1).unwrap();
    let bulk = BulkIndex::new(&good.rings().unwrap(), good.sections);
    for step in [1_000_003, 50_021, 10_007, 1009, 43] {
        let boards = covered_boards(step);
        let right = good.look_up(&boards, Sieve::KEEP_ALL).unwrap();
        let mut failures = 0;
        for start in chunk_starts() {
            let mut file = FORMAT_1.to_vec();
            file[start..][..CHUNK].fill(0);
            match bulk.look_up(Level::new(), &open(&file).unwrap().file, &boards, Sieve::KEEP_ALL) {
                Ok(answers) => assert!(answers == right, "byte {start}, {} boards", boards.len()),
                Err(Fault::BadChunk(at)) if at == start => failures += 1,
                Err(other) => panic!("byte {start} was used unchecked: {other}"),
            }
        }
        assert!(failures > 0);
        assert!(boards.len() > 2 || failures < chunk_starts().count(), "it checks too much");
    }
}

#[test]
fn an_entry_across_two_chunks_needs_both_to_pass() {
    for border in chunk_starts().skip(1) {
        // Its second entry starts in the last byte before the border.
        let array = Packed { start: border - 4, len: 2, width: 25 };
        for damaged in [border - 1, border] {
            let mut file = FORMAT_1.to_vec();
            file[damaged] ^= 1;
            let file = open(&file).unwrap().file;
            assert!(file.entry(array, 1).is_err() && file.entries(array).is_err());
            assert!(file.read_words(&[array.word_start(1)], &mut [0]).is_err());
        }
    }
}

#[test]
fn verify_recounts_the_body() {
    let mut file = FORMAT_1.to_vec();
    let mut header = Header::decode(FORMAT_1).unwrap();
    header.counts.swap(3, 4);
    reseal(&mut file, header);
    assert!(
        open(&file).unwrap().verify().unwrap_err().to_string().contains("differ from the header")
    );
}

/// A table with every ring.
fn all_take_one() -> Contents {
    let rings = Ring::all_canonical();
    Contents {
        depth: 1,
        counts: [0, 5_u64.pow(16), 0, 0, 0, 0, 0],
        cores: vec![0; rings.len() * 625],
        rings,
        runs_of_625: vec![[0; 5]],
        runs_of_125: vec![[0; 5]],
        runs_of_25: vec![[1; 25]],
    }
}

#[test]
fn a_table_of_every_board_is_held_to_the_known_counts() {
    let error = open(&all_take_one().encode()).unwrap().verify().unwrap_err();
    assert!(error.is_damage() && error.to_string().contains("not the known ones"), "{error}");
}

#[test]
#[cfg(unix)]
fn the_advice_can_be_pasted_into_a_shell() {
    for (path, word) in [("my t.tbl", "'my t.tbl'"), ("it's$x", r"'it'\''s$x'"), ("-t", "./-t")] {
        let advice = Table::from_bytes(path, Vec::new()).unwrap_err().to_string();
        assert!(advice.ends_with(&format!("\"build-tables --out {word}\"")), "{advice}");
    }
}

#[test]
fn what_is_encoded_comes_back() {
    let contents = Contents {
        depth: 1,
        counts: [0, 15_625, 0, 0, 0, 0, 375_000],
        rings: vec![Ring(0)],
        cores: vec![0; 625],
        runs_of_625: vec![[0; 5]],
        runs_of_125: vec![[0; 5]],
        runs_of_25: vec![std::array::from_fn(|setting| if setting == 7 { 1 } else { 6 })],
    };
    let table = open(&contents.encode()).unwrap();
    table.verify().unwrap();
    let boards = [6, 7].map(|setting| Board(key::spell(setting, &CORNERS)));
    assert_eq!(table.look_up(&boards, Sieve::KEEP_ALL).unwrap(), [Answer::MORE, Answer(1)]);
}

/// Places in the file, with many in the header and in the list of checksums.
fn places() -> impl Strategy<Value = usize> {
    prop_oneof![
        0..100_usize,
        4090..4200_usize,
        0..FORMAT_1.len(),
        FORMAT_1.len() - 100..FORMAT_1.len()
    ]
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn damage_never_changes_an_answer(place in places(), flips in 1..=255_u8) {
        let boards = covered_boards(1009);
        let right = open(FORMAT_1).unwrap().look_up(&boards, Sieve::KEEP_ALL).unwrap();
        let mut file = FORMAT_1.to_vec();
        file[place] ^= flips;
        if let Ok(table) = open(&file) {
            for (&board, &right) in boards.iter().zip(&right) {
                prop_assert!(table.look_up(&[board], Sieve::KEEP_ALL).ok().is_none_or(|found| found == [right]));
            }
            let in_bulk = table.look_up(&boards.repeat(3), Sieve::KEEP_ALL);
            prop_assert!(in_bulk.ok().is_none_or(|found| found == right.repeat(3)));
        }
        let message = open(&file).and_then(|table| table.verify()).unwrap_err().to_string();
        prop_assert!(message.starts_with("t.tbl: ") && message.contains("build-tables"), "{}", message);
    }

    #[test]
    fn nonsense_with_right_checksums_is_an_error_or_an_answer(
        edits in prop::collection::vec((places(), any::<u8>()), 1..50),
        sizes in prop::option::weighted(0.2, any::<(u32, [u32; 3])>()),
    ) {
        let mut file = FORMAT_1.to_vec();
        let mut header = Header::decode(FORMAT_1).unwrap();
        edits.into_iter().for_each(|(place, byte)| file[place] = byte);
        (header.rings, header.runs) = sizes.unwrap_or((header.rings, header.runs));
        reseal(&mut file, header);
        if let Ok(table) = open(&file) {
            let boards = covered_boards(1009);
            for answers in [table.look_up(&boards, Sieve::KEEP_ALL), table.look_up(&boards.repeat(3), Sieve::KEEP_ALL)] {
                prop_assert!(answers.iter().flatten().all(|&answer| (-1..=5).contains(&i32::from(answer))));
            }
            prop_assert!(table.verify().err().is_none_or(|error| error.is_damage()));
        }
    }
}
