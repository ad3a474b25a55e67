//! The reader's one rule: no row is lost. Take a good file of any form, and damage one board. The
//! reader must say so, and every other board must keep its place.

use std::fmt::Debug;

use bubble_core::Board;
use bubble_core::testing::{boards, seeded};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::paths::{
    assert_all_paths_agree, assert_library_shows_all, positions, read_whole, sizes,
};
use crate::{ColumnChoice, InputEvent, Options, Puzzle, Reader};

/// How a file is written.
#[derive(Clone, Copy, Debug)]
struct Form {
    /// The whole file, with `@` for the boards.
    file: &'static str,
    between_boards: &'static str,
    /// One board, with `@` for its value and `%` for its number.
    record: &'static str,
    /// The value of a board, with `@` for its rows.
    value: &'static str,
    between_rows: &'static str,
    between_cells: &'static str,
    /// As in `--columns`.
    columns: &'static str,
}

impl Form {
    /// A board on each line.
    const fn line(between_cells: &'static str) -> Self {
        Self {
            file: "@\n",
            between_boards: "\n",
            record: "@",
            value: "@",
            between_rows: between_cells,
            between_cells,
            columns: "",
        }
    }

    /// Four lines for each board.
    const fn rows(between_cells: &'static str, between_boards: &'static str) -> Self {
        Self { between_rows: "\n", between_boards, ..Self::line(between_cells) }
    }

    /// A JSON list of boards.
    const fn list(file: &'static str, between_boards: &'static str, board: Self) -> Self {
        Self { file, between_boards, ..board }
    }

    fn is_list(&self) -> bool {
        self.file.starts_with('[')
    }

    fn has_lines_of_four(&self) -> bool {
        !self.value.starts_with('[') && self.between_rows.contains('\n')
    }
}

const FLAT: Form = Form { value: "[@]", ..Form::line(", ") };
const NESTED: Form = Form { value: "[[@]]", between_rows: "], [", ..FLAT };
const INDENTED: Form = Form { value: "[\n  @\n ]", ..Form::line(",\n  ") };
const STRING: Form = Form { value: "\"@\"", ..Form::line("") };
const NAMED_CSV: &str = "id,a,b,c,d,e,f,g,h,i,j,k,l,m,n,o,p,note\n@\n";

const NAMED_BLANKS: &str = "id a b c d e f g h i j k l m n o p note\n@\n";

const FORMS: [Form; 26] = [
    Form::line(" "),
    Form::line("\t"),
    Form::line("|"),
    Form { file: "Round 2\n\n@", ..Form::line(";") },
    Form { file: "a,b,c,d,e,f,g,h,i,j,k,l,m,n,o,p\r\n@\r\n", ..Form::line(",") },
    Form {
        file: "|a|b|c|d|e|f|g|h|i|j|k|l|m|n|o|p|\n|---|---|\n@\n",
        record: "|@|",
        ..Form::line("|")
    },
    Form { record: "A%,@", columns: "2-17", ..Form::line(",") },
    Form { file: NAMED_CSV, record: "red,@,\"a\nnote\"", columns: "a-p", ..Form::line(",") },
    Form { record: "%;@;x", between_boards: "\n# see; \"x\n", columns: "2-17", ..Form::line(";") },
    Form {
        file: "id a b c d e f g h i j k l m n o p\n@",
        record: "% @",
        columns: "a-p",
        ..Form::line(" ")
    },
    Form { file: NAMED_BLANKS, record: "red @ x", columns: "a-p", ..Form::line(" ") },
    Form { file: NAMED_BLANKS, record: "red @ a long note", columns: "a-p", ..Form::line(" ") },
    Form { file: "a;b;c;d\n@\n", columns: "a-d", ..Form::rows(";", "\n\n") },
    Form::rows(" ", "\n"),
    Form::rows(",", "\n\n"),
    Form { record: "| @ |", between_rows: " |\n| ", ..Form::rows(" | ", "\n\n") },
    FLAT,
    NESTED,
    Form { value: "[[@]]", between_rows: "]\n [", ..Form::line(" ") },
    Form::list("[@]", ", ", FLAT),
    Form::list("[@]", ", ", NESTED),
    Form::list("[\n @\n]\n", ",\n ", FLAT),
    Form::list("[\n @\n]\n", ",\n ", NESTED),
    Form::list("[@]\n", ",\n ", NESTED),
    Form::list("[\n @\n]\n", ",\n ", INDENTED),
    Form::list("[\n @\n]\n", ",\n ", Form { value: "\"@\"", ..Form::line(" ") }),
];

/// Forms whose cells are run together.
const DIGIT_FORMS: [Form; 14] = [
    Form::line(""),
    Form { between_rows: " ", ..Form::line("") },
    Form::rows("", "\n\n"),
    Form { record: "A%,@", columns: "2", ..Form::line("") },
    Form { file: "team,board\n@\n", record: "red,@", columns: "2", ..Form::line("") },
    Form { file: "team\tcode\tnote\n@\n", record: "red\t@\tx", columns: "code", ..Form::line("") },
    Form { file: "id board\n@\n", record: "red @", columns: "board", ..Form::line("") },
    Form {
        file: "id,board,before\n@\n",
        record: "red,@,4444444444444444",
        columns: "board",
        ..Form::line("")
    },
    Form { file: "board\n@\n", columns: "board", ..Form::line("") },
    Form {
        file: "| id | board |\n|--|--|\n@\n",
        record: "| x | @ |",
        columns: "2",
        ..Form::line("")
    },
    STRING,
    Form::list("[@]", ", ", STRING),
    Form::list("[@]", ",\n ", STRING),
    Form::list("[\n @\n]", ",\n ", STRING),
];

#[derive(Clone, Copy, Debug)]
enum Damage {
    /// Something else stands for one cell, for each cell, or for the whole value of the board.
    Cell(&'static str),
    EachCell(&'static str),
    Value(&'static str),
    MissingCell,
    ExtraCell,
}

fn damages() -> impl Strategy<Value = Damage> {
    prop_oneof![
        select(&["x", "7", "NaN", "null", "-", "_", "?", "#N/A", "2.5"][..]).prop_map(Damage::Cell),
        select(&["4.00000000000000000001", "1e-999", "__2", "array 2", "dtype=x 2", "2#"][..])
            .prop_map(Damage::Cell),
        select(&["NaN", "-", "_", ".", "#N/A", "7", "___2"][..]).prop_map(Damage::EachCell),
        select(&["tbd", "null", "-", "\"\"", "[]", "oops"][..]).prop_map(Damage::Value),
        select(&["board", "array", "3"][..]).prop_map(Damage::Value),
        Just(Damage::MissingCell),
        Just(Damage::ExtraCell),
    ]
}

fn write_value(board: impl Puzzle, form: &Form, damage: Option<(Damage, usize)>) -> String {
    let text = board.to_string();
    let mut rows = Vec::from_iter(text.lines().map(|row| Vec::from_iter(row.split(' '))));
    match damage {
        Some((Damage::Cell(text), cell)) => rows[cell / 4][cell % 4] = text,
        Some((Damage::EachCell(text), cell)) if form.has_lines_of_four() => {
            rows[cell / 4].fill(text)
        }
        Some((Damage::EachCell(text), _)) => rows.fill(vec![text; 4]),
        Some((Damage::Value(text), _)) => return text.into(),
        Some((Damage::MissingCell, cell)) => _ = rows[cell / 4].remove(cell % 4),
        Some((Damage::ExtraCell, cell)) => rows[cell / 4].insert(cell % 4, "2"),
        None => {}
    }
    let rows = Vec::from_iter(rows.iter().map(|row| row.join(form.between_cells)));
    form.value.replace('@', &rows.join(form.between_rows))
}

/// `damage` is done to the board at `victim`, in the cell that it names.
fn write_file(
    boards: &[impl Puzzle],
    form: &Form,
    victim: usize,
    damage: Option<(Damage, usize)>,
) -> String {
    let records = boards.iter().enumerate().map(|(index, &board)| {
        let value = write_value(board, form, damage.filter(|_| index == victim));
        form.record.replace('%', &index.to_string()).replace('@', &value)
    });
    form.file.replace('@', &Vec::from_iter(records).join(form.between_boards))
}

fn options(form: &Form) -> Options {
    let (first, last) = form.columns.split_once('-').unwrap_or((form.columns, form.columns));
    let columns = match (first.parse(), last.parse()) {
        (Ok(first), Ok(last)) => Some(ColumnChoice::Numbers(first, last)),
        _ => (!form.columns.is_empty()).then(|| ColumnChoice::Names(form.columns.into())),
    };
    Options { columns, ..Options::default() }
}

/// Whether the docs promise only that the damage is reported, as the places cannot be known.
fn may_lose_places(form: &Form, damage: Damage, is_first: bool) -> bool {
    let has_header = !form.file.starts_with('@');
    let may_be_title = is_first && !form.is_list() && form.record == "@" && form.columns.is_empty();
    let is_run_together = form.between_cells.is_empty();
    match damage {
        // A word or an underline that stands alone above all boards is a title.
        Damage::Value("oops" | "board" | "array") if may_be_title => true,
        // A header that stands twice is skipped twice.
        Damage::Value("board") if is_first && form.file.starts_with("board") => true,
        // `id board` above `red board` could be a title above a header.
        Damage::Value("board") if is_first && form.file.starts_with("id board") => true,
        Damage::EachCell("-") if is_first && form.record == "@" && is_run_together => true,
        // A line that is unlike a row may stand for any number of them.
        Damage::Value(_) => {
            form.has_lines_of_four() || may_be_title && form.between_rows.contains('\n')
        }
        Damage::EachCell(_) => form.has_lines_of_four() && is_run_together,
        // A first row of three or five digits may be a count.
        Damage::MissingCell | Damage::ExtraCell if form.has_lines_of_four() => {
            is_first && is_run_together
        }
        // With no header, the first row is the measure of the others.
        Damage::ExtraCell => is_first && !has_header && !form.columns.is_empty(),
        Damage::MissingCell | Damage::Cell(_) => false,
    }
}

fn check<P: Puzzle + PartialEq + Debug>(
    boards: &[P],
    form: Form,
    (victim, cell, damage): (Index, usize, Damage),
    sizes: &[usize],
) {
    let victim = victim.index(boards.len());
    // Where cells are run together, each is one character.
    let damage = match damage {
        Damage::Cell(text) if form.between_cells.is_empty() && text.len() > 1 => Damage::Cell("9"),
        Damage::EachCell(text) if form.between_cells.is_empty() && text.len() > 1 => {
            Damage::EachCell("_")
        }
        // With no header above it, a number is the count.
        Damage::Value("3")
            if victim == 0 && form.file.lines().next() != Some("board") && form.record == "@" =>
        {
            Damage::MissingCell
        }
        _ => damage,
    };
    let text = write_file(boards, &form, victim, Some((damage, cell)));
    let batch = read_whole::<P>(text.as_bytes(), options(&form), None);
    let shown = format!("{text}\n{:?}", batch.events);

    if may_lose_places(&form, damage, victim == 0) {
        assert!(!batch.events.is_empty(), "{shown}");
        assert!(batch.boards.starts_with(&boards[..victim]), "{shown}");
    } else {
        let errors = batch.events.iter().filter_map(|(boards_before, event)| match event {
            InputEvent::Error(error) => Some((*boards_before, error.is_fatal())),
            _ => None,
        });
        assert!(errors.eq([(victim, false)]), "{shown}");
        assert!(batch.boards == [&boards[..victim], &boards[victim + 1..]].concat(), "{shown}");
    }
    assert_all_paths_agree::<P>(text.as_bytes(), &options(&form), sizes);
    assert_library_shows_all(&text, &options(&form), &batch);
}

fn assert_from_str_agrees(text: &str) {
    let read = Result::<Vec<Board>, _>::from_iter(Reader::new(text.as_bytes()));
    let only_board = read.ok().filter(|boards| boards.len() == 1).map(|boards| boards[0]);
    assert_eq!(text.parse().ok(), only_board, "{text}");
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn a_damaged_board_is_reported_and_moves_no_other(
        boards in prop::collection::vec(boards(), 2..7),
        form in select([&FORMS[..], &DIGIT_FORMS].concat()),
        damage in (any::<Index>(), 0..16_usize, damages()),
        sizes in sizes(),
    ) {
        check(&boards, form, damage, &sizes);
    }

    #[test]
    fn from_str_agrees_with_the_reader(
        boards in prop::collection::vec(boards(), 1..3),
        form in select([&FORMS[..], &DIGIT_FORMS].concat()),
        damage in prop::option::of((damages(), 0..16_usize)),
    ) {
        assert_from_str_agrees(&write_file(&boards, &form, 0, damage));
    }

    #[test]
    fn a_damaged_position_is_reported_and_moves_no_other(
        positions in prop::collection::vec(positions(), 2..7),
        form in select(&FORMS[..]),
        damage in (any::<Index>(), 0..16_usize, damages()),
        sizes in sizes(),
    ) {
        check(&positions, form, damage, &sizes);
    }
}

/// Among blanks, only `red` is one field.
const IDS: [&str; 4] = ["red", "red", "Team 1", "0 1"];

/// Words that decide whether a line above a board is a title.
const TITLE_WORDS: &str = "Round board of x NaN None tbd - _ . ____ ___2 -- == 0 1 2 4 7 2.5 1.0 \
                           2434 24x4 2026-01-02 #N/A #TODO # array 2434224433222333 A1 ə";

/// A line of such words, with its end.
fn titles() -> impl Strategy<Value = String> {
    let words = prop::collection::vec(select(Vec::from_iter(TITLE_WORDS.split(' '))), 0..6);
    (words, select(&[" ", ",", "|"][..])).prop_map(|(words, gap)| words.join(gap) + "\n")
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn from_str_skips_the_titles_that_the_reader_skips(
        titles in prop::collection::vec(titles(), 1..3),
        board in boards(),
        form in select([&FORMS[..], &DIGIT_FORMS].concat()),
    ) {
        assert_from_str_agrees(&(titles.concat() + &write_file(&[board], &form, 0, None)));
    }

    /// An id of two fields, or an index that has no name, pushes the cells of a row to the right.
    #[test]
    fn no_row_is_read_beside_its_named_columns(
        rows in prop::collection::vec((boards(), boards(), select(&IDS[..])), 1..30),
        delimiter in select(&[" ", "   "][..]),
        note in select(&["", " x", " a long note", " # 4 4"][..]),
        is_run_together: bool,
        sizes in sizes(),
    ) {
        let (header, columns, form) = match is_run_together {
            true => ("id before board note\n@\n", "board", Form::line("")),
            false => (NAMED_BLANKS, "a-p", Form::line(" ")),
        };
        let has_note = note.contains(char::is_alphabetic);
        let header = header.replace(" note", if has_note { " note" } else { "" });
        let lines = rows.iter().map(|&(board, other, id)| {
            let before = if is_run_together { write_value(other, &form, None) } else { "".into() };
            format!("{id} {before} {}{note}", write_value(board, &form, None))
        });
        let text = header.replace('@', &Vec::from_iter(lines).join("\n")).replace(' ', delimiter);
        let options = options(&Form { columns, ..form });
        let batch = read_whole::<Board>(text.as_bytes(), options.clone(), None);
        let good = Vec::from_iter(rows.iter().filter(|row| row.2 == "red").map(|row| row.0));
        assert_eq!(batch.boards, good, "{text}");
        assert_eq!(batch.events.len(), 1 + rows.len() - good.len(), "{text}");
        assert_all_paths_agree::<Board>(text.as_bytes(), &options, &sizes);
    }
}
