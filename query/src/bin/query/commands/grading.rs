//! What `grade`, `contest` and `try` share.

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use bubble_coach::{Problem, Suite, Test};
use bubble_judge::run::launcher::split_command;
use bubble_languages::{Languages, Settings, Submission};
use bubble_sandbox::Runner;
use bubble_text::{counted, shown};
use query::Solver;

use crate::{console, table_args};

#[derive(clap::Args)]
pub struct MemoryArgs {
    /// Resident memory for a compiled source, all of which its stack may use
    #[arg(long, value_name = "MB", default_value = "256")]
    memory_limit: NonZero<u32>,
}

#[derive(clap::Args)]
pub struct LanguageArgs {
    /// Another compiler with its flags, or another interpreter, as in py=pypy3. A new extension adds
    /// an interpreted language, as in rb=ruby
    #[arg(long = "language", value_name = "EXTENSION=COMMAND", value_parser = parse_language)]
    commands: Vec<(String, Vec<String>)>,
}

// How sources are compiled and run. Clap would take a doc comment for the subcommand's own.
#[derive(clap::Args)]
pub struct SourceArgs {
    #[command(flatten)]
    pub memory: MemoryArgs,
    #[command(flatten)]
    languages: LanguageArgs,
    /// Do not confine compilers and submissions
    #[arg(long)]
    no_confine: bool,
}

fn parse_language(text: &str) -> Result<(String, Vec<String>), &'static str> {
    let (name, command) = text.split_once('=').unwrap_or_default();
    let name = name.trim_start_matches('.');
    if name.is_empty()
        || !name.chars().all(|letter| letter.is_alphanumeric() || "+#".contains(letter))
    {
        return Err("start with the extension of the sources, as in py=pypy3 or rb=ruby");
    }
    Ok((name.into(), split_command(command)?))
}

pub fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.filter(|limit| !limit.is_zero()).ok_or("give a number of seconds above 0")
}

impl MemoryArgs {
    pub fn bytes(&self) -> u64 {
        u64::from(self.memory_limit.get()) << 20
    }
}

impl LanguageArgs {
    pub fn get(&self) -> Languages {
        let mut languages = Languages::default();
        self.commands
            .iter()
            .for_each(|(name, command)| languages.set_command(name, command.clone()));
        languages
    }
}

impl SourceArgs {
    pub fn languages(&self) -> Languages {
        self.languages.get()
    }

    /// `--language python3=pypy3` would otherwise do nothing, unnoticed.
    pub fn warn_of_unused_languages<'a>(&self, submissions: impl Iterator<Item = &'a Submission>) {
        let used = Vec::from_iter(submissions.map(|one| one.language));
        for added in self.languages().added().filter(|added| !used.contains(added)) {
            console::note(format_args!(
                "warning: --language adds the extension .{}, which no program has",
                added.title()
            ));
        }
    }

    /// `secrets` are what submissions must not read, beside the tables in the usual places. If that
    /// cannot be enforced, it says so.
    pub fn settings(&self, mut secrets: Vec<PathBuf>) -> Settings {
        secrets.extend(table_args::all_places());
        if !self.no_confine
            && let Some(shortcomings) = bubble_sandbox::shortcomings()
        {
            console::note(shortcomings);
        }
        Settings {
            languages: self.languages(),
            memory: self.memory.bytes(),
            jobs: rayon::current_num_threads(),
            secrets: (!self.no_confine).then_some(secrets),
        }
    }
}

/// The tests in a folder, if they are fit to grade with.
pub fn load_tests(problem: Problem, folder: &Path, solver: &Solver) -> Result<Vec<Test>> {
    let suite = Suite::load(problem, folder, solver)?;
    suite.notes.iter().for_each(console::note);
    let errors = suite.errors().inspect(|error| console::note(error)).count();
    ensure!(
        errors == 0,
        "{}: {} in the tests; nothing was graded",
        shown(folder),
        counted(errors, "error")
    );
    Ok(suite.tests)
}

/// Calls `work` on a pool of so many threads. If a signal stops it, the program dies of that signal,
/// but only once all that `work` owns is cleared away.
pub fn with_runner<T: Send>(
    jobs: usize,
    work: impl FnOnce(&Runner) -> Result<T> + Send,
) -> Result<T> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs).build();
    let pool =
        pool.map_err(|error| anyhow!("cannot start {jobs} threads: {error}; lower --jobs"))?;
    let runner = Runner::new()?;
    let result = pool.install(|| work(&runner));
    runner.finish();
    result
}
