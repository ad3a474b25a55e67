//! Other compilers, and the precompiled header.

use std::env;

use crate::Home;
use crate::contest::confinement::is_confined;
use crate::contest::small_class;

const ALL_HEADERS: &str =
    "#include <bits/stdc++.h>\nint main() { std::cout << std::vector{64}[0]; }";

#[test]
#[ignore = "needs the compilers"]
fn old_c_compiles_with_new_compilers() {
    let home = small_class(&[(
        "AC old/a.c",
        "#include <stdio.h>\nskip() { return; }\nmain() { char *p = 0; int n = p, *q = p; skip(); printf(\"%d\", abs(n - 64)); exit(0); }",
    )]);
    // CI names a GCC of version 14 or later here.
    let newer = env::var("BUBBLE_TEST_GCC").unwrap_or("gcc".into());
    for compiler in ["gcc", "clang", &newer] {
        home.assert_labels(&format!("--language 'c={compiler}'"));
    }
}

#[test]
#[ignore = "needs the compilers"]
fn another_compiler_keeps_the_macro_the_header_and_its_own_folder() {
    let home = small_class(&[
        ("AC all/a.cpp", ALL_HEADERS),
        (
            "AC own/a.cpp",
            "#include <cstdio>\n#include <school.h>\nint main() { printf(\"%d\", ONLINE_JUDGE * SCORE); }",
        ),
    ]);
    home.write("headers/school.h", "#define SCORE 64");
    home.assert_labels("--language 'cpp=g++ -std=c++20 -I headers'");
    home.assert_labels("--language 'cpp=clang++ -std=c++17 -stdlib=libc++ -Iheaders'");
}

#[cfg(unix)]
impl Home {
    /// Writes a compiler that runs `script`, and then g++. Returns the option that names it.
    fn wrapped_compiler(&self, script: &str) -> String {
        use std::os::unix::fs::PermissionsExt;

        let path = self
            .write("tools/bin/cxx", format!("#!/bin/sh\n{script}\nexec g++ \"$@\""))
            .path("tools/bin/cxx");
        std::fs::set_permissions(&path, PermissionsExt::from_mode(0o755)).unwrap();
        format!("--language 'cpp=\"{}\" -O2 -std=gnu++17'", path.display())
    }
}

#[test]
#[cfg(unix)]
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
    ]);
    for number in 0..4 {
        home.write(&format!("class/AC {number}/a.cpp"), ALL_HEADERS);
    }
    home.assert_labels("--jobs 1");
    let failing = home.wrapped_compiler("case \"$*\" in *c++-header*) exit 1; esac");
    home.assert_labels(&format!("--jobs 1 {failing}"));
}

#[test]
#[cfg(unix)]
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
#[cfg(unix)]
#[ignore = "needs the compilers"]
fn a_compiler_for_msvc_is_passed_over() {
    let home = small_class(&[("AC/a.cpp", ALL_HEADERS)]);
    let option = home.wrapped_compiler("set -- \"$@\" -D_MSC_VER=1900");
    home.run(&format!("contest class --out out --tests tests --problem 2048 {option}"))
        .exits(1)
        .says("MSVC");
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs the compilers, and user namespaces"]
fn a_temporary_folder_that_is_noexec_is_named() {
    let home = small_class(&[("AC/2048.c", "int main() {}")]);
    home.write("tmp/.keep", "");
    // The mount is in a namespace of its own, and ends with the command.
    let script = "mount -t tmpfs -o noexec none tmp && TMPDIR=$PWD/tmp exec \"$0\" contest class --out out --tests tests";
    let mut command = home.command_of("unshare", "--map-root-user --mount sh -c");
    command.args([script, crate::QUERY]);
    crate::Outcome::of(command, b"").exits(1).says("mounted noexec").says("TMPDIR");
}
