//! Tables with ids and notes: `--columns` and `--append`. In these tests, `@` stands for a board whose
//! answer is 3, and `%` for one whose answer is -1.

use crate::{Home, Outcome, THREE};

const BOARDS: [(&str, &str); 2] = [("@", "2434224433222333"), ("%", "1111111111111111")];

/// Runs `query bubble` on files with these texts.
fn bubble(options: &str, texts: &[&str]) -> Outcome {
    let home = Home::new();
    let mut args = format!("bubble --no-table {options}");
    for (text, name) in texts.iter().zip(["first", "second"]) {
        let with_digits = |text: String, (mark, digits)| text.replace(mark, digits);
        home.write(name, BOARDS.into_iter().fold(text.to_string(), with_digits));
        args += &format!(" {name}");
    }
    let outcome = home.run(&args);
    let with_marks = |text: String, (mark, digits)| text.replace(digits, mark);
    Outcome { out: BOARDS.into_iter().fold(outcome.out, with_marks), ..outcome }
}

fn append(options: &str, text: &str) -> Outcome {
    bubble(&format!("--append {options}"), &[text])
}

#[test]
fn columns_are_found_by_their_names() {
    bubble("--columns board", &["Round 2\nid;Board;note\n1;@;x\n"]).exits(0).prints("3\n");
    bubble("--columns board", &["id,board\n1,@\n", "board,id\n%,2\n"]).exits(0).prints("3\n-1\n");
    bubble("--columns start-board", &["id,start-board\n1,@\n"]).exits(0).prints("3\n");
    bubble("--columns r1-r4", &["id,r1,r2,r3,r4\n1,2434,2244,3322,2333\n"]).exits(0).prints("3\n");
    bubble("--columns bord", &["id,board\n1,@\n"])
        .exits(1)
        .prints("")
        .says("no column is named \"bord\"; the header has \"id\", \"board\"");
    bubble("--columns board", &["1,@\n"]).exits(1).prints("").says("no header");
    bubble("--columns board", &["board,board\n@,%\n"]).exits(1).prints("").says("more than one");
}

#[test]
fn a_row_that_is_wider_than_its_named_header_is_never_read_beside_its_cells() {
    for text in ["before after\n0 % @\n", "\"before\",\"after\"\n\"1\",%,@\n"] {
        bubble("--columns after", &[text]).exits(1).prints("").says("line 2: 3 columns where");
    }
    bubble("--columns after", &["id before after\nred % @\nTeam 2 % @\n"])
        .exits(1)
        .prints("3\n")
        .says("line 3: 4 columns where the header has 3");
    for text in ["id board note\nA @ 2 more words\n", "id board old\nA @ % # a comment\n"] {
        bubble("--columns board", &[text]).exits(0).prints("3\n");
    }
}

#[test]
fn every_line_under_a_named_header_is_a_row() {
    for text in [
        "board\noops\n@\n",
        "id board\nA no answer\nB @\n",
        "id,board\n1\n2,@\n",
        "id,board\nA,board\nB,@\n",
        "id board old\nA oops board\nB @ %\n",
        "old,board\nboard\n%,@\n",
    ] {
        bubble("--columns board --keep-going", &[text])
            .exits(1)
            .prints("error\n3\n")
            .says("line 2");
    }
    for text in ["Board list\nid board\nA @\n", "Board,\nid,board\nA,@\n", "board\n=====\n@\n"] {
        bubble("--columns board", &[text]).exits(0).prints("3\n");
    }
}

#[test]
fn a_number_is_a_position_even_if_it_is_a_name() {
    bubble("--columns 2048", &["id,2048\nA,@\n"])
        .exits(1)
        .says("is a position, not a name; for \"2048\", give --columns 2;");
    for text in ["2048\n@\n", "2048,note\n@,x\n"] {
        bubble("--columns 2048", &[text]).exits(1).says("is a position, not a name");
    }
}

#[test]
fn append_puts_the_answer_before_a_comment() {
    for (options, text, printed) in [
        ("", "@ # a, b\n", "@,3 # a, b\n"),
        ("", "@,# a\n", "@,3,# a\n"),
        ("", "| @ | # a\n", "| @ | 3 | # a\n"),
        ("--columns 2", "1 @ x  # a\n2 % #b\n", "1 @ x 3  # a\n2 % -1 #b\n"),
        ("--columns 2", "id board # a\n1 @\n", "id board answer # a\n1 @ 3\n"),
        ("--columns 2", "#1,\"@\" # a, b\n", "#1,\"@\",3 # a, b\n"),
        ("--columns 2", "id,board,note\n1,@ # a\n", "id,board,note,answer\n1,@,,3 # a\n"),
        // These are fields.
        ("--columns 2", "1,@,see # 4\n", "1,@,see # 4,3\n"),
        ("--columns 2", "1,\"@ # a\"\n", "1,\"@ # a\",3\n"),
        ("--columns 2", "id board tag\n1 @ #a\n", "id board tag answer\n1 @ #a 3\n"),
        ("--columns 2", "1 @ see #7\n", "1 @ see #7 3\n"),
        ("", "board,ticket\n@,#7\n", "board,ticket,answer\n@,#7,3\n"),
    ] {
        append(options, text).exits(0).prints(printed);
    }
}

#[test]
fn each_line_may_have_its_own_delimiter() {
    bubble("--columns 2", &["1,@\n2;%\n3\t@\n4 %\n5,@\n"]).exits(0).prints("3\n-1\n3\n-1\n3\n");
}

#[test]
fn append_puts_the_results_beside_their_rows() {
    append("--columns 2 --moves", "id,board,note\nA1,@,\"hard; checked\"\nA2,%,\n")
        .exits(0)
        .prints(
            "id,board,note,answer,moves\nA1,@,\"hard; checked\",3,\"2,2 2,2 2,3\"\nA2,%,,-1,\n",
        );
    append("--columns 2 --moves", "\u{FEFF}Round\r\nid;board;note\r\n# a\r\n\r\n1;@\r\n2;%;\"a\r\nb\"")
        .exits(0)
        .prints("\u{FEFF}Round\r\nid;board;note;answer;moves\r\n# a\r\n\r\n1;@;;3;2,2 2,2 2,3\r\n2;%;\"a\r\nb\";-1;\n");
    append("--columns 1", "| board |\n|---|\n| @ |\n")
        .prints("| board | answer |\n|---| --- |\n| @ | 3 |\n");
    append("", "board\n@\n%\n").exits(0).prints("board,answer\n@,3\n%,-1\n");
    append("--moves", "2434 2244 3322 2333\n").prints("2434 2244 3322 2333 3 \"2,2 2,2 2,3\"\n");

    let tiles = format!("7,4{}", ",0".repeat(15));
    let scored = format!("{tiles},4\n");
    Home::new().pipe("2048 --append --columns 2-17", &tiles).exits(0).prints(&scored);
}

#[test]
fn a_first_column_named_with_a_hash_reads_like_any_other() {
    let tables = [
        "?,board,note\n1,@,x\n",
        "?id,board\n1,@\n",
        "Round 2, group B\n# a remark\n?,board,note\n1,@,x\n2,%\n",
        "?,board,note\nA,tbd,x\nB,@,x\n",
    ];
    for delimiter in [",", ", ", ";", "\t", "|"] {
        for (table, column) in tables.iter().flat_map(|table| [(table, "2"), (table, "board")]) {
            let run = |name| {
                let text = table.replace('?', name).replace(',', delimiter);
                append(&format!("--columns {column} --keep-going"), &text)
            };
            let (plain, hash) = (run("№"), run("#"));
            assert!(hash.out.contains("answer"), "{hash:?}");
            assert_eq!((hash.code, hash.out), (plain.code, plain.out.replace('№', "#")));
        }
    }
    append("--columns 2", "#,code\n1,@\n").exits(0).prints("#,code,answer\n1,@,3\n");
    append("--columns 2", "id,code\n#,off\n1,@\n")
        .exits(0)
        .prints("id,code,answer\n#,off\n1,@,3\n");
    bubble("--columns board", &["The board list\n#,old,board\n1,%,@\n"]).exits(0).prints("3\n");
}

#[test]
fn append_marks_bad_rows() {
    let damaged = "id\tboard\n1\t\n2\t@\n3\tx\n";
    append("--columns 2", damaged).exits(1).prints("id\tboard\tanswer\n").says("line 2");
    append("--columns 2 --keep-going", damaged)
        .exits(1)
        .prints("id\tboard\tanswer\n1\t\terror\n2\t@\t3\n3\tx\terror\n");
}

#[test]
fn append_refuses_what_is_no_table_before_it_prints() {
    for text in [THREE, "[\"@\", \"%\"]"] {
        append("", text).exits(1).prints("").says("one board a row");
    }
    for text in ["[2,4,3,4,2,2,4,4,3,3,2,2,2,3,3,3]\n", "[\"@\"]\n[\"%\"]\n"] {
        append("", text).exits(1).prints("").says("JSON");
    }
}

#[test]
fn append_makes_one_table_of_several_files() {
    let options = "--append --columns 2";
    for second in ["id,board\n2,%\n", "\u{FEFF}id,board\n2,%\n", "2,%\n"] {
        bubble(options, &["id,board\n1,@", second])
            .exits(0)
            .prints("id,board,answer\n1,@,3\n2,%,-1\n");
    }
    for second in ["id;board\n2;%\n", "id,board,note\n2,%,x\n"] {
        bubble(options, &["id,board\n1,@\n", second]).exits(1).prints("").says("one at a time");
    }
}

#[test]
fn append_puts_no_extra_field_under_the_answer() {
    append("--columns 2", "id,board\n1,@\n2,%,late\n")
        .exits(0)
        .prints("id,board,answer\n1,@,3\n2,%,-1,late\n");
}

#[test]
fn a_stray_quote_loses_no_row_under_named_columns() {
    let home = Home::new();
    for (text, line) in [
        ("id,board,\"note\n1,@,x\"\n4,@,w\n", 1),
        ("id,board,\"note\n1,tbd,x\"\n4,@,w\n", 1),
        ("id,board,\"note,more\n1,@,x,y\"\n4,@,w,z\n", 1),
        ("id,board,note,more\n1,@,\"x,y\n2,,x,y\"\n4,@,w,z\n", 2),
    ] {
        home.write("rows.csv", text.replace('@', "2434224433222333"))
            .run("bubble --no-table --columns board rows.csv")
            .exits(1)
            .says(&format!("up to line {}; if they are rows, remove the quote", line + 1));
    }
    home.write("rows.csv", "id,board,\"note\n(if any)\"\n1,2434224433222333,x\n")
        .run("bubble --no-table --columns board rows.csv")
        .exits(0)
        .prints("3\n");
}
