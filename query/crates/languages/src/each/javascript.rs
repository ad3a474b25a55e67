//! JavaScript, for Node.js.

use std::sync::Arc;

use anyhow::Result;
use bubble_locale::sentence;
use bubble_text::shown;

use crate::build::{Bench, Compiled, Installation, Recipe, Setup, Site, Start, Tool, Toolchain};
use crate::messages::{Wording, plain};
use crate::source::tokens::{Notation, with_depths};
use crate::source::{Language, module_name, stem};

const NOTATION: Notation = Notation { verbatim: &[("`", "`")], ..Notation::LIKE_C };

pub static RECIPE: Recipe = Recipe {
    language: &Language {
        title: "JavaScript",
        extensions: &["js", "mjs", "cjs"],
        notation: NOTATION,
        offers: |path, _| vec![module_name(path, "index")],
        // `require("./lib/tiles")` has no extension.
        mentions: |_, tokens| {
            let paths = tokens
                .iter()
                .filter_map(|token| token.strip_prefix(['"', '\''])?.strip_suffix(['"', '\'']));
            paths.filter(|path| path.starts_with('.')).map(|path| stem(path.as_ref())).collect()
        },
        ..Language::INTERPRETED
    },
    installation: Installation {
        programs: &["node", "nodejs"],
        flags: &[],
        path_flags: &[],
        package: "Node.js (the package nodejs on Debian and Ubuntu)",
    },
    trivial: "require('fs').readFileSync(0);\nconsole.log(0);\n",
    set_up,
    wording: &WORDING,
};

/// What V8 needs beside the heap of its older objects.
const YOUNG_MEGABYTES: u64 = 32;

struct Node(Tool);

fn set_up(setup: &mut Setup) -> Result<Box<dyn Toolchain>> {
    let mut tool = setup.tool()?;
    // Another runtime, such as Deno, would not take Node's flags.
    if stem(&tool.program).starts_with("node") {
        if let Some(real) = tool.ask_for_paths(&["-p", "process.execPath"])?.pop() {
            setup.allow_toolchain(&real);
            tool.program = real;
        }
        // Without this, Node would sooner pass the limit than collect its garbage.
        let heap = (setup.memory() >> 20).saturating_sub(YOUNG_MEGABYTES).max(YOUNG_MEGABYTES);
        tool.flags.insert(0, format!("--max-old-space-size={heap}").into());
        // Only Linux gives a program the stack that it was promised.
        if cfg!(target_os = "linux") {
            tool.flags.insert(0, format!("--stack-size={}", (setup.memory() >> 10) / 2).into());
        }
    }
    Ok(Box::new(Node(tool)))
}

impl Toolchain for Node {
    fn build(&self, bench: &mut Bench) -> Result<()> {
        bench.try_with(bench.named(), &|site| self.start(site))?;
        bench.try_with(bench.whole_folder(), &|site| self.start(site))
    }
}

impl Node {
    fn start(&self, site: &mut Site) -> Result<Compiled> {
        let main = Arc::clone(site.main());
        // The student's own `package.json` takes the place of this one.
        let kind = if has_import_statement(&main.text()) { "module" } else { "commonjs" };
        site.write("package.json", format!(r#"{{"type": "{kind}"}}"#).as_bytes())?;
        site.copy_files()?;
        let extension = main.path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let script = site.plain_copy(&main, &extension, &main.bytes)?;
        site.show_as(format!("file://{}", shown(site.path(""))), "");
        Ok(site.interpreted(Start { command: self.0.with(&[script]), ..Start::default() }))
    }
}

fn has_import_statement(text: &str) -> bool {
    let tokens = NOTATION.tokens(text);
    let mut with_next = with_depths(&tokens).zip(tokens.iter().skip(1));
    with_next.any(|(token, &next)| token == (0, "import") && next != "(")
}

#[rustfmt::skip]
static WORDING: Wording = Wording {
    crashes: &[r"^(?<words>\w*Error(?: \[\w+\])?: .*)\n(?:.*\n)*?    at ", r"^FATAL ERROR: (?<words>.*)"],
    out_of_memory: &["heap out of memory", "Array buffer allocation failed"],
    // `JSON.parse` throws one too, but from another place.
    syntax_errors: &[r"^SyntaxError: .*\n    at .*\(node:(?:vm|internal/vm|internal/modules)"],
    plain: &[
        (r"^SyntaxError: Unexpected (?:token|identifier) '(?<name>[^']+)'$", sentence!("{name} cannot stand at this place.")),
        (r"^SyntaxError: Unexpected end of input", plain::ENDS_EARLY),
        (r"^SyntaxError: Identifier '(?<name>.+)' has already been declared", plain::DECLARED_TWICE),
        (r"^ReferenceError: (?<name>\S+) is not defined", plain::UNKNOWN_NAME),
        (r"^ReferenceError: (?<name>prompt|alert|document|window) is not defined", sentence!("A browser has {name}, but the contest uses Node.js.")),
        (r"^TypeError: Cannot (?:read|set) propert.* of (?<name>undefined|null)", sentence!("A value is {name}, and the program asked for a part of it.")),
        (r"^TypeError: (?<name>.+) is not a function$", sentence!("The program calls {name}, which is not a function.")),
        (r"^TypeError: Assignment to constant variable", sentence!("The program changes a variable that is declared with const.")),
        (r"^RangeError: Maximum call stack size", plain::TOO_DEEP),
        (r"Cannot find (?:module|package) '(?<name>[^']+)'", plain::NO_FILE),
        (r"^Error: ENOENT: .*, open ", plain::CANNOT_OPEN),
        (r"^Error: .*EACCES", plain::FORBIDDEN),
    ],
    ..Wording::UNKNOWN
};
