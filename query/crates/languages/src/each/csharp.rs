//! C#, with the compiler of the .NET SDK. It needs no project and no network.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use bubble_locale::sentence;
use bubble_text::natural_order;

use crate::build::{
    Bench, Compiled, Installation, Recipe, Setup, Site, Start, Tool, Toolchain, words,
};
use crate::messages::{Wording, plain};
use crate::source::Language;
use crate::source::tokens::{Notation, is_name};

pub static RECIPE: Recipe = Recipe {
    language: &Language {
        title: "C#",
        extensions: &["cs"],
        notation: Notation {
            verbatim: &[("#", "\n"), ("\"\"\"", "\"\"\""), ("@\"", "\"")],
            ..Notation::LIKE_C
        },
        has_main,
        offers: |_, tokens| if has_main(tokens) { Vec::new() } else { declared_names(tokens) },
        // `using Game.Models;` asks for no source in particular.
        mentions: |_, tokens| {
            let statements = tokens.split(|token| [";", "{"].contains(token));
            let code = statements.filter(|statement| !is_about_a_namespace(statement)).flatten();
            code.filter(|token| is_name(token)).map(|&name| name.into()).collect()
        },
        ..Language::COMPILED
    },
    installation: Installation {
        programs: &["dotnet"],
        flags: &["-optimize+", "-unsafe"],
        path_flags: &[],
        package: "the .NET SDK, 8 or later (the package dotnet-sdk-8.0 on Ubuntu)",
    },
    trivial: "System.Console.ReadLine();\nSystem.Console.WriteLine(0);\n",
    set_up,
    wording: &WORDING,
};

const PROGRAM: &str = "solution.dll";
/// Only a build that is not optimised names the right line, so the usual one names none.
const CHECKED: &str = "checked.dll";
/// What a new project has without a `using` line.
const IMPLICIT_USINGS: [&str; 6] = [
    "System",
    "System.Collections.Generic",
    "System.IO",
    "System.Linq",
    "System.Threading",
    "System.Threading.Tasks",
];
const TYPES: [&str; 6] = ["class", "struct", "record", "enum", "interface", "delegate"];
const MODIFIERS: [&str; 9] =
    ["public", "internal", "file", "static", "abstract", "sealed", "partial", "readonly", "unsafe"];
/// The runtime does not start with a smaller heap.
const MIN_HEAP: u64 = 32 << 20;
const YOUNG_HEAP: u64 = 16 << 20;

struct CSharp {
    /// `dotnet exec csc.dll`, with the flags and the library.
    compiler: Tool,
    usings: PathBuf,
    runtime_config: String,
}

fn set_up(setup: &mut Setup) -> Result<Box<dyn Toolchain>> {
    let mut compiler = setup.tool()?;
    // Such as `8.0.100 [/usr/lib/dotnet/sdk]`, the newest last.
    let sdks = compiler.ask(&["--list-sdks"])?;
    let newest = sdks.lines().rev().find_map(|line| line.strip_suffix(']')?.split_once(" ["));
    let (version, sdks) = newest.context("dotnet has no SDK")?;
    let root = Path::new(sdks).parent().context("dotnet has no SDK")?;
    setup.allow_toolchain(root);
    setup.allow_file(root);

    let pack = newest_in(&root.join("packs/Microsoft.NETCore.App.Ref"))?;
    let library = fs::read_dir(newest_in(&pack.join("ref"))?)?.flatten().map(|entry| entry.path());
    let library = library.filter(|path| path.extension().is_some_and(|end| end == "dll"));
    let references = setup.share(
        "references.rsp",
        &String::from_iter(library.map(|path| format!("-r:\"{}\"\n", path.display()))),
    )?;
    let csc = Path::new(sdks).join(version).join("Roslyn/bincore/csc.dll");
    let own_flags = ["-nologo", "-utf8output", "-warn:0", "-define:ONLINE_JUDGE"];
    compiler.flags.splice(
        ..0,
        [
            words(&["exec"]),
            words(&[csc]),
            words(&own_flags),
            words(&[format!("@{}", references.display())]),
        ]
        .concat(),
    );

    setup.set("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1");
    // The first would open sockets for a debugger, and the second make a file past the limit.
    setup.set("DOTNET_EnableDiagnostics", "0");
    setup.set("DOTNET_EnableWriteXorExecute", "0");
    setup.set("DOTNET_gcServer", "0");
    let usings = String::from_iter(IMPLICIT_USINGS.map(|name| format!("global using {name};\n")));
    let runtime = pack.file_name().unwrap_or_default().to_string_lossy();
    let runtime = Vec::from_iter(runtime.split('.').take(2)).join(".");
    let heap = setup.memory().max(MIN_HEAP);
    let runtime_config = format!(
        r#"{{"runtimeOptions": {{
            "framework": {{"name": "Microsoft.NETCore.App", "version": "{runtime}.0"}},
            "rollForward": "Major",
            "configProperties": {{
                "System.GC.Concurrent": false,
                "System.GC.HeapHardLimit": {heap},
                "System.GC.Gen0Size": {YOUNG_HEAP},
                "System.Globalization.PredefinedCulturesOnly": false
            }}
        }}}}"#
    );
    Ok(Box::new(CSharp { compiler, usings: setup.share("usings.cs", &usings)?, runtime_config }))
}

/// The entry whose name is the highest version.
fn newest_in(folder: &Path) -> Result<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let newest = entries.max_by(|a, b| natural_order(&a.to_string_lossy(), &b.to_string_lossy()));
    newest.with_context(|| format!("the .NET SDK lacks {}", folder.display()))
}

impl Toolchain for CSharp {
    fn build(&self, bench: &mut Bench) -> Result<()> {
        bench.try_as_a_project(&|site| self.compile(site))
    }
}

impl CSharp {
    fn compile(&self, site: &mut Site) -> Result<Compiled> {
        let mut command = self.compiler.with(&[&self.usings]);
        let usings = command.len() - 1;
        for source in site.sources() {
            let text = site.submission.folder.decoder.decode(&source.bytes);
            command.push(site.plain_copy(&source, "cs", text.as_bytes())?.into());
        }
        command.push(format!("-out:{PROGRAM}").into());
        let mut report = site.run(&command)?;
        // An older project has no implicit `using` lines, and may mean another `Timer` than they bring.
        if String::from_utf8_lossy(&report.output).contains("error CS0104") {
            command.remove(usings);
            report = site.run(&command)?;
        }
        command.extend(words(&["-optimize-", "-debug:portable", &format!("-out:{CHECKED}")]));
        let start = |program: &str| {
            site.write(
                Path::new(program).with_extension("runtimeconfig.json"),
                self.runtime_config.as_bytes(),
            )?;
            anyhow::Ok(words(&[self.compiler.program.clone(), "exec".into(), site.path(program)]))
        };
        let checked = Some([command, start(CHECKED)?]);
        Ok(site.compiled(
            report,
            PROGRAM,
            Start { command: start(PROGRAM)?, checked, ..Start::default() },
        ))
    }
}

/// A method `Main`, or a statement before the first type.
fn has_main(tokens: &[&str]) -> bool {
    let code = Vec::from_iter(tokens.iter().copied().filter(|token| !token.starts_with('#')));
    let mut statements = code.split(|&token| token == ";");
    let first =
        statements.find(|statement| !matches!(statement.first(), Some(&("using" | "global"))));
    let word = first.and_then(|statement| statement.iter().find(|word| !MODIFIERS.contains(word)));
    word.is_some_and(|word| !TYPES.contains(word) && !["namespace", "["].contains(word))
        || code.windows(2).any(|words| words == ["Main", "("])
}

/// Such as `using Game.Models` or `namespace Game`, and not `using static Game.Tiles`.
fn is_about_a_namespace(statement: &[&str]) -> bool {
    matches!(statement, ["using" | "namespace", name @ ..] if name.iter().skip(1).step_by(2).all(|&sign| sign == "."))
}

/// Its types, its extension methods, and the parts of its namespace.
fn declared_names(tokens: &[&str]) -> Vec<String> {
    let declared = tokens.windows(3).filter_map(|words| match *words {
        [kind, name, _] if TYPES.contains(&kind) && kind != "delegate" => Some(name),
        [name, "(", "this"] => Some(name),
        _ => None,
    });
    let namespace = tokens.iter().copied().skip_while(|&token| token != "namespace").skip(1);
    let declared = declared.chain(namespace.take_while(|token| ![";", "{"].contains(token)));
    declared.filter(|name| is_name(name) && !TYPES.contains(name)).map(String::from).collect()
}

#[rustfmt::skip]
static WORDING: Wording = Wording {
    place: r"FILE(?:\(|:line )(?<line>\d+)(?:,(?<column>\d+))?",
    errors: &[r"^.*\(\d+,\d+\): error CS\d+: (?<words>.*)", r"^error CS\d+: (?<words>.*)"],
    missing: &[r"error CS(?:0103|0234|0246): [^']*'(?<name>[^'<]+)", r"error CS1061: .*? definition for '(?<name>[^']+)"],
    crashes: &[r"Unhandled exception\. (?:[\w.]+\.)?(?<words>.*)", r"^(?<words>Stack overflow|Out of memory)\.$"],
    out_of_memory: &["^OutOfMemoryException", "^Out of memory"],
    plain: &[
        (r"^The (?:type or namespace )?name '(?<name>[^']+)' (?:does not exist|could not be found)", plain::UNKNOWN_NAME),
        (r"^(?<name>[;)}{]) expected", plain::EXPECTED),
        (r"^A local variable .*named '(?<name>[^']+)' is already defined", plain::DECLARED_TWICE),
        (r"^Cannot implicitly convert type|cannot convert from", plain::WRONG_TYPE),
        (r"^Use of unassigned local variable '(?<name>[^']+)'", plain::UNSET),
        (r"not all code paths return a value", plain::NO_RETURN),
        (r"^Newline in constant", plain::OPEN_STRING),
        (r"^Program does not contain a static '(?<name>Main)' method", plain::NO_MAIN),
        (r"^DivideByZeroException", plain::DIVISION),
        (r"^IndexOutOfRangeException|^ArgumentOutOfRangeException: Index", plain::BAD_INDEX),
        (r"^FormatException: .*nput string .*was not in a correct format", plain::WRONG_FORM),
        (r"^NullReferenceException|^ArgumentNullException", plain::NULL),
        (r"^KeyNotFoundException", plain::NO_KEY),
        (r"^OverflowException", plain::OVERFLOW),
        (r"^InvalidOperationException: Cannot read keys", sentence!("Console.ReadKey needs a keyboard, and in the contest the input comes from a file.")),
        (r"^(?:File|Directory)NotFoundException: Could not find", plain::CANNOT_OPEN),
        (r"^UnauthorizedAccessException", plain::FORBIDDEN),
        (r"^Stack overflow", plain::TOO_DEEP),
    ],
    ..Wording::UNKNOWN
};
