//! Finds a language's tools, and notes what they need.

use std::ffi::{OsStr, OsString};
use std::path::{self, Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;

use anyhow::{Result, anyhow};
use bubble_sandbox::{Ending, ReadablePaths, Runner, TimeLimit, Word};

use super::surroundings::Surroundings;
use super::tool::{Installation, Tool};
use crate::source::{Language, Submission};

/// Work that is done once for all, such as filling a cache, may take far longer than one source.
const PREPARING_TIME: Duration = Duration::from_secs(600);

pub struct Setup<'a> {
    pub runner: &'a Runner,
    /// All that are in this language.
    pub submissions: Vec<&'a Submission>,
    /// How many programs are compiled at once.
    pub jobs: usize,
    pub language: &'static Language,
    installation: &'a Installation,
    /// The commands of `--language`, by the language's title.
    commands: &'a [(&'static str, Vec<String>)],
    readable: Option<ReadablePaths>,
    surroundings: Surroundings,
}

impl<'a> Setup<'a> {
    /// `readable` is there if tools and programs are confined.
    pub fn new(
        runner: &'a Runner,
        (language, installation): (&'static Language, &'a Installation),
        commands: &'a [(&'static str, Vec<String>)],
        readable: Option<ReadablePaths>,
        memory: u64,
    ) -> Result<Self> {
        let shared = runner.scratch.folder()?;
        let surroundings = Surroundings {
            readable: None,
            shared,
            cache: None,
            variables: Vec::new(),
            memory,
            start_up: OnceLock::new(),
        };
        Ok(Self {
            runner,
            submissions: Vec::new(),
            jobs: 1,
            language,
            installation,
            commands,
            readable,
            surroundings,
        })
    }

    /// The language's own tool.
    pub fn tool(&mut self) -> Result<Tool> {
        self.find(self.language, self.installation, |_, tool| Ok(tool))
    }

    /// The first of a language's tools that is installed, and that `examine` takes.
    pub fn find<T>(
        &mut self,
        language: &Language,
        usual: &Installation,
        examine: impl Fn(&mut Self, Tool) -> Result<T>,
    ) -> Result<T> {
        let given = self.commands.iter().rfind(|(title, _)| *title == language.title);
        let (programs, flags) = match given.and_then(|(_, words)| words.split_first()) {
            Some((program, flags)) => (vec![program.as_str()], flags.to_vec()),
            None => {
                (usual.programs.to_vec(), usual.flags.iter().map(|&flag| flag.into()).collect())
            }
        };
        let mut found = Err(anyhow!("{} is not on PATH", programs[0]));
        for program in programs.iter().filter_map(|name| which::which(name).ok()) {
            let (tool, named) =
                Tool::new(path::absolute(program)?, &flags, usual.path_flags, given.is_some());
            self.allow_toolchain(&tool.program);
            named.iter().for_each(|path| self.allow_file(path));
            found = examine(self, tool);
            if found.is_ok() {
                break;
            }
        }
        found
    }

    /// Lets tools and programs read the installation that this is a part of.
    pub fn allow_toolchain(&mut self, part: &Path) {
        self.readable.iter_mut().for_each(|readable| readable.allow_toolchain(part));
    }

    pub fn allow_file(&mut self, path: &Path) {
        self.readable.iter_mut().for_each(|readable| readable.allow_named(path));
    }

    /// Gives tools and programs a variable.
    pub fn set(&mut self, name: &str, value: impl AsRef<OsStr>) {
        self.surroundings.variables.push((name.into(), Word::new(value)));
    }

    /// The limit of a program, in bytes.
    pub fn memory(&self) -> u64 {
        self.surroundings.memory
    }

    /// A folder that every build can read, and none can change.
    pub fn shared(&self) -> &Path {
        self.surroundings.shared.path()
    }

    /// Writes a file in the [shared](Self::shared) folder, and returns its path.
    pub fn share(&self, name: &str, text: &str) -> Result<PathBuf> {
        let path = self.shared().join(name);
        self.runner.scratch.write(&path, text.as_bytes()).map(|()| path)
    }

    /// Makes a folder in which the tools may write from one build to the next.
    pub fn make_cache(&mut self) -> Result<PathBuf> {
        Ok(self.surroundings.cache.insert(self.runner.scratch.folder()?).path().into())
    }

    /// Runs a tool in the [shared](Self::shared) folder, to save the builds time. Returns whether it worked.
    pub fn prepare(&self, command: &[OsString]) -> bool {
        let mut job = self.surroundings.tool_job(command);
        job.limits.time = TimeLimit::Cpu(PREPARING_TIME);
        self.runner.run(&job, self.shared()).is_ok_and(|report| report.ending == Ending::Success)
    }

    pub fn finish(self) -> Surroundings {
        Surroundings { readable: self.readable.map(|readable| readable.paths), ..self.surroundings }
    }
}
