//! Finding a table, `info` and `verify`.

use bubble_core::bubble::key::Ring;
use bubble_core::table::Contents;

use crate::{Home, Outcome, THREE, TINY_TABLE};

#[test]
fn the_table_is_looked_for_in_order() {
    let home = Home::new();
    let note = home
        .pipe("bubble", THREE)
        .exits(0)
        .prints("3\n")
        .says("data/bubble.tbl")
        .says(".local")
        .says("make tables");
    assert_eq!(note.err.lines().count(), 1);
    home.run("info").exits(1).says("no table");

    home.write(".local/share/bubble/bubble.tbl", TINY_TABLE)
        .run("info")
        .prints_among_others(".local");
    home.write("data/bubble.tbl", TINY_TABLE)
        .run("info")
        .prints_among_others("path: data/bubble.tbl");
    home.write("env.tbl", TINY_TABLE).write("flag.tbl", TINY_TABLE);
    for (args, found) in [("info", "path: env.tbl"), ("info --table flag.tbl", "path: flag.tbl")] {
        let mut command = home.command(args);
        command.env("BUBBLE_TABLE", "env.tbl");
        Outcome::of(command, b"").exits(0).prints_among_others(found);
    }
}

#[test]
fn a_missing_or_damaged_table_is_an_error_but_only_for_those_who_need_it() {
    let home = Home::new();
    home.pipe("bubble --table none.tbl", THREE).exits(1).prints("").says("build a table with");
    let mut damaged = TINY_TABLE.to_vec();
    damaged[4096] ^= 1;
    home.write("data/bubble.tbl", damaged).write("in", THREE).write("out", "3");
    for args in ["bubble in", "explain in", "verify"] {
        home.run(args).exits(1).prints("").says("data/bubble.tbl: damaged").says("make tables");
    }
    home.run("bubble --no-table in").exits(0).prints("3\n");
    #[cfg(feature = "judge")]
    home.run("check bubble in out").exits(0);
    home.pipe("2048", "2 2 2 2\n".repeat(4)).exits(0).prints("0\n").says("");
}

#[test]
fn the_help_lists_the_judges_commands_only_with_its_feature() {
    let help = Home::new().run("--help").exits(0).out;
    let lists = |command: &str| help.contains(&format!("\n  {command} "));
    for command in ["bubble", "2048", "explain", "info", "verify"] {
        assert!(lists(command), "{help}");
    }
    for command in ["gen", "audit", "validate", "check", "grade", "contest"] {
        assert_eq!(lists(command), cfg!(feature = "judge"), "{help}");
    }
}

#[test]
fn info_and_verify_describe_the_table() {
    let home = Home::new();
    let info = format!(
        "path: t.tbl\nformat version: 1\ndepth: 5\nsize: {} bytes\nchecksum: ",
        TINY_TABLE.len()
    );
    home.write("t.tbl", TINY_TABLE)
        .run("info --table t.tbl")
        .exits(0)
        .prints_among_others(&info)
        .prints_among_others("answer 0: 1\n");
    home.run("verify --table t.tbl --samples 500")
        .exits(0)
        .prints_among_others("recount: ok")
        .prints_among_others("samples: 500 ok");
}

#[test]
fn verify_finds_a_wrong_table_whose_sums_are_right() {
    let all_take_two = Contents {
        depth: 5,
        counts: [0, 0, 390_625, 0, 0, 0, 0],
        rings: vec![Ring(0)],
        cores: vec![0; 625],
        runs_of_625: vec![[0; 5]],
        runs_of_125: vec![[0; 5]],
        runs_of_25: vec![[2; 25]],
    };
    let home = Home::new();
    home.write("t.tbl", all_take_two.encode())
        .run("verify --table t.tbl")
        .exits(1)
        .says("build-tables --force --out t.tbl");
    home.pipe("bubble --moves --table t.tbl", "0".repeat(16))
        .exits(1)
        .prints("")
        .says("contradict the rules");
}

#[test]
#[cfg(target_os = "linux")]
fn a_table_that_cannot_be_mapped_gives_way_unless_it_was_named() {
    // An emulator needs more than that for itself.
    if bubble_core::testing::emulator().is_some() {
        return;
    }
    let home = Home::new();
    home.write("data/bubble.tbl", TINY_TABLE).write("in", THREE);
    let table = std::fs::File::options().write(true).open(home.path("data/bubble.tbl"));
    table.unwrap().set_len(515_000_000).unwrap();
    let limited = |args| home.run_under("ulimit -v 262144", args);
    let found = limited("bubble --threads 8 in").exits(0).prints("3\n").says("searching instead");
    let named = limited("bubble --table data/bubble.tbl in").exits(1).prints("");
    for said in [found.err, named.err] {
        assert!(said.contains("cannot map its 515 MB") && said.contains("ulimit -v"), "{said}");
        assert!(said.lines().count() == 1 && !said.contains("build-tables"), "{said}");
    }
}
