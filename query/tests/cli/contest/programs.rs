//! Which files make a program, and which program counts. `languages` has those that need a compiler.

use super::{assert_has, contest, small_class};
use crate::{Home, rows};

/// Grades the class on 2048, and returns each verdict.
fn verdicts(home: &Home) -> Vec<String> {
    home.run(&contest("--tests tests --problem 2048")).exits(0);
    let mut standings = rows(&home.read("out/standings.csv"));
    standings.sort_by(|a, b| a[1].cmp(&b[1]));
    standings.iter().map(|row| format!("{} {}", row[1], row[7])).collect()
}

#[test]
fn with_no_test_passed_the_source_named_for_the_problem_counts() {
    let home = small_class(&[
        ("module/2048.py", "exit 3"),
        ("module/a.py", "sleep 0"),
        ("template/main.py", "print Hello"),
        ("template/my 2048.py", "exit 3"),
        ("empty/main.py", "print Hello"),
        ("empty/2048.py", "\n"),
        ("unnamed/a.py", "sleep 0"),
        ("unnamed/b.py", "exit 3"),
        ("better/2048.py", "exit 3"),
        ("better/main.py", "solve 2048"),
    ]);
    assert_eq!(
        verdicts(&home),
        ["better AC", "empty PE", "module RE", "template RE", "unnamed RE"]
    );
    assert_has(&home.page("module"), &["a.py</bdi></b>: it has no main program"]);
    assert_has(&home.page("empty"), &["empty"]);
}

#[test]
fn a_long_cyrillic_path_is_no_limit() {
    let folder = "Дуже довга назва теки з розв'язками ".repeat(2);
    let home = small_class(&[(&format!("Red/{folder}1/{folder}2/2048.py"), "solve 2048")]);
    assert_eq!(verdicts(&home), ["Red AC"]);
}

#[test]
fn a_program_past_a_limit_is_told_the_limit() {
    let home = small_class(&[
        ("large/2048.py", &format!("solve 2048{}", "\n#".repeat(1 << 19))),
        ("crowded/2048.py", "solve 2048"),
    ]);
    for number in 0..520 {
        home.write(&format!("class/crowded/notes/{number}.dat"), "");
    }
    assert_eq!(verdicts(&home), ["crowded AC", "large CE"]);
    assert_has(&home.page("large"), &["2048.py is larger than 1 MiB", "too long to show in full"]);
    assert!(home.page("large").len() < 100_000 && home.page("crowded").len() < 50_000);
}
