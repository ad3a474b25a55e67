//! Programs that fail, and the sentences that they get.

use crate::contest::assert_has;
use crate::contest::confinement::is_confined;
use crate::contest::small_class;

/// Each is a file, its text, and words that its page must have. A Java text is the body of `main`.
#[rustfmt::skip]
const FAILURES: &[(&str, &str, &str)] = &[
    ("CE typo/My Score.cpp", "int main() {\n  return scor;\n}", "My Score.cpp:2:"),
    ("CE void/a.cpp", "void main() {}", "main must return 0"),
    ("CE windows/a.c", "#include <windows.h>\nint main() {}", "exists only on Windows"),
    ("CE zeros/a.cpp", "#include \"/dev/zero\"", "did not compile"),
    ("CE unit/a.pas", "unit solution; interface implementation end.", "no main program"),
    ("CE pascal/Mine.pas", "begin\n  writeln(x)\nend.", "Mine.pas(2,"),
    ("CE java/Mine.java", "\nint x = y;", "Mine.java:2"),
    ("CE indent/a.py", "if 1:\nprint(64)", "indented wrongly"),
    ("RE c pointer/a.c", "int *volatile p; int main() { return *p; }", "bad index or pointer"),
    ("RE cpp index/a.cpp", "#include <vector>\nint main() { return std::vector<int>(4).at(9); }", "index outside"),
    ("RE pascal zero/a.pas", "var a: longint; begin read(a); writeln(1 div (a - 4)) end.", "divided by zero"),
    ("RE pascal file/a.pas", "var f: text; begin assign(f, 'in.txt'); reset(f) end.", "file that is not there"),
    ("RE java zero/A.java", "System.out.println(1 / a.length);", "divided by zero"),
    ("RE java index/A.java", "System.out.println(a[4]);", "index outside"),
    ("RE java input/A.java", "java.util.Scanner in = new java.util.Scanner(System.in); while (true) in.nextInt();", "past the end of the input"),
    ("RE java thread/A.java", "new Thread(() -> { System.out.println(64); a[4] = null; }).start();", "index outside"),
    ("RE python recursion/a.py", "def f(): f()\nf()", "recursion"),
    ("RE python file/a.py", "open('input.txt')", "file that is not there"),
    ("MLE java/A.java", "long[] x = new long[1 << 27];", "too much memory"),
    ("OLE python/a.py", "open('large', 'wb').truncate(300 << 20)", "too large a file"),
    ("PE silent/a.py", "input()", "printed nothing"),
    ("TLE child/a.py", "import os\nif os.fork(): os.wait()\nwhile True: pass", "too slow"),
];

#[test]
#[ignore = "needs the compilers"]
fn each_failure_gets_its_sentence() {
    let home = small_class(&[]);
    for (file, text, _) in FAILURES {
        let java = format!("class A {{ public static void main(String[] a) {{ {text} }} }}");
        home.write(&format!("class/{file}"), if file.ends_with(".java") { &java } else { *text });
    }
    home.assert_labels("");
    assert_eq!(home.languages_tried(), 5);
    for (file, _, words) in FAILURES {
        assert_has(&home.page(file.split('/').next().unwrap()), &[words]);
    }
}

#[test]
#[ignore = "needs the compilers"]
fn no_answer_is_reached_through_a_link_or_the_compiler() {
    let home = small_class(&[]);
    let answer = home.write("tests/2048/a.ans", "64").path("tests/2048/a.ans");
    home.write("class/PE link/a.py", format!("import os\nos.symlink({answer:?}, 'output.txt')"));
    if is_confined() {
        let source =
            format!("#include <stdio.h>\nint main() {{ printf(\"%d\",\n#include {answer:?}\n); }}");
        home.write("class/CE include/a.c", source);
    }
    home.assert_labels("--file-io");
}
