//! The reader as a whole. The command-line tests add the files in `tests/data/inputs`.

use std::fmt::Debug;
use std::io::{self, Read};

use fearless_simd::Level;
use proptest::prelude::*;

use super::{InputError, Puzzle, Reader};
use bubble_core::testing::{boards, seeded};
use bubble_core::{Board, Position, g2048};

const A: &str = "2 4 3 4\n2 2 4 4\n3 3 2 2\n2 3 3 3\n";
const LINE: &str = "2 4 3 4 2 2 4 4 3 3 2 2 2 3 3 3\n";

/// A letter for each result: `A` for the board above, `b` for another, `e` for an error that
/// stands for a board, and `F` for a fatal one. Then the errors' messages.
fn summary(reader: impl Iterator<Item = Result<Board, InputError>>) -> (String, String) {
    let results: Vec<_> = reader.collect();
    let letters = results.iter().map(|result| match result {
        Ok(board) if board.to_string() == A => 'A',
        Ok(_) => 'b',
        Err(error) if error.is_fatal() => 'F',
        Err(_) => 'e',
    });
    let messages =
        results.iter().filter_map(|result| Some(format!("{}\n", result.as_ref().err()?)));
    (letters.collect(), messages.collect())
}

#[track_caller]
fn assert_reads(text: impl AsRef<[u8]>, letters: &str, message: &str) {
    let (found, messages) = summary(Reader::new(text.as_ref()));
    let text = text.as_ref().escape_ascii();
    assert!(found == letters && messages.contains(message), "{text}\ngave {found}\n{messages}");
}

#[test]
fn dress_comes_off() {
    for text in [
        "2434 2244 3322 2333",
        "\"2434224433222333\"",
        "2,4,3,4 2,2,4,4 3,3,2,2 2,3,3,3",
        "[2 4 3 4; 2 2 4 4; 3 3 2 2; 2 3 3 3]",
        "2,0;4,0;3,0;4,0;;\r2;2;4;4\r3;3;2;2\r2;3;3;3\r",
        "2,0\t4,0\t3,0\t4,0\n\t2 \t2\t\t4 4\t\n\"3,0\",'3',“2”,+2\n2e0 3. 03 0.3e1",
        "array([[2., 4., 3., 4.],\n       [2., 2., 4., 4.],\n [3, 3, 2, 2],\n [2, 3, 3, 3]], dtype=uint8)",
        "[\n [\n  [2, 4, 3, 4],\n  [2, 2, 4, 4],\n  [3, 3, 2, 2],\n  [2, 3, 3, 3]\n ]\n]\n",
        "```text\n2 4 3 4 # top, left; 1\n# 1 1 1 1\n2 2 4 4\n3 3 2 2\n2 3 3 3\n```\n",
        "2 4 3 4\r\r\n2 2 4 4\r\r\n3 3 2 2\r\r\n2 3 3 3\x1a",
        "Round 2\n2026-12-25 09:37\nsep=;\n1;;;\na;b;c;d\n2;4;3;4\n2;2;4;4\n3;3;2;2\n2;3;3;3",
        "2434\n\n2244\n\n3322\n\n2333\n",
    ] {
        assert_reads(text, "A", "");
    }
    assert_reads(b"R\xe9sultats \x93\xfa\n2\xa04\xa03\xa04\n2 2 4 4\n3 3 2 2\n2 3 3 3", "A", "");
}

#[test]
fn utf16_needs_no_mark_and_must_be_whole() {
    for mark in ["", "\u{FEFF}"] {
        for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
            let text: Vec<u8> =
                format!("{mark}Tie 🎈\n{A}").encode_utf16().flat_map(bytes).collect();
            assert_reads(&text, "A", "");
            assert_reads([&text[..], b"2"].concat(), "AF", "ends inside a character");
        }
    }
}

#[test]
fn the_next_line_decides_what_is_a_count() {
    assert_reads(format!("1000\n{}", LINE.repeat(1000)), &"A".repeat(1000), "");
    assert_reads(format!("1\n{A}{A}"), "AAF", "line 1: 1 board announced, 2 found");
    assert_reads("1\n2434224433222333\n", "A", "");
    assert_reads("1000\n2244\n3322\n2333\n", "b", "");
    assert_reads("1\n2434\n2244\n3322\n2333\n", "F", "line 1: \"1\" is no row of a board");
    assert_reads("0\n", "F", "no boards");
}

#[test]
fn a_mistyped_board_is_never_a_title() {
    for first in [
        "2 4 x x 2 2 4 4 3 3 2 2 2 3 3 3",
        "2 4 3 4 2 2 4 4 3 3 2 2 2 3 3",
        "24342244332223O3",
        "243422443322233",
        "2434 22x4 3322 2333",
        "244 32244 3322 2333",
        "#N/A,4,3,4,2,2,4,4,3,3,2,2,2,3,3,3",
        "#REF!;4;3;4;2;2;4;4;3;3;2;2;2;3;3;3",
        "[[2,4,3],[4,2,2,4,4],[3,3,2,2],[2,3,3,3]]",
    ] {
        let (letters, messages) = summary(Reader::new(format!("{first}\n{LINE}").as_bytes()));
        assert!(letters.starts_with(['e', 'F']) && messages.starts_with("line 1: "), "{first}");
    }
    assert_reads("24x4\n2244\n3322\n2333\n", "e", "line 1: \"24x4\" is not all digits");
    assert_reads("first,2434224433222333\n", "F", "--columns");
    assert_reads(format!("{LINE}Total\n{LINE}"), "AeA", "start it with #");
}

#[test]
fn reading_goes_on_only_where_the_next_board_is_certain() {
    let short = "1 1 1 1\n".repeat(3);
    assert_reads(format!("1 9 1 1\n1 1 1\n1 1 1 1 1\n1 1 1 1\n{A}"), "eA", "line 1: \"9\"");
    assert_reads(format!("{A}\n{short}\n{A}\n{A}"), "AeAA", "lines 6 to 8 has 3 rows");
    assert_reads(format!("{short}\n{A}"), "eA", "lines 1 to 3 has 3 rows");
    // A stray blank line inside a board, and rows run together or torn apart.
    assert_reads(format!("{A}\n{short}\n1 1 1 1\n{A}{A}"), "AeF", "cannot tell");
    assert_reads(format!("{A}\n{short}\n1 1 1 1\n"), "AeF", "cannot tell");
    assert_reads(format!("{A}1 1 1 1 1 1 1 1\n{A}"), "AF", "line 5: 8 cells where 4 belong");
    assert_reads(format!("{A}1 1\n1 1\n{A}"), "AF", "line 5: 2 cells where 4 belong");
    assert_reads(format!("1 1 1 1\n\n{A}"), "F", "only some rows");
    assert_reads(format!("{A}{short}\n{A}"), "AF", "misaligned");
    assert_reads(format!("{short}{A}"), "be", "misaligned");
    assert_reads(format!("{LINE}1 1 1 1\n{LINE}"), "AeA", "line 2: 4 cells where 16 belong");
}

#[test]
fn columns_are_counted_as_in_a_spreadsheet() {
    let read = |text: &str| summary(Reader::new(text.as_bytes()).columns(3..=6));
    let rows = "name,id,a,b,c,d\n\"Li, Ann\",,2,4,3,4,x\nBoard #1,7,2,2,4,4\n\t\t3\t3\t2\t2\n\"a b\" c 2 3 3 3 9\n";
    assert_eq!(read(rows).0, "A");
    assert!(read("a,1,2,4,3\n").1.contains("ends at column 5"));
    assert!(read("a,1,2,4,3,\n").1.contains("column 6 is empty"));
    assert!(read("a,1,2,4,3,4\nb,2,,,,\n").1.contains("line 2: column 3 is empty"));
}

#[test]
fn endless_junk_is_refused() {
    let refusal = |source: &mut dyn Read| summary(Reader::new(source));
    assert!(refusal(&mut io::repeat(b' ')).1.starts_with("line 1: the line is longer than 1 MiB"));
    assert!(refusal(&mut io::repeat(0)).1.starts_with("line 1: binary data"));
    assert!(refusal(&mut "words\n".repeat(2000).as_bytes()).1.contains("first 1000 lines"));
    assert_reads(format!("#{}\n{A}", "x".repeat((1 << 20) - 1)), "A", "");
}

#[test]
fn messages_are_safe_for_a_terminal() {
    assert_reads("2 4 \x1bc\u{202e} 4\n", "eF", "\"\\u{1b}c\\u{202e}\" is not a number");
    assert_reads(b"2 4 3 \x9b\n", "eF", "\"\\x9b\" is not a number");
}

/// Ways to write a board: what stands after a cell, a row and the board. All have a fast path.
const LAYOUTS: [[&str; 3]; 10] = [
    [" ", "\n", "\n"],
    [" ", "\r\n", "\r\n"],
    [" ", "\n", "\n\n"],
    [" ", "\r\n\r\n", "\r\n\r\n"],
    ["\t", "\r", "\r"],
    [" ", " ", "\n"],
    [",", ",", "\r\n"],
    [";", ";", ";\n"],
    ["", "\n", "\n"],
    ["", "", "\n"],
];

fn write<P: Puzzle>(boards: &[P], [cell, row, board]: [&str; 3]) -> Vec<u8> {
    let one = |one: &P| {
        one.to_string().lines().map(|line| line.replace(' ', cell)).collect::<Vec<_>>().join(row)
    };
    boards.iter().flat_map(|each| (one(each) + board).into_bytes()).collect()
}

fn positions() -> impl Strategy<Value = Position> {
    prop::array::uniform16(0..=16_u8).prop_map(g2048::from_exponents)
}

/// Gives out its text in pieces of these sizes, over and over.
struct Pieces<'a>(&'a [u8], std::iter::Cycle<std::slice::Iter<'a, usize>>);

impl Read for Pieces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = buffer.len().min(*self.1.next().unwrap());
        self.0.read(&mut buffer[..len])
    }
}

fn read_all<P: Puzzle>(
    source: impl Read,
    level: Option<Level>,
    batch: usize,
) -> Vec<Result<P, InputError>> {
    let (mut reader, mut results) = (Reader { level, ..Reader::new(source) }, Vec::new());
    loop {
        match reader.read_batch(batch) {
            Ok(boards) if boards.is_empty() => return results,
            Ok(boards) => results.extend(boards.into_iter().map(Ok)),
            Err(error) => results.push(Err(error)),
        }
    }
}

/// Where, how many bytes to cut, and what to put there.
fn typos() -> impl Strategy<Value = Vec<(prop::sample::Index, usize, u8)>> {
    let byte =
        prop_oneof![4 => prop::sample::select(b"0124589 \n\r,;#-.\0".to_vec()), 1 => any::<u8>()];
    prop::collection::vec(
        (any::<prop::sample::Index>(), prop_oneof![0..2_usize, 0..20_usize], byte),
        0..4,
    )
}

fn assert_all_paths_agree<P: Puzzle + PartialEq + Debug>(
    boards: &[P],
    layout: [&str; 3],
    typos: &[(prop::sample::Index, usize, u8)],
    sizes: &[usize],
    utf16: bool,
) {
    let mut text = write(boards, layout);
    for (place, cut, byte) in typos {
        let start = place.index(text.len());
        text.splice(start..text.len().min(start + cut), [*byte]);
    }
    if utf16 {
        text = text.into_iter().flat_map(|byte| [byte, 0]).collect();
    }
    let general = read_all::<P>(&text[..], None, usize::MAX);
    if typos.is_empty() {
        assert_eq!(general, Vec::from_iter(boards.iter().copied().map(Ok)));
    }
    for level in bubble_core::testing::levels() {
        assert_eq!(read_all(&text[..], Some(level), usize::MAX), general);
        assert_eq!(read_all(Pieces(&text, sizes.iter().cycle()), Some(level), sizes[0]), general);
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn boards_read_the_same_on_every_path_and_in_any_pieces(
        boards in prop::collection::vec(boards(), 1..24),
        layout in prop::sample::select(&LAYOUTS[..]),
        typos in typos(),
        sizes in prop::collection::vec(prop_oneof![1..4_usize, 1..400_usize], 1..6),
        utf16 in prop::bool::weighted(0.1),
    ) {
        assert_all_paths_agree(&boards, layout, &typos, &sizes, utf16);
    }

    #[test]
    fn positions_read_the_same_on_every_path_and_in_any_pieces(
        positions in prop::collection::vec(positions(), 1..24),
        layout in prop::sample::select(&LAYOUTS[..8]),
        typos in typos(),
        sizes in prop::collection::vec(prop_oneof![1..4_usize, 1..400_usize], 1..6),
        utf16 in prop::bool::weighted(0.1),
    ) {
        assert_all_paths_agree(&positions, layout, &typos, &sizes, utf16);
    }
}

#[test]
fn common_layouts_take_the_fast_path() {
    fn fast_boards<P: Puzzle>(board: P, layout: [&str; 3]) -> usize {
        let text = write(&[board; 40], layout);
        let (mut reader, mut boards) = (Reader::<P, _>::new(&text[..]), Vec::new());
        assert_eq!(reader.by_ref().take(3).flatten().count(), 3);
        reader.read_fast(20, &mut boards);
        boards.len()
    }
    for layout in LAYOUTS {
        assert_eq!(fast_boards(Board::EMPTY, layout), 20, "{layout:?}");
    }
    for &layout in &LAYOUTS[..8] {
        assert_eq!(
            fast_boards(g2048::from_exponents(std::array::from_fn(|cell| cell as u8 + 1)), layout),
            20,
            "{layout:?}"
        );
    }
}
