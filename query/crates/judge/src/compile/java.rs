//! The commands that compile and start Java.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::tool::Tool;
use crate::source::Submission;
use crate::source::outline::java::main_class;
use crate::text;

/// What the JVM needs beside its heap.
const JVM_MEMORY: u64 = 48 << 20;
/// The most that the heap starts with.
const MAX_FIRST_HEAP: u64 = 256 << 20;
/// Java takes no larger stack.
const MAX_STACK: u64 = 1 << 30;
/// In this encoding any bytes are letters.
const ANY_BYTES: &str = "ISO-8859-1";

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

/// The commands to try in turn. A comment in an old encoding must not stop the compiler, even where
/// that encoding is guessed wrongly.
pub fn compile_commands(javac: &Tool, submission: &Submission) -> Vec<Vec<OsString>> {
    let bytes =
        Vec::from_iter(submission.compiled().flat_map(|source| source.bytes.iter().copied()));
    let mut encodings = vec![text::encoding(&bytes).name()];
    if str::from_utf8(&bytes).is_err() {
        encodings.push(ANY_BYTES);
    }
    let command = |encoding| {
        let mut words = javac.words.clone();
        words.extend(["-encoding", encoding, "-d", "."].map(OsString::from));
        words.extend(submission.compiled().map(|source| source.place.clone().into()));
        words
    };
    encodings.into_iter().map(command).collect()
}

/// What starts a program that `javac` has compiled into the folder `classes`.
pub fn run_command(
    javac: &Tool,
    submission: &Submission,
    classes: &Path,
    memory: u64,
) -> Vec<OsString> {
    let heap = memory.saturating_sub(JVM_MEMORY).max(memory / 2);
    // A heap is cleared of garbage before it grows, which leaves room for a deep stack. A smaller
    // start would cost a quarter more time, in collections.
    let first_heap = (heap / 2).min(MAX_FIRST_HEAP);
    // A small young generation leaves nearly all the heap to one large array.
    let young = first_heap / 8;
    let sizes = [("ms", first_heap), ("mx", heap), ("mn", young), ("ss", memory.min(MAX_STACK))];
    let main = submission.main();
    let class = main_class(&text::decode(&main.bytes), main.file_stem());

    let mut words = vec![java_beside(javac).into()];
    words.extend(sizes.map(|(size, bytes)| format!("-X{size}{}k", bytes >> 10).into()));
    words.extend(FLAGS.map(OsString::from));
    words.extend(["-cp".into(), classes.into()]);
    // A source without a class gets one that is named like its file.
    words.push(
        class.map_or_else(|| main.place.file_stem().unwrap_or_default().into(), OsString::from),
    );
    words
}

/// The JVM that belongs to the compiler, which the one on the path may not.
fn java_beside(javac: &Tool) -> PathBuf {
    let name = format!("java{}", std::env::consts::EXE_SUFFIX);
    let places = |part: &PathBuf| [part.join("bin").join(&name), part.with_file_name(&name)];
    javac.parts.iter().flat_map(places).find(|path| path.is_file()).unwrap_or("java".into())
}
