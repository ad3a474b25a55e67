//! Programs that are right with a usual compiler.

use crate::contest::{assert_has, small_class};

const JAVA_MAIN: &str = "public static void main(String[] a)";

#[test]
#[ignore = "needs the compilers"]
fn several_files_are_one_program() {
    let java = format!(
        "package app; import lib.Tiles; public class Main {{ {JAVA_MAIN} {{ System.out.println(Tiles.score()); }} }}"
    );
    let java_alone =
        format!("class Main {{ {JAVA_MAIN} {{ int Helper = 64; System.out.println(Helper); }} }}");
    let home = small_class(&[
        (
            "AC c/main.c",
            "#include <stdio.h>\n#include \"lib/Tiles.h\"\nint main() { printf(\"%d\", score()); }",
        ),
        ("AC c/lib/tiles.h", "int score(void);"),
        ("AC c/lib/tiles.c", "#include \"tiles.h\"\nint score(void) { return 64; }"),
        ("AC c/lib/broken.c", "int other(void) { return }"),
        (
            "AC cpp/src/main.cpp",
            "#include <cstdio>\n#include \"../game.hpp\"\nint main() { printf(\"%d\", Game().score()); }",
        ),
        ("AC cpp/game.hpp", "struct Game { int score() const; };"),
        ("AC cpp/src/impl.cpp", "#include \"../game.hpp\"\nint Game::score() const { return 64; }"),
        (
            "AC cpp includes/main.cpp",
            "#include <cstdio>\n#include \"score.cpp\"\nint main() { printf(\"%d\", score()); }",
        ),
        ("AC cpp includes/score.cpp", "int score() { return 64; }"),
        ("AC java/src/app/Main.java", &java),
        (
            "AC java/src/lib/Tiles.java",
            "package lib; public class Tiles { public static int score() { return 64; } }",
        ),
        ("AC java alone/Main.java", &java_alone),
        ("AC java alone/Helper.java", "class Helper { broken }"),
        ("AC pascal/main.pas", "uses MyTiles; begin writeln(score) end."),
        ("AC pascal/MyTiles.PAS", "unit MyTiles; interface const score = 64; implementation end."),
        ("AC python/main.py", "from game.tiles import score\nprint(score())"),
        ("AC python/game/tiles.py", "def score(): return 64"),
        ("AC python alone/main.py", "import heapq\nprint(heapq.nsmallest(1, [64])[0])"),
        ("AC python alone/heapq.py", "broken"),
        ("AC two mains/a.c", "#include <stdio.h>\nint main() { puts(\"1\"); }"),
        ("AC two mains/b.c", "#include <stdio.h>\nint main() { puts(\"64\"); }"),
        ("CE borrows/main.c", "#include \"../AC c/lib/tiles.c\"\nint main() { return score(); }"),
    ]);
    home.assert_labels("");
    assert_eq!(home.languages_tried(), 5);
    assert_has(&home.page("AC c"), &["tiles.h</bdi>", "tiles.c</bdi>"]);
    assert_has(&home.page("AC two mains"), &["b.c passes every test", "not counted: a.c"]);
}

#[test]
#[ignore = "needs the compilers"]
fn each_language_works_as_students_write_it() {
    let java = format!(
        "\u{FEFF}package school;\nclass Helper {{}}\npublic class Задача {{ // привет\n\
        static int deep(int n) {{ return n == 0 ? 0 : 1 + deep(n - 1); }}\n\
        {JAVA_MAIN} {{ long sum = 0; for (int i = 0; i < 2000; i++) sum += new byte[1 << 20].length;\n\
        System.out.println(deep(1000000) - 1000000 + 64); }} }}"
    );
    let java_array = format!(
        "class A {{ {JAVA_MAIN} {{ System.out.println(new int[48000000].length / 750000); }} }}"
    );
    let deep_pascal = "function f(n: longint): longint; var a: array[0..999] of byte;\n\
        begin a[0] := 1; if n = 0 then f := 64 else f := f(n - 1) * a[0] end; begin writeln(f(100000)) end.";
    let home = small_class(&[
        (
            "AC deep/2048.c",
            "#include <stdio.h>\nint f(int n) { volatile char a[999]; a[0] = 1; return n ? f(n - 1) * a[0] : 64; }\nint main() { printf(\"%d\", f(150000)); }",
        ),
        (
            "AC capital c/G2048.C",
            "#include <stdio.h>\nint main() { int new = 64, class = 0; printf(\"%d\", new + class); }",
        ),
        (
            "AC capital cpp/G2048.C",
            "#include <stdio.h>\nvoid set(int &x) { x = 64; }\nint main() { int x; set(x); printf(\"%d\", x); }",
        ),
        ("AC java/2048.java", &java),
        ("AC java array/2048.java", &java_array),
        (
            "AC files/2048.pas",
            "var f: text; begin assign(f, 'INPUT.TXT'); reset(f); assign(f, 'OUTPUT.TXT'); rewrite(f); writeln(f, 64); close(f) end.",
        ),
        ("AC checked stack/2048.pas", &format!("{{$S+}} {deep_pascal}")),
        (
            "AC lazarus/2048.lpr",
            "function f: Integer; begin Result := 32; Result += 32 end; begin writeln(f * sizeof(Integer) div 4) end.",
        ),
        (
            "AC pool/2048.py",
            "import multiprocessing\nif __name__ == '__main__':\n    with multiprocessing.Pool(2) as pool:\n        print(sum(pool.map(abs, [32, -32])))",
        ),
    ]);
    home.write(
        "class/AC old/2048.java",
        [b"// \xef\xf0\xe8\nclass B { ", JAVA_MAIN.as_bytes(), b" { System.out.println(64); } }"]
            .concat(),
    );
    let wide = Vec::from_iter("\u{FEFF}print(64)".encode_utf16().flat_map(u16::to_le_bytes));
    home.write("class/AC wide/2048.py", wide);
    home.assert_labels("--file-io --time-limit 10");
    assert_eq!(home.languages_tried(), 4);
}
