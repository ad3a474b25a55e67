//! `grade`, with real child processes.

use crate::contest::confinement::is_confined;
use crate::{FIVE, Home, Outcome, THREE, actor, rows};

pub const GRADE: &str = "grade bubble tests --no-table";

pub fn two_tests() -> Home {
    let home = Home::new();
    home.write("tests/2.in", THREE.replace(' ', ","))
        .write("tests/2.ans", "3\n")
        .write("tests/10.in", FIVE);
    home
}

/// Each row's first seven cells.
pub fn summary(csv: &str) -> Vec<String> {
    assert!(csv.starts_with(
        "submission,verdict,passed,total,first_failed_test,expected,actual,slowest_seconds,reason\n"
    ));
    rows(csv).iter().map(|row| row[..7].join("|")).collect()
}

fn act(home: &Home, args: &str) -> Outcome {
    home.run(&format!("{GRADE} --run '{}' {args}", actor())).exits(0)
}

#[test]
fn every_kind_of_submission_gets_its_row() {
    let home = two_tests();
    let submissions = [
        ("верное решение", "solve bubble", "AC|2|2|||"),
        ("orphan", "leave lock\nsolve bubble", "AC|2|2|||"),
        ("chatty", "moan x\nsolve bubble", "AC|2|2|||"),
        ("deaf", "print 3", "WA|1|2|10.in|5|3"),
        ("minus", "print -1", "WA|0|2|2.in|3|-1"),
        ("wordy", "print \"3\", I think", "PE|0|2|2.in|3|\"3\", I think"),
        ("silent", "", "PE|0|2|2.in|3|"),
        ("fails", "print 3\nmoan last words\nexit 7", "RE|0|2|2.in|3|3"),
        ("floods", "flood", "OLE|0|2|2.in|3|"),
    ];
    let names: String = submissions.iter().map(|(name, ..)| format!(" '{name}'")).collect();
    for (name, script, _) in submissions {
        home.write(name, script);
    }
    let graded = act(&home, &format!("{names} --time-limit 120 --no-confine"))
        .says("[9/9] floods")
        .prints_among_others("7; 99999 last words");
    assert_eq!(summary(&graded.out), submissions.map(|(name, _, row)| format!("{name}|{row}")));
    assert!(!graded.err.contains("every run"));
    home.assert_all_die("lock");
}

#[test]
fn a_mistyped_step_fails_the_test_that_has_it() {
    let home = two_tests();
    for step in ["exti 1", "exit one", "solve buble"] {
        home.write("typo", format!("# a comment\n\n{step}"));
        let failure = std::panic::catch_unwind(|| act(&home, "typo --time-limit 60")).unwrap_err();
        assert!(failure.downcast_ref::<String>().unwrap().contains(step));
    }
}

#[test]
fn a_time_out_kills_the_whole_tree() {
    let home = two_tests();
    home.write("spins", "spin").write("waits", "hold lock\nsleep 600000");
    let graded = act(&home, "spins waits --no-confine --time-limit 3 --jobs 2");
    assert_eq!(summary(&graded.out), ["spins|TLE|0|2|2.in|3|", "waits|TLE|0|2|2.in|3|"]);
    home.assert_all_die("lock");
}

#[test]
fn a_source_runs_apart_and_within_limits() {
    let home = two_tests();
    home.write("right.py", "create scratch\nsolve bubble").write("hog.PY", "hog 400");
    let graded = home
        .run(&format!("{GRADE} right.py hog.PY --time-limit 60 --language 'py={}'", actor()))
        .exits(0);
    assert_eq!(summary(&graded.out), ["right.py|AC|2|2|||", "hog.PY|MLE|0|2|2.in|3|"]);
    assert!(!home.path("scratch").exists());
    home.run(&format!("{GRADE} right.py --language py=no-such-python"))
        .exits(1)
        .prints_among_others("right.py,NG")
        .says("install");
}

#[test]
fn a_submission_that_cannot_start_gets_the_cause() {
    let home = two_tests();
    home.write("notes", "not a program");
    let graded = home.run(&format!("{GRADE} notes missing.cpp tests")).exits(0);
    assert_eq!(
        summary(&graded.out),
        ["notes", "missing.cpp", "tests"].map(|name| format!("{name}|RE|0|2|2.in|3|"))
    );
    for (row, cause) in
        rows(&graded.out).iter().zip(["not executable", "does not exist", "is a folder"])
    {
        assert!(row[8].contains(cause), "{row:?}");
    }
    act(home.write("a", "exit 1"), "a a --time-limit 60")
        .says("every run of every submission was RE");
}

#[test]
#[cfg(unix)]
fn programs_start_directly_with_the_strict_format_in_a_file() {
    use std::os::unix::fs::PermissionsExt;

    let home = two_tests();
    let scripts = [
        ("cat.py", "#!/bin/sh\ntest -f /dev/stdin && cat", "WA", "found 2"),
        ("crlf", "#!/bin/sh\r\necho 3\r\n", "RE", "CRLF"),
        ("lost", "#!/no/python\n", "RE", "names /no/python"),
        ("bare", "echo 3", "RE", "cannot start"),
        ("crash", "#!/bin/sh\nkill -SEGV $$", "RE", "SIGSEGV"),
    ];
    for (name, script, verdict, cause) in scripts {
        std::fs::set_permissions(
            home.write(name, script).path(name),
            PermissionsExt::from_mode(0o755),
        )
        .unwrap();
        let row =
            rows(&home.run(&format!("{GRADE} {name} --time-limit 60")).exits(0).out).remove(0);
        assert!(row[1] == verdict && row[8].contains(cause), "{row:?}");
        assert!(verdict != "WA" || row[6] == THREE.trim_end().replace('\n', "\\n"));
    }
}

#[test]
fn a_command_reads_what_it_needs_but_no_test_and_no_classmate() {
    let home = two_tests();
    let needed = [
        "ann/helper.py",
        "ann/parts/inner/more.py",
        "ann/node_modules/x/data.txt",
        "notes/named.txt",
    ];
    let hidden = [
        "tests/2.ans",
        "tests/made.py",
        "bob.py",
        "eve/own.py",
        "letter",
        "ann/letter",
        "notes/letter",
    ];
    for name in needed.iter().chain(&hidden[1..]).chain(&["ann/parts/first.py", "eve/eve.py"]) {
        home.write(name, "");
    }
    let verdict = |step: &str, options: &str| {
        home.write("ann/ann.py", format!("{step}\nsolve bubble"));
        let run = format!("--run '{} --notes=notes/named.txt {{}}'", actor());
        let args = format!("{GRADE} ann/ann.py bob.py eve/eve.py {run} --time-limit 60 {options}");
        let graded = home.run(&args).exits(0);
        (rows(&graded.out)[0][1].clone(), graded.err.contains("give --no-confine"))
    };
    let step = |verb, name| format!("{verb} {}", home.path(name).display());

    let all_needed = needed.map(|name| step("read", name)).join("\n");
    let steps = format!("{all_needed}\n{}\ncreate scratch\nhog 300", step("list", "ann"));
    assert_eq!(verdict(&steps, ""), ("AC".into(), false));
    assert!(!home.path("scratch").exists());
    assert_eq!(verdict("need CARGO_PKG_NAME", "").0, "RE");
    let mut forbidden = hidden.map(|name| step("read", name)).to_vec();
    forbidden.push(step("list", "tests"));
    if is_confined() {
        for step in &forbidden {
            assert_eq!(verdict(step, ""), ("RE".into(), true), "{step}");
        }
    }
    let steps = format!("{}\nneed CARGO_PKG_NAME\nread letter", forbidden.join("\n"));
    assert_eq!(verdict(&steps, "--no-confine").0, "AC");
}

#[test]
fn a_folder_that_submissions_share_offers_no_modules() {
    let home = two_tests();
    let modules = ["class/solution.py", "class/__pycache__/blue.pyc", "class/old/blue.py"];
    let others = ["class/blue.py", "class/green/green.py"];
    for name in modules.iter().chain(&others).chain(&["class/named.py"]) {
        home.write(name, "");
    }
    let verdict = |name: &str, other: &str| {
        home.write("class/red.py", format!("read {}\nsolve bubble", home.path(name).display()));
        let run = format!("--run '{} --with=class/named.py {{}}'", actor());
        let args = format!("{GRADE} class/red.py {other} {run} --time-limit 60");
        rows(&home.run(&args).exits(0).out)[0][1].clone()
    };
    let denied = if is_confined() { "RE" } else { "AC" };
    for other in others {
        assert_eq!(verdict("class/named.py", other), "AC");
        for module in modules {
            assert_eq!(verdict(module, other), denied, "{module} with {other}");
        }
    }
    assert_eq!(verdict("class/solution.py", "./class/red.py"), "AC");
}

#[test]
#[cfg(unix)]
fn a_confined_script_finds_its_interpreter_and_the_files_of_its_command() {
    use std::os::unix::fs::PermissionsExt;

    let home = two_tests();
    home.write("tools/share/answer", "3").write("three", "3");
    for (name, script) in [
        ("tools/bin/oracle", "#!/bin/sh\ncat \"${0%/*}/../share/answer\"".to_owned()),
        ("by-env", "#!/usr/bin/env oracle".into()),
        ("by-shell", "#!/bin/sh\nexec oracle".into()),
        ("by-module", "#!/bin/sh\n. \"${0%/*}/module.sh\"".into()),
        ("module.sh", "echo 3".into()),
        ("cheat", format!("#!/bin/sh\ncat '{}'", home.path("tests/2.ans").display())),
    ] {
        let path = home.write(name, script).path(name);
        std::fs::set_permissions(path, PermissionsExt::from_mode(0o755)).unwrap();
    }
    let passed = |args: &str| {
        let args = format!("{GRADE} --time-limit 60 {args}");
        let graded = home.run_under("PATH=$PWD/tools/bin:$PATH", &args).exits(0);
        rows(&graded.out)[0][2].clone()
    };
    for args in [
        "by-env",
        "by-shell",
        "by-module",
        "three --run 'env oracle'",
        "three --run tools/bin/oracle",
        "three --run 'sh -c \"cat {}\"'",
        "any --run 'env FILE=three sh -c \"cat \\\"\\$FILE\\\"\"'",
        "cheat --no-confine",
    ] {
        assert_eq!(passed(args), "1", "{args}");
    }
    assert!(!is_confined() || passed("cheat") == "0");
}

#[test]
#[cfg(windows)]
fn wildcards_are_expanded() {
    let home = two_tests();
    home.write("работы [1]/a.PY", "solve bubble").write("работы [1]/b.py", "print 3");
    let graded = act(&home, r"'работы [1]\*.py' --time-limit 60");
    assert_eq!(
        summary(&graded.out),
        [r"работы [1]\a.PY|AC|2|2|||", r"работы [1]\b.py|WA|1|2|10.in|5|3"]
    );
    home.run(r"bubble --no-table tests\*.in").exits(0).prints("5\n3\n");
}

#[test]
fn formulas_stay_text_and_names_reach_no_shell() {
    let home = two_tests();
    home.write("=1+1", "print @SUM(1)").write("-x;=2 $(touch hit)", "print ＋3");
    let graded = act(&home, "--time-limit 60 --no-confine -- =1+1 '-x;=2 $(touch hit)'");
    assert_eq!(
        summary(&graded.out),
        ["'=1+1|PE|0|2|2.in|3|'@SUM(1)", "'-x;'=2 $(touch hit)|PE|0|2|2.in|3|'＋3"]
    );
    assert!(!home.path("hit").exists());
}

#[test]
fn a_broken_contest_stops_before_anything_runs() {
    let home = two_tests();
    let run = format!("--no-confine --run '{}'", actor());
    home.write("s", "create ran").write("none/readme", "");
    home.run(&format!("{GRADE} s --run 'no-such-python {{}}'"))
        .exits(1)
        .prints("")
        .says("no-such-python");
    home.run(&format!("grade bubble none --no-table s {run}")).exits(1).prints("").says("no tests");
    home.write("tests/10.ans", "4")
        .run(&format!("{GRADE} s {run}"))
        .exits(1)
        .prints("")
        .says("10.ans: wrong answer file");
    home.run(&format!("{GRADE} s --time-limit 0")).exits(2);
    assert!(!home.path("ran").exists());
}
