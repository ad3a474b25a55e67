//! Finds the compilers, proves that they work, and makes programs with them.

mod all_headers;
mod c;
mod dialect;
mod facts;
mod java;
mod linker;
mod own_headers;
mod pascal;
mod tool;
mod workshop;

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail};
use bubble_sandbox::{Ending, Job, Limits, ReadablePaths, Report, Runner, TimeLimit, Trust};
use bubble_text::shown;

use self::all_headers::AllHeaders;
pub use self::c::telling_warnings;
use self::facts::{facts, how_to_install};
use self::tool::Tool;
pub use self::workshop::{Build, Workshop};
use crate::messages::first_error;
use crate::source::{Language, Submission};

const TOOL_LIMITS: Limits = Limits {
    time: TimeLimit::Cpu(Duration::from_secs(30)),
    trust: Trust::Stranger { memory: 2 << 30, stack: 2 << 30 },
};

pub struct Settings {
    /// Commands that take the place of a compiler and its flags, or of the interpreter.
    pub commands: Vec<(Language, Vec<String>)>,
    /// In bytes.
    pub memory: u64,
    /// How many programs are compiled at once.
    pub jobs: usize,
    /// What submissions must not read, if they are confined.
    pub secrets: Option<Vec<PathBuf>>,
}

pub struct Toolchains<'a> {
    pub runner: &'a Runner,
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
        let needed = BTreeSet::from_iter(submissions.iter().map(|one| one.language));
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
        let in_c_or_cpp = submissions.iter().filter(|one| one.language.is_c_or_cpp());
        let mut files = in_c_or_cpp.flat_map(|one| &one.folder.files);
        if files.any(|file| file.language() == Some(Language::C)) {
            let others =
                [Language::C, Language::Cpp].into_iter().filter(|one| !needed.contains(one));
            tools.extend(others.filter_map(|language| Some((language, find(language).ok()?))));
        }

        let readable = settings.secrets.map(|mut secrets| {
            secrets.push(runner.scratch.path().into());
            let mut readable = ReadablePaths::new(secrets);
            for tool in tools.values() {
                tool.parts.iter().for_each(|part| readable.allow_toolchain(part));
                tool.named_paths.iter().for_each(|path| readable.allow_named(path));
            }
            readable.paths
        });
        let all_headers = AllHeaders::new(&runner.scratch)?;
        let mut toolchains = Self { runner, tools, all_headers, readable, memory: settings.memory };
        needed.into_iter().try_for_each(|language| toolchains.prove(language))?;
        toolchains.precompile_for(submissions, settings.jobs)?;
        Ok(toolchains)
    }

    /// Fails unless a trivial program works in this language.
    pub fn prove(&self, language: Language) -> Result<()> {
        if matches!(language, Language::C | Language::Cpp | Language::Pascal) {
            self.runner.scratch.ensure_programs_start()?;
        }
        let name = format!("trivial.{}", language.extensions()[0]);
        let trivial = Submission::of_text(&name, facts(language).trivial.as_bytes());
        let build = Workshop::new(self, &trivial.folder)?.build(&trivial)?;
        let report = match build.commands.first() {
            Some(command) => {
                let trust = Trust::Stranger { memory: self.memory, stack: self.memory };
                let job = Job::new(command, Limits { trust, ..TOOL_LIMITS });
                let job = job.confined(&self.readable, [build.folder.path(); 2]);
                self.runner.run(&job, self.runner.scratch.folder()?.path())?
            }
            None => build.report,
        };
        let mut advice = how_to_install(language);
        match report.ending {
            Ending::Success if report.output.trim_ascii() == b"0" => return Ok(()),
            Ending::OutOfMemory => advice = "raise --memory-limit".into(),
            _ if self.readable.is_some() => {
                advice += "; if it lies in an unusual place, try --no-confine";
            }
            _ => {}
        }
        let message = build.names.clean(&[report.output, report.errors].concat());
        let cause = first_error(&message).map(|(line, _)| line).or(message.lines().next());
        bail!(
            "a trivial {} program fails with {} ({}); {advice}",
            language.title(),
            shown(&self.tools[&language].words[0]),
            cause.unwrap_or(&report.status)
        )
    }

    /// Runs a compiler or the like. It may write in `folder`, and also read in `sources`.
    fn run_tool(&self, command: &[OsString], folder: &Path, sources: &Path) -> Result<Report> {
        let own = [sources, self.all_headers.folder.path()];
        self.runner.run(&Job::new(command, TOOL_LIMITS).confined(&self.readable, own), folder)
    }
}
