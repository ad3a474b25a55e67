//! The `build-tables` program, on tables over a few rings.

#[path = "../../query/tests/cli/harness.rs"]
mod harness;

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

use bubble_core::bubble::key::{self, CENTRE, CORNERS, Ring};
use bubble_core::bubble::symmetry::Symmetry;
use bubble_core::bubble::unpack;
use bubble_core::table::{self, Table};
use bubble_core::{Board, Solver};

use crate::harness::{Home, Outcome};

const PROGRAM: &str = env!("CARGO_BIN_EXE_build-tables");
const TABLE: &str = "t.tbl";
/// One ring in this many makes a table that takes a moment to build.
const RING_STEP: usize = 293;

fn tiny(args: &str) -> String {
    format!("--out {TABLE} --depth 1 --ring-step {RING_STEP} {args}")
}

impl Home {
    /// Builds a tiny table, which prints nothing to standard output.
    fn build(&self, args: &str) -> Outcome {
        self.run(&tiny(args)).prints("")
    }

    /// Starts a build, and returns once it has said `words`.
    fn start(&self, args: &str, words: &str) -> Child {
        let mut child = self.command(args).stderr(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stderr.take().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap().contains(words)));
        child
    }

    fn table(&self) -> Table {
        Table::open(self.path(TABLE)).unwrap()
    }

    fn table_bytes(&self) -> Vec<u8> {
        fs::read(self.path(TABLE)).unwrap()
    }

    /// A table is read-only, so it has to be removed first.
    fn replace_table(&self, bytes: &[u8]) {
        let _ = fs::remove_file(self.path(TABLE));
        self.write(TABLE, bytes);
    }

    fn file_count(&self) -> usize {
        fs::read_dir(self.path("")).unwrap().count()
    }
}

/// Compares a tiny table with the search, on boards whose rings it has.
fn assert_agrees_with_the_search(table: &Table, depth: u8) {
    let rings: Vec<Ring> = Ring::all_canonical().into_iter().step_by(RING_STEP).collect();
    let board = |index: usize| {
        // Steps of a prime spread the boards over all centres and corners.
        let setting = (index * 7919 % (625 * 625)) as u32;
        let inner = key::spell(setting / 625, &CENTRE) | key::spell(setting % 625, &CORNERS);
        unpack(Symmetry::from_bits(index).apply(rings[index % rings.len()].cells() | inner))
    };
    let boards: Vec<Board> = (0..20_000).map(board).collect();
    table.verify().unwrap();

    let stored = table::stored_answers(table, &boards).unwrap();
    let searched = Solver::without_table().answer_all(&boards).unwrap();
    for (stored, searched) in stored.iter().zip(searched) {
        assert_eq!(stored.clicks(), searched.clicks().filter(|&clicks| clicks <= depth));
    }
    assert!(stored.iter().filter(|answer| answer.clicks() == Some(depth)).count() > 50);
}

#[test]
fn the_table_is_right_and_read_only_and_the_same_for_any_threads() {
    let home = Home::new();
    home.build("--threads 1").exits(0).says("MB of memory");
    let bytes = home.table_bytes();
    home.build("--threads 5 --force --quiet").exits(0).says("");
    assert!(home.table_bytes() == bytes);
    assert_eq!(home.path(TABLE).metadata().unwrap().permissions().readonly(), cfg!(unix));
    assert_eq!(home.file_count(), 1);
    assert_agrees_with_the_search(&home.table(), 1);
}

#[test]
fn an_intact_table_is_kept_and_a_damaged_one_replaced() {
    let home = Home::new();
    home.build("").exits(0);
    let bytes = home.table_bytes();
    home.build("").exits(0).says("kept");

    let mut flipped = bytes.clone();
    flipped[bytes.len() / 2] ^= 1;
    for damaged in [&flipped[..], &bytes[..5000], &[]] {
        home.replace_table(damaged);
        home.build("").exits(0).says("replaced");
        assert!(home.table_bytes() == bytes);
    }
}

#[test]
fn any_other_file_needs_force() {
    let home = Home::new();
    let later_format = b"BUBBLE\x1a\n\x09\0\0\0";
    for other in [&b"my thesis"[..], later_format] {
        home.replace_table(other);
        home.build("").exits(1).says("--force");
        assert_eq!(home.table_bytes(), other.to_vec());
        assert_eq!(home.file_count(), 1);
    }
    home.build("--force").exits(0);
    home.run(&format!("--out {TABLE} --depth 2")).exits(1).says("depth 1 is there; --force");
}

#[test]
fn a_killed_build_leaves_the_old_table_and_a_rerun_clears_up() {
    let home = Home::new();
    home.build("").exits(0);
    let bytes = home.table_bytes();
    let mut build = home.start(&format!("--out {TABLE} --depth 1 --force"), "building");
    build.kill().unwrap();
    build.wait().unwrap();
    assert!(home.table_bytes() == bytes && home.file_count() == 2);
    home.build("").exits(0).says("kept");
    assert_eq!(home.file_count(), 1);
}

#[test]
fn builds_wait_for_each_other() {
    let home = Home::new();
    let lock = File::create(home.path(TABLE).with_added_extension("partial")).unwrap();
    lock.lock().unwrap();
    let builds = [(); 3].map(|()| home.start(&tiny("--force"), "waiting"));
    assert!(!home.path(TABLE).exists());
    drop(lock);
    for mut build in builds {
        assert!(build.wait().unwrap().success());
    }
    home.table().verify().unwrap();
    assert_eq!(home.file_count(), 1);
}

#[test]
#[cfg(windows)]
fn a_table_in_use_is_left_as_it_is() {
    let home = Home::new();
    home.build("").exits(0);
    let table = home.table();
    home.build("--force").exits(1).says("cannot replace a table that is in use");
    home.build("").exits(0).says("kept");
    table.verify().unwrap();
    assert_eq!(home.file_count(), 1);
}

#[test]
#[cfg(unix)]
fn an_open_table_survives_a_rebuild() {
    let home = Home::new();
    home.build("").exits(0);
    let table = home.table();
    home.run(&format!("--out {TABLE} --depth 1 --ring-step 9999 --force")).exits(0);
    assert!(home.table_bytes().len() < table.size() as usize);
    table.verify().unwrap();
}

#[test]
#[cfg(target_os = "linux")]
fn shortages_are_found_before_the_build() {
    // An emulator needs more than these limits for itself.
    if bubble_core::testing::emulator().is_some() {
        return;
    }
    let home = Home::new();
    for (limit, args, words) in [
        ("-v 1000000", "--threads 1", "only 1024 MB are available"),
        ("-f 100", "--threads 1", "the limit on a file's size (ulimit -f) is 0 MB"),
        // Enough for one thread, but each has a heap of its own.
        ("-v 2000000", "--depth 1 --threads 24", "lower --threads"),
    ] {
        let refused = home.run_under(&format!("ulimit {limit}"), &format!("--out {TABLE} {args}"));
        refused.exits(1).prints("").says(words);
    }
    assert_eq!(home.file_count(), 0);
}

#[test]
fn a_place_that_cannot_hold_a_table_is_refused() {
    let home = Home::new();
    home.write("file", "");
    home.run("--force --out file/below").exits(1).prints("").says("cannot write");
    home.run("--force --out .").exits(1).prints("").says("not a regular file");
}

#[test]
#[cfg(unix)]
fn a_link_is_followed_even_if_it_leads_to_nothing() {
    let home = Home::new();
    let link = home.path(TABLE);
    std::os::unix::fs::symlink("far/away.tbl", &link).unwrap();
    for _ in 0..2 {
        home.build("--force").exits(0);
        assert!(link.is_symlink() && home.path("far/away.tbl").is_file());
    }
    fs::remove_file(&link).unwrap();
    std::os::unix::fs::symlink(TABLE, &link).unwrap();
    home.build("").exits(1).says("circle");
}

/// Only a table's last layer can leave rings out, so this builds six whole ones. `make test-table`
/// names the release program in `BUBBLE_TEST_BUILDER`, as it is faster.
#[test]
#[ignore = "takes minutes"]
fn deeper_tables_agree_with_the_search() {
    let builder = std::env::var("BUBBLE_TEST_BUILDER").unwrap_or(PROGRAM.into());
    for depth in 2..=4 {
        let home = Home::new();
        let args = format!("--out {TABLE} --depth {depth} --ring-step {RING_STEP}");
        Outcome::of(home.command_of(&builder, &args), b"").exits(0);
        assert_agrees_with_the_search(&home.table(), depth);
    }
}

#[test]
fn the_default_place_is_the_users_data_folder() {
    let home = Home::new();
    home.run(&format!("--depth 1 --ring-step {RING_STEP}")).exits(0);
    assert!(home.path(".local/share/bubble/bubble.tbl").is_file());
}

#[test]
fn wrong_usage_exits_2() {
    for args in ["--depth 0", "--depth 6", "--threads 0"] {
        Home::new().run(args).exits(2);
    }
}
