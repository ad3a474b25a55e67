//! Finds the compilers, proves that they work, and makes programs with them.

mod all_headers;
mod attempts;
mod c;
mod dialect;
mod facts;
mod java;
mod linker;
mod own_headers;
mod pascal;
mod tool;
mod workshop;

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail};
use bubble_core::Board;
use bubble_input::shown;

use self::all_headers::AllHeaders;
pub use self::attempts::Graded;
use self::dialect::Dialect;
use self::facts::{facts, how_to_install};
use self::tool::Tool;
use self::workshop::Workshop;
use crate::problem::Case;
use crate::process::{Ending, Job, Limits, ReadablePaths, Report, Runner, TimeLimit, Trust, Word};
use crate::run::Rules;
use crate::source::{Language, Submission};
use crate::verdict::Verdict;

const TOOL_LIMITS: Limits = Limits {
    time: TimeLimit::Cpu(Duration::from_secs(30)),
    trust: Trust::Stranger { memory: 2 << 30 },
};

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
    tools: BTreeMap<Language, Tool>,
    all_headers: AllHeaders,
    /// What compilers and programs may read, if they are confined.
    readable: Option<Vec<PathBuf>>,
    /// The limit of a program, in bytes.
    memory: u64,
}

impl<'a> Toolchains<'a> {
    /// Fails unless a trivial program works in each language of these submissions.
    pub fn new(
        submissions: &[&Submission],
        settings: Settings,
        runner: &'a Runner,
    ) -> Result<Self> {
        let is_needed =
            |language: &Language| submissions.iter().any(|one| one.language == *language);
        let needed = Vec::from_iter(Language::ALL.into_iter().filter(is_needed));
        let find = |language| {
            let command = settings.commands.iter().rfind(|(other, _)| *other == language);
            Tool::find(language, command.map(|(_, words)| &words[..]))
        };
        let mut tools = BTreeMap::new();
        for &language in &needed {
            tools.insert(language, find(language)?);
        }
        // A `.c` file may hold C++, or be a part of a C++ program. If the other compiler is missing,
        // that is no reason to stop.
        let mut files = submissions
            .iter()
            .filter(|one| one.language.is_c_or_cpp())
            .flat_map(|one| &one.folder.files);
        if files.any(|file| file.language() == Some(Language::C)) {
            for language in
                [Language::C, Language::Cpp].into_iter().filter(|one| !needed.contains(one))
            {
                tools.extend(find(language).map(|tool| (language, tool)));
            }
        }

        let readable = settings.secrets.map(|secrets| readable_paths(secrets, &tools, runner));
        let all_headers = AllHeaders::new(&runner.scratch)?;
        let toolchains = Self { runner, tools, all_headers, readable, memory: settings.memory };
        for language in needed {
            toolchains.prove(language)?;
        }
        toolchains.all_headers.precompile_for(submissions, &runner.scratch, |arguments| {
            let compiler = toolchains.c_compiler(Dialect { language: Language::Cpp, flags: &[] });
            let folder = toolchains.all_headers.folder();
            let report = toolchains.run_tool([compiler, arguments].concat(), folder, folder)?;
            Ok(report.ending == Ending::Success)
        })?;
        Ok(toolchains)
    }

    fn prove(&self, language: Language) -> Result<()> {
        if matches!(language, Language::C | Language::Cpp | Language::Pascal) {
            self.runner.scratch.ensure_programs_start()?;
        }
        let name = format!("trivial.{}", language.extensions()[0]);
        let mut trivial = Submission::of_text(&name, facts(language).trivial.as_bytes());
        let rules = Rules { time: TimeLimit::Cpu(Duration::from_secs(20)), file_io: None };
        let run = match Workshop::new(self, &trivial.folder)?.build(&mut trivial, rules)? {
            Ok(programs) => {
                programs[0].run(Case::Bubble(Board::EMPTY), 0, rules.time, self.runner)?
            }
            Err(failure) => *failure,
        };
        let mut advice = how_to_install(language);
        match run.verdict {
            Verdict::Accepted => return Ok(()),
            Verdict::MemoryLimit => advice = "raise --memory-limit".into(),
            _ if self.readable.is_some() => {
                advice += "; if it lies in an unusual place, try --no-confine";
            }
            _ => {}
        }
        bail!(
            "a trivial {} program fails with {} ({}: {}); {advice}",
            language.title(),
            shown(self.tools[&language].words[0].as_ref()),
            run.verdict,
            run.reason
        )
    }

    /// The compiler, with all the flags that decide how a source is read.
    fn c_compiler(&self, dialect: Dialect) -> Vec<OsString> {
        let tool = &self.tools[&dialect.language];
        let mut words = c::compiler(tool, dialect);
        if dialect.language == Language::Cpp {
            words.extend(self.all_headers.stand_in_flags(tool.family));
        }
        words
    }

    /// Runs a compiler or the like. It may write in `folder`, and also read in `sources`.
    fn run_tool(&self, command: Vec<OsString>, folder: &Path, sources: &Path) -> Result<Report> {
        let own = [sources, self.all_headers.folder()];
        let job = Job {
            words: Word::list(command),
            input: None,
            limits: TOOL_LIMITS,
            readable: self
                .readable
                .as_ref()
                .map(|paths| [Word::list(paths), Word::list(own)].concat()),
            shares_memory: false,
        };
        self.runner.run(&job, Some(folder))
    }
}

fn readable_paths(
    secrets: Vec<PathBuf>,
    tools: &BTreeMap<Language, Tool>,
    runner: &Runner,
) -> Vec<PathBuf> {
    let mut readable =
        ReadablePaths::new(secrets.into_iter().chain([runner.scratch.path().into()]));
    for tool in tools.values() {
        tool.parts.iter().for_each(|part| readable.allow_toolchain(part));
        tool.named_paths.iter().for_each(|path| readable.allow_named(path));
    }
    readable.paths
}
