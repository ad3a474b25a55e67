//! `check` and `validate`, in every convention.

use crate::{Home, THREE};

/// Outputs for a board whose answer is 3, and testlib's exit code for each.
const OUTPUTS: [(&[u8], i32); 18] = [
    (b"3\n", 0),
    (b"3", 0),
    (b"\xEF\xBB\xBF \t3 \r\n\r\n", 0),
    (b"4\n", 1),
    (b"-1\n", 1),
    (b"4 3\n", 1),
    (b"+3", 2),
    (b"03", 2),
    (b"-0", 2),
    (b"3.0", 2),
    (b"3\n3\n", 2),
    (b"3\0", 2),
    (b"", 2),
    (b" \n", 2),
    (b"\xFF\xFE3\0\n\0", 2),
    (b"3\0\n\0", 2),
    (b"\x1b[2Jthree\n", 2),
    (b"18446744073709551619", 2),
];

#[test]
fn testlib_verdicts() {
    let home = Home::new();
    home.write("in", THREE).write("ans", "3\n");
    for (output, code) in OUTPUTS {
        let said = home
            .write("out", output)
            .run("check bubble in out ans report")
            .exits(code)
            .prints("")
            .err;
        let prefix = ["ok", "wrong answer", "wrong output format"][code as usize];
        assert_eq!(said, format!("{prefix} {}", home.read("report")));
        assert!(said.lines().count() == 1 && !said.contains('\x1b'));
        home.run("check bubble in out").exits(code);
    }
    home.run("check bubble in missing ans").exits(2).says("wrong output format");
    home.write("in", "4 4 4 4\n".repeat(4)).write("out", "64").run("check 2048 in out ''").exits(0);
}

#[test]
fn kattis_verdicts() {
    let home = Home::new();
    home.write("in", THREE).write("ans", "3\n");
    for (output, code) in OUTPUTS {
        for rest in ["feedback", "feedback/ case_sensitive float_tolerance 1e-6 -x --help"] {
            home.write("feedback/judgemessage.txt", "");
            home.pipe(&format!("check --kattis bubble in ans {rest}"), output)
                .exits(if code == 0 { 42 } else { 43 });
            assert!(home.read("feedback/judgemessage.txt").contains(if code == 0 {
                "the answer is 3"
            } else {
                "expected"
            }));
        }
    }
}

#[test]
fn the_judges_mistakes_are_never_the_contestants() {
    let home = Home::new();
    home.write("in", THREE)
        .write("two", THREE.repeat(2))
        .write("bad", "9 9\n")
        .write("ans", "3")
        .write("wrong", "4")
        .write("dir/x", "");
    for args in [
        "",
        "bubble",
        "bubble in",
        "chess in wrong",
        "--no-table bubble in wrong",
        "bubble in wrong ans report extra",
        "bubble missing wrong",
        "bubble bad wrong",
        "bubble two wrong",
        "2048 in wrong",
        "bubble in wrong wrong",
        "bubble in ans wrong",
        "bubble in missing wrong",
        "bubble in wrong missing",
        "bubble in dir",
        "bubble in nowhere/out",
        "--cms bubble in wrong ans",
        "--cms bubble in ans",
        "--cms bubble in ans ans batch more",
        "--cms --kattis bubble in ans dir",
        "bubble in wrong ans nowhere/report",
        "--kattis bubble in ans",
        "--kattis bubble bad ans dir",
        "--kattis bubble in wrong dir",
        "--kattis bubble in ans nowhere",
    ] {
        let said = home.pipe(&format!("check {args}"), "4").exits(3).err;
        assert!(said.starts_with("FAIL ") && said.lines().count() == 1, "{args}: {said}");
    }
}

#[test]
fn polygon_ejudge_and_cms_verdicts() {
    let home = Home::new();
    home.write("in", THREE).write("ans", "3\n").write("test.inf", "params = 1");
    for (output, code) in OUTPUTS.into_iter().chain([("<й&>".as_bytes(), 2)]) {
        home.write("out", output);
        home.run("check --testset tests bubble in out ans report -appes --group 1").exits(code);
        let outcome = ["accepted", "wrong-answer", "presentation-error"][code as usize];
        let report = home.read("report");
        assert!(report.contains(&format!("?><result outcome = \"{outcome}\">")), "{report}");
        assert!(report.is_ascii() && report.matches('<').count() == 3, "{report}");

        home.run("check --ejudge bubble in out ans test.inf dir").exits([0, 5, 4][code as usize]);
        let score = if code == 0 { "1.0\n" } else { "0.0\n" };
        let message = if code == 0 { "translate:success" } else { "translate:wrong" };
        for kind in ["", "batch", "outputonly"] {
            let args = format!("check --cms bubble in ans out {kind}");
            home.run(&args).exits(0).prints(score).says(message);
        }
    }
    assert_eq!(home.read("test.inf"), "params = 1");
    home.run("check bubble ans out ans report -APPES").exits(3);
    assert!(home.read("report").contains("outcome = \"fail\""));
    for args in ["bubble ans out", "bubble in", "chess in out"] {
        home.run(&format!("check --ejudge {args}")).exits(6).says("FAIL");
    }
}

#[test]
fn only_kattis_takes_a_form_feed_for_a_blank() {
    let home = Home::new();
    home.write("in", THREE).write("ans", "3\n").write("out", "\x0B3\x0C");
    home.pipe("check --kattis bubble in ans .", "\x0B3\x0C").exits(42);
    home.run("check bubble in out").exits(2);
}

#[test]
#[cfg(unix)]
fn a_closed_standard_input_is_the_judges_fault() {
    let home = Home::new();
    home.write("in", THREE).write("ans", "3\n");
    for redirection in ["<&-", "0>sink"] {
        home.run_under(":", &format!("check --kattis bubble in ans . {redirection}")).exits(3);
        home.run_under(":", &format!("validate --kattis bubble {redirection}")).exits(3);
    }
    home.run_under(":", "check --kattis bubble in ans . </dev/null").exits(43);
}

#[test]
fn validate_takes_only_the_strict_format() {
    let home = Home::new();
    home.pipe("validate bubble --testset tests --group 1 --testOverviewLogFileName x", THREE)
        .exits(0)
        .says("");
    home.pipe("validate --kattis bubble any --args", THREE).exits(42).says("");
    home.pipe("validate 2048", "0 2 4 65536\n".repeat(4)).exits(0);
    home.pipe("validate 2048", THREE).exits(3).says("line 1: \"3\"");
    home.pipe("validate bubble in", THREE).exits(3).says("standard input");
    home.pipe("validate chess", THREE).exits(3);
    for (text, cause) in [
        (THREE.replace('\n', "\r\n"), "line 1: it ends with CR"),
        (THREE.replace("3 3 2", "3  3 2"), "line 3: it has an extra space"),
        (THREE.replace("2 2 4", "2 02 4"), "line 2: \"02\""),
        (THREE.replace("2 2 4", "2 5 4"), "line 2: \"5\""),
        (THREE.replace("2 2 4", "2 4"), "line 2: it has 3 numbers"),
        (THREE.trim_end().into(), "line 4: it does not end with LF"),
        (format!("\u{FEFF}{THREE}"), "line 1: it starts with a byte-order mark"),
        (format!("{THREE}\n"), "line 5: more follows"),
        (String::new(), "line 1: the input ends"),
    ] {
        home.pipe("validate bubble", &text).exits(3).says(cause);
        home.pipe("validate --kattis bubble", &text).exits(43).says(cause);
    }
}
