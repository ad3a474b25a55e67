//! Finds the compilers, proves that they work, and makes programs of sources.

mod java;
mod language;
mod tool;

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail};
use bubble_core::Board;
use bubble_input::{decode, shown};

pub use self::language::Language;
use self::tool::{Tool, install};
use crate::problem::Case;
use crate::process::{Ending, Job, Limits, Reach, Runner, TimeLimit};
use crate::program::{Program, Run, Scratch, Terms};
use crate::verdict::Verdict;

const MAX_SOURCE: usize = 1 << 20;
const COMPILER_LIMITS: Limits =
    Limits { time: TimeLimit::Cpu(Duration::from_secs(30)), memory: Some(2 << 30) };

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
            Some(names) => java::command(tool, self.memory, folder.path(), names.main_class),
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
