//! `gen` and `audit`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use crate::{FIVE, Home, ONE, THREE, TINY_TABLE};

#[test]
fn a_bubble_suite_covers_everything_and_depends_on_the_seed_alone() {
    let home = Home::new();
    home.write("t.tbl", TINY_TABLE);
    home.run("gen bubble --count 30 --seed 7 --out a --no-table --threads 1").exits(0).prints("");
    home.run("gen bubble --count 30 --seed 7 --out b --table t.tbl --threads 3").exits(0);
    home.run("gen bubble --count 14 --seed 8 --out c --no-table --ext out").exits(0);
    let suite = home.files("a");
    let other = home.files("c");
    assert_eq!(suite, home.files("b"));
    let answers = |suite: &BTreeMap<String, String>| {
        Vec::from_iter(suite.values().filter(|text| text.len() < 4).cloned())
    };
    assert_ne!(answers(&other)[..6], ["3\n", "2\n", "1\n", "4\n", "5\n", "-1\n"], "it is shuffled");

    let names = (1..=30).flat_map(|number| [format!("{number:02}.ans"), format!("{number:02}.in")]);
    assert!(suite.keys().cloned().eq(names) && other.contains_key("14.out"));
    assert_eq!(
        suite.values().collect::<BTreeSet<_>>().len(),
        30 + 7,
        "different boards, and every answer"
    );
    home.run("audit bubble a --no-table").exits(0).prints("30 readable tests, 0 errors\n");
    home.run("audit bubble c --no-table").exits(0).prints("14 readable tests, 0 errors\n");
}

#[test]
fn a_2048_suite_runs_from_the_examples_to_65536() {
    let home = Home::new();
    home.run("gen 2048 --count 100 --out s").exits(0);
    let suite = home.files("s");
    for text in ["0 0 0 4\n0 0 0 0\n0 2 0 0\n0 0 0 2\n", "4\n", "24\n", "0\n"] {
        assert!(suite.values().any(|file| file == text), "{text}");
    }
    let tiles: BTreeSet<&str> = suite
        .iter()
        .filter(|(name, _)| name.ends_with(".in"))
        .flat_map(|(_, text)| text.split_whitespace())
        .collect();
    assert_eq!(tiles.len(), 17);
    home.run("audit 2048 s").exits(0).prints("100 readable tests, 0 errors\n");
}

#[test]
fn gen_refuses_a_folder_with_files() {
    let home = Home::new();
    home.write("s/01.in", "mine")
        .run("gen bubble --no-table --count 1 --out s")
        .exits(1)
        .says("already holds files");
    assert_eq!(home.read("s/01.in"), "mine");
}

#[test]
fn uniform_boards_are_strict_and_seeded() {
    let home = Home::new();
    for problem in ["bubble", "2048"] {
        let boards = home
            .run(&format!("gen {problem} --count 500 --seed 3 --uniform"))
            .exits(0)
            .says("")
            .out;
        assert_eq!(boards.lines().filter(|line| line.split(' ').count() == 4).count(), 2000);
        assert_eq!(
            home.pipe(&format!("{problem} --no-table"), &boards).exits(0).out.lines().count(),
            500
        );
        home.run(&format!("gen {problem} --count 500 --seed 3 --uniform")).prints(&boards);
    }
    // The generator's stream must not drift with a dependency.
    home.run("gen bubble --count 1 --seed 1 --uniform")
        .prints("4 4 2 1\n1 3 2 0\n4 1 2 0\n3 3 4 0\n");
}

#[test]
fn boards_on_one_line_are_the_same_and_take_an_appended_answer() {
    let home = Home::new();
    for problem in ["bubble", "2048"] {
        let boards = home.run(&format!("gen {problem} --uniform")).exits(0).out;
        let lines = home.run(&format!("gen {problem} --uniform --one-line")).exits(0).says("").out;
        assert!(
            lines.lines().count() == 30 && lines.split_whitespace().eq(boards.split_whitespace())
        );
        let answers = home.pipe(&format!("{problem} --no-table"), &boards).exits(0).out;
        let rows =
            lines.lines().zip(answers.lines()).map(|(line, answer)| format!("{line} {answer}\n"));
        home.pipe(&format!("{problem} --no-table --append"), &lines)
            .exits(0)
            .prints(&String::from_iter(rows));
    }
}

#[test]
fn boards_to_order_have_their_answer_and_depend_on_the_seed_alone() {
    let home = Home::new();
    home.write("t.tbl", TINY_TABLE);
    for answer in -1..=5 {
        let order = format!("gen bubble --uniform --one-line --count 60 --answer {answer}");
        let boards = home.run(&format!("{order} --no-table --threads 1")).exits(0).says("").out;
        home.run(&format!("{order} --table t.tbl --threads 3")).exits(0).prints(&boards);
        home.pipe("bubble --no-table", &boards).prints(&format!("{answer}\n").repeat(60));
        assert_eq!(BTreeSet::from_iter(boards.lines()).len(), if answer == 0 { 1 } else { 60 });
    }
}

#[test]
fn an_order_that_cannot_be_met_is_wrong_usage() {
    let home = Home::new();
    home.run("gen 2048 --uniform --answer 4").exits(2).prints("").says("only for bubble");
    for args in [
        "--uniform --answer 6",
        "--uniform --answer -2",
        "--out s --answer 1",
        "--out s --one-line",
        "--answer 1",
    ] {
        home.run(&format!("gen bubble {args}")).exits(2).prints("");
    }
}

#[test]
fn audit_advises_on_an_answer_that_more_than_a_third_of_the_tests_have() {
    let home = Home::new();
    for (number, tile) in (1..).zip([4, 8, 16, 32, 64, 4, 4]) {
        let position =
            format!("2 {tile} 0 0\n0 0 0 0\n0 0 0 0\n0 0 0 {}\n", if number == 7 { 2 } else { 0 });
        let score = home.pipe("2048", &position).out;
        home.write(&format!("t/{number}.in"), position).write(&format!("t/{number}.ans"), score);
    }
    assert!(!home.run("audit 2048 t").exits(0).out.contains("have the answer"));
    fs::remove_file(home.path("t/2.in")).and(fs::remove_file(home.path("t/2.ans"))).unwrap();
    home.run("audit 2048 t")
        .exits(0)
        .prints_among_others("advice: 3 of 6 tests have the answer 4,");
}

#[test]
fn a_position_that_no_game_reaches_draws_advice_and_a_warning_but_no_error() {
    let home = Home::new();
    for (row, score) in [("0 0 0 0\n", "0"), ("65536 65536 65536 65536\n", "15728640")] {
        let position = row.repeat(4);
        home.write("t/1.in", &position).write("t/1.ans", score);
        home.run("audit 2048 t").exits(0).prints_among_others("advice: 1.in: no game reaches");
        home.pipe("validate 2048", &position).exits(0).prints("").says("warning: no game reaches");
        home.pipe("validate --kattis 2048", &position).exits(42).says("warning: no game reaches");
    }
    home.pipe("validate 2048", "0 0 2 4\n".repeat(4)).exits(0).says("");
    home.pipe("validate bubble", "0 0 0 0\n".repeat(4)).exits(0).says("");
}

#[test]
fn audit_reads_every_convention_in_natural_order() {
    let pairs = [
        ("t/2.in", "t/2.ans"),
        ("t/03.in", "t/03.out"),
        ("t/10.in", "t/10.ok"),
        ("t/11", "t/11.a"),
        ("t/012.DAT", "t/012.ANS"),
        ("t/a b/1.5.in", "t/a b/1.5.sol"),
        ("t/input/input9.txt", "t/output/output9.txt"),
        ("t/input/input10.txt", "t/output/output10.txt"),
    ];
    let home = Home::new();
    home.write("t/README", "notes").write("t/._2.in", "\0").write("t/notes.txt", "");
    for (input, answer) in pairs {
        home.write(input, THREE).write(answer, "2\n");
    }
    let report = home
        .run("audit bubble t --no-table")
        .exits(1)
        .prints_among_others("8 readable tests, 8 errors")
        .out;
    let expected =
        pairs.map(|(_, answer)| format!("error: {answer}: wrong answer file: expected 3, found 2"));
    assert!(report.replace('\\', "/").lines().take(8).eq(&expected), "{report}");
}

#[test]
fn audit_reads_other_judges_folders_and_steps_over_their_clutter() {
    for (input, answer) in [
        ("in/a.txt", "out/a.txt"),
        ("in/01.in", "out/01.out"),
        ("in/01", "out/01"),
        ("in1.txt", "out1.txt"),
        ("input.1", "output.1"),
        ("IN/A.TXT", "Out/a.txt"),
        ("Input/INPUT7.TXT", "OUTPUT/Output7.txt"),
        ("IN1.TXT", "Out1.txt"),
        ("INPUT.1", "Output.1"),
        ("Test1.IN", "test1.ans"),
        ("a.in", "a.ans"),
    ] {
        let home = Home::new();
        home.write(&format!("t/{input}"), THREE)
            .write(&format!("t/{answer}"), b"\xFF\xFE3\0\r\0\n\0");
        for stray in [
            "a.out",
            "info.txt",
            "invalid_input/1.in",
            "statements/english/example.01",
            "statements/english/example.01.a",
            "files/tests/validator-tests/01",
        ] {
            home.write(&format!("t/{stray}"), "9".repeat(5000));
        }
        #[cfg(unix)]
        std::os::unix::fs::symlink("nowhere", home.path("t/.#1.in")).unwrap();
        home.run("audit bubble t --no-table")
            .exits(0)
            .prints_among_others("1 readable test, 0 errors");
        home.write(&format!("t/{answer}"), "4")
            .run("audit bubble t --no-table")
            .exits(1)
            .prints_among_others("found 4");
    }
}

#[test]
fn names_that_differ_only_in_case_stay_apart_if_both_are_whole() {
    let home = Home::new();
    home.write("t/x/a.in", THREE)
        .write("t/x/a.ans", "3")
        .write("t/X/A.in", ONE)
        .write("t/X/A.ans", "1");
    let tests = fs::read_dir(home.path("t")).unwrap().count();
    home.write("t/out/notes.txt", "mine");
    home.run("audit bubble t --no-table")
        .exits(0)
        .prints_among_others(&format!("{tests} readable test"));
}

#[test]
fn audit_advises_on_duplicates_and_on_2048_mistakes() {
    let home = Home::new();
    home.write("t/1.in", ONE)
        .write("t/1.ans", "64")
        .write("t/2.in", ONE.replace(' ', ","))
        .write("t/2.ans", "64");
    let advice = home
        .run("audit 2048 t")
        .exits(0)
        .prints_among_others("advice: 2.in is a duplicate of 1.in");
    assert!(advice.out.contains("the mistake 16-bit") && !advice.out.contains("counts-twos"));
}

#[test]
fn audit_tells_errors_from_advice() {
    let home = Home::new();
    home.write("t/1.in", THREE.replace('\n', "\r\n"))
        .write("t/1.ans", "3\r\n")
        .write("t/2.in", FIVE)
        .write("t/2.ans", "5");
    let advice = home
        .run("audit bubble t --no-table")
        .exits(0)
        .prints_among_others("1.in: not in the strict format")
        .prints_among_others("advice: no test has the answer -1")
        .prints_among_others("advice: no test catches the mistake no-empty-click");
    assert!(!advice.out.contains("limit-4") && !advice.out.contains("answer 3"));

    home.write("t/3.in", ONE)
        .write("t/4.ans", "1")
        .write("t/5.in", ONE.repeat(2))
        .write("t/5.ans", "1");
    home.write("t/6.in", "5 5 5 5\n").write("t/6.ans", "1").write("empty/notes.txt", "");
    home.run("audit bubble t --no-table")
        .exits(1)
        .prints_among_others("3.in: its answer file is missing")
        .prints_among_others("4.ans: its input file is missing")
        .prints_among_others("5.in: more than one board")
        .prints_among_others("6.in: line 1: \"5\"");
    home.run("audit 2048 empty").exits(1).says("no tests");
}
