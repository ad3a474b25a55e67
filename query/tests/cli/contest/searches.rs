//! Two real searches: one that few boards catch, and one that two known mistakes together would mimic.

/// `make test-languages` runs the tests of any module with this name.
mod languages {
    use crate::{Home, rows};

    #[test]
    #[ignore = "needs the compilers"]
    fn wrong_searches_fail_and_get_a_board_but_no_diagnosis() {
        let class = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/searches");
        let home = Home::new();
        let options = "--problem bubble --out out --seed 1 --time-limit 5";
        home.run(&format!("contest '{class}' {options}")).exits(0);
        let standings = rows(&home.read("out/standings.csv"));
        let counterexamples = rows(&home.read("out/counterexamples.csv"));
        for name in ["bursts-at-four", "seen-ignores-depth"] {
            let standing = standings.iter().find(|row| row[1] == name).expect(name);
            assert_eq!(standing[4..6], ["WA", ""], "{name}");
            let found = counterexamples.iter().find(|row| row[0] == name).expect(name);
            assert_ne!(found[3], found[4], "{name}");
        }
    }
}
