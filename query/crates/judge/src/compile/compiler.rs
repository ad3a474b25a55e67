//! Makes one program of its sources, in a folder of its own.

use std::collections::BTreeMap;
use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;

use super::all_headers::AllHeaders;
use super::tool::Tool;
use super::{c, java, pascal};
use crate::process::{Ending, Job, Limits, Report, Runner, TimeLimit, Word};
use crate::run::{Build, Program, Terms};
use crate::source::{Language, MAX_SOURCE, Submission};
use crate::verdict::{Background, OwnNames, Run, Verdict};

const LIMITS: Limits =
    Limits { time: TimeLimit::Cpu(Duration::from_secs(30)), memory: Some(2 << 30) };

pub struct Compiler<'a> {
    pub runner: &'a Runner,
    pub tools: BTreeMap<Language, Tool>,
    pub all_headers: AllHeaders,
    /// What compilers and programs may read, if they are confined.
    pub readable: Option<Vec<PathBuf>>,
    /// The limit of a program, in bytes.
    pub memory: u64,
}

impl Compiler<'_> {
    /// The program, or why there is none. An error is the judge's own.
    pub fn compile(
        &self,
        submission: &Submission,
        terms: Terms,
    ) -> Result<Result<Program, Box<Run>>> {
        if let Some(source) = submission.sources.iter().find(|one| one.bytes.len() > MAX_SOURCE) {
            let reason = format!("{} is larger than 1 MiB", source.file_name());
            return Ok(Err(Run::without_running(Verdict::CompileError, reason).into()));
        }
        let scratch = &self.runner.scratch;
        let folder = scratch.folder()?;
        for source in &submission.sources {
            scratch.write(&folder.path().join(&source.place), &source.bytes)?;
        }
        if submission.language == Language::Pascal {
            scratch.write(
                &folder.path().join(pascal::STACK_UNIT_FILE),
                pascal::STACK_UNIT.as_bytes(),
            )?;
        }

        let names = OwnNames::new(submission, folder.path());
        let report =
            self.run_until_one_succeeds(self.compile_commands(submission), folder.path())?;
        // A Pascal unit compiles, but to no program.
        let is_missing =
            is_native(submission.language) && !folder.path().join(program_file()).exists();
        if report.ending != Ending::Success || is_missing {
            let failure = Run::of_a_compiler(&report, &names);
            drop(folder);
            scratch.ensure_room()?;
            return Ok(Err(failure.into()));
        }
        let words = self.run_command(submission, folder.path());
        let build = Build { folder, memory: self.memory, readable: self.readable.clone() };
        let background = Background::new(submission, names, &report.errors);
        Ok(Ok(Program::built(words, build, background, submission, terms)))
    }

    pub fn precompile_for<'s>(
        &self,
        submissions: impl Iterator<Item = &'s Submission>,
    ) -> Result<()> {
        self.all_headers.precompile_for(submissions, &self.runner.scratch, |arguments| {
            let command = [self.c_compiler(Language::Cpp), arguments].concat();
            let report = self.run_until_one_succeeds(vec![command], self.all_headers.folder())?;
            Ok(report.ending == Ending::Success)
        })
    }

    /// The commands to try in turn. Python has none.
    fn compile_commands(&self, submission: &Submission) -> Vec<Vec<OsString>> {
        let tool = &self.tools[&submission.language];
        match submission.language {
            Language::C | Language::Cpp => {
                let compiler = self.c_compiler(submission.language);
                let arguments = c::arguments(submission, &program_file(), self.memory);
                let mut commands = Vec::new();
                if let Some(flags) = self.all_headers.precompiled_flags(submission, tool.family) {
                    commands.push([&compiler[..], &flags, &arguments].concat());
                }
                // No source fails, or gets other messages, because of the precompiled header.
                commands.push([compiler, arguments].concat());
                commands
            }
            Language::Pascal => {
                vec![pascal::command(tool, submission, &program_file(), self.memory)]
            }
            Language::Java => java::compile_commands(tool, submission),
            Language::Python => Vec::new(),
        }
    }

    fn c_compiler(&self, language: Language) -> Vec<OsString> {
        let tool = &self.tools[&language];
        let mut words = c::compiler(tool, language);
        if language == Language::Cpp {
            words.extend(self.all_headers.stand_in_flags(tool.family));
        }
        words
    }

    /// Returns the report on the last that was run.
    fn run_until_one_succeeds(
        &self,
        commands: Vec<Vec<OsString>>,
        folder: &Path,
    ) -> Result<Report> {
        let mut readable = self.readable.as_ref().map(Word::list);
        if let Some(readable) = &mut readable {
            readable.push(Word::new(self.all_headers.folder()));
        }
        let mut job =
            Job { words: Vec::new(), input: None, limits: LIMITS, readable, shares_memory: false };
        let mut report = Report { ending: Ending::Success, ..Report::default() };
        for command in commands {
            job.words = Word::list(command);
            report = self.runner.run(&job, Some(folder))?;
            if report.ending == Ending::Success {
                break;
            }
        }
        Ok(report)
    }

    fn run_command(&self, submission: &Submission, folder: &Path) -> Vec<OsString> {
        let tool = &self.tools[&submission.language];
        match submission.language {
            Language::Java => java::run_command(tool, submission, folder, self.memory),
            Language::Python => {
                [&tool.words[..], &[folder.join(&submission.main().place).into()]].concat()
            }
            _ => vec![folder.join(program_file()).into()],
        }
    }
}

/// Whether its compiler makes a program that the system starts by itself.
pub fn is_native(language: Language) -> bool {
    matches!(language, Language::C | Language::Cpp | Language::Pascal)
}

fn program_file() -> String {
    format!("solution{EXE_SUFFIX}")
}
