//! Programs of several files, or in another dialect.

use std::fs;

use crate::contest::{assert_has, small_class};
use crate::{Home, rows};

const DATA: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data");
const PRINTS_SCORE: &str =
    "#include <stdio.h>\nint score(void);\nint main() { printf(\"%d\", score()); }";
const JAVA_MAIN: &str = "public static void main(String[] a)";

pub fn assert_no_file_of_the_graders(home: &Home) {
    for (name, page) in home.files("out/contestants") {
        for word in
            ["handed_in", "source_path", "stand_ins", "visual.h", "whole_stack", "/tmp/", ".o:"]
        {
            // A library's object, as in `.../system.o:`, is none of the grader's.
            let mut own = page.split_whitespace().filter(|one| !one.contains(".../"));
            assert!(!own.any(|one| one.contains(word)), "{name} has {word}");
        }
    }
}

/// Grades the folders of a list, and holds each to its verdict and words.
fn assert_listed(list: &str, options: &str) -> Home {
    let home = Home::new();
    home.run(&format!(
        "contest '{DATA}/{list}' --problem 2048 --count 4 --seed 1 --out out {options}"
    ))
    .exits(0);
    let standings = rows(&home.read("out/standings.csv"));
    for line in fs::read_to_string(format!("{DATA}/{list}.tsv")).unwrap().lines().skip(1) {
        let [name, verdicts, said, not_said, _] = Vec::from_iter(line.split('\t'))[..] else {
            panic!("{line}")
        };
        let verdict = &standings.iter().find(|row| row[1] == name).unwrap()[7];
        assert!(
            verdicts.split(" or ").any(|one| one == verdict),
            "{name}: {}",
            home.verdicts()[name]
        );
        let page = home.page(name);
        assert_has(&page, &[said]);
        assert!(not_said.is_empty() || !page.contains(not_said), "{name}");
    }
    assert_no_file_of_the_graders(&home);
    home
}

#[test]
#[ignore = "needs the compilers"]
fn beginners_slips_get_only_advice_that_is_known() {
    for (name, page) in assert_listed("advice", "--time-limit 0.3").files("out/contestants") {
        assert!(!page.contains("probably"), "{name}");
    }
}

#[test]
#[ignore = "needs the compilers"]
fn projects_get_their_verdicts_and_words() {
    let home = assert_listed("projects", "");
    assert_eq!(home.languages_tried(), 9);
    assert_has(&home.page("cpp-same-method"), &["a.cpp</bdi>", "b.cpp</bdi>", "all.h</bdi>"]);
    assert_has(&home.page("java-namesakes"), &["Calc.java</bdi></b>: it has no main program"]);
}

#[test]
#[ignore = "needs the compilers"]
fn the_linker_takes_what_it_needs_with_gcc_and_with_clang() {
    let declares_c = format!("extern \"C\" int score(void);\n{PRINTS_SCORE}");
    let home = small_class(&[
        ("AC as c/2048.cpp", &declares_c),
        ("AC as c/part.c", "int score(void) { int new = 64; return new; }"),
        ("AC as cpp/2048.cpp", PRINTS_SCORE),
        ("AC as cpp/part.c", "int score(void) { return 64; }"),
        ("AC far/src/2048.c", PRINTS_SCORE),
        ("AC far/lib/part.c", "int score(void) { return 64; }"),
        ("AC far/lib/part (old).c", "int score(void) { return 1; }"),
        (
            "AC own log2/2048.c",
            "#include <stdio.h>\nint log2(int); int main() { printf(\"%d\", log2(1)); }",
        ),
        ("AC own log2/part.c", "int log2(int n) { return 64; }"),
        (
            "AC windows/src/2048.c",
            &format!("#include \"..\\Include\\Part.H\"\n#include \"part.h\"\n{PRINTS_SCORE}"),
        ),
        ("AC windows/include/part.h", "#pragma once\nint score(void) { return 64; }"),
        ("CE part/2048.c", PRINTS_SCORE),
        ("CE part/part.c", "int score(void) { return 64 }"),
        ("CE undefined/2048.c", PRINTS_SCORE),
        ("CE undefined/broken.c", "int other(void) { return 64 }"),
        ("CE alone/2048.c", PRINTS_SCORE),
        ("CE named/2048.c", "int mian() {}"),
        ("CE named/main.c", "#include <stdio.h>\nint main() { puts(\"Hello\"); }"),
    ]);
    for options in ["", "--language c=clang --language cpp=clang++"] {
        home.assert_labels(options);
        assert_has(&home.page("CE part"), &["part.c:1:"]);
        assert_has(&home.page("CE undefined"), &["undefined reference"]);
        assert_no_file_of_the_graders(&home);
    }
}

#[test]
#[ignore = "needs the compilers"]
fn other_dialects_are_tried_unless_one_is_fixed() {
    let new_cpp =
        "#include <cstdio>\nconsteval int f() { return 64; }\nint main() { printf(\"%d\", f()); }";
    let delphi = "function f: longint; begin Result := 64 end; begin writeln(f) end.";
    let cpp = "#include <cstdio>\nint main() { std::printf(\"64\"); }";
    let class = |label: &str| {
        let names = ["new/a.cpp", "result/a.pas", "cpp/a.c"].map(|name| format!("{label} {name}"));
        small_class(&[
            (&names[0], new_cpp),
            (&names[1], delphi),
            (&names[2], cpp),
            ("CE first/a.c", "int main() { new; }"),
        ])
    };
    let home = class("AC");
    home.assert_labels("");
    assert_has(&home.page("CE first"), &["undeclared"]);
    class("CE").assert_labels(
        "--language 'cpp=g++ -std=c++17' --language 'pas=fpc -Mfpc' --language 'c=gcc -std=c99'",
    );
}

#[test]
#[ignore = "needs the compilers"]
fn programs_find_their_other_files() {
    let java = format!("class Main {{ {JAVA_MAIN} {{ System.out.println(Calc.score()); }} }}");
    let own_test = "import os, sys\nif os.path.exists('in.txt'): sys.stdin = open('in.txt')\nprint(len(sys.stdin.read().split()) * 4)";
    let home = small_class(&[
        ("AC hidden class/Main.java", &java),
        (
            "AC hidden class/Parts (1).java",
            "public class Parts {} class Calc { static int score() { return 64; } }",
        ),
        ("RE no class/Main.java", ""),
        ("AC unit/main.pas", "uses Tiles; begin writeln(score) end."),
        ("AC unit/units/TiLes.pas", "unit tiles; interface {$I Score.inc} implementation end."),
        ("AC unit/inc/score.INC", "const score = 64;"),
        ("AC data/2048.py", "input()\nprint(open('data/score.txt').read())"),
        ("AC data/data/score.txt", "64"),
        ("AC own test/2048.py", own_test),
        ("AC own test/in.txt", "1"),
        (
            "AC path/2048.py",
            "import sys\nsys.path.append('lib')\nimport tiles\ninput()\nprint(tiles.SCORE)",
        ),
        ("AC path/lib/tiles.py", "SCORE = 64"),
        ("AC hides/random.py", "import random\nprint(random.choice([64]))"),
        ("RE named module/main.py", "import game2048\nint(input())"),
        ("RE named module/game2048.py", "SCORE = 64"),
        ("CE large/2048.py", "import tiles"),
        ("CE large/tiles.py", &"#".repeat(2 << 20)),
    ]);
    home.assert_labels("");
    assert_has(&home.page("CE large"), &["tiles.py is larger than 1 MiB"]);
    assert_no_file_of_the_graders(&home);
}

#[test]
#[ignore = "needs the compilers"]
fn a_wrong_answer_comes_with_the_warnings_that_may_explain_it() {
    let source = "#include <stdio.h>\nint main() {\n  int x, unused;\n  scanf(\"%d\", &x);\n  if (x = 3) puts(\"1\");\n}";
    let home = small_class(&[("WA/2048.c", source)]);
    for options in ["", "--language c=clang"] {
        home.assert_labels(options);
        let page = home.page("WA");
        assert_has(&page, &["2048.c:5:", "-Wparentheses", "^"]);
        assert!(!page.contains("-Wunused"));
    }
}
