//! Finds out, by building and running them, which of a contestant's sources are attempts at a
//! problem, and which of those counts.
//!
//! Each program first runs only until it fails a test. One that fails none ends the search, as no other
//! could change the mark. Only if there is no such program do the others run to the end.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::Result;
use bubble_coach::{Advance, Verdict};
use bubble_languages::{NoProgram, Program, Source, Submission, Toolchains};
use bubble_locale::sentence;

use super::attempt::Attempt;
use super::way::Way;
use crate::run::{Exam, Runnable, Runs};
use crate::verdict::Run;

/// A source at which a program may start, once it is built.
enum Built<'a> {
    /// A way that passed every test.
    Right(Box<Way<'a>>),
    /// Each way that made a program, the usual one first.
    Wrong(Vec<Way<'a>>),
    NoProgram(Box<Attempt<'a>>),
}

/// Which attempt counts. Earlier fields weigh more.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    is_right: bool,
    /// One that was not graded may be better than any wrong one, so the mark is not known.
    may_be_right: bool,
    passed: usize,
    is_named: bool,
    /// An editor's template runs, but reads no input.
    is_no_template: bool,
    was_built: bool,
}

/// Grades the programs that may start in one folder, and returns the attempts, the best first. If one
/// is right, there is only that. `advance` is told of the tests that are done, or that are not needed.
pub fn attempts<'a>(
    toolchains: &Toolchains,
    candidates: &[&Submission],
    exam: Exam<'a>,
    advance: &Advance,
) -> Result<Vec<Attempt<'a>>> {
    // A test may be run in several ways, but is told of only once.
    let untold = AtomicUsize::new(candidates.len() * exam.tests.len());
    let tell = |_| {
        untold
            .try_update(Relaxed, Relaxed, |left| left.checked_sub(1))
            .iter()
            .for_each(|_| advance(1))
    };
    let attempts = choose(toolchains, candidates, exam, &tell);
    advance(untold.load(Relaxed));
    attempts
}

/// Whether a program passes every test. That is not known if it cannot be graded.
pub fn passes(toolchains: &Toolchains, candidate: &Submission, exam: Exam) -> Result<Option<bool>> {
    Ok(match build(toolchains, candidate, exam, &|_| {})? {
        Built::NoProgram(attempt) if attempt.runs.verdict() == Verdict::NotGraded => None,
        built => Some(matches!(built, Built::Right(_))),
    })
}

fn choose<'a>(
    toolchains: &Toolchains,
    candidates: &[&Submission],
    exam: Exam<'a>,
    advance: &Advance,
) -> Result<Vec<Attempt<'a>>> {
    let (starts, without_main): (Vec<&Submission>, Vec<_>) =
        candidates.iter().partition(|one| one.main().has_main);
    let mut all_built = Vec::new();
    for &candidate in &starts {
        match build(toolchains, candidate, exam, advance)? {
            right @ Built::Right(_) => return Ok(vec![finish(right, advance)?]),
            built => all_built.push(built),
        }
    }
    let (mut attempts, mut modules) = (Vec::new(), Vec::new());
    for (candidate, mut built) in starts.into_iter().zip(all_built) {
        match is_a_module(candidate, &mut built)? {
            true => modules.push(built),
            false => attempts.push(finish(built, advance)?),
        }
    }
    // Beside a template `main.c` that prints Hello, a `2048.c` with `int mian()` is still compiled, so
    // that its author reads that `main` is missing.
    for candidate in without_main {
        let says_more = |one: &Attempt| {
            one.submission.has(candidate.main()) || one.runs.passed() > 0 || one.runnable.is_none()
        };
        if !attempts.iter().any(says_more) {
            attempts.push(finish(build(toolchains, candidate, exam, advance)?, advance)?);
        }
    }
    if attempts.is_empty() && !modules.is_empty() {
        attempts.push(finish(modules.remove(0), advance)?);
    }
    // A source whose `main` is under `#ifdef TEST` makes no program, but another may be linked with it.
    let built = attempts.iter().filter(|one| one.runnable.is_some());
    let taken = HashSet::<usize>::from_iter(
        built.flat_map(|one| &one.submission.sources).map(|source| source.number),
    );
    attempts.retain(|one| one.runnable.is_some() || !taken.contains(&one.submission.main().number));
    attempts.sort_by_key(|one| Reverse(merit(one)));
    Ok(attempts)
}

/// Builds in one way after another, and runs each program until it fails a test.
fn build<'a>(
    toolchains: &Toolchains,
    candidate: &Submission,
    exam: Exam<'a>,
    advance: &Advance,
) -> Result<Built<'a>> {
    let failed = |submission: &Submission, run| {
        Built::NoProgram(Attempt::new(submission.clone(), Runs::failed(run), None).into())
    };
    if let Some(limit) = candidate.main().past_limit.clone() {
        return Ok(failed(candidate, Run::without_running(Verdict::CompileError, limit)));
    }
    let exam = exam.in_language(candidate.language.title());
    let (mut right, mut wrong) = (None, Vec::new());
    let mut is_right = |program: Program| {
        let usual = Runnable::of(program, exam);
        let with_files = usual.with_files();
        for mut way in [usual].into_iter().chain(with_files).map(Way::new) {
            if way.passes_all(advance)? {
                right = Some(way.into());
                return Ok(true);
            }
            wrong.push(way);
        }
        Ok(false)
    };
    Ok(match toolchains.build(candidate, &mut is_right)? {
        None => right.map_or(Built::Wrong(wrong), Built::Right),
        Some(NoProgram::Refused(refusal)) => failed(
            &refusal.submission.clone(),
            left_out(candidate, false).unwrap_or_else(|| Run::refused(*refusal)),
        ),
        Some(NoProgram::Trouble(trouble)) => {
            let reason = sentence!(
                "the tools for {language} are missing or do not work",
                language = candidate.language.title()
            );
            let mut attempt = Attempt::new(
                candidate.clone(),
                Runs::failed(Run::without_running(Verdict::NotGraded, reason)),
                None,
            );
            attempt.trouble = Some(trouble);
            Built::NoProgram(attempt.into())
        }
    })
}

/// Any Python source can be run, but a module reads nothing and prints nothing.
fn is_a_module(candidate: &Submission, built: &mut Built) -> Result<bool> {
    if !candidate.language.runs_any_source() || candidate.is_named && !candidate.is_mentioned {
        return Ok(false);
    }
    let Built::Wrong(ways) = built else { return Ok(candidate.is_mentioned) };
    let run = ways[0].run_on(0)?;
    let has_crashed = matches!(run.verdict, Verdict::RuntimeError | Verdict::CompileError);
    Ok(!run.read_input && run.printout.is_empty() && (candidate.is_mentioned || !has_crashed))
}

/// Runs the usual way to the end. Another is run to the end only if it does something else on the first
/// test that failed. The best counts.
fn finish<'a>(built: Built<'a>, advance: &Advance) -> Result<Attempt<'a>> {
    let mut ways = match built {
        Built::NoProgram(attempt) => return Ok(*attempt),
        Built::Right(way) => vec![*way],
        Built::Wrong(ways) => ways,
    };
    let (mut best, mut runs) = ways.remove(0).finish(advance)?;
    for mut way in ways {
        let Some((index, failed)) = runs.first_failure() else { break };
        let run = way.run_on(index.unwrap_or(0))?.clone();
        if (run.verdict, &run.output) != (failed.verdict, &failed.output)
            && !way.runnable.may_have_read_own_test(&run)
        {
            let (other, other_runs) = way.finish(advance)?;
            // A program that gets as far as an answer is nearer to what its author saw.
            let worth = |runs: &Runs| {
                (runs.passed(), runs.verdict() == Verdict::WrongAnswer, !runs.always_crashed())
            };
            if worth(&other_runs) > worth(&runs) {
                (best, runs) = (other, other_runs);
            }
        }
    }
    let submission = best.program().expect("it was built").submission.clone();
    if let Some(limit) = left_out(&submission, true).filter(|_| runs.passed() == 0) {
        runs = Runs::failed(limit);
    }
    Ok(Attempt::new(submission, runs, Some(best)))
}

/// The limit that kept a file from a program which names it. Data is missed only by one that `has_run`.
fn left_out(submission: &Submission, has_run: bool) -> Option<Run> {
    let named = Submission::starting_at(submission.main(), &submission.folder)?;
    let is_needed = |file: &Source| file.origin.is_none() || has_run;
    let limit =
        named.files().filter(|file| is_needed(file)).find_map(|file| file.past_limit.clone())?;
    Some(Run::without_running(Verdict::CompileError, limit))
}

fn merit(attempt: &Attempt) -> Merit {
    let runs = attempt.runs.on_tests();
    let may_have_read = |run: &Run| run.read_input || run.verdict == Verdict::RuntimeError;
    Merit {
        is_right: attempt.runs.verdict() == Verdict::Accepted,
        may_be_right: attempt.runs.verdict() == Verdict::NotGraded,
        passed: attempt.runs.passed(),
        is_named: attempt.submission.is_named,
        is_no_template: runs.is_empty() || runs.iter().any(may_have_read),
        was_built: !runs.is_empty(),
    }
}
