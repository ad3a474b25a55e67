//! The languages, and how each is compiled and started.

use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Language {
    C,
    Cpp,
    Pascal,
    Java,
    Python,
}

pub(super) struct Facts {
    pub title: &'static str,
    /// The first is the language's name in options, and that of the copy that is compiled.
    pub extensions: &'static [&'static str],
    /// The first of these that works is used.
    pub programs: &'static [&'static str],
    pub flags: &'static [&'static str],
    /// The arguments that make the program print where its parts are.
    pub whereabouts: &'static [&'static str],
    /// Debian's name for it.
    pub package: &'static str,
    /// A program that prints 0.
    pub trivial: &'static str,
}

impl Language {
    pub const ALL: [Self; 5] = [Self::C, Self::Cpp, Self::Pascal, Self::Java, Self::Python];

    /// By the extension, in any letter case.
    pub fn of(source: &Path) -> Option<Self> {
        let extension = source.extension()?;
        Self::ALL.into_iter().find(|language| {
            language.facts().extensions.iter().any(|own| extension.eq_ignore_ascii_case(own))
        })
    }

    /// By its title or an extension.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|language| {
            language
                .facts()
                .extensions
                .iter()
                .chain([&language.title()])
                .any(|own| own.eq_ignore_ascii_case(name))
        })
    }

    pub fn title(self) -> &'static str {
        self.facts().title
    }

    pub(super) fn facts(self) -> &'static Facts {
        match self {
            Self::C => &Facts {
                title: "C",
                extensions: &["c"],
                programs: &["gcc", "clang"],
                flags: &["-O2", "-std=gnu17", "-pipe", "-DONLINE_JUDGE"],
                whereabouts: &["-print-prog-name=cc1"],
                package: "gcc",
                trivial: "#include <stdio.h>\nint main(void) { puts(\"0\"); }\n",
            },
            Self::Cpp => &Facts {
                title: "C++",
                extensions: &["cpp", "cc", "cxx", "c++"],
                programs: &["g++", "clang++"],
                flags: &["-O2", "-std=gnu++17", "-pipe", "-DONLINE_JUDGE"],
                whereabouts: &["-print-prog-name=cc1plus"],
                package: "g++",
                trivial: "#include <iosfwd>\n#include <cstdio>\nint main() { std::printf(\"%d\", *new int()); }\n",
            },
            Self::Pascal => &Facts {
                title: "Pascal",
                extensions: &["pas", "pp", "dpr", "lpr"],
                programs: &["fpc"],
                flags: &["-O2", "-Sg", "-l-", "-v0", "-dONLINE_JUDGE"],
                whereabouts: &["-PB"],
                package: "fp-compiler",
                trivial: "begin writeln(0) end.\n",
            },
            Self::Java => &Facts {
                title: "Java",
                extensions: &["java"],
                programs: &["javac"],
                flags: &[
                    "-J-XX:+UseSerialGC",
                    "-J-XX:TieredStopAtLevel=1",
                    "-J-XX:-UsePerfData",
                    "-proc:none",
                ],
                whereabouts: &["-J-XshowSettings:properties", "-version"],
                package: "default-jdk-headless",
                trivial: "public class Main { public static void main(String[] a) { System.out.println(0); } }\n",
            },
            Self::Python => {
                &const {
                    Facts {
                        title: "Python",
                        extensions: &["py"],
                        // On Windows, `python3` is usually a stub that opens the store.
                        programs: if cfg!(windows) { &["py", "python"] } else { &["python3"] },
                        flags: &[],
                        whereabouts: &[
                            "-X",
                            "utf8",
                            "-c",
                            "import sys; print(sys.executable, sys.prefix, sys.base_prefix, sep=chr(10))",
                        ],
                        package: "python3",
                        trivial: "import math\nprint(0)\n",
                    }
                }
            }
        }
    }

    /// What makes the compiler write `program`. On Unix the stack is set when that is run.
    pub(super) fn output_flags(self, program: &str, stack: u64) -> Vec<String> {
        let mut flags = match self {
            Self::C | Self::Cpp => vec!["-o".into(), program.into(), "-lm".into()],
            Self::Pascal => vec![format!("-o{program}")],
            Self::Java => vec!["-d".into(), ".".into()],
            Self::Python => Vec::new(),
        };
        // Linkers take no more than this.
        let stack = stack.min(512 << 20);
        match self {
            Self::C | Self::Cpp if cfg!(windows) => {
                flags.extend(["-static".into(), format!("-Wl,--stack,{stack}")])
            }
            Self::C | Self::Cpp if cfg!(target_os = "macos") => {
                flags.push(format!("-Wl,-stack_size,{stack:#x}"))
            }
            Self::Pascal if cfg!(windows) => flags.push(format!("-Cs{stack}")),
            _ => {}
        }
        flags
    }
}
