//! The flags of GCC and Clang.

use std::ffi::OsString;
use std::path::Path;

use super::Toolchains;
use super::dialect::Dialect;
use super::tool::{Family, Tool};
use crate::source::Language;

/// What Clang 15 and 16 made errors, though old books teach it.
const CLANG_OLD_STYLE: [&str; 8] = [
    "-Wno-unknown-warning-option",
    "-Wno-error=implicit-int",
    "-Wno-error=implicit-function-declaration",
    "-Wno-error=int-conversion",
    "-Wno-error=incompatible-pointer-types",
    "-Wno-error=incompatible-function-pointer-types",
    "-Wno-error=return-type",
    "-Wno-error=return-mismatch",
];
/// The warnings that point at a likely cause of a wrong answer, in GCC and Clang alike.
const TELLING: [&str; 9] = [
    "-Wuninitialized",
    "-Wreturn-type",
    "-Warray-bounds",
    "-Wsequence-point",
    "-Wparentheses",
    "-Wempty-body",
    "-Wmisleading-indentation",
    "-Wunused-value",
    "-Wformat",
];
/// The ends of further such warnings, which those flags bring along or which need no flag.
const ALSO_TELLING: [&str; 7] = [
    "-uninitialized]",
    "-Waggressive-loop-optimizations]",
    "-Wunsequenced]",
    "-Wunused-comparison]",
    "-Woverflow]",
    "-Wconstant-conversion]",
    "-Wformat=]",
];
const MAX_WARNINGS: usize = 3;
/// Linkers take no larger stack.
const MAX_LINKED_STACK: u64 = 512 << 20;

impl Toolchains<'_> {
    /// What comes before the source in a command. The stand-in for `<bits/stdc++.h>` and the folder of
    /// the student's `headers` are searched last, so only where there is no other.
    pub(super) fn c_compiler(&self, dialect: Dialect, headers: Option<&Path>) -> Vec<OsString> {
        let tool = &self.tools[&dialect.language];
        let mut words = tool.with(&flags(tool, dialect));
        let stand_in = (dialect.language == Language::Cpp).then(|| self.all_headers.folder.path());
        for folder in stand_in.into_iter().chain(headers).filter(|_| tool.family != Family::Other) {
            words.extend(["-idirafter".into(), folder.into()]);
        }
        words
    }
}

fn flags(tool: &Tool, dialect: Dialect) -> Vec<&'static str> {
    let mut flags = dialect.flags.to_vec();
    if tool.family != Family::Other && !tool.has_flag(|flag| flag.starts_with("-Werror")) {
        flags.extend(TELLING);
    }
    if tool.family == Family::Clang {
        flags.push("-Qunused-arguments");
    }
    if !tool.has_flag(|flag| flag.contains("ONLINE_JUDGE")) {
        flags.push("-DONLINE_JUDGE");
    }
    match (dialect.language, tool.family) {
        // `-fcommon` lets a header define a variable for several sources, as before GCC 10.
        (Language::C, Family::Gcc { major_version: 14.. }) => {
            flags.extend(["-fcommon", "-fpermissive"])
        }
        (Language::C, Family::Gcc { .. }) => flags.push("-fcommon"),
        (Language::C, Family::Clang) => {
            flags.extend(CLANG_OLD_STYLE.into_iter().chain(["-fcommon"]))
        }
        // Without this, Clang refuses `int a[] = {x.size()}` and `register`, which GCC takes.
        (Language::Cpp, Family::Clang) => {
            flags.extend(["-Wno-error=c++11-narrowing", "-Wno-error=register"])
        }
        _ => {}
    }
    flags
}

/// What comes before the objects in a command. A teacher's `-x c++` must not apply to them. Without
/// one there is no `-x none`: after it, g++ overlooks a lone object and links no C++ library.
pub fn linker(tool: &Tool) -> Vec<OsString> {
    let mut flags = Vec::new();
    if tool.family != Family::Other && tool.has_flag(|flag| flag.starts_with("-x")) {
        flags.extend(["-x", "none"]);
    }
    flags.extend((tool.family == Family::Clang).then_some("-Qunused-arguments"));
    tool.with(&flags)
}

/// What follows the sources or objects, to make `program`. On Linux the stack is set when that is run.
pub fn output_arguments(program: &str, stack: u64) -> Vec<OsString> {
    let mut words = Vec::from(["-o", program, "-lm"].map(OsString::from));
    let stack = stack.min(MAX_LINKED_STACK);
    if cfg!(windows) {
        words.extend(["-static".into(), format!("-Wl,--stack,{stack}").into()]);
    } else if cfg!(target_os = "macos") {
        words.push(format!("-Wl,-stack_size,{stack:#x}").into());
    }
    words
}

/// The first few warnings that may explain a wrong answer, each with the lines that it quotes.
pub fn telling_warnings(message: &str) -> String {
    let is_telling = |line: &str| {
        let flag = line.rsplit_once('[').map_or("", |(_, flag)| flag);
        let has_the_flag = TELLING.iter().any(|own| flag.starts_with(own))
            || ALSO_TELLING.iter().any(|end| flag.ends_with(end));
        // `a && b || c` gets the same flag as `if (a = b)`, and is usually meant.
        let is_only_style = flag.contains("parentheses") && !line.contains("assignment");
        // A path of the teacher's machine starts with dots, and leads to a library.
        line.contains(": warning: ") && has_the_flag && !is_only_style && !line.starts_with("...")
    };
    let mut warnings = Vec::new();
    let mut lines = message.lines().peekable();
    while let Some(line) = lines.find(|line| is_telling(line)) {
        let source =
            lines.next_if(|next| !next.contains(": warning: ") && !next.contains(": note: "));
        let warning = [Some(line), source, lines.next_if(|next| next.contains('^'))];
        if warnings.len() < MAX_WARNINGS && !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }
    Vec::from_iter(warnings.into_iter().flatten().flatten()).join("\n")
}
