//! What takes a script in the compiler's place to test: the precompiled header, and MSVC.

use std::os::unix::fs::PermissionsExt;

use super::compilers::ALL_HEADERS;
use crate::contest::confinement::is_confined;
use crate::contest::small_class;
use crate::{Home, Outcome};

impl Home {
    /// Writes a compiler that runs `script`, and then g++. Returns the option that names it.
    fn wrapped_compiler(&self, script: &str) -> String {
        let path = self
            .write("tools/bin/cxx", format!("#!/bin/sh\n{script}\nexec g++ \"$@\""))
            .path("tools/bin/cxx");
        std::fs::set_permissions(&path, PermissionsExt::from_mode(0o755)).unwrap();
        format!("--language 'cpp=\"{}\" -O2 -std=gnu++17'", path.display())
    }
}

#[test]
#[ignore = "needs the compilers"]
fn the_precompiled_header_changes_no_verdict() {
    let home = small_class(&[
        (
            "AC macro/a.cpp",
            "#define NDEBUG\n#include <bits/stdc++.h>\nint main() { assert(0); puts(\"64\"); }",
        ),
        (
            "AC own names/a.cpp",
            "#include <cstdio>\nusing namespace std;\nint count = 32, y1 = 32;\nint main() { printf(\"%d\", count + y1); }",
        ),
        ("CE own names/a.cpp", "#include <bits/stdc++.h>\nint y1;\nint main() {}"),
        ("CE no header/a.cpp", "#include <iostream>\nstd::bitset<4> bits;\nint main() {}"),
    ]);
    for number in 0..4 {
        home.write(&format!("class/AC {number}/a.cpp"), ALL_HEADERS);
        let streams = "#include <iostream>\nint bitset = 64;\nint main() { std::cout << bitset; }";
        home.write(&format!("class/AC streams {number}/a.cpp"), streams);
    }
    home.assert_labels("--jobs 1");
    let failing = home.wrapped_compiler("case \"$*\" in *c++-header*) exit 1; esac");
    home.assert_labels(&format!("--jobs 1 {failing}"));
}

#[test]
#[ignore = "needs the compilers"]
fn the_precompiled_header_is_used_and_cannot_be_written() {
    // The wrapper tells each source where the header is.
    let source =
        "#include <bits/stdc++.h>\nint main() { puts(fopen(HEADER, \"a\") ? \"0\" : \"64\"); }";
    if !is_confined() {
        return;
    }
    let home = small_class(&[]);
    for number in 0..5 {
        home.write(&format!("class/AC {number}/a.cpp"), source);
    }
    let telling = home.wrapped_compiler(
        r#"for word; do [ -f "$word.gch" ] && set -- "$@" "-DHEADER=\"$word.gch\""; done"#,
    );
    home.assert_labels(&format!("--jobs 1 {telling}"));
}

#[test]
#[ignore = "needs the compilers"]
fn a_compiler_that_fails_in_some_dialects_is_tried_in_the_others() {
    let cpp14 = "#include <bits/stdc++.h>\nint main() { std::cout << *std::make_unique<int>([](auto n) { return n; }(64)); }";
    let home = small_class(&[("AC/a.cpp", cpp14)]);
    // As MinGW 8.1 does: its own headers fail from C++17 on, and it knows no later standard.
    let script = "#!/bin/sh\ncase \"$*\" in *++17*|*++2*) echo 'fs_path.h:237:47: error: no match' >&2; exit 1; esac";
    let real = Outcome::of(home.command_of("sh", "-c 'command -v g++'"), b"").out;
    let path = home
        .write("tools/bin/g++", format!("{script}\nexec {} \"$@\"", real.trim()))
        .path("tools/bin/g++");
    std::fs::set_permissions(&path, PermissionsExt::from_mode(0o755)).unwrap();
    let mut command = home.command("try class/AC/a.cpp --problem 2048 --tests tests");
    command.env(
        "PATH",
        format!("{}:{}", home.path("tools/bin").display(), std::env::var("PATH").unwrap()),
    );
    Outcome::of(command, b"").exits(0).prints_among_others("AC");
}

#[test]
#[ignore = "needs the compilers"]
fn a_compiler_for_msvc_is_passed_over() {
    let home = small_class(&[("AC/a.cpp", ALL_HEADERS)]);
    let option = home.wrapped_compiler("set -- \"$@\" -D_MSC_VER=1900");
    home.run(&format!("contest class --out out --tests tests --problem 2048 {option}"))
        .exits(1)
        .says("MSVC");
}
