//! Forms of input, one by one.

use std::io::{self, Read};

use bubble_core::{Board, Position};

use super::paths::{assert_all_paths_agree, assert_library_shows_all, read_whole};
use crate::{ColumnChoice, InputError, InputEvent, Options, Reader};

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
    // `FromStr` takes whatever the reader takes for one board, and nothing else.
    if let Some(text) = str::from_utf8(text.as_ref()).ok().filter(|text| !text.contains('\0')) {
        let only_board = Reader::new(text.as_bytes()).next().filter(|_| letters.len() == 1);
        assert_eq!(text.parse::<Board>().ok(), only_board.and_then(Result::ok), "{text}");
    }
    let text = text.as_ref().escape_ascii();
    assert!(found == letters && messages.contains(message), "{text}\ngave {found}\n{messages}");
}

#[test]
fn separators_and_wrapping_do_not_matter() {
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
            assert_reads([&text[..], b"2"].concat(), "AF", "line 6: ");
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
    assert_reads("first,2434224433222333\n", "e", "--columns 2;");
    assert_reads(format!("{LINE}Total\n{LINE}"), "AeA", "start it with \"# \"");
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
    let rows = "name,id,a,b,c,d\n\"Li, Ann\",,2,4,3,4,x\nBoard #1,7,2,2,4,4\n,,3,3,2,2\na, \"b, c\", 2, 3, 3, 3\n";
    assert_eq!(read(rows).0, "A");
    assert_eq!(
        read("\"a b\" c 2 4 3 4\na\u{a0}b\t2 2 4 4 # \"\na b 3 3 2 2\n# 1 1 1 1 1\na b 2 3 3 3").0,
        "A"
    );
    assert_eq!(read("a,1,2,4,3,4\nb;2;2;2;4;4\nc\t3\t3\t3\t2\t2\nd 4 2 3 3 3").0, "A");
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

#[track_caller]
fn assert_picks(
    columns: std::ops::RangeInclusive<usize>,
    text: &str,
    letters: &str,
    message: &str,
) {
    let text = text.replace('@', "2434224433222333").replace('%', &LINE.trim().replace(' ', ","));
    let (found, messages) = summary(Reader::new(text.as_bytes()).columns(columns));
    assert!(found == letters && messages.contains(message), "{text}\ngave {found}\n{messages}");
}

#[test]
fn a_row_is_never_a_title_or_a_comment() {
    for cell in [
        "#N/A",
        "#Н/Д",
        "#NV",
        "#¡VALOR!",
        "#ЗНАЧ!",
        "#DIV/0!",
        "Err:502",
        "NaN",
        "-",
        "None",
        "\"\"",
    ] {
        assert_reads(format!("board\n{cell}\n2434224433222333\n{cell}\n"), "eAe", "line 2: ");
        assert_reads(
            format!("{}\n{LINE}", [cell; 16].join(",")),
            if cell == "\"\"" { "A" } else { "eA" },
            "",
        );
        assert_picks(2..=2, &format!("Ann,{cell}\nBob,@\n#3,{cell}\n"), "eAe", "line 1: ");
    }
    assert_picks(
        2..=2,
        "id,board\nAnn,２４３４２２４４３３２２２３３３\nBob,@\n",
        "eA",
        "line 2: ",
    );
    assert_picks(2..=2, "sep=;\n1;@\n", "A", "");
    assert_reads(b"2434224433222333\n#\xcd/\xc4\n", "Ae", "line 2: ");
    assert_reads("2 4 3 4 is how the board starts\n2 2 4 4\n", "eF", "line 1: ");
    assert_reads("2434 my favourite\n2244\n3322\n2333\n", "eF", "line 1: ");
    assert_picks(2..=2, "id,board\nA1,oops\nA2\nA3,@\n", "eeA", "line 2: ");
    assert_picks(2..=2, "#1,@\n# 2,@\n# rounds 1, 2\n#note\n# padded,\n```,@\n", "AAA", "");
    for title in ["Round 2 - boards", "-----", "#TODO", "[draft] of 2026", "Round \"two"] {
        assert_reads(format!("{title}\n{LINE}#TODO\n"), "A", "");
        assert_picks(2..=2, &format!("{title}\nRound 2, group B\nid,board\n1,@\n"), "A", "");
    }
    assert_picks(2..=2, "Round one,\n,\n1,@\n", "A", "");
}

#[test]
fn no_count_stands_under_a_header() {
    let board = "2434224433222333";
    assert_reads(format!("board\n1\n{board}\n"), "eA", "line 2: ");
    assert_reads(format!("| code |\n|---|\n| 1 |\n| {board} |\n"), "eA", "line 3: ");
    assert_picks(1..=1, "code\n2\n@\n@\n", "eAA", "line 2: ");
    assert_picks(2..=2, "id,code\n2\n3,@\n4,@\n", "eAA", "line 2: ");
    for title in ["Boards", "Round 2", "Round 2, group B", "Boards of round two", "board\n"] {
        assert_reads(format!("{title}\n1\n{board}\n"), "A", "");
        assert_reads(format!("{title}\n1\n{A}"), "A", "");
        assert_picks(2..=2, &format!("{title}\n1\n7,@\n"), "A", "");
    }
    assert_picks(2..=2, "1\nid,board\n7,@\n", "A", "");
    assert_picks(2..=2, "team,board\nred,no board\nblue,@\n", "eA", "line 2: ");
}

#[test]
fn only_numpy_may_put_words_around_cells() {
    for (good, bad) in [("2 4", "2 array 4"), ("2 4", "2 array(4"), ("2 4", "2 dtype=x) 4")] {
        assert_reads(LINE.replacen(good, bad, 1), "e", "line 1: ");
    }
    for word in ["array", "dtype=int", "\"array\""] {
        assert_reads(format!("{LINE}{word}\n"), "Ae", "line 2: ");
        assert_reads(format!("{} {word}\n", LINE.trim()), "e", "line 1: ");
    }
    let rows = "[2, 4, 3, 4], [2, 2, 4, 4], [3, 3, 2, 2], [2, 3, 3, 3]";
    for text in [
        format!("[{}]", rows.replace('[', "array([").replace(']', "])")),
        format!("array([{rows}],\n      dtype=uint8)"),
        format!("np.array(\n    [{rows}],\n    dtype=np.uint8,\n)"),
    ] {
        assert_reads(text, "A", "");
    }
}

#[test]
fn a_drawn_board_is_never_a_title() {
    for row in [
        "|____|___2|____|___4|",
        "|____|____|____|____|",
        "..2 ... ... ..4",
        "│2│4│0│2│",
        "2/4/0/2",
    ] {
        let text = format!("{}\n{A}", format!("{row}\n").repeat(4));
        let first = Reader::<Position, _>::new(text.as_bytes()).next().unwrap();
        assert_eq!(first.unwrap_err().line(), Some(1), "{row}");
        assert!(text.parse::<Board>().is_err(), "{row}");
    }
    for title in
        ["_1,_2,_3,_4", "x1 x2 x3 x4", "=== 2 ===", "2024-01-02", "**0** **1** **2** **3**"]
    {
        assert_reads(format!("{title}\n{A}"), "A", "");
    }
}

#[test]
fn every_row_keeps_to_the_first() {
    assert_picks(2..=17, "1,%\nb,%,a note\n3,%,a,b\n4,%,\n", "AAAA", "");
    assert_picks(
        2..=17,
        "1,%,x\n2,0,%,x\n3,%\n",
        "AeA",
        "line 2: 19 columns where the first row has 18",
    );
    assert_picks(
        2..=17,
        &format!("id{}\n1,0,%\n2,%\n", ",c".repeat(16)),
        "eA",
        "where the header has 17",
    );
    assert_picks(1..=1, "@\n@;a,b\n@;7\n@,x\n", "AAAA", "");
    assert_picks(1..=1, "2434 2244 3322 2333 easy\n", "eF", "use --columns 1-4");
    assert_picks(2..=2, "1,@,was 4444444444444444\n", "A", "");
    assert_picks(2..=2, "1,@,a;4444444444444444\n", "e", "more than one delimiter");
    assert_picks(2..=2, "id,board,note\n1,@,a;4444444444444444\n", "A", "");
}

/// The boards and the events of a table with its boards in column 2.
fn read_table(text: &str) -> (usize, Vec<InputEvent>) {
    let text = text.replace('@', "2434224433222333");
    let options = Options { columns: Some(ColumnChoice::Numbers(2, 2)), ..Options::default() };
    assert_all_paths_agree::<Board>(text.as_bytes(), &options, &[61]);
    let batch = read_whole::<Board>(text.as_bytes(), options.clone(), None);
    assert_library_shows_all(&text, &options, &batch);
    (batch.boards.len(), batch.events.into_iter().map(|(_, event)| event).collect())
}

#[track_caller]
fn assert_warns(text: &str, boards: usize, start: &str) {
    let (found, events) = read_table(text);
    let warns = matches!(&events[..], [InputEvent::Warning(warning)] if warning.starts_with(start));
    assert!(found == boards && warns, "{text}\ngave {found} and {events:?}");
}

#[test]
fn an_open_quote_swallows_no_row() {
    assert_picks(2..=2, "1,@,\"a\n\n# b\"\"\r\nc\"\n2,@,5\" disk\n\"x\ny\",@\n", "AAA", "");
    let warning = "line 2: warning: the quote in `\"oops` opens and is not closed";
    assert_warns("1,@\n2,@,\"oops\n3,@\n", 3, warning);
    assert_warns("1,@\n2,@,\"oops\n3,@,\"fine\"\n4,@,\"a\nb\"\n", 4, warning);
    assert_warns(&format!("1,@\n2,@,\"oops\n{}", "3,@\n".repeat(60_000)), 60_002, warning);
    assert_picks(2..=2, "1,@\n\"2,@\n3,@,5\"\n", "AeA", "line 2: ");
    for comment in ["# see, \"x", "#,\"x", "# a,b,\"x", "#\"x"] {
        assert_eq!(read_table(&format!("1,@\n{comment}\n2,@\n3,@,5\"\n")), (3, vec![]));
    }
}

#[test]
fn quotes_that_take_in_rows_end_the_reading() {
    let styles = [(",", "\n"), (";", "\r\n"), ("\t", "\r"), ("|", "\n")];
    for (before, (delimiter, end)) in styles.iter().flat_map(|&style| [(0, style), (20, style)]) {
        let rows = "1,@,x\n".repeat(before);
        let shapes = [
            "2,@,\"hard\n3,?,7\"",
            "2,@,\"hard\n3,?,x\n4,?,7\"",
            "\"2,?,x\n3\",@,x",
            "2,tbd,\"x\n3,tbd,y\"",
        ];
        let boards = ["@", "2.43422E+15", "#N/A", "tbd", ""];
        for joined in shapes.iter().flat_map(|shape| boards.map(|board| shape.replace('?', board)))
        {
            let text = format!("{rows}{joined}\n{rows}").replace(',', delimiter).replace('\n', end);
            let (boards, events) = read_table(&text);
            let [InputEvent::Error(error)] = &events[..] else { panic!("{text}: {events:?}") };
            assert_eq!((boards, error.line()), (before, Some(before as u64 + 1)), "{text}");
            assert!(error.is_fatal() && error.to_string().contains("remove the quote"), "{error}");
        }
    }
}

#[test]
fn a_note_of_several_lines_is_one_row() {
    for row in [
        "1,@,\"seen in\n2026, 2027\"\n",
        "1,@,\"colours\nred, green, blue\"\n",
        "1,@,\"a\nb\",x,y\n",
        "\"Red, Blue\nGreen\",@\n",
        "1 @ \"a\nvery hard one\"\n",
        "1,\"2,4,3,4\n2,2,4,4\n3,3,2,2\n2,3,3,3\",x,y\n",
    ] {
        assert_eq!(read_table(&row.repeat(20)), (20, vec![]), "{row}");
    }
}

#[test]
fn joined_exports_keep_their_own_delimiters() {
    assert_picks(2..=2, "a,@\nb;@\nc;@;x, y\nd\t@\ne @\nf,@,x;y\n", "AAAAAA", "");
    let decimals = LINE.trim().replace(' ', ",0;");
    assert_picks(2..=17, &format!("a,%\nb;{decimals}\nc,%\n"), "AAA", "");
    assert_picks(2..=2, "a\t@\nb,@,x;4444444444444444\n", "Ae", "more than one delimiter");
    // The board in the note does not stand in for the missing one.
    assert_picks(2..=2, "a,@,x\nb,,was;@\n", "Ae", "line 2: column 2 is empty");
}

#[test]
fn a_repeated_error_is_no_part_of_a_template() {
    assert_reads(format!("\"\"\n{LINE}").repeat(40), &"eA".repeat(40), "");
}

#[test]
fn messages_name_the_cause() {
    assert_reads(b"\x1f\x8b\x08\0", "F", "gzip");
    assert_reads(b"PK\x03\x04\x14\0", "F", "zip file");
    assert_reads("{\"id\": 7, \"board\": \"2434224433222333\"}", "e", "JSON objects");
    assert_reads("[{\"board\": \"2434224433222333\"}]", "F", "JSON objects");
    assert_reads(format!("{LINE}34224433222333"), "Ae", "leading zeros");
    assert_reads("=\"2434224433222333\"", "e", "Excel formula");
    assert_picks(2..=2, "a,@\n\"b \\\"x\\\", y\",@\n", "Ae", "backslash");
    assert_reads("2.34224433222333\n24342244332223..", "ee", "not a dot");
    assert_reads("2 . . 4\n2 2 4 4\n3 3 2 2\n2 3 3 3\n", "e", "not a dot");
}

#[test]
fn one_stray_bracket_is_one_error() {
    let flat = format!("[{}]", LINE.trim().replace(' ', ", "));
    let nested = "[[2,4,3,4],[2,2,4,4],[3,3,2,2],[2,3,3,3]]";
    for board in [&flat, nested] {
        for (at, _) in board.match_indices(',') {
            let damaged = format!("{}]{}", &board[..at], &board[at..]);
            let text = format!("[{board},\n{damaged},\n{board}]");
            let (letters, messages) = summary(Reader::new(text.as_bytes()));
            assert!(letters.replace('A', "") == "F", "{text}\ngave {letters}\n{messages}");
        }
    }
}

#[test]
fn brackets_hold_a_row_or_a_board() {
    let row = "[1,1,1,1]";
    let board = "[[2,4,3,4],[2,2,4,4],[3,3,2,2],[2,3,3,3]]";
    let flat = format!("[{}]", LINE.trim().replace(' ', ", "));
    let rows = board.replace("],", "],\n ");
    for text in [
        format!("[{board}, {board}]"),
        format!("[{flat},\n {flat}]"),
        format!("{{\n \"boards\": [\n  {board}, # ]\n  {board}\n ]\n}}"),
        format!("{rows}\n\n{rows}\n"),
        format!("{},\n {}", &rows[..rows.len() - 1], &rows[1..]),
        format!("[{}{}]", LINE, LINE.trim()),
        format!("[{}]\n[2 4 3 4 2 2 4 4 3 3 2 2 2\n 3 3 3]\n", LINE.trim()),
        format!("{0}\n{0}", flat.replace(' ', "\n")),
        "[\"2434224433222333\", \"2434 2244 3322 2333\"]".into(),
    ] {
        assert_reads(text, "AA", "");
    }
    for bad in [
        format!("[{row},{row},{row}]"),
        format!("[{row},{row},{row},{row},{row}]"),
        format!("[{row},[1,1,1],[1,1,1,1,1],{row}]"),
        format!("[{row},{row},{row},[1,1,null,1]]"),
        flat.replace("3]", "3, 3]"),
        flat.replace(", 3]", "]"),
        "[]".into(),
    ] {
        assert_reads(format!("[{board},\n{bad},\n{board}]"), "AeA", "line 2: ");
    }
    assert_reads(format!("[{board},\n{board}"), "AAF", "ends before its brackets close");
    assert_reads(format!("[{board},,{board}]"), "AF", "is empty");
    assert_reads("[2,4,3,4,\n2,2,4,4,\n3,3,2,2]\n[2,3,3,3,", "F", "line 3: brackets close");
    assert_reads(format!("{board}\n[[1,1,1,1],[1\n{board}\n"), "AeA", "line 2: ");
    assert_reads(format!("[{}]", [board; 30_000].join(",")), &"A".repeat(30_000), "");
}

#[test]
fn headers_of_numbers_are_no_rows() {
    let table = |header: &str| {
        format!(
            "{header}\n|---|:-:|---|---|\n{}",
            A.lines().map(|row| format!("| {} |\n", row.replace(' ', " | "))).collect::<String>()
        )
    };
    assert_reads(table("| 0 | 1 | 2 | 3 |"), "A", "");
    assert_reads([table("| a | b | c | d |"), table("| a | b | c | d |")].join("\n"), "AA", "");
    assert_reads(format!("0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15\n{LINE}"), "A", "");
    assert_reads("0\n2434224433222333\n", "A", "");
    assert_picks(2..=5, ",0,1,2,3\n0,2,4,3,4\n1,2,2,4,4\n2,3,3,2,2\n3,2,3,3,3\n", "A", "");
    let names = format!("| id {}|\n|--|--|\n", "| c ".repeat(16));
    assert_picks(2..=17, &format!("{names}|0|{}| # a\n", LINE.trim().replace(' ', "|")), "A", "");
    assert_picks(2..=2, "__ __ __ __\nred,@\n", "A", "");
    assert_picks(2..=2, "| id | board |\n|--|--|\n| a \\| \"b | @ |\n", "A", "");
}

#[test]
fn tabs_may_line_cells_up_but_hide_no_empty_one() {
    let read = |text: &str| Reader::<Position, _>::new(text.repeat(4).as_bytes()).next().unwrap();
    assert!(read("2\t\t1024\t4\t\t8\n").is_ok() && read("\t2\t\t4\t\t4\t\t8\t\n").is_ok());
    assert!(read("2\t4\t\t4\t8\n").unwrap_err().to_string().contains("column 3 is empty"));
}

#[test]
fn the_suggested_columns_work() {
    let cells = LINE.trim().replace(' ', ",");
    for (row, columns) in [
        (format!("1,{cells},a note"), "2-17"),
        (format!("1,{cells},3"), "2-17"),
        (format!("easy,1,{cells},\"x, y\""), "3-18"),
        (format!("A1 {} note", LINE.trim()), "2-17"),
        (format!("name{},score\nAnn,{cells},3", ",c1".repeat(16)), "2-17"),
        ("7;a, b;2434 2244 3322 2333".into(), "3"),
    ] {
        let (_, message) = summary(Reader::new(row.as_bytes()));
        let suggested = message.split("--columns ").nth(1).unwrap().split([' ', ';']).next();
        assert_eq!(suggested, Some(columns), "{message}");
    }
}
