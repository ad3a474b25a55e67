//! `query contest`.

use std::fmt::Write;
use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use bubble_input::shown;
use bubble_judge::contest::{self, Class, Contest, Origin, Results, Standing};
use bubble_judge::problem::{Case, Problem};
use bubble_judge::process::TimeLimit;
use bubble_judge::program::Terms;
use bubble_judge::suite::generate::{self, MAX_TESTS};
use bubble_judge::toolchain::Toolchains;
use clap::value_parser;
use query::Solver;

use super::grading::{SourceArgs, load_tests, parse_seconds, with_runner};
use crate::progress::Progress;
use crate::table_args::TableArgs;
use crate::{console, system};

#[derive(clap::Args)]
pub struct Args {
    /// Holds a folder of sources for each contestant
    folder: PathBuf,
    /// Where to put the sheets, the pages and the tests
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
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
    /// Also offer the test as input.txt, and read output.txt if the program writes one
    #[arg(long)]
    file_io: bool,
    /// What separates the sheets' columns, such as ; or tab
    #[arg(long, value_name = "CHAR", default_value = ",", value_parser = parse_delimiter)]
    delimiter: u8,
    /// Another name for a problem in file names, as in bubble=A
    #[arg(long = "name", value_name = "PROBLEM=NAME", value_parser = parse_alias)]
    aliases: Vec<(Problem, String)>,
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
    let own_folders =
        Vec::from_iter([&args.out].into_iter().chain(&args.tests).map(PathBuf::as_path));
    let class = Class::scan(&args.folder, &args.aliases, &own_folders)?;
    class
        .all_unused()
        .for_each(|file| console::note(format_args!("not graded: {}: {}", file.name, file.why)));
    let results = Results::claim(&args.out)?;
    let origin = Origin::choose(
        &results,
        args.tests.as_deref(),
        args.seed,
        args.count.map(|count| count as usize),
    )?;
    let origin_text = origin.describe(&results);
    console::say(&origin_text);
    let cases = generate(&origin, &args.table)?;
    // A few boards need no table.
    let solver = Solver::without_table();

    let jobs = args.jobs.map_or_else(system::cores, |jobs| jobs.get().into());
    let standings = with_runner(jobs, |runner, scratch| {
        let results = results;
        origin.stage_generated(&cases, &results, &solver)?;
        let mut tests = Vec::new();
        for problem in Problem::ALL {
            tests.push(load_tests(problem, &origin.folder(problem, &results), &solver)?);
            origin.stage_copy(problem, &tests[problem as usize], &results)?;
        }
        let secrets = own_folders.iter().map(PathBuf::from).chain([args.folder.clone()]).collect();
        let languages = class.sources().map(|source| source.language).collect();
        let contest = Contest {
            class: &class,
            tests: &tests,
            terms: Terms { time: TimeLimit::Cpu(args.time_limit), file_io: args.file_io },
            toolchains: &Toolchains::new(
                languages,
                args.sources.settings(secrets),
                runner,
                scratch,
            )?,
            runner,
            scratch,
            results: &results,
            delimiter: args.delimiter,
            limits_text: &limits_text(args),
            origin_text: &origin_text,
        };
        let progress = Progress::new(
            class.sources().map(|source| tests[source.problem as usize].len()).sum(),
            "runs",
        );
        let standings = contest
            .grade(&|runs| progress.advance(runs), &|standing| announce(standing, &progress))?;
        results.commit().map(|()| standings)
    })?;
    console::print(table(&standings) + &where_the_files_are(args))
}

/// Each problem's tests, if new ones are wanted.
fn generate(origin: &Origin, table: &TableArgs) -> Result<Vec<Vec<Case>>> {
    let &Origin::Generated { seed, count } = origin else { return Ok(Vec::new()) };
    table.start_pool()?;
    let progress = Progress::new(count, "tests found");
    Ok(Problem::ALL
        .map(|problem| generate::generate(problem, count, seed, &|found| progress.advance(found)))
        .into())
}

fn limits_text(args: &Args) -> String {
    let (seconds, megabytes) = (args.time_limit.as_secs_f64(), args.sources.memory() >> 20);
    let files = if args.file_io { " Programs could use input.txt and output.txt." } else { "" };
    format!(
        "Limits for each test: {seconds} s of CPU time and {megabytes} MB of memory.{files} Graded by query {}.",
        env!("CARGO_PKG_VERSION")
    )
}

fn announce(standing: &Standing, progress: &Progress) {
    let [bubble, g2048] = standing.outcomes.each_ref().map(|outcome| outcome.verdict);
    let remarks: String = standing.remarks.iter().map(|remark| format!("\n    {remark}")).collect();
    progress.say(format_args!("{}: bubble {bubble}, 2048 {g2048}{remarks}", standing.name));
}

fn table(standings: &[Standing]) -> String {
    let mut rows = vec![["place", "contestant", "total", "bubble", "2048"].map(String::from)];
    for one in standings {
        let [bubble, g2048] = one.outcomes.each_ref().map(|outcome| {
            format!("{:>5} {} {}", outcome.score, outcome.verdict, outcome.diagnosis())
        });
        rows.push([
            one.place.to_string(),
            one.name.clone(),
            one.total().to_string(),
            bubble,
            g2048,
        ]);
    }
    let [names, bubbles] =
        [1, 3].map(|column| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0));
    let mut text = String::new();
    for [place, name, total, bubble, g2048] in rows {
        let _ = writeln!(
            text,
            "{place:>5}  {name:names$}  {total:>6}  {bubble:bubbles$}  {}",
            g2048.trim_end()
        );
    }
    text
}

fn where_the_files_are(args: &Args) -> String {
    let [index, pages, standings, runs, tests] =
        [contest::INDEX, contest::PAGES, contest::STANDINGS, contest::RUNS, contest::TESTS]
            .map(|name| shown(&args.out.join(name)));
    format!(
        "\nOpen {index}. Each contestant's page is in {pages}.\nThe sheets are {standings} and {runs}, and the tests are in {tests}.\n"
    )
}
