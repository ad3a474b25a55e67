//! Graders that are interrupted, stopped or killed.

use std::fs;
use std::os::unix::fs::{chown, symlink};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Stdio};

use rustix::process::{Pid, Signal, geteuid, kill_process};

use crate::contest::{contest, small_class};
use crate::grade::{summary, two_tests};
use crate::{Home, actor, eventually};

/// For submissions that show by a file in the test's folder what they did.
const UNCONFINED: &str = "grade bubble tests --no-table --no-confine";

/// Returns once a submission holds the lock.
fn start(home: &Home, setup: &str, args: &str) -> Child {
    try_to_start(home, setup, args).expect("the grader ended before a submission took the lock")
}

/// Returns once a submission holds the lock, or else once the grader has ended.
fn try_to_start(home: &Home, setup: &str, args: &str) -> Option<Child> {
    let mut command = home.command_under(setup, args);
    // Tests that run in the background, or under `nohup`, would pass on that these are ignored.
    // SAFETY: `signal` may be called after a fork, and the default action runs no code of ours.
    unsafe {
        command.pre_exec(|| {
            for signal in [libc::SIGINT, libc::SIGHUP] {
                libc::signal(signal, libc::SIG_DFL);
            }
            Ok(())
        })
    };
    // If a process is stopped when its group is orphaned, the kernel hangs up on the whole group.
    // So the grader must not share the test runner's.
    command.process_group(0).stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut grader = command.spawn().unwrap();
    let mut has_ended = false;
    eventually(|| {
        has_ended = grader.try_wait().unwrap().is_some();
        has_ended || home.path("lock.held").exists()
    });
    (!has_ended).then_some(grader)
}

fn send(grader: &Child, signal: Signal) {
    kill_process(Pid::from_child(grader), signal).unwrap();
}

fn rows_of(grader: Child) -> Vec<String> {
    summary(&String::from_utf8(grader.wait_with_output().unwrap().stdout).unwrap())
}

#[test]
fn a_signal_kills_the_whole_tree_and_keeps_the_finished_rows() {
    for signal in [Signal::INT, Signal::TERM, Signal::HUP, Signal::KILL] {
        let home = two_tests();
        home.write("right", "solve bubble").write("hangs", "leave lock\nsleep 600000");
        let mut grader = start(
            &home,
            "export TMPDIR=$PWD",
            &format!("{UNCONFINED} right hangs --run '{}' --time-limit 600", actor()),
        );
        send(&grader, signal);
        assert_eq!(grader.wait().unwrap().signal(), Some(signal.as_raw()));
        assert_eq!(rows_of(grader), ["right|AC|2|2|||"]);
        home.assert_all_die("lock");
    }
}

#[test]
fn what_was_ignored_stays_ignored_and_harms_no_run() {
    let home = two_tests();
    home.write("slow", "hold lock\nsleep 300\nsolve bubble");
    let grader = start(
        &home,
        "trap '' HUP CHLD",
        &format!("{UNCONFINED} slow --run '{}' --time-limit 60", actor()),
    );
    send(&grader, Signal::HUP);
    assert_eq!(rows_of(grader), ["slow|AC|2|2|||"]);
}

#[test]
fn the_limit_holds_while_the_grader_is_suspended() {
    let home = two_tests();
    home.write("slow", "hold lock\nsleep 600000");
    // The limit is wall time, so on a busy machine it may pass before the submission has started.
    let with_limit = |seconds| {
        let args = format!("{UNCONFINED} slow --run '{}' --time-limit {seconds} --jobs 2", actor());
        let _ = fs::remove_file(home.path("lock.held"));
        try_to_start(&home, ":", &args)
    };
    let grader = [2, 6, 18].into_iter().find_map(with_limit).expect("no submission started");
    send(&grader, Signal::STOP);
    home.assert_all_die("lock");
    send(&grader, Signal::CONT);
    assert_eq!(rows_of(grader), ["slow|TLE|0|2|2.in|3|"]);
}

#[test]
fn an_interrupted_contest_leaves_the_earlier_results_and_nothing_else() {
    let home = small_class(&[("Ann/bubble.py", "solve bubble")]);
    home.run(&contest("--tests tests")).exits(0);
    let before = home.files("out");
    home.write(
        "class/Bob/bubble.py",
        format!("hold {}\nsleep 600000", home.path("lock").display()),
    )
    .write("tmp/.keep", "");
    let mut grader =
        start(&home, "export TMPDIR=$PWD/tmp", &contest("--no-confine --time-limit 600"));
    home.run(&contest("")).exits(1).says("another contest");
    send(&grader, Signal::TERM);
    assert_eq!(grader.wait().unwrap().signal(), Some(Signal::TERM.as_raw()));
    home.assert_all_die("lock");
    assert_eq!(home.files("out"), before);
    assert_eq!(fs::read_dir(home.path("tmp")).unwrap().count(), 1);
}

#[test]
fn a_later_run_removes_the_folder_of_a_killed_one_and_no_other() {
    let home = two_tests();
    home.write("right", "solve bubble").write("hangs", "hold lock\nsleep 600000");
    home.write("tmp/query-notes/mine", "").write("elsewhere/grader.lock", "");
    symlink(home.path("elsewhere"), home.path("tmp/query-link")).unwrap();
    // Only root can make a folder of another user's.
    home.write("tmp/query-theirs/grader.lock", "");
    if !geteuid().is_root() || chown(home.path("tmp/query-theirs"), Some(65534), None).is_err() {
        fs::remove_dir_all(home.path("tmp/query-theirs")).unwrap();
    }
    let count = || fs::read_dir(home.path("tmp")).unwrap().count();
    let others = count();
    let setup = "export TMPDIR=$PWD/tmp";
    let grade = |script| format!("{UNCONFINED} {script} --run '{}' --time-limit 600", actor());

    let mut grader = start(&home, setup, &grade("hangs"));
    home.run_under(setup, &grade("right")).exits(0);
    let beside_a_living_one = count();
    send(&grader, Signal::KILL);
    grader.wait().unwrap();
    home.assert_all_die("lock");
    assert_eq!([beside_a_living_one, count()], [others + 1; 2]);
    home.run_under(setup, &grade("right")).exits(0);
    assert_eq!(count(), others);
    assert!(home.path("elsewhere/grader.lock").exists());
}
