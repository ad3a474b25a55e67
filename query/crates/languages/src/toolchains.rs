//! Sets a language's tools up when its first program comes, and proves that they work.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Result, bail};
use bubble_sandbox::{Ending, ReadablePaths, Runner, TimeLimit};

use crate::build::{Bench, Program, Recipe, Refusal, Setup, StartUp, Surroundings, Toolchain};
use crate::languages::Languages;
use crate::source::Submission;

const TRIVIAL_TIME: TimeLimit = TimeLimit::Cpu(Duration::from_secs(20));
/// The trivial program has this much beside the limit, which is room for any runtime.
const MOST_START_UP_MEMORY: u64 = 1 << 30;

pub struct Settings {
    pub languages: Languages,
    /// In bytes.
    pub memory: u64,
    /// How many programs are compiled at once.
    pub jobs: usize,
    /// What submissions must not read, if they are confined.
    pub secrets: Option<Vec<PathBuf>>,
}

pub struct Toolchains<'a> {
    pub runner: &'a Runner,
    settings: Settings,
    submissions: Vec<Submission>,
    /// One for each of the languages.
    states: Vec<Mutex<Option<State>>>,
}

/// Tools that work, or what the teacher must do about them.
type State = Result<Arc<Ready>, String>;

struct Ready {
    recipe: &'static Recipe,
    toolchain: Box<dyn Toolchain>,
    surroundings: Arc<Surroundings>,
}

pub enum NoProgram {
    Refused(Box<Refusal>),
    /// The language's tools are missing or broken. It says which, and the remedy.
    Trouble(String),
}

impl<'a> Toolchains<'a> {
    /// `submissions` are all that may be built. They tell what is worth preparing.
    pub fn new(submissions: &[&Submission], mut settings: Settings, runner: &'a Runner) -> Self {
        settings.secrets.iter_mut().for_each(|secrets| secrets.push(runner.scratch.path().into()));
        let states = settings.languages.recipes.iter().map(|_| Mutex::default()).collect();
        Self {
            runner,
            settings,
            submissions: submissions.iter().copied().cloned().collect(),
            states,
        }
    }

    pub fn languages(&self) -> &Languages {
        &self.settings.languages
    }

    /// Builds a submission in one way after another, until `is_right` says that a program is. An error
    /// is the grader's own.
    pub fn build(
        &self,
        submission: &Submission,
        is_right: &mut dyn FnMut(Program) -> Result<bool>,
    ) -> Result<Option<NoProgram>> {
        let ready = match self.state(submission)? {
            Ok(ready) => ready,
            Err(trouble) => return Ok(Some(NoProgram::Trouble(trouble))),
        };
        let Some(refusal) = self.build_with(&ready, submission, is_right)? else { return Ok(None) };
        self.runner.scratch.ensure_room()?;
        // An error that has no place in a source may be the machine's, as when it is out of processes.
        if refusal.error.as_ref().is_none_or(|error| error.line.is_none())
            && let Err(cause) = self.try_trivial(&ready)?
        {
            bail!("{cause}, though it worked before; grade again");
        }
        Ok(Some(NoProgram::Refused(refusal.into())))
    }

    fn build_with(
        &self,
        ready: &Ready,
        submission: &Submission,
        is_right: &mut dyn FnMut(Program) -> Result<bool>,
    ) -> Result<Option<Refusal>> {
        let mut bench = Bench::new(
            submission,
            self.runner,
            ready.recipe.wording,
            &ready.surroundings,
            is_right,
        );
        ready.toolchain.build(&mut bench)?;
        Ok(bench.refusal())
    }

    fn state(&self, submission: &Submission) -> Result<State> {
        let mut states = self.settings.languages.recipes.iter().zip(&self.states);
        let (recipe, state) = states
            .find(|(recipe, _)| recipe.language == submission.language)
            .expect("these languages read it");
        let mut state = state.lock().expect("no thread panics");
        Ok(match &*state {
            Some(known) => known.clone(),
            None => state.insert(self.set_up(recipe)?).clone(),
        })
    }

    fn set_up(&self, recipe: &'static Recipe) -> Result<State> {
        let Settings { languages, memory, jobs, secrets } = &self.settings;
        let Recipe { language, installation, .. } = recipe;
        let remedy = format!(
            "install {}, or name another with --language {}=COMMAND",
            installation.package, language.extensions[0]
        );
        let readable = secrets.clone().map(ReadablePaths::new);
        let mut setup = Setup::new(
            self.runner,
            (language, installation),
            &languages.commands,
            readable,
            *memory,
        )?;
        setup.submissions =
            self.submissions.iter().filter(|one| one.language == *language).collect();
        setup.jobs = *jobs;
        if !language.runs_any_source
            && let Err(error) = self.runner.scratch.ensure_programs_start()
        {
            return Ok(Err(error.to_string()));
        }
        let toolchain = match (recipe.set_up)(&mut setup) {
            Ok(toolchain) => toolchain,
            Err(error) => {
                return self
                    .runner
                    .scratch
                    .ensure_room()
                    .map(|()| Err(format!("{error:#}; {remedy}")));
            }
        };
        let ready = Ready { recipe, toolchain, surroundings: setup.finish().into() };
        let confined = if secrets.is_some() {
            "; if it lies in an unusual place, try --no-confine"
        } else {
            ""
        };
        Ok(match self.try_trivial(&ready)? {
            Ok(start_up) => {
                ready.surroundings.start_up.get_or_init(|| start_up);
                Ok(ready.into())
            }
            Err(cause) => Err(format!("{cause}; {remedy}{confined}")),
        })
    }

    /// What the trivial program used, or why it failed.
    fn try_trivial(&self, ready: &Ready) -> Result<Result<StartUp, String>> {
        let Recipe { language, trivial, .. } = ready.recipe;
        let input = self.runner.scratch.file(&[])?;
        let mut result = Err(String::new());
        let mut run = |program: Program| {
            let mut job = program.job(TRIVIAL_TIME, &input);
            if let bubble_sandbox::Trust::Stranger { memory, .. } = &mut job.limits.trust {
                *memory += MOST_START_UP_MEMORY;
            }
            let report = self.runner.run(&job, self.runner.scratch.folder()?.path())?;
            let has_printed = trivial.is_empty() || report.output.trim_ascii() == b"0";
            let message = program.trace(&report).message;
            result = match report.ending {
                Ending::Success if has_printed => {
                    Ok(StartUp { time: report.cpu, memory: report.memory })
                }
                _ => Err(message.lines().next().unwrap_or(&report.status).into()),
            };
            Ok(true)
        };
        if let Some(refusal) =
            self.build_with(ready, &Submission::of_text(language, trivial), &mut run)?
        {
            result = Err(refusal.summary);
        }
        if result.is_err() {
            self.runner.scratch.ensure_room()?;
        }
        Ok(result.map_err(|cause| format!("a trivial {} program fails ({cause})", language.title)))
    }
}
