//! Programs that fail, and the sentences that they get.

use crate::Home;
use crate::contest::confinement::is_confined;
use crate::contest::{assert_has, small_class};

/// Each is a file, its text, and words that its page must have. A Java text is the body of `main`.
#[rustfmt::skip]
const FAILURES: &[(&str, &str, &str)] = &[
    ("CE typo/My Score.cpp", "int main() {\n\treturn scor;\n}", "My Score.cpp:2</bdi></b></p><pre class=\"line\">return <mark>scor</mark>;"),
    ("CE zeros/a.cpp", "#include \"/dev/zero\"", "did not compile"),
    ("CE unit/a.pas", "unit solution; interface implementation end.", "no main program"),
    ("CE pascal/Mine.pas", "begin\n  writeln(x)\nend.", "writeln(<mark>x</mark>)"),
    ("CE java/Mine.java", "\nint x = y;", "int x = <mark>y</mark>;"),
    ("CE python/a.py", "if 1:\n    x = 1 +* 2", "x = 1 +<mark>*</mark> 2"),
    ("CE csharp/a.cs", "int x = 1;\nx = y;", "x = <mark>y</mark>;"),
    ("CE go/a.go", "package main\nfunc main() {\n\tprintln(y)\n}", "println(<mark>y</mark>)"),
    ("CE javascript/a.js", "let x = 1;\nx = = 2;", "x = <mark>=</mark> 2;"),
    ("CE rust/a.rs", "fn main() {\n    let x = y;\n}", "let x = <mark>y</mark>;"),
    ("CE linker/a.c", "int score(void);\nint main() { return score(); }", "return <mark>score</mark>()"),
    ("CE visual/a.cpp", "#include <conio.h>\nvoid main() {\n  getch();\n  oops;\n}", "<mark>oops</mark>"),
    ("CE quotes/a.c", "int main() { puts(“64”); }", "the character “, which is not the same as"),
    ("CE cyrillic/a.pas", "var x: longint;\nbegin х := 1; x := 2 end.", "the letter х is Cyrillic"),
    ("CE else/a.pas", "begin if true then write(1);\nelse write(2) end.", "belongs to no if"),
    ("CE indent/a.py", "if 1:\nprint(64)", "expected an indented block at"),
    ("CE array pascal/a.pas", "var a: array[1..900000000] of longint; begin read(a[1]) end.", "far too large"),
    ("CE suggestion/a.cpp", "int score;\nint main() { scora = 1; }", "asks whether you meant score"),
    ("CE empty/a.c", "// to do", "is empty"),
    ("CE abc/a.pas", "begin\n  var s := 0;\nend.", "PascalABC"),
    ("CE resources/A.java", "try (int n = 5) {}", "Start with its first error"),
    ("CE python 2/a.py", "print 64", "Python 2"),
    ("PE empty/a.py", "", "is empty"),
    ("RE own words/a.py", "exit('MemoryError: division by zero')", "exit code other than 0"),
    ("RE package/a.py", "import at_home", "at_home: it is not installed for the contest"),
    ("RE pascal logarithm/a.pas", "uses SysUtils; var a: longint; begin read(a); write(ln(a - 4)) end.", "has no result"),
    ("RE c pointer/a.c", "int *volatile p; int main() { return *p; }", "memory that is not its own"),
    ("RE cpp index/a.cpp", "#include <vector>\nint main() { return std::vector<int>(4).at(9); }", "outside the range"),
    ("RE pascal zero/a.pas", "var a: longint; begin read(a);\nwriteln(1 div (a - 4))\nend.", "<mark>writeln(1 div (a - 4))</mark>"),
    ("RE pascal file/a.pas", "var f: text; begin assign(f, 'in.txt'); reset(f) end.", "file that is not there"),
    ("RE java zero/A.java", "\nint x = 1 / a.length;\n", "<mark>int x = 1 / a.length;</mark>"),
    ("RE java input/A.java", "java.util.Scanner in = new java.util.Scanner(System.in); while (true) in.nextInt();", "there was none"),
    ("RE java thread/A.java", "new Thread(() -> { System.out.println(64); a[4] = null; }).start();", "index outside"),
    ("RE python recursion/a.py", "def f(): f()\nf()", "deeper than Python allows"),
    ("RE python file/a.py", "open('input.txt')", "file that is not there"),
    ("RE csharp/a.cs", "var a = new int[4];\na[args.Length + 4] = 1;", "<mark>a[args.Length + 4] = 1;</mark>"),
    ("RE go/a.go", "package main\nvar n int\nfunc main() {\n\tprintln(1 / n)\n}", "<mark>println(1 / n)</mark>"),
    ("RE javascript/a.js", "let a;\nconsole.log(a.b);", "a.<mark>b</mark>"),
    ("RE javascript json/a.js", "JSON.parse('x');", "JSON.<mark>parse</mark>"),
    ("RE rust/a.rs", "fn main() {\n    \"x\".parse::<i32>().unwrap();\n}", "<mark>unwrap</mark>"),
    ("WA pascal index/a.pas", "var a: array[1..4] of longint; b, i: longint; begin read(i);\nb := a[i + 1];\nwrite(b + 77) end.", "<mark>b := a[i + 1];</mark>"),
    ("MLE java/A.java", "long[] x = new long[1 << 27];", "more memory than it may"),
    ("MLE csharp/a.cs", "Console.Write(new long[1 << 27].Length);", "more memory than it may"),
    ("OLE python/a.py", "open('large', 'wb').truncate(300 << 20)", "too large a file"),
    ("PE silent/a.py", "input()", "printed nothing"),
    ("TLE child/a.py", "import os\nif os.fork(): os.wait()\nwhile True: pass", "time was up"),
];

#[test]
#[ignore = "needs the compilers"]
fn each_failure_gets_its_sentence() {
    assert_eq!(assert_sentences(FAILURES, "--time-limit py=0.3").languages_tried(), 9);
}

#[test]
#[ignore = "needs the compilers"]
fn a_checked_build_names_the_line_and_changes_no_verdict() {
    let program = |line| {
        format!(
            "#include <cstdio>\n#include <vector>\nint f(int n) {{ return n ? f(n + 1) / 2 + f(n + 2) : 0; }}\nint main() {{ int n; scanf(\"%d\", &n); std::vector<int> v(4);\n{line}\n}}"
        )
    };
    let [index, zero, deep, right] = [
        r#"printf("%d", v[n] | 1);"#,
        r#"printf("%d", 64 / (n - 4));"#,
        r#"printf("%d", f(n));"#,
        r#"printf("%d", 64 + 0 * v[n]);"#,
    ]
    .map(program);
    let home = assert_sentences(
        &[
            ("WA index/a.cpp", &index, "index outside"),
            ("RE zero/a.cpp", &zero, "64 <mark>/</mark> (n - 4)"),
            ("AC unnoticed/a.cpp", &right, "accepted"),
        ],
        "",
    );
    assert_has(&home.page("WA index"), &["extra checks", "a.cpp:5"]);
    let home = small_class(&[("deep/2048.cpp", &deep)]);
    home.run("try class/deep/2048.cpp --tests tests --memory-limit 32")
        .exits(1)
        .prints_among_others("2048.cpp:3\n");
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
    let lacks_its_words = |(file, _, words): &&(&str, &str, &str)| {
        !home.page(file.split('/').next().unwrap()).contains(words)
    };
    let lacking = failures
        .iter()
        .filter(lacks_its_words)
        .map(|(file, ..)| home.page(file.split('/').next().unwrap()));
    assert_eq!(Vec::from_iter(lacking), [""; 0]);
    super::projects::assert_no_file_of_the_graders(&home);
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
