//! Java.

mod classes;
mod wording;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;

use crate::build::{
    Bench, Compiled, Installation, Recipe, Setup, Site, Start, Tool, Toolchain, program_file, words,
};
use crate::source::tokens::Notation;
use crate::source::{Language, Source};

const NOTATION: Notation = Notation { verbatim: &[("\"\"\"", "\"\"\"")], ..Notation::LIKE_C };

pub static RECIPE: Recipe = Recipe {
    language: &Language {
        title: "Java",
        extensions: &["java"],
        notation: NOTATION,
        has_main: classes::has_main,
        offers: |_, tokens| classes::top_classes(tokens),
        ..Language::COMPILED
    },
    installation: Installation {
        programs: &["javac"],
        flags: &[
            "-J-XX:+UseSerialGC",
            "-J-XX:TieredStopAtLevel=1",
            "-J-XX:-UsePerfData",
            "-proc:none",
        ],
        path_flags: &[],
        package: "a JDK (the package default-jdk-headless on Debian and Ubuntu)",
    },
    trivial: "public class Main { public static void main(String[] a) { new java.util.Scanner(System.in); System.out.println(0); } }\n",
    set_up,
    wording: &wording::WORDING,
};

/// What the JVM comes to need beside its heap and its start-up, for the code that it compiles.
const JVM_GROWTH: u64 = 24 << 20;
/// The JVM does not start with much less.
const MIN_HEAP: u64 = 16 << 20;
/// The most that the heap starts with.
const MAX_FIRST_HEAP: u64 = 256 << 20;
/// Java takes no larger stack.
const MAX_STACK: u64 = 1 << 30;
/// The folder in which `javac` looks for the classes that it needs.
const SOURCE_PATH: &str = "source_path";

const FLAGS: [&str; 7] = [
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",
    // So the start of the last exception is among what is kept of standard error.
    "-XX:MaxJavaStackTraceDepth=30",
    "-Duser.language=en",
    "-Duser.country=US",
    "-Djava.io.tmpdir=.",
    "-DONLINE_JUDGE=true",
];

struct Java {
    javac: Tool,
    /// The JVM, with its flags.
    java: Vec<OsString>,
}

fn set_up(setup: &mut Setup) -> Result<Box<dyn Toolchain>> {
    let javac = setup.tool()?;
    let settings = javac.ask(&["-J-XshowSettings:properties", "-version"])?;
    let home =
        settings.lines().find_map(|line| line.trim().strip_prefix("java.home = ")).map(Path::new);
    home.iter().for_each(|home| setup.allow_toolchain(home));
    // The JVM that belongs to the compiler, which the one on the path may not.
    let name = program_file("java");
    let places = home
        .map(|home| home.join("bin").join(&name))
        .into_iter()
        .chain([javac.program.with_file_name(&name)]);
    let mut java = words(&[places.into_iter().find(|path| path.is_file()).unwrap_or(name.into())]);

    let heap = setup.memory().saturating_sub(JVM_GROWTH).max(MIN_HEAP);
    // A heap is cleared of garbage before it grows, which leaves room for a deep stack. A smaller
    // start would cost a quarter more time, in collections.
    let first_heap = (heap / 2).min(MAX_FIRST_HEAP);
    // A small young generation leaves nearly all the heap to one large array.
    let young = first_heap / 8;
    let sizes =
        [("ms", first_heap), ("mx", heap), ("mn", young), ("ss", setup.memory().min(MAX_STACK))];
    java.extend(sizes.map(|(size, bytes)| format!("-X{size}{}k", bytes >> 10).into()));
    java.extend(words(&FLAGS));
    Ok(Box::new(Java { javac, java }))
}

impl Toolchain for Java {
    fn build(&self, bench: &mut Bench) -> Result<()> {
        bench.try_as_a_project(&|site| self.compile(site))
    }
}

/// A source at the path that its package and class call for, whatever the student named it.
struct Placed {
    source: Arc<Source>,
    /// Such as `app/Main.java`.
    path: PathBuf,
    /// Whether it has classes that the file is not named for. `javac` finds those only if it is given the file.
    hides_classes: bool,
}

impl Java {
    fn compile(&self, site: &mut Site) -> Result<Compiled> {
        let placed = place(site)?;
        let mut command =
            self.javac.with(&["-encoding", "UTF-8", "-sourcepath", SOURCE_PATH, "-d", "."]);
        let given = placed[..1].iter().chain(placed[1..].iter().filter(|one| one.hides_classes));
        command.extend(given.map(|one| Path::new(SOURCE_PATH).join(&one.path).into()));
        let report = site.run(&command)?;

        let main = site.main();
        let text = site.submission.folder.decoder.decode(&main.bytes);
        // A source without a class gets one that is named like its file.
        let class = classes::main_class(&NOTATION.tokens(&text), main.file_stem())
            .map_or_else(|| placed[0].path.file_stem().unwrap_or_default().into(), OsString::from);
        let command = [&self.java[..], &["-cp".into(), site.path("").into(), class]].concat();
        let mut compiled =
            site.compiled(report, SOURCE_PATH, Start { command, ..Start::default() });
        if compiled.start.is_some() {
            let is_taken = |one: &&Placed| {
                one.source.number == main.number
                    || site.path(&one.path).with_extension("class").exists()
            };
            compiled.sources =
                placed.iter().filter(is_taken).map(|one| Arc::clone(&one.source)).collect();
        }
        Ok(compiled)
    }
}

/// Writes the sources as UTF-8, the main one first. Of two for one path, the earlier is kept.
fn place(site: &mut Site) -> Result<Vec<Placed>> {
    let mut placed = Vec::<Placed>::new();
    for source in site.sources() {
        let text = site.submission.folder.decoder.decode(&source.bytes);
        let tokens = NOTATION.tokens(&text);
        let classes = classes::top_classes(&tokens);
        let name = match classes.first() {
            Some(class) => format!("{class}.java"),
            None => {
                let name = site.plain_name(&source, "java");
                // The JVM takes it for the name of a class.
                site.show_as(name.replace(".java", ""), source.file_stem());
                name
            }
        };
        let path = PathBuf::from_iter(classes::package(&tokens).into_iter().chain([&*name]));
        if placed.iter().all(|other| other.path != path) {
            let copy = Path::new(SOURCE_PATH).join(&path);
            site.try_to_write(&copy, text.as_bytes())?;
            site.show_as(copy, &source.name);
            site.show_as(name, source.file_name());
            placed.push(Placed { source, path, hides_classes: classes.len() > 1 });
        }
    }
    Ok(placed)
}
