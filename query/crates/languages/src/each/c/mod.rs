//! C and C++, with GCC or Clang, also as Visual C++ takes them.

mod all_headers;
mod compiler;
mod dialect;
mod own_headers;
mod precompiled;
mod visual;
mod warnings;
mod ways;
mod wording;

use anyhow::Result;

use self::compiler::Compiler;
use self::dialect::Compilers;
use crate::build::{Installation, Recipe, Setup, Toolchain};
use crate::source::tokens::Notation;
use crate::source::{Language, has_extension};

const LANGUAGE: Language = Language {
    headers: &["h", "hpp", "hh", "hxx", "inc", "inl", "ipp", "tpp"],
    notation: Notation { verbatim: &[("#", "\n"), ("R\"(", ")\"")], ..Notation::LIKE_C },
    has_main: |tokens| tokens.iter().any(|token| ["main", "_tmain"].contains(token)),
    mentions: |_, _| Vec::new(),
    links_with: &["C", "C++"],
    ..Language::COMPILED
};

const PATH_FLAGS: &[&str] = &["-I", "-isystem", "-iquote", "-idirafter", "-include", "-L", "-B"];

pub static C: Recipe = Recipe {
    language: &Language { title: "C", extensions: &["c"], ..LANGUAGE },
    installation: Installation {
        programs: &["gcc", "clang"],
        flags: &["-O2", "-pipe"],
        path_flags: PATH_FLAGS,
        package: "gcc (the package gcc on Debian and Ubuntu)",
    },
    trivial: "#include <stdio.h>\nint main(void) { puts(\"0\"); return 0; }\n",
    set_up,
    wording: &wording::WORDING,
};

pub static CPP: Recipe = Recipe {
    language: &Language { title: "C++", extensions: &["cpp", "cc", "cxx", "c++"], ..LANGUAGE },
    installation: Installation {
        programs: &["g++", "clang++"],
        flags: &["-O2", "-pipe"],
        path_flags: PATH_FLAGS,
        package: "g++ (the package g++ on Debian and Ubuntu)",
    },
    trivial: "#include <iosfwd>\n#include <cstdio>\nint main() { std::printf(\"%d\", *new int()); }\n",
    set_up,
    wording: &wording::WORDING,
};

fn set_up(setup: &mut Setup) -> Result<Box<dyn Toolchain>> {
    // A `.c` file may hold C++, or be a part of a C++ program. If the other compiler is missing, that
    // is no reason to stop.
    let mut files = setup.submissions.iter().flat_map(|one| &one.folder.files);
    let needs_both = files.any(|file| has_extension(&file.path, "c"));
    let [c, cpp] = [&C, &CPP].map(|Recipe { language, installation, .. }| {
        let is_own = setup.language == *language;
        let found = (is_own || needs_both).then(|| {
            setup.find(language, installation, |setup, tool| {
                Compiler::examine(setup, tool, *language == CPP.language)
            })
        });
        found.filter(|found| is_own || found.is_ok()).transpose()
    });
    setup.set("ASAN_OPTIONS", compiler::SANITIZER_OPTIONS);
    Ok(Box::new(Compilers::new(c?, cpp?, setup)?))
}
