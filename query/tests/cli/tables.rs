//! Finding a table, keeping hold of it, `info` and `verify`.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::Stdio;
use std::time::{Duration, SystemTime};

use bubble_core::bubble::key::Ring;
use bubble_core::table::Contents;
use query::{Board, Solver, Table};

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

/// A board of the tiny table, whose answer is 1.
const CORNER: &str = "4000000000000000\n";

/// A home with the tiny table as `t.tbl`. It is an hour old, as some file systems have coarse times.
fn home_with_table() -> Home {
    let home = Home::new();
    home.write("t.tbl", TINY_TABLE);
    let hour_ago = SystemTime::now() - Duration::from_secs(3600);
    open_to_write(&home.path("t.tbl")).set_modified(hour_ago).unwrap();
    home
}

fn open_to_write(path: &Path) -> File {
    File::options().write(true).open(path).unwrap()
}

/// Zeros are valid entries, which give every board the answer 0.
fn write_zeros(path: &Path) {
    open_to_write(path).write_all(&vec![0; TINY_TABLE.len()]).unwrap();
}

type Change = fn(&Path);

/// What another program may do to a table that is in use, and whether that harms it.
const CHANGES: &[(Change, bool)] = &[
    (write_zeros, true),
    #[cfg(unix)]
    (|path| fs::write(path, "").unwrap(), true),
    #[cfg(unix)]
    (|path| fs::write(path, vec![0; TINY_TABLE.len()]).unwrap(), true),
    #[cfg(unix)]
    (
        |path| {
            let modified = path.metadata().unwrap().modified().unwrap();
            // A tick of the coarsest clock that Linux stamps files with.
            std::thread::sleep(Duration::from_millis(10));
            write_zeros(path);
            open_to_write(path).set_modified(modified).unwrap();
        },
        true,
    ),
    (|path| fs::rename(path, path.with_extension("old")).unwrap(), false),
    #[cfg(unix)]
    (
        |path| {
            fs::write(path.with_extension("new"), "").unwrap();
            fs::rename(path.with_extension("new"), path).unwrap();
        },
        false,
    ),
];

#[test]
fn a_table_that_changes_under_the_program_gives_right_answers_or_an_error() {
    for (args, answer) in [("bubble", "1\n"), ("bubble --moves", "1 1,1\n")] {
        for &(change, harms) in CHANGES {
            let home = home_with_table();
            let mut command = home.command(&format!("{args} --table t.tbl"));
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
            let mut child = command.spawn().unwrap();
            let mut input = child.stdin.take().unwrap();
            let mut output = BufReader::new(child.stdout.take().unwrap());
            let mut ask = || {
                let mut line = String::new();
                input.write_all(CORNER.as_bytes()).unwrap();
                output.read_line(&mut line).unwrap();
                line
            };
            assert_eq!(ask(), answer);
            change(&home.path("t.tbl"));
            assert_eq!(ask(), if harms { "" } else { answer });
            drop(input);
            let ended = child.wait_with_output().unwrap();
            let said = String::from_utf8(ended.stderr).unwrap();
            assert_eq!(ended.status.code(), Some(harms.into()), "{said}");
            assert_eq!(said.contains("t.tbl: overwritten while in use"), harms, "{said}");
        }
    }
}

#[test]
fn a_table_that_changes_under_the_library_gives_right_answers_or_an_error() {
    let board: Board = CORNER.parse().unwrap();
    for &(change, harms) in CHANGES {
        let home = home_with_table();
        let open = || Table::open(home.path("t.tbl")).unwrap();
        let (table, solver) = (open(), Solver::new(open()));
        table.verify().unwrap();
        let answers = solver.answer_all(&[board; 5000]).unwrap();
        change(&home.path("t.tbl"));
        assert_eq!(solver.answer_all(&[board; 5000]).ok(), (!harms).then_some(answers));
        assert_eq!(solver.solution(board).is_err(), harms);
        assert_eq!(table.verify().is_err(), harms);
    }
}

/// The file is cut short while lookups run, so most rounds get SIGBUS, and the others the error.
#[test]
#[cfg(unix)]
fn a_table_that_is_cut_short_in_the_middle_of_a_batch_is_an_error() {
    for _ in 0..5 {
        let home = home_with_table();
        let mut command = home.command("bubble --moves --table t.tbl");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let mut input = child.stdin.take().unwrap();
        let boards = "1000000000000000\n".repeat(50_000);
        let feeder =
            std::thread::spawn(move || while input.write_all(boards.as_bytes()).is_ok() {});
        let mut output = BufReader::new(child.stdout.take().unwrap());
        output.fill_buf().unwrap();
        let path = home.path("t.tbl");
        let cutter = std::thread::spawn(move || {
            std::thread::sleep(Duration::from_millis(20));
            fs::write(path, "").unwrap();
        });
        for line in output.lines().take(20_000_000) {
            assert!("4 1,1 1,1 1,1 1,1".starts_with(&line.unwrap()));
        }
        let ended = child.wait_with_output().unwrap();
        let said = String::from_utf8(ended.stderr).unwrap();
        assert_eq!(ended.status.code(), Some(1), "{said}");
        assert!(said.starts_with("query: t.tbl: overwritten while in use"), "{said}");
        cutter.join().and(feeder.join()).unwrap();
    }
}

#[test]
fn the_help_of_each_command_starts_with_its_line_in_the_list() {
    let home = Home::new();
    let help = home.run("--help").exits(0).out;
    let lines = help.lines().skip_while(|&line| line != "Commands:").skip(1);
    let listed = lines.map_while(|line| line.trim().split_once(' '));
    let commands = Vec::from_iter(listed.filter(|&(command, _)| command != "help"));
    assert!(commands.len() >= 5, "{help}");
    for (command, about) in commands {
        let own = home.run(&format!("{command} --help")).exits(0).out;
        assert_eq!(own.lines().next(), Some(about.trim()));
    }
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
    let table = File::options().write(true).open(home.path("data/bubble.tbl"));
    table.unwrap().set_len(515_000_000).unwrap();
    let limited = |args| home.run_under("ulimit -v 262144", args);
    let found = limited("bubble --threads 8 in").exits(0).prints("3\n").says("searching instead");
    let named = limited("bubble --table data/bubble.tbl in").exits(1).prints("");
    for said in [found.err, named.err] {
        assert!(said.contains("cannot map its 515 MB") && said.contains("ulimit -v"), "{said}");
        assert!(said.lines().count() == 1 && !said.contains("build-tables"), "{said}");
    }
}
