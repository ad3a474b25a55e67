//! The usual compiler or interpreter of each language.

use crate::source::Language;

pub struct Facts {
    /// The first of these that is installed and fit is used.
    pub programs: &'static [&'static str],
    /// `--language` replaces these too.
    pub flags: &'static [&'static str],
    /// The arguments that make the program print where its parts are.
    pub whereabouts: &'static [&'static str],
    /// Debian's name for it.
    pub package: &'static str,
    /// A program that prints 0.
    pub trivial: &'static str,
}

pub fn facts(language: Language) -> Facts {
    match language {
        Language::C => Facts {
            programs: &["gcc", "clang"],
            flags: &["-O2", "-std=gnu17", "-pipe"],
            whereabouts: &["-print-prog-name=cc1"],
            package: "gcc",
            trivial: "#include <stdio.h>\nint main(void) { puts(\"0\"); return 0; }\n",
        },
        Language::Cpp => Facts {
            programs: &["g++", "clang++"],
            flags: &["-O2", "-std=gnu++17", "-pipe"],
            whereabouts: &["-print-prog-name=cc1plus"],
            package: "g++",
            trivial: "#include <iosfwd>\n#include <cstdio>\nint main() { std::printf(\"%d\", *new int()); }\n",
        },
        Language::Pascal => Facts {
            programs: &["fpc"],
            // Allow goto, give crashes their line numbers, and print nothing but errors.
            flags: &["-O2", "-Sg", "-gl", "-l-", "-v0"],
            whereabouts: &["-PB"],
            package: "fp-compiler",
            trivial: "begin writeln(0) end.\n",
        },
        Language::Java => Facts {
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
        Language::Python => Facts {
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
        },
    }
}

/// What to do about a language that does not work.
pub fn how_to_install(language: Language) -> String {
    let Facts { programs, package, .. } = facts(language);
    format!(
        "install {} (the package {package} on Debian and Ubuntu), or name another with --language {}=COMMAND",
        programs[0],
        language.extensions()[0]
    )
}
