//! The smallest board that a wrong program fails.

use super::{assert_has, contest, small_class};
use crate::rows;

#[test]
fn a_page_opens_with_the_smallest_failing_board() {
    let home = small_class(&[
        ("zero/bubble.py", "print 0"),
        ("crash/2048.py", "print 0\nexit 1"),
        ("prompt/2048.py", "print Enter 16 numbers:\nsolve 2048"),
    ]);
    home.run(&contest("--tests tests")).exits(0);

    let page = home.page("zero");
    let input = "<pre>4 0 0 0\n0 0 0 0\n0 0 0 0\n0 0 0 0\n</pre>";
    let in_order = [
        "The smallest failing board",
        "The right answer is 1, but the program printed 0.",
        input,
        "What to fix",
        "Second 0",
    ];
    assert!(in_order.map(|words| page.find(words).expect(words)).is_sorted());
    assert!(!page.contains("The first failed test"));

    let crash = home.page("crash");
    assert_has(&crash, &["<pre>2 0 0 0\n0 0 0 0\n", "On this board the program crashed"]);
    assert!(!crash.contains("too little"));
    let found = rows(&home.read("out/counterexamples.csv"));
    assert_eq!(found.iter().find(|row| row[0] == "crash").unwrap()[3..5], ["0", "RE"]);
    assert!(!home.page("prompt").contains("The smallest failing board"));
    // The further runs are no tests.
    assert_eq!(rows(&home.read("out/runs.csv")).len(), 2 + 1 + 1);
}

/// `make test-languages` runs the tests of any module with this name.
mod languages {
    use crate::{Home, rows};

    #[test]
    #[ignore = "needs the compilers"]
    fn nameless_mistakes_get_a_small_board_and_no_diagnosis() {
        let class = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/mistakes");
        let home = Home::new();
        home.run(&format!("contest '{class}' --out out --seed 1 --time-limit 5")).exits(0);
        let standings = rows(&home.read("out/standings.csv"));
        let counterexamples = rows(&home.read("out/counterexamples.csv"));
        for line in include_str!("../../data/mistakes.tsv").lines().skip(1) {
            let listed = Vec::from_iter(line.split('\t'));
            let standing = standings.iter().find(|row| row[1] == listed[0]).expect(line);
            assert!(standing[5].is_empty() && standing[8].is_empty(), "{standing:?}");
            let found = counterexamples.iter().find(|row| row[0] == listed[0]).expect(line);
            let filled = found[2].split(' ').filter(|&cell| cell != "0").count();
            assert!(filled <= listed[2].parse().unwrap() && found[3] != found[4], "{found:?}");
        }
    }
}
