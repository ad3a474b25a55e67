//! Go, with or without a `go.mod`.

use std::path::Path;

use anyhow::{Context, Result};
use bubble_locale::sentence;

use crate::build::{
    Bench, Compiled, Installation, Recipe, Setup, Site, Start, Tool, Toolchain, program_file,
};
use crate::messages::{Wording, plain, regex};
use crate::source::tokens::{Notation, is_name, with_depths};
use crate::source::{Language, Source};

const NOTATION: Notation = Notation { verbatim: &[("`", "`")], ..Notation::LIKE_C };

pub static RECIPE: Recipe = Recipe {
    language: &Language {
        title: "Go",
        extensions: &["go"],
        notation: NOTATION,
        has_main,
        offers: |_, tokens| if has_main(tokens) { Vec::new() } else { declared_names(tokens) },
        ..Language::COMPILED
    },
    installation: Installation {
        programs: &["go"],
        flags: &[],
        path_flags: &[],
        package: "Go (the package golang-go on Debian and Ubuntu)",
    },
    trivial: TRIVIAL,
    set_up,
    wording: &WORDING,
};

const TRIVIAL: &str =
    "package main\nimport (\"fmt\"; _ \"bufio\")\nfunc main() { fmt.Println(0) }\n";

const TEMPORARY: [&str; 2] = ["TMPDIR", "TMP"];

struct Go {
    /// `go build`, with the teacher's flags.
    build: Tool,
    /// Such as `1.22`.
    version: String,
}

fn set_up(setup: &mut Setup) -> Result<Box<dyn Toolchain>> {
    let mut build = setup.tool()?;
    let version = build.ask(&["env", "GOVERSION"])?;
    let version =
        regex(r"go(\d+\.\d+)").captures(&version).context("go does not tell its version")?[1]
            .into();
    // On Debian, `src` is a link out of the installation.
    for root in build.ask_for_paths(&["env", "GOROOT"])? {
        [root.join("src"), root].iter().for_each(|part| setup.allow_toolchain(part));
    }
    if !build.has_flag(|flag| flag == "build") {
        build.flags.insert(0, "build".into());
    }
    // The library is compiled into the cache, once for all. Without C, a build runs no code of a student's.
    let cache = setup.make_cache()?;
    setup.set("GOCACHE", cache.join("build"));
    setup.set("GOPATH", cache.join("path"));
    // Go ignores a `go.mod` in the temporary folder, which is otherwise the current one.
    TEMPORARY.iter().for_each(|name| setup.set(name, &cache));
    for (name, value) in [
        ("CGO_ENABLED", "0"),
        ("GOENV", "off"),
        ("GOPROXY", "off"),
        ("GOTOOLCHAIN", "local"),
        ("GOWORK", "off"),
        ("GOFLAGS", "-buildvcs=false"),
    ] {
        setup.set(name, value);
    }
    let trivial = setup.share("trivial.go", TRIVIAL)?;
    setup.prepare(&build.with(&[trivial]));
    Ok(Box::new(Go { build, version }))
}

impl Toolchain for Go {
    fn build(&self, bench: &mut Bench) -> Result<()> {
        bench.try_as_a_project(&|site| self.compile(site))
    }
}

impl Go {
    /// The package `main` lies at the top under plain names, as Go passes over `2048_test.go`. Other
    /// packages keep their paths within the student's module.
    fn compile(&self, site: &mut Site) -> Result<Compiled> {
        let main = site.main().clone();
        let go_mod = site.submission.folder.find(&main, "go.mod").filter(|file| file.is_copied());
        let module = go_mod
            .and_then(|file| std::fs::read_to_string(file.origin.as_ref()?).ok())
            .unwrap_or_default();
        let module = regex(r"^module\s+(\S+)")
            .captures(&module)
            .map_or("program".into(), |line| line[1].to_owned());
        let root = go_mod.map_or(main.folder(), |file| file.folder()).to_owned();
        site.write("go.mod", format!("module {module}\ngo {}\n", self.version).as_bytes())?;
        for source in site.sources() {
            if source.folder() == main.folder() || is_in_package_main(&source) {
                let name = site.plain_name(&source, "go");
                site.show_as(Path::new(".").join(&name), &source.name);
                site.show_as(&name, &source.name);
                site.write(name, &source.bytes)?;
            } else if let Ok(path) = source.path.strip_prefix(&root) {
                site.try_to_write(path, &source.bytes)?;
            }
        }
        let program = program_file("solution");
        let report = site.run(&self.build.with(&["-o", &program, "."]))?;
        // Without this, Go would sooner pass the limit than collect its garbage.
        let mut variables = vec![("GOMEMLIMIT", (site.memory() / 8 * 7).to_string())];
        variables.extend(TEMPORARY.map(|name| (name, ".".into())));
        let start =
            Start { command: vec![site.path(&program).into()], variables, ..Start::default() };
        let mut compiled = site.compiled(report, &program, start);
        // Another package compiles too, but to no program.
        compiled.start.take_if(|_| !is_in_package_main(&main));
        Ok(compiled)
    }
}

fn has_main(tokens: &[&str]) -> bool {
    tokens.windows(2).any(|words| words == ["func", "main"])
}

fn is_in_package_main(source: &Source) -> bool {
    NOTATION.tokens(&source.text()).starts_with(&["package", "main"])
}

/// The functions, methods, types and single variables outside all braces. Those of a group such as
/// `const ( A = 1 )` count if `=` follows.
fn declared_names(tokens: &[&str]) -> Vec<String> {
    let outside = Vec::from_iter(
        with_depths(tokens).filter(|&(depth, _)| depth == 0).map(|(_, token)| token),
    );
    let declared = outside.windows(3).filter_map(|words| match *words {
        ["func" | "type" | "var" | "const", name, _] | [")", name, "("] | [_, name, "="] => {
            Some(name)
        }
        _ => None,
    });
    declared.filter(|name| is_name(name) && *name != "func").map(String::from).collect()
}

#[rustfmt::skip]
static WORDING: Wording = Wording {
    errors: &[r"^\S.*?:\d+:\d+: (?<words>.*)", r"^runtime\.main_main·f: (?<words>.*)"],
    missing: &[r"undefined: (?<name>\S+)", r"has no field or method (?<name>[^\s,)]+)"],
    crashes: &[r"^panic: (?<words>.*)", r"^fatal error: (?<words>.*)"],
    out_of_memory: &["out of memory"],
    noise: &["^# "],
    plain: &[
        (r"^undefined: (?<name>\S+)", plain::UNKNOWN_NAME),
        (r"^(?<name>\S+) redeclared in this block", plain::DECLARED_TWICE),
        (r"^(?<name>\S+) declared (?:but|and) not used$", UNUSED),
        (r"^(?:declared|imported) and not used: '?(?<name>[^' ]+)", UNUSED),
        (r"^'(?<name>[^']+)' imported and not used", UNUSED),
        (r"^cannot use .* as .* in |mismatched types", plain::WRONG_TYPE),
        (r"^missing return", plain::NO_RETURN),
        (r"^function (?<name>main) is undeclared", plain::NO_MAIN),
        (r"^runtime error: (?:index|slice bounds) out of range", plain::BAD_INDEX),
        (r"^runtime error: integer divide by zero", plain::DIVISION),
        (r"^stack overflow", plain::TOO_DEEP),
    ],
    ..Wording::UNKNOWN
};

const UNUSED: bubble_locale::Sentence =
    sentence!("{name} is never used, and Go does not allow that.");
