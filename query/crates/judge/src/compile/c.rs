//! The command that compiles C or C++.

use std::ffi::OsString;

use super::tool::{Family, Tool};
use crate::source::{Language, Submission};

/// What Clang 15 and 16 made errors, though old books teach it.
const CLANG_OLD_STYLE: [&str; 7] = [
    "-Wno-unknown-warning-option",
    "-Wno-error=implicit-int",
    "-Wno-error=implicit-function-declaration",
    "-Wno-error=int-conversion",
    "-Wno-error=incompatible-pointer-types",
    "-Wno-error=incompatible-function-pointer-types",
    "-Wno-error=return-type",
];
/// Linkers take no larger stack.
const MAX_LINKED_STACK: u64 = 512 << 20;

/// The compiler, with all the flags that decide how a source is read.
pub fn compiler(tool: &Tool, language: Language) -> Vec<OsString> {
    let mut flags = Vec::new();
    if !tool.has_flag(|flag| flag.contains("ONLINE_JUDGE")) {
        flags.push("-DONLINE_JUDGE");
    }
    match (language, tool.family) {
        // `-fcommon` lets a header define a variable for several sources, as before GCC 10.
        (Language::C, Family::Gcc { major_version: 14.. }) => {
            flags.extend(["-fcommon", "-fpermissive"])
        }
        (Language::C, Family::Gcc { .. }) => flags.push("-fcommon"),
        (Language::C, Family::Clang) => {
            flags.extend(CLANG_OLD_STYLE);
            flags.extend(["-Wno-error=return-mismatch", "-fcommon"]);
        }
        // Without this, Clang refuses `int a[] = {x.size()}` and `register`, which GCC takes.
        (Language::Cpp, Family::Clang) => {
            flags.extend(["-Wno-error=c++11-narrowing", "-Wno-error=register"])
        }
        _ => {}
    }
    tool.words.iter().cloned().chain(flags.into_iter().map(OsString::from)).collect()
}

/// What follows the [`compiler`] to make `program`. On Linux the stack is set when that is run.
pub fn arguments(submission: &Submission, program: &str, stack: u64) -> Vec<OsString> {
    let mut words = Vec::<OsString>::new();
    // A C++ program that declares functions as C has them compiled as C.
    let links_to_c = submission.language == Language::Cpp
        && submission.searchable_text().contains("extern \"C\"");
    for source in submission.compiled() {
        if links_to_c && source.place.extension().is_some_and(|extension| extension == "c") {
            words.extend([
                "-x".into(),
                "c".into(),
                (&source.place).into(),
                "-x".into(),
                "none".into(),
            ]);
        } else {
            words.push((&source.place).into());
        }
    }
    words.extend(["-o", program, "-lm"].map(OsString::from));
    let stack = stack.min(MAX_LINKED_STACK);
    if cfg!(windows) {
        words.extend(["-static".into(), format!("-Wl,--stack,{stack}").into()]);
    } else if cfg!(target_os = "macos") {
        words.push(format!("-Wl,-stack_size,{stack:#x}").into());
    }
    words
}
