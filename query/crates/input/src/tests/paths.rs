//! Every fast path, any pieces and any guesses give what the general parser gives.

use std::fmt::Debug;
use std::io::{self, Read};

use bubble_core::testing::{boards, levels, seeded};
use bubble_core::{Board, Position, g2048};
use bubble_text::decode;
use fearless_simd::Level;
use proptest::prelude::*;

use crate::batch::Output;
use crate::parser::Parser;
use crate::{Batch, Chunks, ColumnChoice, Echo, InputEvent, Options, Puzzle, Reader, SlotKind};

/// What stands before the boards; before a board; after a cell, a row and a board; and the first of
/// 16 columns to pick, or 0. `_` is padding to line the next cell up, and `~` is uneven blanks.
type Form = ([&'static str; 5], usize);

/// All have a fast path. Those with no separator between cells are only for Bubble.
const FORMS: [Form; 20] = [
    (["", "", " ", "\n", "\n"], 0),
    (["", "", " ", "\r\n", "\r\n"], 0),
    (["", "", " ", "\n", "\n\n"], 0),
    (["", "", " ", "\r\n\r\n", "\r\n\r\n"], 0),
    (["", "", "\t", "\r", "\r"], 0),
    (["a,b\n", "", ",", ",", "\r\n"], 0),
    (["", "", ";", ";", ";\n"], 0),
    (["", "", ".0,", ".0,", ".0\n"], 0),
    (["", "\"", "\",\"", "\",\"", "\"\n"], 0),
    (["", "_", " _", "\n_", "\n"], 0),
    (["", "| _", " | _", " |\n| _", " |\n"], 0),
    (["", "[[", ", ", "], [", "]]\n"], 0),
    (["[\n", "[[", ", ", "], [", "]],\n"], 0),
    (["", "A1,", ",", ",", "\n"], 2),
    (["", "\"a;b\";7;", ".0;", ".0;", ".0;\"\"\"é\"\r\n"], 3),
    (["", "x _", " _", " _", " word\n"], 2),
    (["", "", " ~", "~\n~", "~\n"], 0),
    (["", "7,~", ",~", ",~", "\n"], 2),
    (["", "", "", "\n", "\n"], 0),
    (["", "", "", "", "\n"], 0),
];

fn write<P: Puzzle>(boards: &[P], ([head, before, cell, row, board], _): Form) -> Vec<u8> {
    let mut text = head.to_string();
    for each in boards {
        text += before;
        for (index, value) in each.to_string().split_whitespace().enumerate() {
            if let Some(start) = text.strip_suffix('_') {
                text = format!("{start}{}", " ".repeat(5 - value.len()));
            }
            text += value;
            text += if index == 15 {
                board
            } else if index % 4 == 3 {
                row
            } else {
                cell
            };
        }
    }
    let blanks = if cell == " ~" { ["", " ", "\t", "  \t ", ""] } else { ["", " ", "", "  ", ""] };
    let uneven = text.split('~').enumerate().map(|(index, part)| {
        let comment = if part.starts_with('\n') && index % 7 == 0 { " # 4 4" } else { "" };
        format!("{}{comment}{part}", blanks[index * index / 3 % 5])
    });
    (uneven.collect::<String>() + if head == "[\n" { "]" } else { "" }).into()
}

fn options((_, first): Form, echo: bool) -> Options {
    let columns = (first > 0).then_some(ColumnChoice::Numbers(first, first + 15));
    Options { columns, echo: if echo { Echo::Whole } else { Echo::Off } }
}

pub fn positions() -> impl Strategy<Value = Position> {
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

pub fn read_whole<P: Puzzle>(text: &[u8], options: Options, level: Option<Level>) -> Batch<P> {
    let mut decoded = Vec::new();
    decode(text).unwrap().read_to_end(&mut decoded).unwrap();
    let mut parser = Parser::new(P::GAME, options, level);
    parser.feed(&decoded);
    parser.take_in(Ok(&[]));
    parser.take_output().into_batch()
}

/// Reads as three threads would, and counts the chunks whose guess was right.
fn read_in_chunks<P: Puzzle>(text: &[u8], options: Options, sizes: &[usize]) -> (Batch<P>, usize) {
    let mut chunks = Chunks::<P, _>::new(Pieces(text, sizes.iter().cycle()), options, 4096);
    let mut all = Output::new(P::GAME);
    let mut right = 0;
    loop {
        let guessed = Vec::from_iter(chunks.by_ref().take(3).map(|chunk| (chunk.guess(), chunk)));
        if guessed.is_empty() {
            return (all.into_batch(), right);
        }
        for (guess, chunk) in guessed {
            let (mut output, was_right) = chunk.finish(guess);
            output.prepend(all);
            all = output;
            right += usize::from(was_right);
        }
    }
}

#[track_caller]
pub fn assert_all_paths_agree<P: Puzzle + PartialEq + Debug>(
    text: &[u8],
    options: &Options,
    sizes: &[usize],
) {
    let summary = |Batch::<P> { boards, events, text, mut slots }| {
        for slot in slots.iter_mut().filter(|slot| slot.kind != SlotKind::Bad) {
            slot.start = 0;
        }
        (boards, events, slots, text.escape_ascii().to_string())
    };
    let general = summary(read_whole(text, options.clone(), None));
    let shown = text.escape_ascii();
    for level in levels() {
        assert_eq!(summary(read_whole(text, options.clone(), Some(level))), general, "{shown}");
    }
    assert_eq!(summary(read_in_chunks(text, options.clone(), sizes).0), general, "{shown}");
}

/// The library's [`Reader`] must give its caller every board, error and title of `batch`.
#[track_caller]
pub fn assert_library_shows_all<P: Puzzle + PartialEq + Debug>(
    text: impl AsRef<[u8]>,
    options: &Options,
    batch: &Batch<P>,
) {
    let mut reader = match options.columns {
        None => Reader::new(text.as_ref()),
        Some(ColumnChoice::Numbers(first, last)) => {
            Reader::new(text.as_ref()).columns(first..=last)
        }
        Some(ColumnChoice::Names(_)) => return,
    };
    let mut results = Vec::from_iter(batch.boards.iter().copied().map(Ok));
    let mut titles = None;
    for (boards_before, event) in batch.events.iter().rev() {
        match event.clone() {
            InputEvent::Error(error) => results.insert(*boards_before, Err(error)),
            InputEvent::Warning(_) => {}
            InputEvent::Titles(lines) => titles = Some(lines),
        }
    }
    assert_eq!(Vec::from_iter(&mut reader), results);
    assert_eq!(reader.skipped_titles(), titles);
}

/// Where, how many bytes to cut, and what to put there.
type Typos = Vec<(prop::sample::Index, usize, u8)>;

fn typos() -> impl Strategy<Value = Typos> {
    let likely = prop::sample::select(b"0124589  \n\r\t,,;#-.\0\"[]|a".to_vec());
    let byte = prop_oneof![6 => likely, 1 => any::<u8>()];
    let cut = prop_oneof![3 => 0..3_usize, 1 => 0..20_usize];
    prop::collection::vec((any::<prop::sample::Index>(), cut, byte), 0..4)
}

pub fn sizes() -> impl Strategy<Value = Vec<usize>> {
    prop::collection::vec(prop_oneof![1..4_usize, 1..600_usize], 1..6)
}

fn check<P: Puzzle + PartialEq + Debug>(
    boards: &[P],
    form: Form,
    typos: &Typos,
    sizes: &[usize],
    mode: u8,
) {
    let mut text = write(boards, form);
    assert_eq!(read_whole::<P>(&text, options(form, false), None).boards, boards, "{form:?}");
    for (place, cut, byte) in typos {
        let start = place.index(text.len());
        text.splice(start..text.len().min(start + cut), [*byte]);
    }
    if mode == 0 {
        text = text.into_iter().flat_map(|byte| [byte, 0]).collect();
    }
    assert_all_paths_agree::<P>(&text, &options(form, mode > 6), sizes);
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn boards_read_the_same_on_every_path(
        boards in prop::collection::vec(boards(), 1..40),
        form in prop::sample::select(&FORMS[..]),
        typos in typos(),
        sizes in sizes(),
        mode in 0..10_u8,
    ) {
        check(&boards, form, &typos, &sizes, mode);
    }

    #[test]
    fn positions_read_the_same_on_every_path(
        positions in prop::collection::vec(positions(), 1..40),
        form in prop::sample::select(&FORMS[..FORMS.len() - 2]),
        typos in typos(),
        sizes in sizes(),
        mode in 0..10_u8,
    ) {
        check(&positions, form, &typos, &sizes, mode);
    }
}

#[test]
fn regular_forms_take_the_fast_path_and_are_guessed_right() {
    fn check<P: Puzzle>(board: P, form: Form) {
        let text = write(&[board; 500], form);
        let (batch, right) = read_in_chunks::<P>(&text, options(form, false), &[777]);
        assert!(batch.boards.len() == 500 && right > text.len() / 777 / 2, "{form:?}: {right}");

        let mut parser = Parser::new(P::GAME, options(form, false), Some(Level::new()));
        let (start, rest) = text.split_at(text.len() / 2);
        parser.feed(start);
        parser.take_output();
        let taken = (0..rest.len().min(200))
            .filter_map(|at| parser.fork_at_checkpoint().unwrap().read_fast(&rest[at..]));
        assert!(taken.max() > Some(rest.len() * 9 / 10), "{form:?}");
    }
    FORMS.into_iter().for_each(|form| check(Board::EMPTY, form));
    let position = g2048::from_exponents(std::array::from_fn(|cell| cell as u8 + 1));
    FORMS[..FORMS.len() - 2].iter().for_each(|&form| check(position, form));
}
