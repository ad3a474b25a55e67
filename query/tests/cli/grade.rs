//! `grade`, with real child processes.

use std::fs;
use std::os::unix::fs::symlink;
use std::os::unix::process::ExitStatusExt;
use std::process::Stdio;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use crate::{FIVE, Home, THREE};

const GRADE: &str = "grade bubble tests --no-table";
/// Answers both tests, and only if they come in the strict format.
const RIGHT: &str =
    "case $(tr '\\n' /) in '2 4 3 4/2 2 4 4/3 3 2 2/2 3 3 3/') echo 3;; '2 4 4 1/'*) echo 5;; esac";

fn contest() -> Home {
    let home = Home::new();
    home.write("tests/2.in", THREE.replace(' ', ","))
        .write("tests/2.ans", "3\n")
        .write("tests/10.in", FIVE);
    home
}

/// Each row's first seven cells.
fn rows(csv: &str) -> Vec<String> {
    assert!(csv.starts_with(
        "submission,verdict,passed,total,first_failed_test,expected,actual,slowest_seconds,"
    ));
    let records = csv::Reader::from_reader(csv.as_bytes()).into_records();
    records.map(|record| record.unwrap().iter().take(7).collect::<Vec<_>>().join("|")).collect()
}

#[track_caller]
fn eventually(condition: impl Fn() -> bool) {
    assert!((0..3000).any(|_| {
        std::thread::sleep(Duration::from_millis(10));
        condition()
    }));
}

/// Waits for the death of each process that a submission has listed in the file `pids`.
#[track_caller]
fn assert_all_die(home: &Home, count: usize) {
    let pids = home.read("pids");
    assert_eq!(pids.lines().count(), count);
    for pid in pids.lines() {
        eventually(|| {
            fs::read_to_string(format!("/proc/{pid}/stat"))
                .map_or(true, |stat| stat.contains(") Z"))
        });
    }
}

#[test]
fn every_kind_of_submission_gets_its_row() {
    let home = contest();
    let orphan = format!("sleep 600 & echo $! >>pids; {RIGHT}");
    let chatty = format!("head -c 9000000 /dev/zero >&2; {RIGHT}");
    let submissions = [
        ("my right one", RIGHT, "AC|2|2|||"),
        ("orphan", &orphan, "AC|2|2|||"),
        ("chatty", &chatty, "AC|2|2|||"),
        ("deaf", "echo 3", "WA|1|2|10.in|5|3"),
        ("minus", "echo -1", "WA|0|2|2.in|3|-1"),
        ("wordy", "echo '\"3\", I think'", "PE|0|2|2.in|3|\"3\", I think"),
        ("silent", "", "PE|0|2|2.in|3|"),
        ("fails", "echo 3; exit 1", "RE|0|2|2.in|3|3"),
        ("crashes", "kill -SEGV $$", "RE|0|2|2.in|3|"),
        ("floods", "yes ''", "OLE|0|2|2.in|3|"),
    ];
    let names: String = submissions.iter().map(|(name, ..)| format!(" '{name}'")).collect();
    for (name, script, _) in submissions {
        home.write(name, script);
    }
    for jobs in [1, 3] {
        let graded = home
            .run(&format!("{GRADE}{names} --run 'sh {{}}' --time-limit 60 --jobs {jobs}"))
            .exits(0)
            .says("[10/10] floods");
        assert_eq!(rows(&graded.out), submissions.map(|(name, _, row)| format!("{name}|{row}")));
    }
    assert_all_die(&home, 4);
}

#[test]
fn a_time_out_kills_the_whole_group() {
    let home = contest();
    home.write("hangs", "sleep 600 & echo $! >>pids; wait")
        .write("shuts", "exec >&-; sleep 600")
        .write("moans", "yes >&2");
    let graded =
        home.run(&format!("{GRADE} hangs shuts moans --run sh --time-limit 1 --jobs 2")).exits(0);
    assert_eq!(
        rows(&graded.out),
        ["hangs", "shuts", "moans"].map(|name| format!("{name}|TLE|0|2|2.in|3|"))
    );
    assert_all_die(&home, 2);
}

#[test]
fn a_signal_kills_the_whole_group_and_keeps_the_finished_rows() {
    for signal in [Signal::INT, Signal::TERM, Signal::HUP] {
        let home = contest();
        home.write("right", RIGHT).write("hangs", "sleep 600 & echo $! >>pids; wait");
        let mut command =
            home.command(&format!("{GRADE} right hangs --run sh --time-limit 600 --jobs 2"));
        let grader = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        eventually(|| {
            fs::read_to_string(home.path("pids")).is_ok_and(|pids| pids.lines().count() == 2)
        });
        kill_process(Pid::from_child(&grader), signal).unwrap();
        let output = grader.wait_with_output().unwrap();
        assert_eq!(output.status.signal(), Some(signal.as_raw()));
        assert_eq!(rows(&String::from_utf8(output.stdout).unwrap()), ["right|AC|2|2|||"]);
        assert_all_die(&home, 2);
    }
}

#[test]
fn programs_start_directly_or_get_a_row_for_not_starting() {
    let home = contest();
    symlink("/bin/cat", home.path("cat")).unwrap();
    home.write("echo", "not executable");
    let graded =
        home.run(&format!("{GRADE} cat echo missing")).exits(0).prints_among_others("cannot start");
    let echoed = THREE.trim_end().replace('\n', "\\n");
    assert_eq!(
        rows(&graded.out),
        [&format!("cat|WA|0|2|2.in|3|{echoed}"), "echo|RE|0|2|2.in|3|", "missing|RE|0|2|2.in|3|"]
    );
}

#[test]
fn formulas_stay_text_and_names_reach_no_shell() {
    let home = contest();
    home.write("=1+1", "echo '@SUM(1)'").write("-x;=2 $(touch hit)", "echo '+3'");
    let graded = home.run(&format!("{GRADE} --run sh -- =1+1 '-x;=2 $(touch hit)'")).exits(0);
    assert_eq!(
        rows(&graded.out),
        ["'=1+1|PE|0|2|2.in|3|'@SUM(1)", "'-x;'=2 $(touch hit)|PE|0|2|2.in|3|'+3"]
    );
    assert!(!home.path("hit").exists());
}

#[test]
fn a_broken_contest_stops_before_anything_runs() {
    let home = contest();
    home.write("s", "touch ran").write("none/readme", "");
    home.run(&format!("{GRADE} s --run 'no-such-python {{}}'"))
        .exits(1)
        .prints("")
        .says("no-such-python");
    home.run("grade bubble none --no-table s --run sh").exits(1).prints("").says("no tests");
    home.write("tests/10.ans", "4")
        .run(&format!("{GRADE} s --run sh"))
        .exits(1)
        .prints("")
        .says("10.ans: wrong answer file");
    home.run(&format!("{GRADE} s --time-limit 0")).exits(2);
    assert!(!home.path("ran").exists());
}
