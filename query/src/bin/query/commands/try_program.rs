//! `query try`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use bubble_coach::{Case, Problem, Test, Verdict, generate};
use bubble_judge::class::own_programs;
use bubble_judge::grading::Task;
use bubble_judge::report::{pages, plain_text};
use bubble_judge::results::DEFAULT_COUNT;
use bubble_languages::Toolchains;
use bubble_locale::sentence;
use bubble_text::shown;
use query::Solver;

use super::grading::{SourceArgs, load_tests, with_runner};
use super::problem_parser;
use super::rules::{RuleArgs, TestArgs};
use crate::console;
use crate::progress::Progress;

/// A student who has mended a program wants to see it pass the tests that it failed.
const DEFAULT_SEED: u64 = 1;

#[derive(clap::Args)]
#[command(mut_arg("seed", |option| option.help("The seed of the tests [default: 1]")))]
pub struct Args {
    /// The source, which may use the files beside it, or the folder of a project
    source: PathBuf,
    /// The problem that it solves [default: the one in its name]
    #[arg(long, value_parser = problem_parser())]
    problem: Option<Problem>,
    /// Also write the page that a contest would, with drawings
    #[arg(long, value_name = "FILE")]
    page: Option<PathBuf>,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    tests: TestArgs,
    #[command(flatten)]
    sources: SourceArgs,
}

pub fn run(args: &Args) -> ExitCode {
    match grade(args) {
        Ok(Verdict::Accepted) => ExitCode::SUCCESS,
        Ok(_) => ExitCode::FAILURE,
        Err(error) => {
            console::note(format_args!("{error:#}"));
            ExitCode::FAILURE
        }
    }
}

fn grade(args: &Args) -> Result<Verdict> {
    if let Some(page) = &args.page {
        ensure!(
            !args.sources.languages().is_code(page),
            "--page {}: that is a source's name; give one such as page.html",
            shown(page)
        );
    }
    let problems = args.rules.problems(args.problem);
    let programs = own_programs(&args.source, &args.sources.languages(), &problems)?;
    let problem = programs[0].problem;
    let candidates = Vec::from_iter(programs.iter().map(|program| &program.submission));
    args.sources.warn_of_unused_languages(candidates.iter().copied());
    let rules = args.rules.rules(args.sources.memory.bytes(), &args.sources.languages())?;

    with_runner(args.tests.jobs(), |runner| {
        let folder = if args.source.is_dir() {
            &args.source
        } else {
            args.source.parent().unwrap_or(Path::new(""))
        };
        let secrets = [folder.join(".")].into_iter().chain(args.tests.tests.clone()).collect();
        let toolchains = Toolchains::new(&candidates, args.sources.settings(secrets), runner);
        let tests = tests(problem, &args.tests)?;
        let task = Task::new(problem, &tests, problems.names(problem), rules.clone());
        let progress = Progress::new(tests.len() * candidates.len(), "runs");
        let work = task.grade(&candidates, &toolchains, &|runs| progress.advance(runs))?;
        drop(progress);

        work.troubles().for_each(|trouble| console::note(trouble.english()));
        let mut text = plain_text(args.rules.locale, &work);
        if args.page.is_none() && work.mark().verdict == Verdict::WrongAnswer {
            let hint = sentence!(
                "To see how the right answer comes about, add --page page.html and open that file."
            );
            text += &format!("\n{}\n", args.rules.locale.say(hint));
        }
        console::print(text)?;
        if let Some(page) = &args.page {
            fs::write(page, pages::tried(args.rules.locale, &work, &rules))
                .with_context(|| shown(page))?;
        }
        Ok(work.mark().verdict)
    })
}

fn tests(problem: Problem, args: &TestArgs) -> Result<Vec<Test>> {
    if let Some(folder) = &args.tests {
        return load_tests(problem, &folder.join(problem.name()), &Solver::without_table());
    }
    let cases = generate(
        problem,
        args.count().unwrap_or(DEFAULT_COUNT),
        args.seed.unwrap_or(DEFAULT_SEED),
        &|_| {},
    );
    let test = |(number, case): (usize, Case)| Test {
        name: format!("{number:02}.in"),
        files: Vec::new(),
        case,
        truth: case.truth(),
    };
    Ok((1..).zip(cases).map(test).collect())
}
