//! What a language's runtime needs is not held against the student.

use super::kits::KITS;
use crate::contest::small_class;
use crate::rows;

#[test]
#[ignore = "needs the compilers"]
fn every_language_starts_within_tiny_limits_in_grade_too() {
    let home = small_class(&[]);
    let sources = KITS.map(|kit| {
        let (name, text) = kit.programs[0].0[0];
        home.write(name, text);
        name
    });
    let sheet = home
        .run(&format!("grade 2048 tests/2048 {} --memory-limit 16", sources.join(" ")))
        .exits(0)
        .out;
    assert_eq!(Vec::from_iter(rows(&sheet).iter().map(|row| row[1].clone())), ["AC"; 9], "{sheet}");
}

#[test]
#[ignore = "needs the compilers"]
fn garbage_and_deep_calls_fit_the_default_limit() {
    #[rustfmt::skip]
    let home = small_class(&[
        ("AC csharp/a.cs", "int Deep(int n) => n == 0 ? 0 : 1 + Deep(n - 1);\nvar kept = new byte[150 << 20]; Array.Fill(kept, (byte)64);\nfor (int i = 0; i < 20_000_000; i++) GC.KeepAlive(new int[8]);\nConsole.Write(kept[Deep(200000)]);"),
        ("AC go/a.go", "package main\nimport (\"bytes\"; \"fmt\")\nvar junk []byte\nfunc main() { kept := bytes.Repeat([]byte{64}, 150<<20)\nfor i := 0; i < 1000; i++ { junk = bytes.Repeat([]byte{1}, 1<<20) }\nfmt.Print(kept[9]) }"),
        ("AC javascript/a.js", "const deep = n => n && 1 + deep(n - 1);\nfor (let i = 0; i < 200; i++) new Array(1e6).fill(0);\nconsole.log(deep(200000) / 3125);"),
        ("AC rust/a.rs", "fn deep(n: u32) -> u32 { if n == 0 { 0 } else { std::hint::black_box(deep(n - 1)) + 1 } }\nfn main() { print!(\"{}\", deep(2000000) / 31250); }"),
    ]);
    home.assert_labels("--time-limit 10");
}

#[test]
#[ignore = "needs the compilers"]
fn ruby_is_one_option_away() {
    let home = small_class(&[
        ("AC/main.rb", "require_relative 'lib/calc'\nputs score(gets.to_i)"),
        ("AC/lib/calc.rb", "def score(tile)\n  16 * tile\nend"),
        ("RE/main.rb", "puts 1 / 0"),
    ]);
    home.assert_labels("--language rb=ruby");
    assert!(
        home.page("RE").contains("<mark>puts 1 / 0</mark>")
            && !home.page("RE").contains("stack grew")
    );
}
