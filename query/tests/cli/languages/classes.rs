//! Two made-up classes, whose expected verdicts are model-labelled.

use std::fs;

use crate::contest::assert_has;
use crate::{Home, rows};

const DATA: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data");

/// The rows of the class's list, each with its contestant's row of the standings.
fn grade(home: &Home, class: &str, options: &str) -> Vec<(Vec<String>, Vec<String>)> {
    home.run(&format!("contest '{DATA}/{class}' --out out {options}")).exits(0);
    assert_eq!(home.languages_tried(), 5);
    let standings = rows(&home.read("out/standings.csv"));
    let list = fs::read_to_string(format!("{DATA}/{class}.tsv")).unwrap();
    assert_eq!(standings.len(), list.lines().count() - 1);
    let with_standing = |line: &str| {
        let fields = Vec::from_iter(line.split('\t').map(String::from));
        let name = fields[0].split('_').next().unwrap();
        let standing = standings.iter().find(|row| row[1] == name).unwrap().clone();
        (fields, standing)
    };
    list.lines().skip(1).map(with_standing).collect()
}

fn fits(wanted: &str, verdict: &str) -> bool {
    wanted.split(" or ").any(|one| one == verdict) || wanted == "not AC" && verdict != "AC"
}

#[test]
#[ignore = "needs the compilers"]
fn a_class_gets_its_verdicts_and_diagnoses() {
    let home = Home::new();
    for (listed, standing) in grade(&home, "class", "--seed 5 --count 14") {
        for (wanted, found) in [(&listed[1..3], &standing[4..6]), (&listed[3..5], &standing[7..9])]
        {
            // The list names only the mistakes of wrong answers.
            let is_diagnosed = wanted[1] == found[1] || wanted[1].is_empty() && found[0] != "WA";
            assert!(fits(&wanted[0], &found[0]) && is_diagnosed, "{listed:?}: {standing:?}");
        }
    }
    assert_has(&home.read("out/runs.csv"), &["ValueError"]);
    assert_has(&home.read("out/index.html"), &["mentions input.txt"]);
}

#[test]
#[ignore = "needs the compilers"]
fn programs_as_students_write_them_get_their_verdicts_and_words() {
    let home = Home::new();
    for (listed, standing) in grade(&home, "submissions", "--seed 1 --time-limit 5") {
        let found = if listed[1] == "bubble" { &standing[4..6] } else { &standing[7..9] };
        assert!(fits(&listed[2], &found[0]) && listed[3] == found[1], "{listed:?}: {standing:?}");
    }
    for (name, words) in [
        ("cpp-conio", "not standard C++"),
        ("c-void-main", "not standard C:"),
        ("c-divides-by-zero", "divided by zero"),
        ("c-endless-recursion", "calls of functions"),
        ("cpp-prompt-cp1251", "<pre>Введите"),
        ("python-syntax", "2048.py:2"),
        ("python-float", "printed a float"),
        ("python-waits-for-enter", "no input was left"),
        ("python-library-traceback", "&quot;.../decoder.py"),
        ("search-skips-first-cell", "never clicks the first cell"),
        ("search-one-queue", "they differ"),
    ] {
        assert_has(&home.page(name), &[words]);
    }
    for name in ["java-project", "cpp-own-header", "python-own-module"] {
        assert_eq!(home.page(name).matches("The source as it was graded").count(), 2, "{name}");
    }
    for (name, page) in home.files("out/contestants") {
        assert!(
            !["/tmp/", "/usr/", DATA, "source_1"].iter().any(|path| page.contains(path)),
            "{name}"
        );
    }
}
