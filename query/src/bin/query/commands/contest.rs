//! `query contest`.

use std::num::NonZero;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use bubble_coach::{Case, Problem, Test};
use bubble_judge::class::{Class, Hints, Pattern, Problems, Roster};
use bubble_judge::contest::Contest;
use bubble_judge::grading::Task;
use bubble_judge::layout;
use bubble_judge::report::SheetFormat;
use bubble_judge::results::{Changes, Origin, Results};
use bubble_judge::standings::{Mark, Standing, listed_unused, or_empty};
use bubble_judge::trial::Trial;
use bubble_languages::Toolchains;
use bubble_sandbox::Runner;
use bubble_text::shown;
use query::Solver;

use super::grading::{SourceArgs, load_tests, with_runner};
use super::problem_parser;
use super::rules::{RuleArgs, TestArgs};
use crate::console;
use crate::progress::Progress;
use crate::table_args::TableArgs;

// A contest needs no table, but scripts may still name one.
#[derive(clap::Args)]
#[command(mut_arg("table", |option| option.hide(true)))]
#[command(mut_arg("no_table", |option| option.hide(true)))]
pub struct Args {
    /// The folder or zip file with the class's work, as it was downloaded or with a folder for each
    /// student
    folder: PathBuf,
    /// Where to put the sheets, the pages and the tests
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The class's register as CSV, with the column name, and perhaps also for logins and other
    /// spellings. It comes back with the scores as marks.csv
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    /// Give each total as a mark from 0 to N, in marks.csv
    #[arg(long, value_name = "N")]
    scale: Option<NonZero<u32>>,
    /// Hold the contest on this problem alone, so that its sources may have any name
    #[arg(long, value_parser = problem_parser())]
    problem: Option<Problem>,
    /// What separates the sheets' columns, such as ; or tab
    #[arg(long, value_name = "CHAR", default_value = ",", value_parser = parse_delimiter)]
    delimiter: u8,
    /// Write 12,5 in the sheets, for spreadsheets that take 12.5 for a date
    #[arg(long)]
    decimal_comma: bool,
    /// How the class's files or folders are named: {name} is the contestant, {file} the file's own
    /// name and * anything else, as in 'homework_*_{name}_{file}'
    #[arg(long, value_name = "PATTERN")]
    names: Option<Pattern>,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    tests: TestArgs,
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

impl Args {
    /// What the teacher gives beside the class.
    fn own_paths(&self) -> impl Iterator<Item = &Path> {
        [&self.out].into_iter().chain(&self.tests.tests).chain(&self.roster).map(PathBuf::as_path)
    }

    fn has_marks(&self) -> bool {
        self.roster.is_some() || self.scale.is_some()
    }
}

pub fn run(args: &Args) -> Result<()> {
    let languages = args.sources.languages();
    ensure!(
        !args.folder.is_file() || languages.of(&args.folder).is_none(),
        "{0}: it is one source, and a contest takes a class's folder; to grade it alone, use: query try {0}",
        shown(&args.folder)
    );
    let problems = args.rules.problems(args.problem);
    let roster = args.roster.as_deref().map(Roster::read).transpose()?;
    let own_paths = &Vec::from_iter(args.own_paths());
    let hints = Hints { roster: roster.as_ref(), pattern: args.names.as_ref(), own_paths };
    let class = Class::scan(&args.folder, &languages, &problems, &hints)?;
    let submissions = class.contestants.iter().flat_map(|one| one.submissions());
    args.sources.warn_of_unused_languages(submissions.map(|(_, one)| one));
    let results = Results::claim(&args.out)?;
    if args.has_marks() {
        results.ensure_free(layout::MARKS.as_ref())?;
    }
    let origin =
        Origin::choose(&results, args.tests.tests.as_deref(), args.tests.seed, args.tests.count())?;
    console::say(origin.describe(&results).english());
    let cases = generate(&origin, &args.table)?;

    // The class and the results move in here, so that what was unpacked or staged is cleared away
    // before a signal ends the program.
    let (standings, changes, warnings) = with_runner(args.tests.jobs(), |runner| {
        let mut class = class;
        let tests = stage_tests(&problems, &origin, &cases, &results)?;
        let (standings, changes) =
            grade(args, &mut class, roster.as_ref(), &tests, &origin, &results, runner)?;
        results.commit()?;
        tell_about_the_files(&class, &standings);
        Ok((standings, changes, class.warnings))
    })?;
    let printed = console::print(table(&standings) + &where_the_files_are(args));
    // They come last, where they are seen.
    if !changes.marks.is_empty() {
        console::say("\nSince the last grading:");
        changes
            .marks
            .iter()
            .for_each(|change| console::say(format_args!("  {}", change.english())));
    }
    for warning in warnings.iter().chain(&changes.warnings) {
        console::note(format_args!("warning: {}", warning.english()));
    }
    printed
}

fn stage_tests(
    problems: &Problems,
    origin: &Origin,
    cases: &[Vec<Case>],
    results: &Results,
) -> Result<Vec<(Problem, Vec<Test>)>> {
    // A few boards need no table.
    let solver = Solver::without_table();
    origin.stage_generated(cases, results, &solver)?;
    let load = |problem| {
        let tests = load_tests(problem, &origin.folder(problem, results), &solver)?;
        origin.stage_copy(&tests, results)?;
        Ok((problem, tests))
    };
    problems.held().into_iter().map(load).collect()
}

fn grade(
    args: &Args,
    class: &mut Class,
    roster: Option<&Roster>,
    tests: &[(Problem, Vec<Test>)],
    origin: &Origin,
    results: &Results,
    runner: &Runner,
) -> Result<(Vec<Standing>, Changes)> {
    let problems = &args.rules.problems(args.problem);
    let secrets = args.own_paths().chain([&*args.folder]).chain(class.unpacked());
    let settings =
        args.sources.settings(secrets.map(PathBuf::from).chain(args.table.named()).collect());
    let submissions = class.contestants.iter().flat_map(|one| one.submissions());
    let toolchains =
        &Toolchains::new(&Vec::from_iter(submissions.map(|(_, one)| one)), settings, runner);
    let rules = args.rules.rules(args.sources.memory.bytes(), toolchains.languages())?;
    Trial { problems, rules: &rules, toolchains }.sort(class)?;

    let tasks = Vec::from_iter(tests.iter().map(|(problem, tests)| {
        Task::new(*problem, tests, problems.names(*problem), rules.clone())
    }));
    let contest = Contest {
        class,
        tasks: &tasks,
        problems,
        rules,
        locale: args.rules.locale,
        toolchains,
        results,
        sheets: SheetFormat { delimiter: args.delimiter, decimal_comma: args.decimal_comma },
        origin,
        roster,
        scale: args.scale,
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
        .map(|problem| {
            bubble_coach::generate(problem, count, seed, &|found| progress.advance(found))
        })
        .into())
}

fn announce(standing: &Standing, progress: &Progress) {
    let verdict = |mark: &Mark| format!("{} {}", mark.problem.name(), mark.verdict);
    let verdicts = Vec::from_iter(standing.marks.iter().map(verdict)).join(", ");
    let remarks: String =
        standing.remarks.iter().map(|remark| format!("\n    {}", remark.english())).collect();
    progress.say(format_args!("{}: {verdicts}{remarks}", standing.name));
}

fn tell_about_the_files(class: &Class, standings: &[Standing]) {
    let (unused, unlisted) = listed_unused(class, standings);
    for file in unused {
        console::note(format_args!(
            "not graded: {}: {}",
            file.path,
            file.why.for_teacher.english()
        ));
    }
    if unlisted > 0 {
        console::note(format_args!("not graded: {unlisted} more"));
    }
    class.by_one_word.iter().for_each(|reading| console::note(reading.english()));
    let absent = class.absent();
    if !absent.is_empty() {
        console::note(format_args!("handed in nothing: {}", absent.join(", ")));
    }
}

fn table(standings: &[Standing]) -> String {
    let mut header = ["place", "contestant", "total"].map(String::from).to_vec();
    header.extend(standings[0].marks.iter().map(|mark| mark.problem.name().into()));
    let mut rows = vec![header];
    for standing in standings {
        let mut row =
            vec![or_empty(standing.place), standing.name.clone(), or_empty(standing.final_total())];
        for mark @ Mark { verdict, diagnosis, .. } in &standing.marks {
            row.push(format!("{:>5} {verdict} {diagnosis}", or_empty(mark.points())));
        }
        rows.push(row);
    }
    let width =
        |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let names = width(1);
    let marks = width(3);
    let mut text = String::new();
    for row in &rows {
        let mut line = format!("{:>5}  {:names$}  {:>6}", row[0], row[1], row[2]);
        line.extend(row[3..].iter().map(|mark| format!("  {mark:marks$}")));
        text += line.trim_end();
        text.push('\n');
    }
    text
}

fn where_the_files_are(args: &Args) -> String {
    let [index, pages, marks, standings, runs, tests] = [
        layout::INDEX,
        layout::PAGES,
        layout::MARKS,
        layout::STANDINGS,
        layout::RUNS,
        layout::TESTS,
    ]
    .map(|name| shown(args.out.join(name)));
    let marks =
        if args.has_marks() { format!("The marks are in {marks}.\n") } else { String::new() };
    format!(
        "\n{marks}Open {index}. Each contestant's page is in {pages}.\nThe sheets are {standings} and {runs}, and the tests are in {tests}.\n"
    )
}
