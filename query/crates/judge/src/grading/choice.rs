//! Finds out, by building and running them, which of a contestant's sources are attempts at a
//! problem, and which of those counts.

use std::cmp::Reverse;
use std::collections::HashSet;

use anyhow::Result;
use bubble_coach::{Advance, Findings, Verdict};
use bubble_languages::{Source, Submission, Toolchains, Workshop};

use super::attempt::Attempt;
use crate::run::{Exam, Program, Runs};
use crate::verdict::Run;

/// Which attempt counts. Earlier fields weigh more.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    passed: usize,
    is_named: bool,
    /// An editor's template runs, but reads no input.
    is_no_template: bool,
    was_built: bool,
}

/// Grades the programs that may start in one folder, and returns the attempts, the best first.
/// `advance` is told of the tests that are done, or that are not needed.
pub fn attempts<'a>(
    toolchains: &'a Toolchains<'a>,
    candidates: &[&Submission],
    exam: Exam<'a>,
    advance: &Advance,
) -> Result<Vec<Attempt<'a>>> {
    let Some(first) = candidates.first() else { return Ok(Vec::new()) };
    let mut grader = Grader { workshop: Workshop::new(toolchains, &first.folder)?, exam };
    let mut attempts = Vec::new();
    for &candidate in candidates {
        if candidates.len() > 1 && grader.is_a_part(candidate, &attempts)? {
            advance(exam.tests.len());
        } else {
            attempts.push(grader.grade(candidate, advance)?);
        }
    }
    if attempts.is_empty() {
        attempts.push(grader.grade(first, &|_| {})?);
    }
    // A source whose `main` is under `#ifdef TEST` makes no program, but another may be linked with it.
    let built = attempts.iter().filter(|one| one.program.is_some());
    let taken = HashSet::<usize>::from_iter(
        built.flat_map(|one| &one.submission.sources).map(|source| source.number),
    );
    attempts.retain(|one| one.program.is_some() || !taken.contains(&one.submission.main().number));
    attempts.sort_by_key(|one| Reverse(one.merit()));
    Ok(attempts)
}

struct Grader<'a> {
    workshop: Workshop<'a>,
    exam: Exam<'a>,
}

impl<'a> Grader<'a> {
    /// The sources that the toolchain took, and the ways to run the program or why there are none.
    fn build(
        &mut self,
        candidate: &Submission,
    ) -> Result<(Submission, Result<Vec<Program<'a>>, Runs>)> {
        if let Some(limit) = candidate.main().past_limit.clone() {
            return Ok((
                candidate.clone(),
                Err(Runs::failed(Run::without_running(Verdict::CompileError, limit))),
            ));
        }
        let build = self.workshop.build(candidate)?;
        Ok((build.submission.clone(), Program::ways(build, self.exam)))
    }

    /// Whether a source is at most a part of a program, given the `attempts` so far.
    fn is_a_part(&mut self, candidate: &Submission, attempts: &[Attempt]) -> Result<bool> {
        let main = candidate.main();
        let is_taken = attempts.iter().any(|one| one.submission.has(main));
        if !main.has_main {
            // Beside a template `main.c` that prints Hello, a `2048.c` with `int mian()` is still compiled,
            // so that its author reads that `main` is missing.
            let says_more = |one: &Attempt| one.runs.passed() > 0 || one.program.is_none();
            return Ok(is_taken || attempts.iter().any(says_more));
        }
        let is_solved = attempts.iter().any(|one| one.runs.verdict() == Verdict::Accepted);
        if candidate.is_mentioned && is_solved {
            return Ok(true);
        }
        if !candidate.language.runs_any_source() || candidate.is_named && !candidate.is_mentioned {
            return Ok(false);
        }
        // Any Python source can be run, but a module reads nothing and prints nothing.
        let (_, Ok(ways)) = self.build(candidate)? else { return Ok(is_taken) };
        let run = ways[0].run(self.exam.tests[0].case, self.exam.tests[0].truth)?;
        let has_crashed = matches!(run.verdict, Verdict::RuntimeError | Verdict::CompileError);
        Ok(!run.read_input && run.printout.is_empty() && (candidate.is_mentioned || !has_crashed))
    }

    fn grade(&mut self, candidate: &Submission, advance: &Advance) -> Result<Attempt<'a>> {
        let (submission, ways) = self.build(candidate)?;
        let (mut runs, program) = match ways {
            Ok(ways) => self.run_the_best_way(ways, advance)?,
            Err(failure) => {
                advance(self.exam.tests.len());
                (failure, None)
            }
        };
        // Data is missed only by a program that runs.
        let is_needed = |file: &Source| file.origin.is_none() || program.is_some();
        let left_out =
            submission.files().find_map(|file| file.past_limit.clone().filter(|_| is_needed(file)));
        if let Some(limit) = left_out.filter(|_| runs.passed() == 0) {
            runs = Runs::failed(Run::without_running(Verdict::CompileError, limit));
        } else if runs.verdict() == Verdict::CompileError {
            // The disk may have filled up, or the machine run out of processes.
            self.workshop.toolchains.prove(candidate.language)?;
        }
        Ok(Attempt { submission, runs, program, findings: Findings::default() })
    }

    /// Another way to run a program gets all the tests only if it does better on one that failed.
    fn run_the_best_way(
        &self,
        mut ways: Vec<Program<'a>>,
        advance: &Advance,
    ) -> Result<(Runs, Option<Program<'a>>)> {
        let mut best = ways.remove(0);
        let mut runs = best.run_tests(advance)?;
        for other in ways {
            let Some((index, failed)) = runs.first_failure() else { break };
            // A hidden module shows as a crash or as stray output. A slow program gets no second chance.
            let has_files = !other.files.is_empty();
            if !has_files && matches!(failed.verdict, Verdict::WrongAnswer | Verdict::TimeLimit) {
                continue;
            }
            let test = &self.exam.tests[index.unwrap_or(0)];
            let run = other.run(test.case, test.truth)?;
            let is_better = run.verdict == Verdict::Accepted
                || run.verdict == Verdict::WrongAnswer && failed.last_number.is_none();
            // With its own files, it may have solved the student's own test.
            let has_seen_the_test = !has_files || run.read_input || self.exam.file_io.is_some();
            if is_better && has_seen_the_test {
                let again = other.run_tests(&|_| {})?;
                if again.passed() > runs.passed() || runs.passed() == 0 {
                    (best, runs) = (other, again);
                }
            }
        }
        Ok((runs, Some(best)))
    }
}

impl Attempt<'_> {
    fn merit(&self) -> Merit {
        let runs = self.runs.on_tests();
        let may_have_read = |run: &Run| run.read_input || run.verdict == Verdict::RuntimeError;
        Merit {
            passed: self.runs.passed(),
            is_named: self.submission.is_named,
            is_no_template: runs.is_empty() || runs.iter().any(may_have_read),
            was_built: !runs.is_empty(),
        }
    }
}
