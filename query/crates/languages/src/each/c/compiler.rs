//! One compiler, and the flags of GCC and Clang.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use bubble_text::shown;

use super::warnings;
use crate::build::{Setup, Tool, ask, words};

/// What Clang 15 and 16 made errors, though old books teach it.
const CLANG_OLD_STYLE: [&str; 5] = [
    "-Wno-error=implicit-int",
    "-Wno-error=implicit-function-declaration",
    "-Wno-error=int-conversion",
    "-Wno-error=incompatible-pointer-types",
    "-Wno-error=incompatible-function-pointer-types",
];

/// With these, a program stops at a bad index, a division by zero and the like, and names the line.
const CHECKS: [&str; 5] = [
    // Line numbers alone take a third less time to compile than all that a debugger needs.
    "-g1",
    "-w",
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    "-D_GLIBCXX_ASSERTIONS",
];
/// A failed assertion has its line too. Memory that is never freed harms no answer.
pub const SANITIZER_OPTIONS: &str =
    "handle_abort=1:detect_leaks=0:alloc_dealloc_mismatch=0:print_legend=0";

/// Linkers take no larger stack.
const MAX_LINKED_STACK: u64 = 512 << 20;

pub struct Compiler {
    pub tool: Tool,
    pub is_cpp: bool,
    pub family: Family,
}

/// Whose flags a compiler takes.
#[derive(Clone, Copy, PartialEq)]
pub enum Family {
    Gcc { major_version: u32 },
    Clang { major_version: u32 },
    Other,
}

impl Compiler {
    /// The name does not tell the family: on macOS, `gcc` is Clang. The macros that it defines do.
    pub fn examine(setup: &mut Setup, tool: Tool, is_cpp: bool) -> Result<Self> {
        let inner = if is_cpp { "-print-prog-name=cc1plus" } else { "-print-prog-name=cc1" };
        tool.ask_for_paths(&[inner])?.iter().for_each(|part| setup.allow_toolchain(part));
        let mut compiler = Self { tool, is_cpp, family: Family::Other };
        // Clang prints none unless it is told the language that its `-std` flag is for.
        let macros =
            ask(&compiler.tool.with(&["-dM", "-E", "-w", "-x", compiler.language(), "-"]))?;
        let value = |name| macros.split_once(&format!("#define {name} "))?.1.lines().next();
        ensure!(
            value("_MSC_VER").is_none(),
            "{} makes programs for MSVC, which takes other flags and lacks GCC's headers",
            shown(&compiler.tool.program)
        );
        let version = |name| value(name)?.trim().parse().ok();
        compiler.family = match (version("__clang_major__"), version("__GNUC__")) {
            (Some(major_version), _) => Family::Clang { major_version },
            (None, Some(major_version)) => Family::Gcc { major_version },
            (None, None) => Family::Other,
        };
        Ok(compiler)
    }

    /// As `-x` has it.
    pub fn language(&self) -> &'static str {
        if self.is_cpp { "c++" } else { "c" }
    }

    /// Whether the teacher names a standard, so that no other is tried.
    pub fn has_fixed_dialect(&self) -> bool {
        self.family == Family::Other
            || self.tool.has_flag(|flag| flag.contains("-std=") || flag == "-ansi")
    }

    /// What comes before a dialect's flags and the source.
    pub fn command(&self) -> Vec<OsString> {
        let mut flags = Vec::new();
        if self.family != Family::Other {
            // A tab is then one column.
            flags.push("-ftabstop=1");
            if !self.tool.has_flag(|flag| flag.starts_with("-Werror"))
                && !matches!(self.family, Family::Gcc { major_version: ..6 })
            {
                flags.extend(warnings::TELLING);
            }
        }
        if !self.tool.has_flag(|flag| flag.contains("ONLINE_JUDGE")) {
            flags.push("-DONLINE_JUDGE");
        }
        if let Family::Clang { .. } = self.family {
            flags.extend([
                "-Qunused-arguments",
                "-Wno-unknown-warning-option",
                "-Wno-error=return-type",
                "-Wno-error=return-mismatch",
            ]);
        }
        match (self.is_cpp, self.family) {
            // `-fcommon` lets a header define a variable for several sources, as before GCC 10.
            (false, Family::Gcc { major_version: 14.. }) => {
                flags.extend(["-fcommon", "-fpermissive"])
            }
            (false, Family::Gcc { .. }) => flags.push("-fcommon"),
            (false, Family::Clang { .. }) => {
                flags.extend(CLANG_OLD_STYLE.into_iter().chain(["-fcommon"]))
            }
            // Without this, Clang refuses `int a[] = {x.size()}` and `register`, which GCC takes.
            (true, Family::Clang { .. }) => {
                flags.extend(["-Wno-error=c++11-narrowing", "-Wno-error=register"])
            }
            _ => {}
        }
        self.tool.with(&flags)
    }

    /// The flags of a checked build, if it can make one.
    pub fn checks(&self) -> Option<Vec<OsString>> {
        let level = match self.family {
            // This level is made for debugging, and a search takes under half the time of `-O0`.
            Family::Gcc { .. } => "-Og",
            // Clang's `-Og` is nearly `-O1`, which may optimise a fault away.
            Family::Clang { .. } => "-O0",
            Family::Other => return None,
        };
        Some([words(&[level]), words(&CHECKS)].concat())
    }

    /// Links objects and archives. On Linux the `stack` is set when the program is run.
    pub fn link(&self, inputs: &[OsString], program: &str, stack: u64) -> Vec<OsString> {
        let mut command = self.tool.with(&["-o", program]);
        if let Family::Clang { .. } = self.family {
            command.push("-Qunused-arguments".into());
        }
        // A teacher's `-x c++` must not apply to objects. Without one there is no `-x none`: after it,
        // g++ overlooks a lone object and links no C++ library.
        if self.tool.has_flag(|flag| flag.starts_with("-x")) {
            command.extend(words(&["-x", "none"]));
        }
        command.extend(inputs.iter().cloned().chain(["-lm".into()]));
        let stack = stack.min(MAX_LINKED_STACK);
        if cfg!(windows) {
            command.extend(["-static".into(), format!("-Wl,--stack,{stack}").into()]);
        } else if cfg!(target_os = "macos") {
            command.push(format!("-Wl,-stack_size,{stack:#x}").into());
        }
        command
    }

    /// The `ar` that belongs to it.
    pub fn archiver(&self) -> Result<PathBuf> {
        Ok(which::which(self.tool.ask(&["-print-prog-name=ar"])?.trim()).unwrap_or("ar".into()))
    }
}
