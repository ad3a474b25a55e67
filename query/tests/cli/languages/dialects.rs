//! Programs as Visual Studio and Delphi take them.

use crate::contest::{assert_has, small_class};

#[test]
#[ignore = "needs the compilers"]
fn visual_studios_programs_are_accepted_and_told_that_they_are_not_standard() {
    #[rustfmt::skip]
    let programs = [
        ("AC pch/a.cpp", "#include \"pch.h\"\n#include <cstdio>\nint main() { __int64 n; scanf_s(\"%lld\", &n); printf(\"%lld\", 16 * n); }"),
        ("AC stdafx/a.cpp", "#include \"StdAfx.h\"\nint _tmain() { std::cout << std::vector<int>(64).size(); }"),
        ("AC itoa/a.cpp", "#include <cstdio>\nint main() { char text[9]; puts(itoa(64, text, 10)); }"),
        ("AC cmath/a.cpp", "#include <iostream>\nint main() { std::cout << pow(2, 6); }"),
        ("AC return/a.cpp", "#include <cstdio>\nvoid main(int n, char **) { if (n) { puts(\"64\"); return; } }"),
        ("AC byte/a.cpp", "#include <iostream>\n#include <conio.h>\nusing namespace std;\nint byte = 64;\nint main() { cout << byte; _getch(); }"),
        ("AC colour/a.cpp", "#include <WINDOWS.H>\n#include <cstdio>\nint main() { SetConsoleTextAttribute(GetStdHandle(STD_OUTPUT_HANDLE), FOREGROUND_RED); puts(\"64\"); Sleep(9000); }"),
        ("AC pause/a.cpp", "#include <cstdio>\n#include <cstdlib>\nint main() { puts(\"64\"); system(\"pause\"); }"),
        ("AC getch/a.c", "#include <stdio.h>\nint main() { int n; scanf_s(\"%d\", &n); printf(\"%d\", 16 * n); getch(); }"),
        ("AC exit code/a.c", "#include <stdio.h>\n#include <stdlib.h>\nvoid main() { puts(\"64\"); exit(7); }"),
        ("RE crash/a.c", "#include <stdio.h>\n#include <stdlib.h>\nvoid main() { puts(\"64\"); abort(); }"),
    ];
    let home = small_class(&programs);
    home.write(
        "class/AC standard/a.cpp",
        "#include <cstdio>\nint main() { puts(\"64\"); } // void main()",
    );
    for options in ["", "--language c=clang --language cpp=clang++"] {
        home.assert_labels(options);
        for (file, _) in programs {
            assert_has(&home.page(file.split('/').next().unwrap()), &["not standard C"]);
        }
        assert!(!home.page("AC standard").contains("not standard"));
    }
}

#[test]
#[ignore = "needs the compilers"]
fn delphis_units_and_resources_are_no_obstacle() {
    let home = small_class(&[
        (
            "AC units/a.dpr",
            "{$R *.res}{$R+}\nuses Winapi.Windows, System.Math, system.sysutils, Calc in 'Calc.pas';\nbegin SetConsoleCP(1251); System.Write(System.Math.Max(Score, 0)) end.",
        ),
        (
            "AC units/Calc.pas",
            "unit Calc; interface uses System.Classes; const Score = 64; implementation {$R icon.res} end.",
        ),
        (
            "RE range/a.pas",
            "{$R+} var a: array[1..3] of byte; n: longint; begin read(n); a[n] := 1; write(64) end.",
        ),
    ]);
    home.assert_labels("");
}
