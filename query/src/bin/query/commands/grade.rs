//! `query grade`.

use bubble_input::shown;
use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use super::problem_parser;
use crate::console::{self, counted};
use crate::table_args::TableArgs;
use bubble_judge::case::Problem;
use bubble_judge::launcher::Launcher;
use bubble_judge::runner::Runner;
use bubble_judge::sheet::{self, Row};
use bubble_judge::suite::{Finding, Suite};

#[derive(clap::Args)]
#[command(after_help = "This is no sandbox: submissions run with all your rights.")]
pub struct Args {
    #[arg(value_parser = problem_parser())]
    problem: Problem,
    /// The folder of tests
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Programs to run, or files for --run
    #[arg(value_name = "SUBMISSION", required = true)]
    submissions: Vec<PathBuf>,
    /// How to start a submission, as in 'python3 {}'; no shell is involved
    #[arg(long, value_name = "COMMAND", default_value = "{}", hide_default_value = true)]
    run: Launcher,
    /// Wall time for each test
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = parse_seconds)]
    time_limit: Duration,
    /// Tests to run at once; more than one may slow each other
    #[arg(long, value_name = "N", default_value = "1")]
    jobs: NonZero<u8>,
    #[command(flatten)]
    table: TableArgs,
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.filter(|limit| !limit.is_zero()).ok_or("give a number of seconds above 0")
}

pub fn run(args: &Args) -> Result<()> {
    args.run.check()?;
    let solver = args.table.solver_for(args.problem)?;
    let Suite { tests, findings, notes } = Suite::load(args.problem, &args.folder, &solver)?;
    notes.iter().for_each(console::note);
    // True answers never come from the files, so a missing one does no harm.
    let errors = findings.iter().filter(|finding| matches!(finding, Finding::Wrong(_)));
    let errors = errors.inspect(|error| console::note(error)).count();
    ensure!(
        errors == 0,
        "{}: {} in the tests; nothing was graded",
        shown(&args.folder),
        counted(errors, "error")
    );

    let runner = Runner::new(args.time_limit)?;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(args.jobs.get().into()).build()?;
    console::print(sheet::header()?)?;
    for (number, submission) in (1..).zip(&args.submissions) {
        let label = format!("[{number}/{}] {}", args.submissions.len(), shown(submission));
        let bar = ProgressBar::new(tests.len() as u64).with_message(label.clone());
        bar.set_style(ProgressStyle::with_template("{bar:30} test {pos}/{len} {wide_msg}")?);
        let run = |test| runner.run(args.run.command(submission), test).inspect(|_| bar.inc(1));
        let runs =
            pool.install(|| tests.par_iter().with_max_len(1).map(run).collect::<Result<Vec<_>>>());
        bar.finish_and_clear();
        runner.exit_if_interrupted();

        let runs = runs?;
        let row = Row { submission, tests: &tests, runs: &runs };
        console::say(format_args!(
            "{label}: {}, {} of {} passed",
            row.verdict(),
            row.passed(),
            tests.len()
        ));
        console::print(row.to_csv()?)?;
    }
    Ok(())
}
