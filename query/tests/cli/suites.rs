//! `gen` and `audit`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use crate::{FIVE, Home, ONE, THREE, TINY_TABLE};

impl Home {
    /// Each file of a folder, by name.
    pub fn suite(&self, folder: &str) -> BTreeMap<String, String> {
        let names = fs::read_dir(self.path(folder))
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap());
        names.map(|name| (name.clone(), self.read(&format!("{folder}/{name}")))).collect()
    }
}

#[test]
fn a_bubble_suite_covers_everything_and_depends_on_the_seed_alone() {
    let home = Home::new();
    home.write("t.tbl", TINY_TABLE);
    home.run("gen bubble --count 30 --seed 7 --out a --no-table --threads 1").exits(0).prints("");
    home.run("gen bubble --count 30 --seed 7 --out b --table t.tbl --threads 3").exits(0);
    home.run("gen bubble --count 14 --seed 8 --out c --no-table --ext out").exits(0);
    let (suite, other) = (home.suite("a"), home.suite("c"));
    assert_eq!(suite, home.suite("b"));
    assert_ne!(suite["05.in"], other["05.in"]);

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
    let suite = home.suite("s");
    assert_eq!(suite["001.in"], "0 0 0 4\n0 0 0 0\n0 2 0 0\n0 0 0 2\n");
    assert_eq!(["001.ans", "002.ans", "003.ans"].map(|name| &suite[name]), ["4\n", "24\n", "0\n"]);
    let tiles: BTreeSet<&str> = suite
        .iter()
        .filter(|(name, _)| name.ends_with(".in"))
        .flat_map(|(_, text)| text.split_whitespace())
        .collect();
    assert!(tiles.len() == 17 && suite["100.in"].contains("65536"));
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
    assert!(report.lines().take(8).eq(&expected), "{report}");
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
        .prints_among_others("advice: t/1.in: not in the strict format")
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
        .prints_among_others("error: t/3.in: its answer file is missing")
        .prints_among_others("error: t/4.ans: its input file is missing")
        .prints_among_others("error: t/5.in: more than one board")
        .prints_among_others("error: t/6.in: line 1: \"5\"");
    home.run("audit 2048 empty").exits(1).says("no tests");
}
