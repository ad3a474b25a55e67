//! Rust, with `rustc` alone.

use std::ffi::OsString;
use std::sync::Arc;

use anyhow::Result;
use bubble_locale::sentence;
use bubble_sandbox::Ending;

use crate::build::{
    Bench, Compiled, Installation, Recipe, Setup, Site, Start, Tool, Toolchain, program_file, words,
};
use crate::messages::{Wording, plain, regex};
use crate::source::tokens::Notation;
use crate::source::{Language, module_name};

pub static RECIPE: Recipe = Recipe {
    language: &Language {
        title: "Rust",
        extensions: &["rs"],
        // A `'` also starts a lifetime.
        notation: Notation {
            verbatim: &[("'\"", "'"), ("r#\"", "\"#")],
            quotes: "\"",
            ..Notation::LIKE_C
        },
        has_main: |tokens| tokens.windows(2).any(|words| words == ["fn", "main"]),
        offers: |path, _| vec![module_name(path, "mod")],
        mentions: |_, tokens| {
            tokens
                .windows(2)
                .filter(|words| words[0] == "mod")
                .map(|words| words[1].into())
                .collect()
        },
        ..Language::COMPILED
    },
    installation: Installation {
        programs: &["rustc"],
        flags: &["-O"],
        path_flags: &["-L"],
        package: "Rust (the packages rustc and gcc on Debian and Ubuntu)",
    },
    trivial: "fn main() { println!(\"0\"); }\n",
    set_up,
    wording: &WORDING,
};

/// The last is what `rustc` takes by itself.
const EDITIONS: [&str; 3] = ["--edition=2021", "--edition=2024", "--edition=2015"];

struct Rust(Tool);

fn set_up(setup: &mut Setup) -> Result<Box<dyn Toolchain>> {
    let mut tool = setup.tool()?;
    if let Some(root) = tool.ask_for_paths(&["--print", "sysroot"])?.pop() {
        setup.allow_toolchain(&root);
        // Rustup's `rustc` only starts the real one, and needs its own folder for that.
        let real = root.join("bin").join(program_file("rustc"));
        if real.is_file() && !tool.has_flag(|flag| flag.starts_with('+')) {
            tool.program = real;
        }
    }
    which::which("cc").iter().for_each(|linker| setup.allow_toolchain(linker));
    Ok(Box::new(Rust(tool)))
}

impl Toolchain for Rust {
    fn build(&self, bench: &mut Bench) -> Result<()> {
        bench.try_with(bench.named(), &|site| self.compile(site))?;
        if bench.has_program() {
            return Ok(());
        }
        bench.try_with(bench.whole_folder(), &|site| self.compile(site))
    }
}

impl Rust {
    /// In a Cargo project, `src/main.rs` uses `src/lib.rs` by the package's name. Returns the flags for that.
    fn own_library(&self, site: &Site) -> Result<Vec<OsString>> {
        let folder = site.main().folder();
        let manifest = std::fs::read_to_string(site.path(folder.with_file_name("Cargo.toml")))
            .unwrap_or_default();
        let library = site.path(folder.join("lib.rs"));
        let name =
            regex(r#"^name *= *"([\w-]+)""#).captures(&manifest).filter(|_| library.is_file());
        let Some(name) = name.map(|line| line[1].replace('-', "_")) else { return Ok(Vec::new()) };
        let mut command =
            self.0.with(&["--crate-type=lib", "--crate-name", &name, "-o", "libown.rlib"]);
        command.extend(words((!self.0.has_flag(is_edition)).then_some(EDITIONS[0]).as_slice()));
        command.push(library.into());
        let is_made = site.run(&command)?.ending == Ending::Success;
        Ok(if is_made { words(&["--extern", &format!("{name}=libown.rlib")]) } else { Vec::new() })
    }

    fn compile(&self, site: &mut Site) -> Result<Compiled> {
        site.copy_files()?;
        let main = Arc::clone(site.main());
        let source = site.plain_copy(&main, "rs", &main.bytes)?;
        site.show_as(source.file_stem().unwrap_or_default(), main.file_stem());
        let [program, checked] = ["solution", "checked"].map(program_file);
        let library = self.own_library(site)?;
        let is_fixed = self.0.has_flag(is_edition);
        let editions = if is_fixed { vec![None] } else { EDITIONS.map(Some).into() };
        let arguments = |edition: Option<&str>, flags: &[&str]| {
            [
                words(edition.as_slice()),
                words(&["-A", "warnings"]),
                words(flags),
                library.clone(),
                words(&[&source]),
            ]
            .concat()
        };
        let (edition, report) = site.first_that_compiles(editions, |site, &edition| {
            site.run(&self.0.with(&arguments(edition, &["-o", &program])))
        })?;
        let with_checks =
            self.0.with(&arguments(edition, &["-C", "overflow-checks", "-o", &checked]));
        let start = Start {
            command: vec![site.path(&program).into()],
            checked: Some([with_checks, vec![site.path(checked).into()]]),
            ..Start::default()
        };
        let mut compiled = site.compiled(report, &program, start);
        compiled.sources.retain(|source| site.submission.has(source));
        Ok(compiled)
    }
}

fn is_edition(flag: &str) -> bool {
    flag.starts_with("--edition")
}

#[rustfmt::skip]
static WORDING: Wording = Wording {
    errors: &[r"^error(?:\[E\d+\])?: (?<words>.*)(?:\n *--> .*)?"],
    crashes: &[
        r"panicked at .*:\d+:\d+:\n(?<words>.*)",
        // Before Rust 1.73.
        r"panicked at '(?<words>.*)', ",
        r"^(?<words>memory allocation of \d+ bytes failed)",
        r"^fatal runtime error: (?<words>.*)",
    ],
    out_of_memory: &["^memory allocation of"],
    noise: &["^note: run with `RUST_BACKTRACE", "^For more information about", "^Some errors have detailed"],
    plain: &[
        (r"^cannot find .*?'(?<name>[^']+)' in this scope", plain::UNKNOWN_NAME),
        (r"^expected '(?<name>[^']+)', found", plain::EXPECTED),
        (r"^mismatched types", plain::WRONG_TYPE),
        (r"^cannot (?:assign twice to immutable variable|borrow) '(?<name>[^']+)'(?:$| as mutable, as it is not declared)", sentence!("The program changes {name}, which is not declared with mut.")),
        (r"^file not found for module '(?<name>[^']+)'", plain::NO_FILE),
        (r"^'(?<name>main)' function not found", plain::NO_MAIN),
        (r"^index out of bounds", plain::BAD_INDEX),
        (r"^attempt to .*(?:by|divisor of) zero", plain::DIVISION),
        (r"^attempt to .* with overflow", plain::OVERFLOW),
        (r"ParseIntError \{ kind: (?:InvalidDigit|Empty)", plain::NOT_A_NUMBER),
        (r"ParseIntError \{ kind: \w+Overflow", plain::OVERFLOW),
        (r"^called 'Option::unwrap\(\)' on a 'None' value", plain::NONE),
        (r"^stack overflow", plain::TOO_DEEP),
    ],
    ..Wording::UNKNOWN
};
