//! The full table in `data/`. `make test-table` builds it and runs these.

use crate::{Home, known_answers};

const TABLE: &str = concat!("--table '", env!("CARGO_MANIFEST_DIR"), "/../data/bubble.tbl'");

#[test]
#[ignore = "needs the full table"]
fn the_recount_gives_the_known_boards_per_answer() {
    let counts = "recount: ok\nanswer 0: 1\nanswer 1: 1722119058\nanswer 2: 4434549823\nanswer 3: 8085184256\n\
                  answer 4: 12322956494\nanswer 5: 16119347314\nanswer -1: 109903733679\n";
    Home::new()
        .run(&format!("verify {TABLE} --samples 100000"))
        .exits(0)
        .prints_among_others(counts);
}

#[test]
#[ignore = "needs the full table"]
fn known_boards_get_their_answers_singly_and_in_bulk() {
    let (boards, answers) = known_answers();
    for copies in [1, 100] {
        Home::new()
            .pipe(&format!("bubble {TABLE}"), boards.repeat(copies))
            .exits(0)
            .prints(&answers.repeat(copies));
    }
}

#[test]
#[ignore = "needs the full table"]
fn the_table_changes_no_result() {
    let home = Home::new();
    let random = home.run("gen bubble --uniform --count 200000").out;
    for (args, input) in [("bubble", random), ("bubble --moves", known_answers().0)] {
        let searched = home.pipe(&format!("{args} --no-table"), &input).exits(0).out;
        home.pipe(&format!("{args} {TABLE}"), &input).exits(0).prints(&searched);
    }
    home.run(&format!("gen bubble --count 30 --out with {TABLE}")).exits(0);
    home.run("gen bubble --count 30 --out without --no-table").exits(0);
    assert_eq!(home.suite("with"), home.suite("without"));
}
