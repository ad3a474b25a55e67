//! `query grade`.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};
use bubble_coach::{Advance, Problem, Test, Verdict};
use bubble_judge::csv;
use bubble_judge::grading::attempts;
use bubble_judge::run::launcher::{Launcher, is_script, why_it_cannot_start};
use bubble_judge::run::{Exam, Runnable, Runs};
use bubble_judge::verdict::Run;
use bubble_languages::{Settings, Submission, Toolchains};
use bubble_locale::sentence;
use bubble_sandbox::{Runner, TimeLimit};
use bubble_text::shown;

use super::grading::{SourceArgs, load_tests, parse_seconds, with_runner};
use super::problem_parser;
use crate::progress::Progress;
use crate::table_args::TableArgs;
use crate::{console, system};

const COLUMNS: [&str; 9] = [
    "submission",
    "verdict",
    "passed",
    "total",
    "first_failed_test",
    "expected",
    "actual",
    "slowest_seconds",
    "reason",
];

#[derive(clap::Args)]
pub struct Args {
    #[arg(value_parser = problem_parser())]
    problem: Problem,
    /// The folder of tests
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Sources to compile, programs to run, or files for --run
    #[arg(value_name = "SUBMISSION", required = true)]
    submissions: Vec<PathBuf>,
    /// How to start a submission, as in 'python3 {}'; no shell is involved
    #[arg(long, value_name = "COMMAND")]
    run: Option<Launcher>,
    /// Wall time for each test
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = parse_seconds)]
    time_limit: Duration,
    /// Tests to run at once; more than one may slow each other
    #[arg(long, value_name = "N", default_value = "1")]
    jobs: NonZero<u8>,
    #[command(flatten)]
    sources: SourceArgs,
    #[command(flatten)]
    table: TableArgs,
}

/// One of the submissions on the command line.
struct Given {
    path: PathBuf,
    /// If it is to be compiled, and not started as it is.
    source: Option<io::Result<Submission>>,
}

impl Given {
    fn submission(&self) -> Option<&Submission> {
        self.source.as_ref()?.as_ref().ok()
    }
}

pub fn run(args: &Args) -> Result<()> {
    let launcher = args.run.clone().unwrap_or_default();
    launcher.check()?;
    let tests = load_tests(args.problem, &args.folder, &args.table.solver_for(args.problem)?)?;
    let languages = args.sources.languages();
    let read = |path: PathBuf| {
        let may_be_source = args.run.is_none() && path.is_file() && !is_script(&path);
        Given { source: may_be_source.then(|| languages.read_alone(&path)).flatten(), path }
    };
    let all = Vec::from_iter(system::expand_wildcards(&args.submissions).into_iter().map(read));
    args.sources.warn_of_unused_languages(all.iter().filter_map(Given::submission));

    with_runner(args.jobs.get().into(), |runner| {
        let secrets = [args.folder.clone(), runner.scratch.path().into()];
        let settings =
            args.sources.settings(secrets.into_iter().chain(args.table.named()).collect());
        let secrets = settings.secrets.clone();
        let toolchains = toolchains(settings, &all, runner);
        let shared_folders = shared_folders(&all);
        let time = TimeLimit::Wall(args.time_limit);
        let exam = Exam {
            runner,
            tests: &tests,
            time,
            time_of_languages: &BTreeMap::new(),
            lenient: false,
            file_io: None,
        };
        let run_tests = |given: &Given, advance: &Advance| match &given.source {
            Some(Ok(source)) => {
                let attempt = attempts(&toolchains, &[source], exam, advance)?.remove(0);
                attempt.trouble().inspect(|trouble| console::note(trouble.english()));
                Ok(attempt.runs)
            }
            Some(Err(error)) => {
                let reason = sentence!("cannot start: {error}", error = error);
                Ok(Runs::failed(Run::without_running(Verdict::RuntimeError, reason)))
            }
            _ => match &secrets {
                Some(secrets) => {
                    let secrets = [&secrets[..], &others_work(&given.path, &all)].concat();
                    Runnable::confined(
                        launcher.confined(&given.path, &secrets, &shared_folders),
                        exam,
                    )
                    .run_tests(advance)
                }
                None => Runnable::command(launcher.words(&given.path), exam).run_tests(advance),
            },
        };

        console::print(csv::line(COLUMNS, b','))?;
        let (mut all_crashed, mut was_denied, mut was_any_graded) = (true, false, false);
        for (number, given) in (1..).zip(&all) {
            let label = format!("[{number}/{}] {}", all.len(), shown(&given.path));
            let progress = Progress::new(tests.len(), format!("tests of {label}"));
            let runs = run_tests(given, &|done| progress.advance(done))?;
            drop(progress);
            let verdict = runs.verdict();
            console::say(format_args!(
                "{label}: {verdict}, {} of {} passed",
                runs.passed(),
                tests.len()
            ));
            // Under --run a submission need not be a program, or even a file.
            let look_at_file = args.run.is_none() && given.source.is_none() || !given.path.exists();
            console::print(row(&given.path, look_at_file, &runs, &tests))?;
            was_any_graded |= verdict != Verdict::NotGraded;
            all_crashed &= runs.always_crashed();
            let reason = runs.first_failure().map(|(_, run)| run.reason.english());
            was_denied |= given.source.is_none()
                && reason.is_some_and(|reason| reason.to_lowercase().contains("permission denied"));
        }
        ensure!(was_any_graded, "no submission could be graded");
        if all_crashed && args.run.is_some() {
            console::note("every run of every submission was RE; is the --run command right?");
        }
        if was_denied && secrets.is_some() {
            console::note(
                "a submission was denied something; if it needs a file, name that in --run, \
                 or give --no-confine",
            );
        }
        Ok(())
    })
}

/// A source must not read the folders of the submissions.
fn toolchains<'a>(mut settings: Settings, all: &[Given], runner: &'a Runner) -> Toolchains<'a> {
    let sources = Vec::from_iter(all.iter().filter_map(Given::submission));
    let folders = all.iter().filter_map(|given| Some(given.path.parent()?.join(".")));
    if let Some(secrets) = &mut settings.secrets {
        secrets.extend(folders);
    }
    Toolchains::new(&sources, settings, runner)
}

/// The other submissions, and their folders, unless `own` lies in those.
fn others_work(own: &Path, all: &[Given]) -> Vec<PathBuf> {
    let own = own.canonicalize().unwrap_or_default();
    let paths = all.iter().flat_map(|given| given.path.canonicalize());
    let with_folders = paths.flat_map(|path| [path.parent().map(Path::to_owned), Some(path)]);
    with_folders.flatten().filter(|path| !own.starts_with(path)).collect()
}

/// The folders that hold a submission, and another one beside it or further down.
fn shared_folders(all: &[Given]) -> Vec<PathBuf> {
    let paths = BTreeSet::from_iter(all.iter().flat_map(|given| given.path.canonicalize()));
    let folders = BTreeSet::from_iter(paths.iter().filter_map(|path| path.parent()));
    let is_shared =
        |folder: &&Path| paths.iter().filter(|path| path.starts_with(folder)).count() > 1;
    folders.into_iter().filter(is_shared).map(Path::to_owned).collect()
}

/// `look_at_file` is whether the file itself may show why its runs failed.
fn row(submission: &Path, look_at_file: bool, runs: &Runs, tests: &[Test]) -> Vec<u8> {
    let failure = runs.first_failure();
    let test = failure.and_then(|(place, _)| tests.get(place?));
    let never_ran = look_at_file && runs.always_crashed();
    let cause = never_ran
        .then(|| why_it_cannot_start(submission))
        .flatten()
        .map(|why| format!("cannot start: {why}"));
    let slowest = runs.on_tests().iter().map(|run| run.wall).max().unwrap_or_default();
    let cells: [&str; 9] = [
        &shown(submission),
        &runs.verdict().to_string(),
        &runs.passed().to_string(),
        &tests.len().to_string(),
        test.map_or("", |test| &test.name),
        &test.map_or(String::new(), |test| test.truth.to_string()),
        failure.map_or("", |(_, run)| &run.output),
        &format!("{:.3}", slowest.as_secs_f64()),
        &cause.or(failure.map(|(_, run)| run.reason.english())).unwrap_or_default(),
    ];
    csv::line(cells, b',')
}
