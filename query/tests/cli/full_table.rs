//! The full table in `data/`. `make test-table` builds it and runs these.

use std::io::{Seek, SeekFrom, Write};
use std::process::Command;

use sha2::{Digest, Sha256};

use crate::{Home, Outcome, THREE, known_answers};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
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
    assert_eq!(home.files("with"), home.files("without"));
}

#[test]
#[ignore = "needs the full table"]
fn damage_stops_a_batch_of_any_size_before_a_wrong_answer() {
    const CHUNK: usize = 4096;
    const BOARD_BYTES: usize = 32;
    let home = Home::new();
    let boards = home.run("gen bubble --uniform --count 1000000").out;
    let right = home.pipe(&format!("bubble {TABLE}"), &boards).exits(0).out;
    let table = std::fs::read(format!("{ROOT}/data/bubble.tbl")).unwrap();
    home.write("t.tbl", &table);
    let mut copy = std::fs::File::options().write(true).open(home.path("t.tbl")).unwrap();

    // Zeros are valid entries, so only the checksums can tell that they are wrong.
    for (chunks_apart, surely_found_from) in [(10_000, 100_000), (100, 1000)] {
        for start in (0..table.len() - CHUNK).step_by(chunks_apart * CHUNK).skip(1) {
            copy.seek(SeekFrom::Start(start as u64)).unwrap();
            copy.write_all(&[0; CHUNK]).unwrap();
        }
        for count in [1, 1000, 10_000, 100_000, 1_000_000] {
            let outcome = home.pipe("bubble --table t.tbl", &boards[..count * BOARD_BYTES]);
            assert!(right.starts_with(&outcome.out), "a wrong answer among {count}");
            if count >= surely_found_from || outcome.out.lines().count() < count {
                outcome.exits(1).says("fails its checksum");
            }
        }
    }
}

#[test]
#[ignore = "needs the full table"]
fn its_bytes_are_those_of_the_first_release() {
    let digest = Sha256::digest(std::fs::read(format!("{ROOT}/data/bubble.tbl")).unwrap());
    assert_eq!(
        format!("{digest:x}"),
        "741e6e4a61c2fa96113873703842524be306523930d0a91542fedd01fdb0e942"
    );
}

#[test]
#[ignore = "needs the full table"]
#[cfg(target_os = "linux")]
fn a_limit_on_address_space_changes_no_answer() {
    let home = Home::new();
    let (boards, answers) = known_answers();
    home.write("data/sample", "").write("in", boards.repeat(20));
    std::os::unix::fs::symlink(format!("{ROOT}/data/bubble.tbl"), home.path("data/bubble.tbl"))
        .unwrap();
    for args in ["bubble --threads 8 in", "bubble --threads 1000 in"] {
        home.run_under("ulimit -v 1048576", args).exits(0).says("").prints(&answers.repeat(20));
    }
    home.run_under("ulimit -v 1048576", "verify --threads 8").exits(0);
}

/// Runs make in the checkout, for a user whose data folder is in `home`.
fn make(home: &Home, args: &[&str]) {
    let mut make = Command::new("make");
    make.args(args).current_dir(ROOT).env("XDG_DATA_HOME", home.path(".local/share"));
    Outcome::of(make, b"").exits(0);
}

/// Runs a copy of `query` that lies in `home`.
fn answer_with(home: &Home, program: &str) -> Outcome {
    Outcome::of(home.command_of(home.path(program), "bubble"), THREE.as_bytes())
}

#[test]
#[ignore = "needs the full table"]
fn make_install_gives_programs_that_find_the_table() {
    let home = Home::new();
    make(&home, &["install", &format!("PREFIX={}", home.path("my prefix").display())]);
    answer_with(&home, "my prefix/bin/query").exits(0).prints("3\n").says("");
    let builder = home.command_of(home.path("my prefix/bin/build-tables"), "");
    Outcome::of(builder, b"").exits(0).says("intact, so it is kept");
}

#[test]
#[ignore = "builds the release programs"]
#[cfg(target_os = "linux")]
fn make_dist_packs_static_programs_that_run_anywhere() {
    let home = Home::new();
    make(&home, &["dist", &format!("DIST={}", home.path("").display())]);
    let (version, processor) = (env!("CARGO_PKG_VERSION"), std::env::consts::ARCH);
    let name = format!("bubble-tables-{version}-linux-{processor}.tar.gz");
    let archive = home.path(&name);
    let digest = Sha256::digest(std::fs::read(&archive).unwrap());
    assert_eq!(home.read(&format!("{name}.sha256")), format!("{digest:x}  {name}\n"));
    let mut unpack = home.command_of("tar", "--strip-components 1 -xzf");
    unpack.arg(archive);
    Outcome::of(unpack, b"").exits(0);
    for program in ["query", "build-tables"] {
        let headers =
            Outcome::of(home.command_of("readelf", &format!("-ld {program}")), b"").exits(0).out;
        assert!(
            headers.contains("LOAD") && !headers.contains("INTERP") && !headers.contains("NEEDED"),
            "{headers}"
        );
    }
    answer_with(&home, "query").exits(0).prints("3\n").says("searching instead");
    assert!(
        home.read("README.md").contains("docs/rules.md") && home.path("docs/rules.md").exists()
    );
    Outcome::of(home.command_of(home.path("build-tables"), "--version"), b"").exits(0);
}
