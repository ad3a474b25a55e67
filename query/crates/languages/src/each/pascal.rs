//! Pascal, with Free Pascal, also as Delphi and Lazarus write it.

use std::ffi::OsString;
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use bubble_locale::sentence;
use regex_lite::Captures;

use crate::build::{
    Bench, Compiled, Installation, Recipe, Setup, Site, Start, Tool, Toolchain, program_file,
    rewritten, words,
};
use crate::messages::{Wording, plain, regex};
use crate::source::tokens::{Notation, is_name};
use crate::source::{Language, has_extension, stem};

pub static RECIPE: Recipe = Recipe {
    language: &Language {
        title: "Pascal",
        extensions: &["pas", "pp", "dpr", "lpr"],
        headers: &["inc"],
        notation: Notation {
            comments: &[("//", "\n"), ("{", "}"), ("(*", "*)")],
            verbatim: &[("{$", "}"), ("'", "'")],
            quotes: "",
        },
        has_main,
        offers: |path, tokens| {
            Vec::from_iter((!has_main(tokens)).then(|| stem(path).to_lowercase()))
        },
        mentions: |_, tokens| {
            tokens.iter().filter(|one| is_name(one)).map(|one| one.to_lowercase()).collect()
        },
        ..Language::COMPILED
    },
    installation: Installation {
        programs: &["fpc"],
        // Allow goto, give crashes their line numbers, and print nothing but errors.
        flags: &["-O2", "-Sg", "-gl", "-l-", "-v0"],
        path_flags: &["-Fu", "-Fi", "-Fl"],
        package: "Free Pascal (the packages fp-compiler and fp-units-rtl on Debian and Ubuntu)",
    },
    trivial: "begin writeln(0) end.\n",
    set_up,
    wording: &WORDING,
};

const USUAL: &[&str] = &[];
const DELPHI: &[&str] = &["-Mdelphi"];
const LAZARUS: &[&str] = &["-Mobjfpc", "-Scghi"];

/// Free Pascal refuses a larger `-Cs`.
const MAX_STACK: u64 = 67_107_839;
/// Under `{$S+}` a program holds its stack to a size that was guessed when it started, which on Unix
/// is 8 MB at most. This unit takes that bound away, and leaves the grader's own.
const STACK_UNIT: &str =
    "{$mode fpc} unit whole_stack; interface implementation begin StackBottom := nil end.\n";
/// What programs take from the unit `Windows`: the console's code page.
const WINDOWS_UNIT: &str = "{$mode fpc} unit windows; interface const CP_UTF8 = 65001;
procedure SetConsoleCP(page: longword); procedure SetConsoleOutputCP(page: longword); implementation
procedure SetConsoleCP(page: longword); begin end; procedure SetConsoleOutputCP(page: longword); begin end; end.\n";

/// The folder of those two units, within a site.
const OWN_UNITS: &str = "stand_ins";

struct Pascal {
    tool: Tool,
    /// The compiled files of those two units, by their names.
    own_units: Vec<(String, Vec<u8>)>,
}

fn set_up(setup: &mut Setup) -> Result<Box<dyn Toolchain>> {
    let mut tool = setup.tool()?;
    tool.ask_for_paths(&["-PB"])?.iter().for_each(|part| setup.allow_toolchain(part));
    // Free Pascal keeps its settings there if it was installed without root.
    std::env::home_dir().iter().for_each(|home| setup.allow_file(&home.join(".fpc.cfg")));
    tool.flags.extend(words(&["-dONLINE_JUDGE", "-FE."]));
    let mut own_units = Vec::new();
    if cfg!(windows) {
        tool.flags.push(format!("-Cs{}", setup.memory().min(MAX_STACK)).into());
    } else {
        // If a program's own build compiles the first, `uses Calc in 'Calc.pas'` is an internal error.
        for (name, text) in [("whole_stack", STACK_UNIT), ("windows", WINDOWS_UNIT)] {
            setup.share(&format!("{name}.pas"), text)?;
            setup.prepare(&tool.with(&[format!("{name}.pas")]));
            for file in ["ppu", "o"].map(|extension| format!("{name}.{extension}")) {
                own_units
                    .extend(std::fs::read(setup.shared().join(&file)).map(|bytes| (file, bytes)));
            }
        }
        tool.flags.extend(["-Fawhole_stack".into(), flag("-Fu", OWN_UNITS.as_ref())]);
    }
    Ok(Box::new(Pascal { tool, own_units }))
}

impl Toolchain for Pascal {
    fn build(&self, bench: &mut Bench) -> Result<()> {
        let compile = |site: &mut Site| self.compile(site);
        bench.try_with(bench.named(), &compile)?;
        if !bench.has_program() {
            bench.try_with(bench.whole_folder(), &compile)?;
        }
        bench.try_with_what_is_missed(&compile)
    }
}

impl Pascal {
    fn compile(&self, site: &mut Site) -> Result<Compiled> {
        let main = Arc::clone(site.main());
        for (name, bytes) in &self.own_units {
            site.write(Path::new(OWN_UNITS).join(name), bytes)?;
        }
        site.show_as("./", "");
        let mut arguments = Vec::new();
        for part in site.files[1..].iter().filter(|part| part.origin.is_none()) {
            let text = rewritten(&part.bytes, for_free_pascal);
            // The compiler finds a name in lower case, however the program spells it.
            let lower_case = part
                .path
                .with_file_name(part.path.file_name().unwrap_or_default().to_ascii_lowercase());
            site.try_to_write(&part.path, &text)?;
            site.try_to_write(&lower_case, &text)?;
            // An editor's project would name the folders of its units and included files.
            arguments.extend(["-Fu", "-Fi"].map(|name| flag(name, part.folder())));
        }
        let copy = site.plain_copy(&main, "pas", &rewritten(&main.bytes, for_free_pascal))?;
        site.plain_name(&main, "o");
        arguments.push(flag("", copy.strip_prefix(site.path(""))?));

        let names_dialect =
            |flag: &str| flag.starts_with("-M") || ["-S2", "-Sd", "-So"].contains(&flag);
        // Each editor's own projects come first.
        let dialects: &[&[&str]] = match &main.path {
            _ if self.tool.has_flag(names_dialect) => &[USUAL],
            path if has_extension(path, "dpr") => &[DELPHI, LAZARUS, USUAL],
            path if has_extension(path, "lpr") => &[LAZARUS, DELPHI, USUAL],
            _ => &[USUAL, &["-Mobjfpc"], DELPHI],
        };
        let [program, checked] = ["solution", "checked"].map(program_file);
        // With `-B`, no unit is left over from another dialect.
        let command = |flags: &[&str], program: &str| {
            self.tool.with(
                &[words(flags), words(&["-B", &format!("-o{program}")]), arguments.clone()]
                    .concat(),
            )
        };
        let (dialect, report) = site
            .first_that_compiles(dialects, |site, dialect| site.run(&command(dialect, &program)))?;
        let with_checks = command(&[dialect, &["-O-", "-Cr", "-Co", "-gl"][..]].concat(), &checked);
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

fn has_main(tokens: &[&str]) -> bool {
    let first = tokens.iter().find(|token| !token.starts_with("{$"));
    first.is_some_and(|word| !word.eq_ignore_ascii_case("unit"))
}

/// The path is relative, as Free Pascal lists the folder above each one that it is given.
fn flag(name: &str, path: &Path) -> OsString {
    OsString::from_iter([name.as_ref(), Path::new(".").join(path).as_os_str()])
}

/// Blanks out `{$R *.res}`, which holds only an icon and a version, and the first part of Delphi's
/// `System.SysUtils`. Every line and column stays where it was.
fn for_free_pascal(text: String) -> String {
    let blanks = |found: &Captures| " ".repeat(found[0].chars().count());
    let text = regex(r"(?i)\{\$R(?:esource)? +[^}\n]*\}").replace_all(&text, blanks);
    let used = String::from_iter(
        regex(r"(?i)\buses\b[^;]*;").find_iter(&text).map(|clause| clause.as_str().to_lowercase()),
    );
    let shorten = |unit: &Captures| match used.contains(&unit[0].to_lowercase()) {
        true => format!("{:>width$}", &unit[1], width = unit[0].len()),
        false => unit[0].into(),
    };
    regex(r"(?i)\b(?:System|Winapi)\.(\w+)").replace_all(&text, shorten).into()
}

/// The numbers of the errors are Free Pascal's. With the unit `SysUtils` they become exceptions.
#[rustfmt::skip]
static WORDING: Wording = Wording {
    place: r"(?:line (?<line_before>\d+) of)?FILE(?:\((?<line>\d+)(?:,(?<column>\d+))?\))?",
    errors: &[r"(?<words>relocation truncated to fit)", r"^.*?\b(?:Error|Fatal): (?<words>.*)"],
    missing: &[r"Can't find unit (?<name>\S+) used by"],
    crashes: &[r"unhandled exception occurred at \$.*\n(?<words>.*)", r"(?<words>Runtime error \d+) at \$"],
    out_of_memory: &["^EOutOfMemory", "^Runtime error 203$"],
    noise: &["whole_stack", "returned an error exitcode$"],
    plain: &[
        (r"^Identifier not found '(?<name>[^']+)'", plain::UNKNOWN_NAME),
        (r"(?i)^Identifier not found '(?<name>Print|Println|Read(?:ln)?(?:Integer|Real|String)\d?|Read(?:Arr|Matr|Seq)Integer)'", sentence!("PascalABC.NET has {name}, but the contest uses Free Pascal, which has read and writeln.")),
        (r"^Syntax error, '(?<name>[^']+)' expected but '(?:[^E.]|E[^L])", plain::EXPECTED),
        (r"^Syntax error, ';' expected but 'ELSE' found", sentence!("This else belongs to no if. An if statement ends at a semicolon, so there must be no semicolon just before its else.")),
        (r"^Syntax error, ';' expected but '\.' found", sentence!("The program ends here with a full stop, but a begin is still open.")),
        (r"^Duplicate identifier '(?<name>[^']+)'", plain::DECLARED_TWICE),
        (r"^Incompatible type", plain::WRONG_TYPE),
        (r"^String exceeds line", plain::OPEN_STRING),
        (r"^Unexpected end of file", plain::ENDS_EARLY),
        (r"^(?:Can't find unit|Cannot open include file) '?(?<name>[^' ]+)", plain::NO_FILE),
        (r"^relocation truncated|^Data element too large", plain::HUGE_ARRAY),
        (r"^Runtime error 200$|^EDivByZero", plain::DIVISION),
        (r"^Runtime error 20[78]$|^EInvalidOp|^EZeroDivide", sentence!("A calculation with real numbers has no result. A division by zero and ln(0) are examples.")),
        (r"^Runtime error 201$|^ERangeError", sentence!("An index was outside its array, or a number did not fit its type.")),
        (r"^Runtime error 215$|^EIntOverflow", plain::OVERFLOW),
        (r"^Runtime error 202$|^EStackOverflow", plain::TOO_DEEP),
        (r"^Runtime error (?:204|216)$|^EInvalidPointer|^EAccessViolation", plain::FOREIGN_MEMORY),
        (r"^Runtime error 106$|^EInOutError: Invalid input|^EConvertError: .* is an invalid (?:integer|float)", plain::NOT_A_NUMBER),
        (r"^Runtime error [23]$|^EInOutError: File not found", plain::CANNOT_OPEN),
        (r"^Runtime error 5$|^EInOutError: Access denied", plain::FORBIDDEN),
    ],
    in_the_line: &[
        (r"(?i)^\s*unit\s", sentence!("A unit has no main program, so it cannot be started.")),
        (r"^\s*##", sentence!("Only PascalABC.NET lets a program start with ##. The contest uses Free Pascal, which needs begin and end.")),
        (r"(?i)\bvar\s+\w+\s*(?::\s*\w+\s*)?:=|\bforeach\s+var\b", sentence!("PascalABC.NET lets var stand among the statements. The contest uses Free Pascal, where variables are declared before begin.")),
    ],
    ..Wording::UNKNOWN
};
