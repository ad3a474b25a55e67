//! Other compilers than the usual ones, and a place where programs cannot run.

use std::env;

use crate::contest::small_class;

pub const ALL_HEADERS: &str =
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
