//! `query grade`.

use std::collections::BTreeSet;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use bubble_input::shown;
use bubble_judge::launcher::{Launcher, language_to_build, why_it_cannot_start};
use bubble_judge::problem::Problem;
use bubble_judge::problem::Test;
use bubble_judge::process::TimeLimit;
use bubble_judge::program::{Attempt, Program, Run, Terms};
use bubble_judge::sheet;
use bubble_judge::toolchain::{Toolchains, read_source};
use bubble_judge::verdict::Verdict;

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
#[command(after_help = "Programs, and commands given with --run, run with all your rights.")]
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

pub fn run(args: &Args) -> Result<()> {
    let launcher = args.run.clone().unwrap_or_default();
    launcher.check()?;
    let tests = load_tests(args.problem, &args.folder, &args.table.solver_for(args.problem)?)?;
    let submissions = system::expand_wildcards(&args.submissions);
    let language = |submission: &Path| language_to_build(submission).filter(|_| args.run.is_none());
    let languages =
        BTreeSet::from_iter(submissions.iter().filter_map(|submission| language(submission)));
    let terms = Terms { time: TimeLimit::Wall(args.time_limit), file_io: false };

    with_runner(args.jobs.get().into(), |runner, scratch| {
        let folders =
            submissions.iter().filter_map(|submission| Some(submission.parent()?.join(".")));
        let settings = || args.sources.settings(folders.chain([args.folder.clone()]).collect());
        let toolchains = (!languages.is_empty())
            .then(|| Toolchains::new(languages, settings(), runner, scratch))
            .transpose()?;
        let prepare = |submission: &Path| match (language(submission), &toolchains) {
            (Some(language), Some(toolchains)) => match read_source(submission) {
                Ok(source) => toolchains.build(language, &source),
                Err(error) => Ok(Err(Run::without_running(
                    Verdict::RuntimeError,
                    format!("cannot start: {error}"),
                ))),
            },
            _ => Ok(Ok(Program::command(launcher.words(submission)))),
        };

        console::print(sheet::line(&COLUMNS, b','))?;
        let mut all_crashed = true;
        for (number, submission) in (1..).zip(&submissions) {
            let label = format!("[{number}/{}] {}", submissions.len(), shown(submission));
            let progress = Progress::new(tests.len(), format!("tests of {label}"));
            let attempt =
                Attempt::new(prepare(submission)?, &tests, terms, (runner, scratch), &|done| {
                    progress.advance(done)
                })?;
            drop(progress);
            console::say(format_args!(
                "{label}: {}, {} of {} passed",
                attempt.verdict(),
                attempt.passed(),
                tests.len()
            ));
            // Under --run a submission need not be a program, or even a file.
            let look_at_file =
                args.run.is_none() && language(submission).is_none() || !submission.exists();
            console::print(row(submission, look_at_file, &attempt, &tests))?;
            all_crashed &= attempt.runs().iter().all(|run| run.verdict == Verdict::RuntimeError);
        }
        if all_crashed && args.run.is_some() {
            console::note("every run of every submission was RE; is the --run command right?");
        }
        Ok(())
    })
}

/// `look_at_file` is whether the file itself may show why its runs failed.
fn row(submission: &Path, look_at_file: bool, attempt: &Attempt, tests: &[Test]) -> Vec<u8> {
    let failure = attempt.first_failure();
    let test = failure.and_then(|(place, _)| tests.get(place?));
    let never_ran =
        look_at_file && attempt.runs().iter().all(|run| run.verdict == Verdict::RuntimeError);
    let cause = never_ran
        .then(|| why_it_cannot_start(submission))
        .flatten()
        .map(|why| format!("cannot start: {why}"));
    let slowest = attempt.runs().iter().map(|run| run.wall).max().unwrap_or_default();
    let cells: [&str; 9] = [
        &shown(submission),
        &attempt.verdict().to_string(),
        &attempt.passed().to_string(),
        &tests.len().to_string(),
        test.map_or("", |test| &test.name),
        &test.map_or(String::new(), |test| test.truth.to_string()),
        failure.map_or("", |(_, run)| &run.output),
        &format!("{:.3}", slowest.as_secs_f64()),
        cause.as_deref().or(failure.map(|(_, run)| &*run.reason)).unwrap_or_default(),
    ];
    sheet::line(&cells, b',')
}
