//! What `grade`, `contest` and `try` share.

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use bubble_coach::suite::Suite;
use bubble_coach::{Problem, Test};
use bubble_judge::run::launcher::split_command;
use bubble_languages::{Language, Languages, Settings};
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

/// How sources are compiled and run.
#[derive(clap::Args)]
pub struct SourceArgs {
    #[command(flatten)]
    pub memory: MemoryArgs,
    /// Another compiler with its flags, or another interpreter, as in py=pypy3
    #[arg(long = "language", value_name = "LANGUAGE=COMMAND", value_parser = parse_language)]
    commands: Vec<(Language, Vec<String>)>,
    /// Do not confine compilers and submissions
    #[arg(long)]
    no_confine: bool,
}

fn parse_language(text: &str) -> Result<(Language, Vec<String>), &'static str> {
    let (language, command) = text.split_once('=').unwrap_or_default();
    let language = Language::named(language).ok_or("start with c=, cpp=, pas=, java= or py=")?;
    Ok((language, split_command(command)?))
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

impl SourceArgs {
    pub fn languages(&self) -> Languages {
        Languages::default()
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
            commands: self.commands.clone(),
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
