//! Python 3.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use bubble_locale::{Sentence, sentence};

use crate::build::{Bench, Compiled, Installation, Recipe, Setup, Site, Start, Tool, Toolchain};
use crate::messages::{Wording, plain, regex};
use crate::source::tokens::Notation;
use crate::source::{Language, Source, module_name, stem};

pub static RECIPE: Recipe = Recipe {
    language: &Language {
        title: "Python",
        extensions: &["py"],
        notation: Notation {
            comments: &[("#", "\n")],
            verbatim: &[("\"\"\"", "\"\"\""), ("'''", "'''")],
            quotes: "\"'",
        },
        offers: |path, _| vec![module_name(path, "__init__")],
        mentions: |text, _| {
            let imports =
                text.lines().filter(|line| line.contains("import") || line.contains("__all__"));
            let words = imports.flat_map(|line| {
                line.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
            });
            words.map(String::from).collect()
        },
        ..Language::INTERPRETED
    },
    installation: Installation {
        // On Windows, `python3` is usually a stub that opens the store.
        programs: if cfg!(windows) { &["py", "python"] } else { &["python3"] },
        flags: &[],
        path_flags: &[],
        package: "Python 3 (the package python3 on Debian and Ubuntu)",
    },
    trivial: "import math\nprint(0)\n",
    set_up,
    wording: &WORDING,
};

/// Prints where Python is, and then `module NAME` for each module of its library.
const WHEREABOUTS: &str = "import os, sys
print(sys.executable, sys.prefix, sys.base_prefix, sep='\\n')
names = getattr(sys, 'stdlib_module_names', None)
for name in names or [*sys.builtin_module_names, *os.listdir(os.path.dirname(os.__file__))]:
    print('module', name.split('.')[0])";

struct Python {
    tool: Tool,
    library: Arc<HashSet<String>>,
}

fn set_up(setup: &mut Setup) -> Result<Box<dyn Toolchain>> {
    let mut tool = setup.tool()?;
    let answer = tool.ask(&["-I", "-X", "utf8", "-c", WHEREABOUTS])?;
    let parts = Vec::from_iter(
        answer.lines().map(PathBuf::from).filter(|path| path.is_absolute() && path.exists()),
    );
    parts.iter().for_each(|part| setup.allow_toolchain(part));
    // A shim such as pyenv's would take more time than most programs.
    if let Some(real) = parts.first().filter(|real| tool.flags.is_empty() && real.is_file()) {
        tool.program = real.clone();
    }
    setup.set("PYTHONUTF8", "1");
    let library =
        answer.lines().filter_map(|line| line.strip_prefix("module ")).map(String::from).collect();
    Ok(Box::new(Python { tool, library: Arc::new(library) }))
}

impl Toolchain for Python {
    fn build(&self, bench: &mut Bench) -> Result<()> {
        let in_place = |site: &mut Site| {
            site.copy_files()?;
            Ok(self.start(site, &site.path(&site.main().path)))
        };
        bench.try_with(bench.named(), &in_place)?;
        bench.try_with(bench.whole_folder(), &in_place)?;

        // An old lesson `random.py`, or the program itself under that name, hides a module of the library.
        let main = Arc::clone(bench.submission.main());
        let hides_a_module = |file: &Arc<Source>| {
            let top =
                file.path.strip_prefix(main.folder()).ok().and_then(|path| path.iter().next());
            file.language().is_some()
                && top.is_some_and(|top| self.library.contains(&stem(top.as_ref())))
        };
        if bench.is_done() || !bench.submission.sources.iter().any(hides_a_module) {
            return Ok(());
        }
        let mut site = bench.site(bench.named())?;
        site.files.retain(|file| !hides_a_module(file));
        site.copy_files()?;
        let script = site.plain_copy(&main, "py", &main.bytes)?;
        site.files.insert(0, Arc::clone(&main));
        bench.offer(&site, self.start(&site, &script))
    }
}

impl Python {
    fn start(&self, site: &Site, script: &Path) -> Compiled {
        let text = site.submission.searchable_text();
        let library = Arc::clone(&self.library);
        site.interpreted(Start {
            command: self.tool.with(&[script]),
            shares_memory: ["multiprocessing", "ProcessPoolExecutor"]
                .iter()
                .any(|word| text.contains(word)),
            imports_from_current_folder: text.contains("sys.path"),
            advise: Some(Arc::new(move |words| missing_import(words, &library))),
            ..Start::default()
        })
    }
}

fn missing_import(words: &str, library: &HashSet<String>) -> Option<Sentence> {
    let error = regex("^NameError: name '(?<name>[^']+)'").captures(words)?;
    library.contains(&error["name"]).then(|| {
        sentence!(
            "{name} is a module of Python's library. To use it, write import {name} at the top.",
            name = &error["name"]
        )
    })
}

#[rustfmt::skip]
static WORDING: Wording = Wording {
    place: r#"FILE(?:",| on) line (?<line>\d+)"#,
    crashes: &[
        r#"^  File ".*\n(?: .*\n)*(?:[\w.]+\.)?(?<words>\S.*)"#,
        // A file in an old encoding is refused before any line has a number.
        r"\A(?<words>SyntaxError: .*)",
    ],
    out_of_memory: &[r"^\w*MemoryError"],
    // The last place names no function. `<string>` is what the program gave to `eval`.
    syntax_errors: &[r#"^  File "[^<].*", line \d+\n(?: .*\n)*(?:IndentationError|TabError|SyntaxError): (?:[^(N]|N[^o]|\([^u]|\(unicode error\) 'unicode|\(unicode error\) ")"#],
    dead_thread: Some(("Exception in thread ", false)),
    plain: &[
        (r"^SyntaxError: invalid syntax", sentence!("Python cannot read the program at this place.")),
        (r"^SyntaxError: expected '(?<name>.+)'", sentence!("Python expected {name} at this place.")),
        (r"^SyntaxError: '(?<name>.)' was never closed", sentence!("The bracket {name} is never closed.")),
        (r"^SyntaxError: unmatched '(?<name>.)'", sentence!("The bracket {name} closes nothing.")),
        (r"Perhaps you forgot a comma", sentence!("The message asks whether a comma is missing.")),
        (r"^SyntaxError: (?:unterminated .*string|EOL while scanning)", plain::OPEN_STRING),
        (r"^SyntaxError: Missing parentheses in call to 'print'", sentence!("print needs brackets, as in print(x). Only Python 2 does without them.")),
        (r"^SyntaxError: (?:Non-UTF-8|\(unicode error\) 'utf-8')", sentence!("Python cannot read the file, because it is not in UTF-8: save it as UTF-8.")),
        (r"^IndentationError: expected an indented block", sentence!("Python expected an indented block at this place.")),
        (r"^IndentationError: un", sentence!("This line is indented wrongly: it does not line up with its block.")),
        (r"^TabError", sentence!("The indentation mixes tabs and spaces.")),
        (r"^NameError: name '(?<name>[^']+)'", plain::UNKNOWN_NAME),
        (r"^NameError: name '(?<name>raw_input|xrange)'", sentence!("Python 2 has {name}, but the contest uses Python 3.")),
        (r"^UnboundLocalError: .*variable '(?<name>[^']+)'", sentence!("Inside this function, {name} is a local variable, and it has no value yet.")),
        (r"^ModuleNotFoundError: No module named '(?<name>[^']+)'", sentence!("Python found no module {name}: it is not installed for the contest.")),
        (r"^AttributeError: .* has no attribute '(?<name>[^']+)'", sentence!("What stands before the dot has nothing called {name}.")),
        (r"^\w+Error: .*'NoneType'", plain::NONE),
        (r"^TypeError: can only concatenate str", sentence!("The sign + can join a text only with another text.")),
        (r"^TypeError: (?:unsupported operand|'.+' not supported between)", sentence!("This operation does not work on the two types that the message names.")),
        (r"^ZeroDivisionError", plain::DIVISION),
        (r"^IndexError: .*out of range", plain::BAD_INDEX),
        (r"^KeyError", plain::NO_KEY),
        (r"^ValueError: (?:invalid literal|could not convert string)", plain::NOT_A_NUMBER),
        (r"^ValueError: .* values to unpack", sentence!("The number of values is not the number of variables that are to take them.")),
        (r"^ValueError: (?:math domain error|expected a (?:positive|nonnegative) input)", sentence!("A function of the math module got a number for which it is not defined.")),
        (r"^EOFError", plain::INPUT_ENDED),
        (r"^RecursionError", sentence!("The calls of functions went deeper than Python allows.")),
        (r"^FileNotFoundError", plain::CANNOT_OPEN),
        (r"^PermissionError", plain::FORBIDDEN),
    ],
    ..Wording::UNKNOWN
};
