//! Compiles and starts Java.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use bubble_sandbox::Ending;
use bubble_text::shown;

use super::tool::Tool;
use super::workshop::{Compiled, Workshop};
use crate::source::{Language, Source, Submission, java};

/// What the JVM needs beside its heap.
const JVM_MEMORY: u64 = 48 << 20;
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

/// A source at the path that its package and class call for, whatever the student named it.
struct Placed {
    source: Arc<Source>,
    /// Such as `app/Main.java`.
    path: PathBuf,
    /// Its classes that the file is not named for. `javac` finds them only if it is given the file.
    hidden_classes: Vec<String>,
}

pub fn compile(workshop: &mut Workshop, submission: &mut Submission) -> Result<Compiled> {
    let javac = &workshop.toolchains.tools[&Language::Java];
    let main = Arc::clone(submission.main());
    let placed = place(workshop, submission)?;
    let mut given = vec![&placed[0]];
    let report = loop {
        let mut command =
            javac.with(&["-encoding", "UTF-8", "-sourcepath", SOURCE_PATH, "-d", "."]);
        command.extend(given.iter().map(|one| Path::new(SOURCE_PATH).join(&one.path).into()));
        let report = workshop.run(command, &main)?;
        let message = String::from_utf8_lossy(&report.errors);
        let missed = Vec::from_iter(message.lines().filter_map(|line| {
            // `symbol: class Calc`, or `error: package Calc does not exist`.
            let symbol = line.trim_start().strip_prefix("symbol:");
            symbol.or(line.strip_suffix(" does not exist"))?.rsplit([' ', '.']).next()
        }));
        let is_missed = |one: &&Placed| {
            one.hidden_classes.iter().any(|class| missed.contains(&&**class))
                && given.iter().all(|other| other.path != one.path)
        };
        match placed.iter().find(is_missed) {
            Some(one) if report.ending == Ending::Failure => given.push(one),
            _ => break report,
        }
    };
    if report.ending != Ending::Success {
        return Ok(Compiled { report, start: None });
    }
    let classes = workshop.folder_of(&main);
    let is_taken = |one: &&Placed| {
        one.source.number == main.number || classes.join(&one.path).with_extension("class").exists()
    };
    submission.sources =
        placed.iter().filter(is_taken).map(|one| Arc::clone(&one.source)).collect();
    // A source without a class gets one that is named like its file.
    let class = java::main_class(&submission.folder.decoder.decode(&main.bytes), main.file_stem())
        .map_or_else(|| placed[0].path.file_stem().unwrap_or_default().into(), OsString::from);
    let start = run_command(javac, class, &classes, workshop.toolchains.memory);
    Ok(Compiled { report, start: Some(start) })
}

/// Writes the sources as UTF-8, the main one first. Of two for one path, the nearer is kept.
fn place(workshop: &mut Workshop, submission: &Submission) -> Result<Vec<Placed>> {
    let main = submission.main();
    let is_java =
        |source: &&Arc<Source>| source.language() == Some(Language::Java) && source.is_copied();
    let mut sources = Vec::from_iter(submission.sources.iter().filter(is_java));
    sources[1..].sort_by_key(|source| main.distance_to(source));
    let mut placed = Vec::<Placed>::new();
    for source in sources {
        let text = submission.folder.decoder.decode(&source.bytes);
        let mut classes = java::top_classes(&text);
        let name = match classes.is_empty() {
            true => {
                let name = workshop.plain_name(source, "java");
                // The JVM takes it for the name of a class.
                workshop.renamed.push((name.replace(".java", ""), source.file_stem().into()));
                name
            }
            false => classes.remove(0) + ".java",
        };
        let path = PathBuf::from_iter(java::package(&text).into_iter().chain([&*name]));
        if placed.iter().all(|other| other.path != path) {
            let copy = Path::new(SOURCE_PATH).join(&path);
            workshop.write(&workshop.folder_of(main).join(&copy), text.as_bytes())?;
            workshop.renamed.push((shown(copy), source.name.clone()));
            workshop.renamed.push((name, source.file_name().into()));
            placed.push(Placed { source: Arc::clone(source), path, hidden_classes: classes });
        }
    }
    Ok(placed)
}

/// What starts a class that `javac` has compiled into the folder `classes`.
fn run_command(javac: &Tool, class: OsString, classes: &Path, memory: u64) -> Vec<OsString> {
    let heap = memory.saturating_sub(JVM_MEMORY).max(memory / 2);
    // A heap is cleared of garbage before it grows, which leaves room for a deep stack. A smaller
    // start would cost a quarter more time, in collections.
    let first_heap = (heap / 2).min(MAX_FIRST_HEAP);
    // A small young generation leaves nearly all the heap to one large array.
    let young = first_heap / 8;
    let sizes = [("ms", first_heap), ("mx", heap), ("mn", young), ("ss", memory.min(MAX_STACK))];

    let mut words = vec![java_beside(javac).into()];
    words.extend(sizes.map(|(size, bytes)| format!("-X{size}{}k", bytes >> 10).into()));
    words.extend(FLAGS.map(OsString::from));
    words.extend(["-cp".into(), classes.into(), class]);
    words
}

/// The JVM that belongs to the compiler, which the one on the path may not.
fn java_beside(javac: &Tool) -> PathBuf {
    let name = format!("java{}", std::env::consts::EXE_SUFFIX);
    let places = |part: &PathBuf| [part.join("bin").join(&name), part.with_file_name(&name)];
    javac.parts.iter().flat_map(places).find(|path| path.is_file()).unwrap_or("java".into())
}
