//! Finds out, by building and running them, which of a contestant's sources are attempts at a
//! problem, and which of those counts.

use std::cmp::Reverse;
use std::collections::HashSet;

use anyhow::Result;

use super::workshop::Workshop;
use super::{Toolchains, c};
use crate::Advance;
use crate::run::{Attempt, Program, Rules};
use crate::source::{Language, Source, Submission};
use crate::verdict::{Run, Verdict};

/// The files that were graded as one program, and how that did.
pub struct Graded<'a> {
    pub submission: Submission,
    pub attempt: Attempt,
    /// If it compiled.
    pub program: Option<Program<'a>>,
}

/// Which attempt counts. Earlier fields weigh more.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    passed: usize,
    is_named: bool,
    /// An editor's template runs, but reads no input.
    is_no_template: bool,
    was_built: bool,
}

impl Toolchains<'_> {
    /// Grades the programs that may start in one folder, and returns the attempts, the best first.
    /// `advance` is told of the tests that are done, or that are not needed.
    pub fn grade<'a>(
        &self,
        candidates: &[&Submission],
        rules: Rules<'a>,
        advance: &Advance,
    ) -> Result<Vec<Graded<'a>>> {
        let Some(first) = candidates.first() else { return Ok(Vec::new()) };
        let mut workshop = Workshop::new(self, &first.folder, rules)?;
        let mut attempts = Vec::new();
        for &candidate in candidates {
            if candidates.len() > 1 && workshop.is_a_part(candidate, &attempts)? {
                advance(rules.tests.len());
            } else {
                attempts.push(workshop.grade(candidate, advance)?);
            }
        }
        if attempts.is_empty() {
            attempts.push(workshop.grade(first, &|_| {})?);
        }
        // A source whose `main` is under `#ifdef TEST` makes no program, but another may be linked with it.
        let built = attempts.iter().filter(|one| one.program.is_some());
        let taken = HashSet::<usize>::from_iter(
            built.flat_map(|one| &one.submission.sources).map(|source| source.number),
        );
        attempts
            .retain(|one| one.program.is_some() || !taken.contains(&one.submission.main().number));
        attempts.sort_by_key(|one| Reverse(one.merit()));
        Ok(attempts)
    }
}

impl<'a> Workshop<'_, 'a> {
    /// Whether a source is at most a part of a program, given the `attempts` so far.
    fn is_a_part(&mut self, candidate: &Submission, attempts: &[Graded]) -> Result<bool> {
        let main = candidate.main();
        let is_taken = attempts.iter().any(|one| one.submission.has(main));
        if !main.has_main {
            // It is tried only so that its author hears what it lacks, and not what a template printed.
            let says_more = |one: &Graded| one.attempt.passed() > 0 || one.program.is_none();
            return Ok(is_taken || attempts.iter().any(says_more));
        }
        let is_solved = attempts.iter().any(|one| one.attempt.verdict() == Verdict::Accepted);
        if candidate.is_mentioned && is_solved {
            return Ok(true);
        }
        if candidate.language != Language::Python || candidate.is_named && !candidate.is_mentioned {
            return Ok(false);
        }
        // Any Python source can be run, but a module reads nothing and prints nothing.
        let Ok(ways) = self.build(&mut candidate.clone())? else { return Ok(is_taken) };
        let run = ways[0].run(self.rules.tests[0].case, self.rules.tests[0].truth)?;
        let has_crashed = matches!(run.verdict, Verdict::RuntimeError | Verdict::CompileError);
        Ok(!run.read_input && run.printout.is_empty() && (candidate.is_mentioned || !has_crashed))
    }

    fn grade(&mut self, candidate: &Submission, advance: &Advance) -> Result<Graded<'a>> {
        let mut submission = candidate.clone();
        let (mut attempt, program) = match self.build(&mut submission)? {
            Ok(ways) => self.run_the_best_way(ways, advance)?,
            Err(failure) => {
                advance(self.rules.tests.len());
                (Attempt::failed(failure), None)
            }
        };
        // Data is missed only by a program that runs.
        let is_needed = |file: &Source| file.origin.is_none() || program.is_some();
        let left_out =
            submission.files().find_map(|file| file.past_limit.clone().filter(|_| is_needed(file)));
        if let Some(limit) = left_out.filter(|_| attempt.passed() == 0) {
            attempt = Attempt::failed(Run::without_running(Verdict::CompileError, limit));
        } else if attempt.verdict() == Verdict::CompileError {
            // The disk may have filled up, or the machine run out of processes.
            self.toolchains.prove(candidate.language)?;
        }
        Ok(Graded { submission, attempt, program })
    }

    /// Another way to run a program gets all the tests only if it does better on one that failed.
    fn run_the_best_way(
        &self,
        mut ways: Vec<Program<'a>>,
        advance: &Advance,
    ) -> Result<(Attempt, Option<Program<'a>>)> {
        let mut best = ways.remove(0);
        let mut attempt = best.attempt(advance)?;
        for other in ways {
            let Some((index, failed)) = attempt.first_failure() else { break };
            // A hidden module shows as a crash or as stray output. A slow program gets no second chance.
            let has_files = !other.files.is_empty();
            if !has_files && matches!(failed.verdict, Verdict::WrongAnswer | Verdict::TimeLimit) {
                continue;
            }
            let test = &self.rules.tests[index.unwrap_or(0)];
            let run = other.run(test.case, test.truth)?;
            let is_better = run.verdict == Verdict::Accepted
                || run.verdict == Verdict::WrongAnswer && failed.last_number.is_none();
            // With its own files, it may have solved the student's own test.
            let has_seen_the_test = !has_files || run.read_input || self.rules.file_io.is_some();
            if is_better && has_seen_the_test {
                let again = other.attempt(&|_| {})?;
                if again.passed() > attempt.passed() || attempt.passed() == 0 {
                    (best, attempt) = (other, again);
                }
            }
        }
        Ok((attempt, Some(best)))
    }
}

impl Graded<'_> {
    /// The compiler's first warnings that may explain a wrong answer.
    pub fn warnings(&self) -> String {
        c::telling_warnings(self.program.as_ref().map_or("", |program| &program.text.warnings))
    }

    fn merit(&self) -> Merit {
        let runs = self.attempt.runs();
        let may_have_read = |run: &Run| run.read_input || run.verdict == Verdict::RuntimeError;
        Merit {
            passed: self.attempt.passed(),
            is_named: self.submission.is_named,
            is_no_template: runs.is_empty() || runs.iter().any(may_have_read),
            was_built: !runs.is_empty(),
        }
    }
}
