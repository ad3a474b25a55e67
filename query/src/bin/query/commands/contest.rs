//! `query contest`.

use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use bubble_input::shown;
use bubble_judge::class::{Class, OwnFolders, Pattern, Problems};
use bubble_judge::compile::Toolchains;
use bubble_judge::contest::{Contest, Task};
use bubble_judge::problem::{Case, Problem};
use bubble_judge::process::Runner;
use bubble_judge::report::{Outcome, SheetFormat, Standing};
use bubble_judge::results::{self, Changes, Limits, Origin, Results};
use bubble_judge::suite::generate::{self, MAX_TESTS};
use clap::value_parser;
use query::Solver;

use super::grading::{SourceArgs, load_tests, parse_seconds, with_runner};
use super::problem_parser;
use crate::progress::Progress;
use crate::table_args::TableArgs;
use crate::{console, system};

// A contest needs no table, but scripts may still name one.
#[derive(clap::Args)]
#[command(mut_arg("table", |option| option.hide(true)))]
#[command(mut_arg("no_table", |option| option.hide(true)))]
pub struct Args {
    /// The class: a folder for each contestant, or an unpacked download from Moodle, Canvas,
    /// Blackboard or Brightspace
    folder: PathBuf,
    /// Where to put the sheets, the pages and the tests
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Hold the contest on this problem alone, so that its sources may have any name
    #[arg(long, value_parser = problem_parser())]
    problem: Option<Problem>,
    /// Take the tests from DIR/bubble and DIR/2048
    #[arg(long, value_name = "DIR", conflicts_with_all = ["count", "seed"])]
    tests: Option<PathBuf>,
    /// Tests to generate for each problem [default: 30]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=MAX_TESTS))]
    count: Option<u64>,
    /// The seed of the tests [default: a fresh one, or that of an earlier run into the same DIR]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// CPU time for each test
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = parse_seconds)]
    time_limit: Duration,
    /// Programs to compile or run at once [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZero<u8>>,
    /// Also offer the test as input.txt, NAME.in and NAME.INP, and read output.txt or NAME.out
    #[arg(long)]
    file_io: bool,
    /// What separates the sheets' columns, such as ; or tab
    #[arg(long, value_name = "CHAR", default_value = ",", value_parser = parse_delimiter)]
    delimiter: u8,
    /// Write 12,5 in the sheets, for spreadsheets that take 12.5 for a date
    #[arg(long)]
    decimal_comma: bool,
    /// Another name for a problem in file names, as in bubble=A
    #[arg(long = "name", value_name = "PROBLEM=NAME", value_parser = parse_alias)]
    aliases: Vec<(Problem, String)>,
    /// How the class's files or folders are named: {name} is the contestant, {file} the file's own
    /// name and * anything else, as in 'homework_*_{name}_{file}'
    #[arg(long, value_name = "PATTERN")]
    names: Option<Pattern>,
    #[command(flatten)]
    sources: SourceArgs,
    #[command(flatten)]
    table: TableArgs,
}

fn parse_delimiter(text: &str) -> Result<u8, &'static str> {
    match text.as_bytes() {
        b"\t" | b"tab" | br"\t" => Ok(b'\t'),
        &[sign] if sign.is_ascii_punctuation() && !b"\"'".contains(&sign) => Ok(sign),
        _ => Err("give one sign, such as ; or the word tab"),
    }
}

fn parse_alias(text: &str) -> Result<(Problem, String), &'static str> {
    let (problem, name) =
        text.split_once('=').filter(|(_, name)| !name.is_empty()).unwrap_or_default();
    let problem = Problem::ALL.into_iter().find(|one| one.name().eq_ignore_ascii_case(problem));
    Ok((problem.ok_or("give bubble=NAME or 2048=NAME")?, name.into()))
}

pub fn run(args: &Args) -> Result<()> {
    let problems = Problems { only: args.problem, aliases: args.aliases.clone() };
    let own_folders = OwnFolders { results: &args.out, tests: args.tests.as_deref() };
    let class = Class::scan(&args.folder, &problems, args.names.as_ref(), &own_folders)?;
    let (unused, unlisted) = class.listed_unused();
    for file in unused {
        console::note(format_args!("not graded: {}: {}", file.path, file.why.for_teacher));
    }
    if unlisted > 0 {
        console::note(format_args!("not graded: {unlisted} more"));
    }
    let results = Results::claim(&args.out)?;
    let count = args.count.map(|count| count as usize);
    let origin = Origin::choose(&results, args.tests.as_deref(), args.seed, count)?;
    console::say(origin.describe(&results));
    let cases = generate(&origin, &args.table)?;

    let jobs = args.jobs.map_or_else(system::cores, |jobs| jobs.get().into());
    // The results move in here, so that what was staged is cleared away before a signal ends the program.
    let (standings, changes) = with_runner(jobs, |runner| {
        let tasks = stage_tests(&problems, &origin, &cases, &results)?;
        let graded = grade(args, &class, &problems, &tasks, &origin, &results, runner)?;
        results.commit()?;
        Ok(graded)
    })?;
    let printed = console::print(table(&standings) + &where_the_files_are(args));
    // They come last, where they are seen.
    if !changes.marks.is_empty() {
        console::say("\nSince the last grading:");
        changes.marks.iter().for_each(|change| console::say(format_args!("  {change}")));
    }
    for warning in class.warnings.iter().chain(&changes.warnings) {
        console::note(format_args!("warning: {warning}"));
    }
    printed
}

fn stage_tests(
    problems: &Problems,
    origin: &Origin,
    cases: &[Vec<Case>],
    results: &Results,
) -> Result<Vec<Task>> {
    // A few boards need no table.
    let solver = Solver::without_table();
    origin.stage_generated(cases, results, &solver)?;
    let mut tasks = Vec::new();
    for problem in problems.held() {
        let tests = load_tests(problem, &origin.folder(problem, results), &solver)?;
        origin.stage_copy(problem, &tests, results)?;
        tasks.push(Task { problem, names: problems.names(problem), tests });
    }
    Ok(tasks)
}

fn grade(
    args: &Args,
    class: &Class,
    problems: &Problems,
    tasks: &[Task],
    origin: &Origin,
    results: &Results,
    runner: &Runner,
) -> Result<(Vec<Standing>, Changes)> {
    let secrets = [&args.folder, &args.out].into_iter().chain(&args.tests).cloned().collect();
    let submissions = Vec::from_iter(class.programs().map(|program| &program.submission));
    let contest = Contest {
        class,
        tasks,
        problems,
        limits: Limits {
            cpu_time: args.time_limit,
            megabytes: args.sources.memory() >> 20,
            file_io: args.file_io,
        },
        toolchains: &Toolchains::new(&submissions, args.sources.settings(secrets), runner)?,
        results,
        sheets: SheetFormat { delimiter: args.delimiter, decimal_comma: args.decimal_comma },
        origin: origin.describe(results),
    };
    let runs_of = |task: &Task| {
        task.tests.len() * class.programs().filter(|one| one.problem == task.problem).count()
    };
    let progress = Progress::new(tasks.iter().map(runs_of).sum(), "runs");
    contest.grade(&|runs| progress.advance(runs), &|standing| announce(standing, &progress))
}

/// Each problem's tests, if new ones are wanted. A later run may need those of both.
fn generate(origin: &Origin, table: &TableArgs) -> Result<Vec<Vec<Case>>> {
    let &Origin::Generated { seed, count } = origin else { return Ok(Vec::new()) };
    table.start_pool()?;
    let progress = Progress::new(count, "tests found");
    Ok(Problem::ALL
        .map(|problem| generate::generate(problem, count, seed, &|found| progress.advance(found)))
        .into())
}

fn announce(standing: &Standing, progress: &Progress) {
    let verdict = |outcome: &Outcome| format!("{} {}", outcome.problem.name(), outcome.verdict);
    let verdicts = Vec::from_iter(standing.outcomes.iter().map(verdict)).join(", ");
    let remarks: String = standing.remarks.iter().map(|remark| format!("\n    {remark}")).collect();
    progress.say(format_args!("{}: {verdicts}{remarks}", standing.name));
}

fn table(standings: &[Standing]) -> String {
    let mut header = ["place", "contestant", "total"].map(String::from).to_vec();
    header.extend(standings[0].outcomes.iter().map(|outcome| outcome.problem.name().into()));
    let mut rows = vec![header];
    for standing in standings {
        let mut row =
            vec![standing.place.to_string(), standing.name.clone(), standing.total().to_string()];
        for Outcome { score, verdict, diagnosis, .. } in &standing.outcomes {
            row.push(format!("{score:>5} {verdict} {diagnosis}"));
        }
        rows.push(row);
    }
    let width =
        |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let names = width(1);
    let outcomes = width(3);
    let mut text = String::new();
    for row in &rows {
        let mut line = format!("{:>5}  {:names$}  {:>6}", row[0], row[1], row[2]);
        line.extend(row[3..].iter().map(|outcome| format!("  {outcome:outcomes$}")));
        text += line.trim_end();
        text.push('\n');
    }
    text
}

fn where_the_files_are(args: &Args) -> String {
    let [index, pages, standings, runs, tests] =
        [results::INDEX, results::PAGES, results::STANDINGS, results::RUNS, results::TESTS]
            .map(|name| shown(&args.out.join(name)));
    format!(
        "\nOpen {index}. Each contestant's page is in {pages}.\nThe sheets are {standings} and {runs}, and the tests are in {tests}.\n"
    )
}
