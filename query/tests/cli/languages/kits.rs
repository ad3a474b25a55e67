//! For each language: right programs, the plain command that builds them, and clutter. They read 16
//! tiles of 4, and print 64 by way of the library.

pub type Files = &'static [(&'static str, &'static str)];

#[cfg_attr(windows, expect(dead_code, reason = "the laws read the rest, and they need a shell"))]
pub struct Kit {
    pub extension: &'static str,
    /// Each with the shell command that a student would run in its folder.
    pub programs: &'static [(Files, &'static str)],
    /// Old lessons with the names of the library, and another program.
    pub lessons: Files,
}

const C_MAIN: &str = "#include <stdio.h>\n#include \"math.h\"\n#include \"calc.h\"\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\", score(n) * (int)log2(n) / 2); }";
const C_LESSONS: Files = &[
    ("lesson1.c", "double log2(double x) { return 1; }"),
    ("math.h", "int twice(int n) { return 2 * n; }"),
    (
        "hello.c",
        "#include <stdio.h>\nint score(int n) { return 1; }\nint main() { puts(\"Hello\"); }",
    ),
];

#[rustfmt::skip]
pub const KITS: [Kit; 9] = [
    Kit {
        extension: "c",
        programs: &[
            (&[("main.c", "#include <stdio.h>\n#include <math.h>\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\", 32 * (int)log2(n)); }")], "gcc main.c -lm && ./a.out"),
            (&[("main.c", C_MAIN), ("calc.h", "int score(int);"), ("calc.c", "int score(int n) { return 16 * n; }")], "gcc *.c -lm && ./a.out"),
        ],
        lessons: C_LESSONS,
    },
    Kit {
        extension: "cpp",
        programs: &[
            (&[("main.cpp", "#include <cstdio>\n#include <cmath>\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\", *new int(32 * log2(n))); }")], "g++ main.cpp && ./a.out"),
            (&[("main.cpp", C_MAIN), ("calc.h", "int score(int);"), ("parts/body.cpp", "int score(int n) { return 16 * n; }")], "g++ main.cpp parts/*.cpp && ./a.out"),
        ],
        lessons: C_LESSONS,
    },
    Kit {
        extension: "cs",
        programs: &[
            (&[("Program.cs", "using System; class Program { static void Main() { Console.Write(Math.Max(64, Console.Read())); } }")], DOTNET),
            (&[("Program.cs", "using Game.Parts; Console.Write(Math.Max(64, Console.Read().Same()) * Calc.One);"), ("Calc.cs", "namespace Game.Parts; class Calc { public const int One = 1; }"), ("More.cs", "static class More { public static int Same(this int n) => n; }")], DOTNET),
        ],
        lessons: &[("Math.cs", "class Math { public static int Max(int a, int b) => 0; }"), ("Hello.cs", "class Program { static void Main() { } }")],
    },
    Kit {
        extension: "go",
        programs: &[
            (&[("main.go", "package main\nimport \"fmt\"\nfunc main() { var n int; fmt.Scan(&n); fmt.Print(len(make([]int, 16*n))) }")], "go run main.go"),
            (&[("main.go", "package main\nimport \"fmt\"\nfunc main() { var n int; fmt.Scan(&n); fmt.Print(len(make([]int, score(n)))) }"), ("calc.go", "package main\nfunc score(n int) int { return 16 * n }")], "go run *.go"),
            (&[("main.go", "package main\nimport (\"fmt\"; \"game/tiles\")\nfunc main() { var n int; fmt.Scan(&n); fmt.Print(tiles.Score(n)) }"), ("go.mod", "module game\ngo 1.18"), ("tiles/tiles.go", "package tiles\nfunc Score(n int) int { return 16 * n }")], "go run ."),
        ],
        lessons: &[("len.go", "package main\nfunc len(a []int) int { return 0 }"), ("hello.go", "package main\nfunc score() {}\nfunc main() {}")],
    },
    Kit {
        extension: "java",
        programs: &[
            (&[("Main.java", "import java.util.*; class Main { public static void main(String[] a) { System.out.print(16 * new Scanner(System.in).nextInt()); } }")], "javac Main.java && java Main"),
            (&[("Main.java", "import java.util.*; class Main { public static void main(String[] a) { System.out.print(Calc.score(new Scanner(System.in).nextInt())); } }"), ("Calc.java", "class Calc { static int score(int n) { return Math.abs(16 * n); } }")], "javac *.java && java Main"),
        ],
        lessons: &[("Scanner.java", "class Scanner { public static void main(String[] a) { } }"), ("Math.java", "class Math { static int abs(int n) { return 0; } }")],
    },
    Kit {
        extension: "js",
        programs: &[
            (&[("main.js", "console.log(16 * parseInt(require('fs').readFileSync('/dev/stdin', 'utf8')));")], "node main.js"),
            (&[("main.js", "console.log(require('./calc').score(parseInt(require('fs').readFileSync(0, 'utf8'))));"), ("calc.js", "exports.score = n => 16 * n;")], "node main.js"),
            (&[("main.js", "import fs from 'fs';\nimport { score } from './calc.js';\nconsole.log(score(parseInt(fs.readFileSync(0, 'utf8'))));"), ("calc.js", "export const score = n => 16 * n;"), ("package.json", "{\"type\": \"module\"}")], "node main.js"),
        ],
        lessons: &[("fs.js", "console.log('files');"), ("package.json", "{ not JSON")],
    },
    Kit {
        extension: "pas",
        programs: &[
            (&[("main.pas", "uses Math; var n: longint; begin read(n); write(Max(16 * n, 0)) end.")], "fpc main.pas >&2 && ./main"),
            (&[("main.pas", "uses Math, Calc; var n: longint; begin read(n); write(Max(Score(n), 0)) end."), ("calc.pas", "unit Calc; interface function Score(n: longint): longint; implementation function Score(n: longint): longint; begin Score := 16 * n end; end.")], "fpc main.pas >&2 && ./main"),
        ],
        lessons: &[("math.pas", "unit Math; interface implementation end."), ("sysutils.pas", "begin writeln('Hello') end.")],
    },
    Kit {
        extension: "py",
        programs: &[
            (&[("main.py", "import random, fractions\nprint(random.choice([fractions.Fraction(16)]) * int(input().split()[0]))")], "python3 main.py"),
            (&[("main.py", "import random, calc\nprint(random.choice([calc.score(int(input().split()[0]))]))"), ("calc.py", "import fractions\ndef score(n): return fractions.Fraction(16) * n")], "python3 main.py"),
            (&[("main.py", "print(__import__('ca' + 'lc').SCORE * len(input()) // 7)"), ("calc.py", "SCORE = 64")], "python3 main.py"),
        ],
        lessons: &[("numbers.py", "print(1, 2, 3)"), ("random.py", "print('a guess')")],
    },
    Kit {
        extension: "rs",
        programs: &[
            (&[("main.rs", "fn main() { let async = std::io::read_to_string(std::io::stdin()).unwrap(); print!(\"{}\", 2 * async.len()); }")], "rustc main.rs && ./main"),
            (&[("main.rs", "mod calc;\nfn main() { print!(\"{}\", calc::score(&std::io::read_to_string(std::io::stdin()).unwrap())); }"), ("calc.rs", "pub fn score(text: &str) -> usize { 2 * text.len() }")], "rustc main.rs && ./main"),
            (&[("src/main.rs", "fn main() { print!(\"{}\", my_game::score(&std::io::read_to_string(std::io::stdin()).unwrap())); }"), ("src/lib.rs", "pub fn score(text: &str) -> usize { 2 * text.len() }"), ("Cargo.toml", "[package]\nname = \"my-game\"\nedition = \"2021\"")], "cargo run --offline --target-dir made"),
        ],
        lessons: &[("std.rs", "pub fn read_to_string() {}"), ("hello.rs", "fn main() { println!(\"Hello\"); }")],
    },
];

/// A project file makes the plain `dotnet build` work.
const DOTNET: &str = r#"echo "<Project Sdk='Microsoft.NET.Sdk'><PropertyGroup><OutputType>Exe</OutputType><UseAppHost>false</UseAppHost><ImplicitUsings>enable</ImplicitUsings><TargetFramework>net$(dotnet --version | cut -d . -f 1).0</TargetFramework></PropertyGroup></Project>" >a.csproj &&
    dotnet build --disable-build-servers --source . -p:NuGetAudit=false -o made >&2 </dev/null && dotnet made/a.dll"#;
