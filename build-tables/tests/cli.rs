//! The program, on tables over a few rings.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use assert_cmd::assert::{Assert, OutputAssertExt};
use bubble_core::bubble::key::{self, CENTRE, CORNERS, Ring};
use bubble_core::bubble::symmetry::Symmetry;
use bubble_core::bubble::unpack;
use bubble_core::table::{self, Table};
use bubble_core::{Board, Solver, testing};
use tempfile::TempDir;

const PROGRAM: &str = env!("CARGO_BIN_EXE_build-tables");
const TINY: [&str; 4] = ["--depth", "1", "--ring-step", "293"];

struct Folder {
    dir: TempDir,
    table: PathBuf,
}

impl Folder {
    fn new() -> Self {
        let dir = TempDir::with_prefix("папка ").unwrap();
        Self { table: dir.path().join("t.tbl"), dir }
    }

    fn command(&self, args: &[&str]) -> Command {
        let mut command = testing::command(PROGRAM);
        command.arg("--out").arg(&self.table).args(args);
        command
    }

    fn build(&self, args: &[&str]) -> Assert {
        self.command(&TINY).args(args).assert()
    }

    /// Starts a build, and returns once it has said `words`.
    fn start(&self, args: &[&str], words: &str) -> Child {
        let mut child = self.command(args).stderr(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stderr.take().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap().contains(words)));
        child
    }

    fn bytes(&self) -> Vec<u8> {
        fs::read(&self.table).unwrap()
    }

    fn replace(&self, bytes: &[u8]) {
        let _ = fs::remove_file(&self.table);
        fs::write(&self.table, bytes).unwrap();
    }

    fn files(&self) -> usize {
        fs::read_dir(&self.dir).unwrap().count()
    }
}

#[track_caller]
fn assert_says(result: Assert, code: i32, words: &str) {
    let result = result.code(code).stdout("");
    let said = String::from_utf8_lossy(&result.get_output().stderr);
    assert!(said.contains(words), "{said}");
}

/// Holds a table of every 293rd ring to the search, on boards that it must answer by itself.
fn assert_agrees_with_the_search(path: &Path, depth: u8) {
    let rings: Vec<Ring> = Ring::all_canonical().into_iter().step_by(293).collect();
    let board = |index: usize| {
        let setting = (index * 7919 % 390_625) as u32;
        let inner = key::spell(setting / 625, &CENTRE) | key::spell(setting % 625, &CORNERS);
        unpack(Symmetry::from_bits(index).apply(rings[index % rings.len()].cells() | inner))
    };
    let boards: Vec<Board> = (0..20_000).map(board).collect();
    let table = Table::open(path).unwrap();
    table.verify().unwrap();

    let stored = table::stored_answers(&table, &boards).unwrap();
    let searched = Solver::without_table().answer_all(&boards).unwrap();
    for (stored, searched) in stored.iter().zip(searched) {
        assert_eq!(stored.clicks(), searched.clicks().filter(|&clicks| clicks <= depth));
    }
    assert!(stored.iter().filter(|answer| answer.clicks() == Some(depth)).count() > 50);
}

#[test]
fn the_table_is_right_and_read_only_and_the_same_for_any_threads() {
    let folder = Folder::new();
    assert_says(folder.build(&["--threads", "1"]), 0, "MB of memory");
    let bytes = folder.bytes();
    folder.build(&["--threads", "5", "--force", "--quiet"]).success().stderr("");
    assert!(folder.bytes() == bytes);
    assert_eq!(folder.table.metadata().unwrap().permissions().readonly(), cfg!(unix));
    assert_eq!(folder.files(), 1);
    assert_agrees_with_the_search(&folder.table, 1);
}

#[test]
fn an_intact_table_is_kept_and_a_damaged_one_replaced() {
    let folder = Folder::new();
    folder.build(&[]).success();
    let bytes = folder.bytes();
    assert_says(folder.build(&[]), 0, "kept");

    let mut flipped = bytes.clone();
    flipped[bytes.len() / 2] ^= 1;
    for damaged in [&flipped[..], &bytes[..5000], &[]] {
        folder.replace(damaged);
        assert_says(folder.build(&[]), 0, "replaced");
        assert!(folder.bytes() == bytes);
    }
}

#[test]
fn any_other_file_needs_force() {
    let folder = Folder::new();
    for other in [&b"my thesis"[..], b"BUBBLE\x1a\n\x09\0\0\0"] {
        folder.replace(other);
        assert_says(folder.build(&[]), 1, "--force");
        assert_eq!(folder.bytes(), other.to_vec());
        assert_eq!(folder.files(), 1);
    }
    folder.build(&["--force"]).success();
    assert_says(folder.command(&["--depth", "2"]).assert(), 1, "depth 1 is there; --force");
}

#[test]
fn a_killed_build_leaves_the_old_table_and_a_rerun_clears_up() {
    let folder = Folder::new();
    folder.build(&[]).success();
    let bytes = folder.bytes();
    let mut build = folder.start(&["--depth", "1", "--force"], "building");
    build.kill().unwrap();
    build.wait().unwrap();
    assert!(folder.bytes() == bytes && folder.files() == 2);
    assert_says(folder.build(&[]), 0, "kept");
    assert_eq!(folder.files(), 1);
}

#[test]
fn builds_wait_for_each_other() {
    let folder = Folder::new();
    let lock = File::create(folder.table.with_added_extension("partial")).unwrap();
    lock.lock().unwrap();
    let builds = [(); 3].map(|()| folder.start(&[&TINY[..], &["--force"]].concat(), "waiting"));
    assert!(!folder.table.exists());
    drop(lock);
    for mut build in builds {
        assert!(build.wait().unwrap().success());
    }
    Table::open(&folder.table).unwrap().verify().unwrap();
    assert_eq!(folder.files(), 1);
}

#[test]
#[cfg(windows)]
fn a_table_in_use_is_left_as_it_is() {
    let folder = Folder::new();
    folder.build(&[]).success();
    let table = Table::open(&folder.table).unwrap();
    assert_says(folder.build(&["--force"]), 1, "cannot replace a table that is in use");
    assert_says(folder.build(&[]), 0, "kept");
    table.verify().unwrap();
    assert_eq!(folder.files(), 1);
}

#[test]
#[cfg(unix)]
fn an_open_table_survives_a_rebuild() {
    let folder = Folder::new();
    folder.build(&[]).success();
    let table = Table::open(&folder.table).unwrap();
    folder.command(&["--depth", "1", "--ring-step", "9999", "--force"]).assert().success();
    assert!(folder.bytes().len() < table.size() as usize);
    table.verify().unwrap();
}

#[test]
#[cfg(target_os = "linux")]
fn shortages_are_found_before_the_build() {
    // An emulator needs more than these limits for itself.
    if testing::emulator().is_some() {
        return;
    }
    let folder = Folder::new();
    let limited = |limit: &str, args: &str| {
        let script = format!("ulimit {limit} && exec \"$0\" {args} --out \"$1\"");
        Command::new("sh").args(["-c", &script, PROGRAM]).arg(&folder.table).assert()
    };
    assert_says(limited("-v 1000000", "--threads 1"), 1, "only 1024 MB are available");
    assert_says(
        limited("-f 100", "--threads 1"),
        1,
        "the limit on a file's size (ulimit -f) is 0 MB",
    );
    // Enough for one thread, but each has a heap of its own.
    assert_says(limited("-v 2000000", "--depth 1 --threads 24"), 1, "lower --threads");
    assert_eq!(folder.files(), 0);
}

#[test]
fn a_place_that_cannot_hold_a_table_is_refused() {
    let folder = Folder::new();
    folder.replace(b"a file");
    let build_at =
        |out: &Path| testing::command(PROGRAM).arg("--force").arg("--out").arg(out).assert();
    assert_says(build_at(&folder.table.join("below")), 1, "cannot write");
    assert_says(build_at(folder.dir.path()), 1, "not a regular file");
}

#[test]
#[cfg(unix)]
fn a_link_is_followed_even_if_it_leads_to_nothing() {
    let folder = Folder::new();
    std::os::unix::fs::symlink("far/away.tbl", &folder.table).unwrap();
    for _ in 0..2 {
        folder.build(&["--force"]).success();
        assert!(folder.table.is_symlink() && folder.dir.path().join("far/away.tbl").is_file());
    }
    fs::remove_file(&folder.table).unwrap();
    std::os::unix::fs::symlink("t.tbl", &folder.table).unwrap();
    assert_says(folder.build(&[]), 1, "circle");
}

#[test]
#[ignore = "takes minutes"]
fn deeper_tables_agree_with_the_search() {
    for depth in 2..=4 {
        let folder = Folder::new();
        folder.command(&["--depth", &depth.to_string(), "--ring-step", "293"]).assert().success();
        assert_agrees_with_the_search(&folder.table, depth);
    }
}

#[test]
fn the_default_place_is_the_users_data_folder() {
    let home = TempDir::new().unwrap();
    testing::command(PROGRAM)
        .args(TINY)
        .env("HOME", home.path())
        .env("LOCALAPPDATA", home.path().join(".local").join("share"))
        .env_remove("XDG_DATA_HOME")
        .assert()
        .success();
    assert!(home.path().join(".local/share/bubble/bubble.tbl").is_file());
}

#[test]
fn wrong_usage_exits_2() {
    for args in [["--depth", "0"], ["--depth", "6"], ["--threads", "0"]] {
        Folder::new().command(&args).assert().code(2);
    }
}
