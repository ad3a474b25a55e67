//! Finds the compilers, proves that they work, and tries submissions with them.

mod all_headers;
mod c;
mod compiler;
mod facts;
mod java;
mod pascal;
mod tool;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use bubble_core::Board;
use bubble_input::shown;

use self::all_headers::AllHeaders;
use self::compiler::{Compiler, is_native};
use self::facts::{facts, how_to_install};
use self::tool::Tool;
use crate::problem::{Case, Test};
use crate::process::{ReadablePaths, Runner, TimeLimit};
use crate::run::{Attempt, Program, Terms};
use crate::source::{Language, Submission};
use crate::verdict::{Run, Verdict};

pub struct Settings {
    /// Commands that take the place of a compiler and its flags, or of the interpreter.
    pub commands: Vec<(Language, Vec<String>)>,
    /// In bytes.
    pub memory: u64,
    /// What submissions must not read, if they are confined.
    pub secrets: Option<Vec<PathBuf>>,
}

pub struct Toolchains<'a>(Compiler<'a>);

/// The files that were graded as one program, and how that did.
pub struct Graded {
    pub submission: Submission,
    pub attempt: Attempt,
    /// If it compiled.
    program: Option<Program>,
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
        // A language that a source only may be in is no reason to stop.
        let possible = BTreeSet::from_iter(submissions.iter().filter_map(|one| one.other_language));
        for &language in possible.difference(&needed) {
            tools.extend(find(language).map(|tool| (language, tool)));
        }

        let readable = settings.secrets.map(|secrets| readable_paths(secrets, &tools, runner));
        let all_headers = AllHeaders::new(&runner.scratch)?;
        let toolchains =
            Self(Compiler { runner, tools, all_headers, readable, memory: settings.memory });
        for language in needed {
            toolchains.prove(language)?;
        }
        toolchains.0.precompile_for(submissions.iter().copied())?;
        Ok(toolchains)
    }

    /// Compiles and runs a submission. Unless it is accepted as it is, its other readings are tried
    /// too, and the best counts. `advance` is told of the tests that are done.
    pub fn grade(
        &self,
        submission: &Submission,
        tests: &[Test],
        terms: Terms,
        advance: &(dyn Fn(usize) + Sync),
    ) -> Result<Graded> {
        let mut best = self.grade_as_it_is(submission.clone(), tests, terms, advance)?;
        for other in submission.smaller().into_iter().chain(submission.in_other_language()) {
            if best.attempt.verdict() != Verdict::Accepted
                && self.0.tools.contains_key(&other.language)
            {
                let graded = self.grade_as_it_is(other, tests, terms, &|_| {})?;
                if graded.merit() > best.merit() {
                    best = graded;
                }
            }
        }
        if best.attempt.verdict() == Verdict::CompileError {
            // The disk may have filled up, or the machine run out of processes.
            self.prove(submission.language)?;
        }
        Ok(best)
    }

    fn grade_as_it_is(
        &self,
        submission: Submission,
        tests: &[Test],
        terms: Terms,
        advance: &(dyn Fn(usize) + Sync),
    ) -> Result<Graded> {
        let (attempt, program) = match self.0.compile(&submission, terms)? {
            Ok(program) => {
                (Attempt::run(&program, tests, terms.time, self.0.runner, advance)?, Some(program))
            }
            Err(failure) => {
                advance(tests.len());
                (Attempt::Failed(failure), None)
            }
        };
        Ok(Graded { submission, attempt, program })
    }

    /// Runs a graded program on one more board.
    pub fn run_again(
        &self,
        graded: &Graded,
        case: Case,
        truth: i64,
        time: TimeLimit,
    ) -> Result<Run> {
        graded.program.as_ref().context("there is no program to run")?.run(
            case,
            truth,
            time,
            self.0.runner,
        )
    }

    fn prove(&self, language: Language) -> Result<()> {
        if is_native(language) {
            self.0.runner.scratch.ensure_programs_start()?;
        }
        let name = PathBuf::from("trivial").with_extension(language.extensions()[0]);
        let trivial = Submission::new(&name, language, facts(language).trivial.as_bytes().into());
        let test = Test {
            name: String::new(),
            files: Vec::new(),
            case: Case::Bubble(Board::EMPTY),
            truth: 0,
        };
        let terms = Terms { time: TimeLimit::Cpu(Duration::from_secs(20)), file_io: None };
        let Graded { attempt, .. } = self.grade_as_it_is(trivial, &[test], terms, &|_| {})?;
        let Some((_, run)) = attempt.first_failure() else { return Ok(()) };

        let mut advice = how_to_install(language);
        if run.verdict == Verdict::MemoryLimit {
            advice = "raise --memory-limit".into();
        } else if self.0.readable.is_some() {
            advice += "; if it lies in an unusual place, try --no-confine";
        }
        bail!(
            "a trivial {} program fails with {} ({}: {}); {advice}",
            language.title(),
            shown(self.0.tools[&language].words[0].as_ref()),
            run.verdict,
            run.reason
        )
    }
}

impl Graded {
    /// The tests that it passed, and then whether it was built. Python is not built, and without a
    /// module that it needs, it only crashes.
    pub fn merit(&self) -> (usize, bool) {
        let was_built = match self.submission.language {
            Language::Python => !self.attempt.always_crashed(),
            _ => !self.attempt.runs().is_empty(),
        };
        (self.attempt.passed(), was_built)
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
