//! `bubble`, `2048` and `explain`.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::Stdio;

use bubble_core::bubble::rules;
use bubble_core::table::stored_answers;
use query::{Board, Cell, Reader, Solver, Table};

use crate::{FIVE, Home, ONE, THREE, TINY_TABLE, known_answers};

#[test]
fn known_boards_get_their_answers_in_order_on_any_threads() {
    let (boards, answers) = known_answers();
    let home = Home::new();
    home.write("t.tbl", TINY_TABLE);
    let parsed: Vec<Board> = Reader::new(boards.as_bytes()).map(Result::unwrap).collect();
    let stored = stored_answers(&Table::open(home.path("t.tbl")).unwrap(), &parsed).unwrap();
    assert!(stored.iter().filter(|answer| answer.clicks().is_some()).count() >= 10);
    for args in ["--no-table --threads 1", "--no-table --threads 7", "--table t.tbl"] {
        home.pipe(&format!("bubble {args}"), &boards).exits(0).prints(&answers).says("");
    }
}

#[test]
fn moves_replay_to_an_empty_board_and_come_first_in_reading_order() {
    let (boards, answers) = known_answers();
    let moves = Home::new().pipe("bubble --no-table --moves", &boards).exits(0).out;
    assert_eq!(moves.lines().count(), answers.lines().count());
    let boards = Reader::<Board, _>::new(boards.as_bytes()).map(Result::unwrap);
    for ((mut board, answer), line) in boards.zip(answers.lines()).zip(moves.lines()) {
        let mut words = line.split(' ');
        assert_eq!(words.next(), Some(answer));
        let clicks: Vec<Cell> =
            words.map(|word| Cell::all().find(|cell| cell.to_string() == word).unwrap()).collect();
        assert_eq!(clicks.len(), answer.parse().unwrap_or(0));
        for (done, &click) in clicks.iter().enumerate() {
            let after = |cell| Board::new(rules::click(board.cells(), cell)).unwrap();
            let left = Some((clicks.len() - done - 1) as u8);
            let first = Cell::all().find(|&cell| {
                Solver::without_table().answer(after(cell)).unwrap().clicks() == left
            });
            assert_eq!(first, Some(click));
            board = after(click);
        }
        assert_eq!(board == Board::EMPTY, answer != "-1");
    }
}

#[test]
fn sample_files_give_their_expected_results() {
    for (folder, cases) in [("inputs", 29), ("rows", 40)] {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(folder);
        let expected = fs::read_to_string(folder.join("expected.tsv")).unwrap();
        assert_eq!(expected.lines().count(), 1 + cases);
        for row in expected.lines().skip(1) {
            let [file, command, lines, message] = row.split('\t').collect::<Vec<_>>()[..] else {
                panic!("{row}")
            };
            let home = Home::new();
            home.write(file, fs::read(folder.join(file)).unwrap());
            let lines: String = lines.split_whitespace().map(|line| format!("{line}\n")).collect();
            let is_bad = message != "-" && !message.starts_with("skipped");
            let message = if message == "-" { String::new() } else { format!("{file}: {message}") };
            home.run(&format!("{command} --no-table {file}"))
                .exits(is_bad.into())
                .prints(&lines)
                .says(&message);
        }
    }
}

#[test]
fn words_that_are_no_files_get_advice() {
    let home = Home::new();
    home.run("bubble --no-table 2434 2244 3322 2333")
        .exits(1)
        .says("echo 2434 2244 3322 2333 | query bubble");
    home.run("explain --no-table bubble").exits(1).says("query explain FILE");
    home.run("bubble --no-table 2434").exits(1).says("2434: ").says("os error 2");
}

#[test]
fn files_are_read_in_order_each_in_its_own_layout() {
    let home = Home::new();
    home.write("a", THREE).write("b", "id,cells\n7,4444444444444444\n");
    home.pipe("bubble --no-table a - a", "2441244124412441").exits(0).prints("3\n5\n3\n");
    home.run("bubble --no-table a nowhere a").exits(1).prints("3\n").says("nowhere: ");
    home.run("bubble --no-table --columns 2 b").exits(0).prints("1\n").says("b: skipped line 1");
}

#[test]
fn keep_going_keeps_lines_matched() {
    let input = format!("{THREE}{}{FIVE}", ONE.replacen('4', "7", 1));
    let home = Home::new();
    home.pipe("bubble --no-table", &input)
        .exits(1)
        .prints("3\n")
        .says("standard input: line 5: \"7\"");
    home.pipe("bubble --no-table --keep-going", &input)
        .exits(1)
        .prints("3\nerror\n5\n")
        .says("1 bad board");
    home.pipe("bubble --no-table --keep-going", format!("{THREE}4 4\n{ONE}"))
        .exits(1)
        .prints("3\n")
        .says("stopped here");
}

#[test]
fn an_error_deep_in_a_large_input_comes_after_all_answers_before_it() {
    let lines = |range: std::ops::Range<u32>| range.map(|index| 4_u32 << (index % 15));
    let boards = |range| {
        lines(range).map(|tile| format!("{tile}{}\r\n", ",0".repeat(15))).collect::<String>()
    };
    let scores = |range| {
        lines(range).map(|tile| format!("{}\n", (tile.ilog2() - 1) * tile)).collect::<String>()
    };
    let home = Home::new();
    home.write(
        "in",
        format!("{}3{}\r\n{}", boards(0..100_000), ",0".repeat(15), boards(0..50_000)),
    );
    for threads in [1, 2, 9] {
        home.run(&format!("2048 --threads {threads} in"))
            .exits(1)
            .prints(&scores(0..100_000))
            .says("in: line 100001: ");
        let all = format!("{}error\n{}", scores(0..100_000), scores(0..50_000));
        home.run(&format!("2048 --threads {threads} --keep-going in")).exits(1).prints(&all);
    }
}

#[test]
fn quick_pieces_never_overtake_slow_ones() {
    // Searches take unequal times, and each error is a piece that takes none.
    let (boards, answers) = known_answers();
    let input: String =
        boards.lines().map(|board| format!("{board}\n9999999999999999\n")).collect();
    let lines: String = answers.lines().map(|answer| format!("{answer}\nerror\n")).collect();
    for threads in [1, 2, 9] {
        let args = format!("bubble --no-table --threads {threads}");
        Home::new().pipe(&format!("{args} --keep-going"), &input).exits(1).prints(&lines);
        Home::new()
            .pipe(&args, &input)
            .exits(1)
            .prints(lines.split_inclusive('\n').next().unwrap());
    }
}

#[test]
fn a_caller_that_waits_gets_each_answer_and_any_error() {
    let home = Home::new();
    let mut command = home.command("bubble --no-table --threads 3");
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut output = BufReader::new(child.stdout.take().unwrap()).lines();
    for (board, answer) in
        [(THREE.into(), "3"), (FIVE.replace('\n', "\r"), "5"), (ONE.replace('\n', "\r\n"), "1")]
    {
        input.write_all(board.as_bytes()).unwrap();
        assert_eq!(output.next().unwrap().unwrap(), answer);
    }
    input.write_all(b"9 9 9 9\n").unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[test]
fn a_closed_pipe_is_no_error_but_a_failed_write_is() {
    let home = Home::new();
    home.write("in", ONE).write("t.tbl", TINY_TABLE);
    for args in [
        "bubble --no-table in",
        "2048 in",
        "explain --no-table in",
        "info --table t.tbl",
        #[cfg(feature = "judge")]
        "gen 2048 --count 9 --uniform",
    ] {
        let (_, closed) = std::io::pipe().unwrap();
        let output = home.command(args).stdout(closed).output().unwrap();
        assert_eq!(output.status.code(), Some(0), "{args}");
        assert_eq!(&output.stderr[..], &b""[..], "{args}");

        let read_only = File::open(home.path("in")).unwrap();
        let output = home.command(args).stdout(read_only).output().unwrap();
        assert_eq!(output.status.code(), Some(1), "{args}");
        assert!(
            String::from_utf8_lossy(&output.stderr).contains("cannot write to standard output")
        );
    }
}

#[test]
fn explain_draws_each_click_and_second() {
    let home = Home::new();
    let drawing = "Board:\n    4    4    .    .\n    .    .    .    .\n    .    .    .    .\n    .    .    .    .\n\n\
                   Click 1 at 1,1 bursts the bubble into drops (^ v < >):\n ^v<>    4    .    .\n";
    home.pipe("explain --no-table", "4400 0000 0000 0000")
        .exits(0)
        .prints_among_others(drawing)
        .prints_among_others(
            "After second 2:\n    <    .    >    .\n    .    v    .    .\n    v    .    .    .\n",
        )
        .prints_among_others("Answer: 1. The board is empty after 1 click.\nClicks: 1,1\n");
    home.pipe("explain --no-table", "1111 1111 1111 1111")
        .exits(0)
        .prints_among_others("Answer: -1.");
}

#[test]
fn wrong_usage_exits_2() {
    for args in [
        "",
        "chess",
        "bubble --threads 0",
        "bubble --columns 2-9",
        "bubble --columns 0-3",
        "2048 --moves",
        "gen bubble --count 3",
    ] {
        Home::new().run(args).exits(2).prints("");
    }
}
