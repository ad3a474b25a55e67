//! Programs that fail, and the sentences that they get.

use crate::Home;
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
    ("CE array/a.cpp", "int a[30000][30000], b[30000][30000];\nint main(int n, char **) { return a[n][n]++ + b[n][n]++; }", "far too large"),
    ("CE array pascal/a.pas", "var a: array[1..900000000] of longint; begin read(a[1]) end.", "far too large"),
    ("CE getch/a.c", "int main() { getch(\"error: x\"); }", "getch exists only on Windows"),
    ("CE like getch/a.cpp", "int getch;\nint main() { getcg = 1; }", "a name that it does not know"),
    ("CE empty/a.c", "// to do", "is empty"),
    ("CE abc/a.pas", "begin\n  var s := 0;\nend.", "PascalABC"),
    ("CE resource/a.pas", "{$R *.res} begin end.", "the line with $R"),
    ("CE resources/A.java", "try (int n = 5) {}", "start with the first error"),
    ("CE python 2/a.py", "print 64", "Python 2"),
    ("PE empty/a.py", "", "is empty"),
    ("RE own words/a.py", "exit('MemoryError: division by zero')", "exit code other than 0"),
    ("RE package/a.py", "import at_home", "at_home is not installed for the contest"),
    ("RE pascal logarithm/a.pas", "uses SysUtils; var a: longint; begin read(a); write(ln(a - 4)) end.", "logarithm"),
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
    assert_eq!(assert_sentences(FAILURES, "").languages_tried(), 5);
}

#[test]
#[ignore = "needs the compilers"]
fn clangs_words_give_the_same_sentences() {
    let is_clangs = |file: &str| file.ends_with(".c") || file.ends_with(".cpp");
    let failures = FAILURES.iter().filter(|(file, ..)| is_clangs(file) && !file.contains("zeros"));
    let options = "--language 'c=clang -O2' --language 'cpp=clang++ -O2'";
    assert_sentences(&Vec::from_iter(failures.copied()), options);
}

fn assert_sentences(failures: &[(&str, &str, &str)], options: &str) -> Home {
    let home = small_class(&[]);
    for (file, text, _) in failures {
        let java = format!("class A {{ public static void main(String[] a) {{ {text} }} }}");
        home.write(&format!("class/{file}"), if file.ends_with(".java") { &java } else { *text });
    }
    home.assert_labels(options);
    for (file, _, words) in failures {
        assert_has(&home.page(file.split('/').next().unwrap()), &[words]);
    }
    home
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
