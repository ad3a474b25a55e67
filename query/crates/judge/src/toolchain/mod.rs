//! Finds the compilers, proves that they work, and makes programs of sources.

mod java;
mod language;

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use bubble_core::Board;
use bubble_input::{decode, shown};

pub use self::language::Language;
use crate::case::Case;
use crate::process::{Ending, Job, Limits, Reach, Runner, TimeLimit};
use crate::program::{Program, Run, Scratch, Terms};
use crate::reply::Verdict;

const MAX_SOURCE: usize = 1 << 20;
const COMPILER_LIMITS: Limits =
    Limits { time: TimeLimit::Cpu(Duration::from_secs(30)), memory: Some(2 << 30) };

/// A compiler or an interpreter.
struct Tool {
    /// The program and its flags.
    words: Vec<OsString>,
    /// Files and folders of its installation.
    parts: Vec<PathBuf>,
}

pub struct Settings {
    /// Commands that take the place of a compiler and its flags, or of the interpreter.
    pub commands: Vec<(Language, Vec<String>)>,
    /// In bytes.
    pub memory: u64,
    /// What submissions must not read, if they are confined.
    pub secrets: Option<Vec<PathBuf>>,
}

pub struct Toolchains<'a> {
    runner: &'a Runner,
    scratch: &'a Scratch,
    tools: BTreeMap<Language, Tool>,
    readable: Option<Vec<PathBuf>>,
    memory: u64,
}

impl<'a> Toolchains<'a> {
    /// Fails unless a trivial program works in each of the languages.
    pub fn new(
        languages: BTreeSet<Language>,
        settings: Settings,
        runner: &'a Runner,
        scratch: &'a Scratch,
    ) -> Result<Self> {
        let find = |language| {
            let command = settings.commands.iter().rfind(|(other, _)| *other == language);
            Ok((language, Tool::find(language, command.map(|(_, words)| &words[..]))?))
        };
        let tools: BTreeMap<_, _> = languages.into_iter().map(find).collect::<Result<_>>()?;
        let readable = settings.secrets.map(|secrets| {
            let mut reach = Reach::new(secrets.into_iter().chain([scratch.path().into()]));
            tools
                .values()
                .flat_map(|tool| &tool.parts)
                .for_each(|part| reach.allow_toolchain(part));
            reach.paths
        });
        let toolchains = Self { runner, scratch, tools, readable, memory: settings.memory };
        toolchains.tools.keys().try_for_each(|&language| toolchains.prove(language))?;
        Ok(toolchains)
    }

    /// The program, or why there is none. An error is the judge's own.
    pub fn build(&self, language: Language, source: &[u8]) -> Result<Result<Program, Run>> {
        let built = self.compile(language, source)?;
        if built.is_err() {
            // The disk may have filled up, or the machine run out of processes.
            self.prove(language)?;
        }
        Ok(built)
    }

    fn prove(&self, language: Language) -> Result<()> {
        let facts = language.facts();
        let terms = Terms { time: TimeLimit::Cpu(Duration::from_secs(20)), file_io: false };
        let run = match self.compile(language, facts.trivial.as_bytes())? {
            Ok(program) => {
                program.run(Case::Bubble(Board::EMPTY), 0, terms, self.runner, self.scratch)?
            }
            Err(failure) => failure,
        };
        if run.verdict == Verdict::Accepted {
            return Ok(());
        }
        let advice = match run.verdict {
            Verdict::MemoryLimit => "raise --memory-limit".into(),
            _ if self.readable.is_some() => {
                format!("{}; if it lies in an unusual place, try --no-confine", install(language))
            }
            _ => install(language),
        };
        let program = shown(self.tools[&language].words[0].as_ref());
        bail!(
            "a trivial {} program fails with {program} ({}: {}); {advice}",
            facts.title,
            run.verdict,
            run.reason
        )
    }

    fn compile(&self, language: Language, source: &[u8]) -> Result<Result<Program, Run>> {
        if source.len() > MAX_SOURCE {
            return Ok(Err(Run::without_running(
                Verdict::CompileError,
                "the source is larger than 1 MiB".into(),
            )));
        }
        let (tool, folder) = (&self.tools[&language], self.scratch.folder()?);
        let names =
            (language == Language::Java).then(|| java::Names::of(&String::from_utf8_lossy(source)));
        let file = names.as_ref().map_or_else(
            || format!("solution.{}", language.facts().extensions[0]),
            |names| names.file.clone(),
        );
        self.scratch.write(&folder.path().join(&file), source)?;
        let program = format!("solution{}", std::env::consts::EXE_SUFFIX);

        if language != Language::Python {
            let mut words = tool.words.clone();
            if language == Language::Java {
                // Comments in an old encoding are common, and must not stop the compiler.
                let encoding = if str::from_utf8(source).is_ok() { "UTF-8" } else { "ISO-8859-1" };
                words.extend(["-encoding", encoding].map(OsString::from));
            }
            words.push(file.clone().into());
            words.extend(
                language.output_flags(&program, self.memory).into_iter().map(OsString::from),
            );
            let job = Job {
                words,
                input: None,
                limits: COMPILER_LIMITS,
                readable: self.readable.clone(),
            };
            let report = self.runner.run(&job, Some(folder.path()))?;
            // A Pascal unit compiles, but to no program.
            if report.ending != Ending::Success
                || names.is_none() && !folder.path().join(&program).exists()
            {
                drop(folder);
                self.scratch.ensure_room()?;
                return Ok(Err(Run::of_a_compiler(&report)));
            }
        }
        let words = match names {
            Some(names) => java_command(tool, self.memory, folder.path(), names.main_class),
            None if language == Language::Python => {
                [&tool.words[..], &[folder.path().join(file).into()]].concat()
            }
            None => vec![folder.path().join(program).into()],
        };
        Ok(Ok(Program::built(words, folder, self.memory, self.readable.clone())))
    }
}

/// A source as compilers take it: UTF-16 decoded, and without a byte-order mark.
pub fn read_source(path: &Path) -> std::io::Result<Vec<u8>> {
    let mut source = Vec::new();
    decode(File::open(path)?)?.take(MAX_SOURCE as u64 + 4).read_to_end(&mut source)?;
    Ok(source.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(&source).into())
}

fn java_command(javac: &Tool, memory: u64, classes: &Path, main_class: String) -> Vec<OsString> {
    let name = format!("java{}", std::env::consts::EXE_SUFFIX);
    // The one that belongs to the compiler, which the one on the path may not.
    let places = javac
        .parts
        .iter()
        .flat_map(|part| [part.join("bin").join(&name), part.with_file_name(&name)]);
    let java = places.into_iter().find(|path| path.is_file()).unwrap_or("java".into());
    // A small young generation keeps garbage from counting as memory. Java takes no larger stack.
    let sizes = [("mx", memory), ("mn", memory / 16), ("ss", memory.min(1 << 30))];
    let sizes = sizes.map(|(size, bytes)| format!("-X{size}{}k", bytes >> 10).into());
    let flags = [
        "-XX:+UseSerialGC",
        "-XX:-UsePerfData",
        "-Duser.language=en",
        "-Duser.country=US",
        "-Djava.io.tmpdir=.",
        "-DONLINE_JUDGE=true",
        "-cp",
    ];
    [&[java.into()], &sizes[..], &flags.map(OsString::from), &[classes.into(), main_class.into()]]
        .concat()
}

fn install(language: Language) -> String {
    let facts = language.facts();
    format!(
        "install {} (the package {} on Debian and Ubuntu), or name another with --language {}=COMMAND",
        facts.programs[0], facts.package, facts.extensions[0]
    )
}

impl Tool {
    fn find(language: Language, command: Option<&[String]>) -> Result<Self> {
        let facts = language.facts();
        let (programs, flags) = match command {
            Some([program, flags @ ..]) => {
                (vec![program.as_str()], flags.iter().map(OsString::from).collect())
            }
            _ => (facts.programs.into(), Vec::from_iter(facts.flags.iter().map(OsString::from))),
        };
        let missing = || {
            anyhow!(
                "{} sources need {}, which is not on PATH; {}",
                facts.title,
                programs[0],
                install(language)
            )
        };
        let mut program =
            programs.iter().find_map(|name| which::which(name).ok()).ok_or_else(missing)?;
        program = std::path::absolute(program)?;

        let answer = Command::new(&program).args(facts.whereabouts).stdin(Stdio::null()).output();
        let answer = answer
            .with_context(|| format!("cannot start {}; {}", shown(&program), install(language)))?;
        let text = String::from_utf8_lossy(&[answer.stdout, answer.stderr].concat()).into_owned();
        let paths = text.lines().map(|line| Path::new(line.trim_start_matches("    java.home = ")));
        let mut parts = Vec::from_iter(
            paths.filter(|path| path.is_absolute() && path.exists()).map(PathBuf::from),
        );
        parts.extend(
            fs::canonicalize(&program)
                .ok()
                .filter(|_| cfg!(unix))
                .into_iter()
                .chain([program.clone()]),
        );
        // A shim such as pyenv's would take more time than most programs.
        if language == Language::Python && flags.is_empty() && parts[0].is_file() && parts.len() > 2
        {
            program.clone_from(&parts[0]);
        }
        Ok(Self { words: [vec![program.into()], flags].concat(), parts })
    }
}
