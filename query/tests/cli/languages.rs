//! The real compilers. `make test-languages` runs these.

use crate::contest::small_class;
use crate::{Home, rows};

const DATA: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data");

#[test]
#[ignore = "needs the compilers"]
fn a_made_up_class_gets_its_verdicts_and_diagnoses() {
    let home = Home::new();
    home.run(&format!("contest '{DATA}/class' --out out --seed 5 --count 14")).exits(0);
    let standings = rows(&home.read("out/standings.csv"));
    // The expected verdicts are model-labelled.
    let expected = std::fs::read_to_string(format!("{DATA}/class.tsv")).unwrap();
    assert_eq!(standings.len(), 20);
    for line in expected.lines().skip(1) {
        let fields = Vec::from_iter(line.split('\t'));
        let row = standings.iter().find(|row| fields[0].starts_with(&row[1])).unwrap();
        for (wanted, found) in [(&fields[1..3], &row[4..6]), (&fields[3..5], &row[7..9])] {
            let fits = wanted[0].split(" or ").any(|verdict| verdict == found[0])
                || wanted[0] == "not AC" && found[0] != "AC";
            assert!(fits && wanted[1] == found[1], "{line}: {row:?}");
        }
    }
    let runs = home.read("out/runs.csv");
    assert!(runs.contains("ValueError") && runs.contains("stdafx.h"));
}

#[test]
#[ignore = "needs the compilers"]
fn each_language_works_as_students_write_it() {
    let java = "package school;\nclass Helper {}\npublic class Задача { // привет\n\
        static int deep(int n) { return n == 0 ? 0 : 1 + deep(n - 1); }\n\
        public static void main(String[] a) { long sum = 0; for (int i = 0; i < 2000; i++) sum += new byte[1 << 20].length;\n\
        System.out.println(deep(1000000) - 1000000 + 64); } }";
    let home = small_class(&[
        (
            "AC deep/2048.c",
            "#include <stdio.h>\nint f(int n) { volatile char a[999]; a[0] = 1; return n ? f(n - 1) * a[0] : 64; }\nint main() { printf(\"%d\", f(150000)); }",
        ),
        ("AC java/2048.java", &format!("\u{FEFF}{java}")),
        (
            "AC files/2048.pas",
            "var f: text; begin assign(f, 'INPUT.TXT'); reset(f); assign(f, 'OUTPUT.TXT'); rewrite(f); writeln(f, 64); close(f) end.",
        ),
        ("AC heapq/2048.py", "import heapq\nprint(heapq.nsmallest(1, [64])[0])"),
        ("AC heapq/heapq.py", "broken"),
        ("CE zeros/2048.cpp", "#include \"/dev/zero\""),
        ("CE unit/2048.pas", "unit solution; interface implementation end."),
        (
            "MLE java/2048.java",
            "class A { public static void main(String[] a) { long[] x = new long[1 << 27]; } }",
        ),
        ("PE link/2048.py", "import os\nos.symlink('/etc/passwd', 'output.txt')"),
        ("TLE child/2048.py", "import os\nif os.fork(): os.wait()\nwhile True: pass"),
    ]);
    home.write("class/AC old/2048.java", b"// \xef\xf0\xe8\nclass B { public static void main(String[] a) { System.out.println(64); } }");
    home.write(
        "class/AC wide/2048.py",
        Vec::from_iter("\u{FEFF}print(64)".encode_utf16().flat_map(u16::to_le_bytes)),
    );
    if bubble_judge::process::shortcomings().is_none() {
        let answer = home.write("tests/2048/a.ans", "64").path("tests/2048/a.ans");
        home.write(
            "class/CE include/2048.c",
            format!("#include <stdio.h>\nint main() {{ printf(\"%d\",\n#include {answer:?}\n); }}"),
        );
    }
    home.run("contest class --out out --tests tests --file-io").exits(0);
    for (name, verdict) in home.verdicts() {
        assert_eq!(name.split(' ').next(), verdict.split(':').next(), "{name}: {verdict}");
    }
}
