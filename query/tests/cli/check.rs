//! `check`, in both conventions.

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
