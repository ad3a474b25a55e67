//! One problem with its tests, and how a contestant's programs are graded on it.

use anyhow::Result;
use bubble_coach::{Advance, Coach, Problem, Test, Verdict};
use bubble_languages::{Submission, Toolchains};
use bubble_locale::{Sentence, plural, sentence};
use bubble_sandbox::TimeLimit;
use bubble_text::shortened;

use super::{Attempt, Work, choice};
use crate::rules::Rules;
use crate::run::{Exam, mentioned_input_file};

/// The most letters of a list of files in a remark.
const LONGEST_LIST: usize = 500;

pub struct Task<'a> {
    pub problem: Problem,
    pub tests: &'a [Test],
    /// All that the problem may be called.
    names: Vec<String>,
    rules: Rules,
    coach: Coach<'a>,
}

impl<'a> Task<'a> {
    pub fn new(problem: Problem, tests: &'a [Test], names: Vec<String>, rules: Rules) -> Self {
        // So the same tests give the same further boards, also in a regrade.
        let boards = String::from_iter(tests.iter().map(|test| test.case.to_string()));
        let seed = crc32fast::hash(boards.as_bytes()).into();
        Self { problem, tests, names, rules, coach: Coach::new(problem, tests, seed) }
    }

    /// Grades and diagnoses the programs that may start in one contestant's folder.
    pub fn grade(
        &'a self,
        candidates: &[&Submission],
        toolchains: &'a Toolchains<'a>,
        advance: &Advance,
    ) -> Result<Work<'a>> {
        let mut attempts =
            choice::attempts(toolchains, candidates, self.exam(toolchains), advance)?;
        attempts.iter_mut().try_for_each(|attempt| attempt.examine(&self.coach))?;
        let right = attempts.first().filter(|best| best.runs.verdict() == Verdict::Accepted);
        let is_passed_over = |one: &&&Submission| {
            one.main().has_main && right.is_some_and(|best| !best.submission.has(one.main()))
        };
        let passed_over =
            Vec::from_iter(candidates.iter().filter(is_passed_over).map(|&one| one.clone()));
        let remarks = self.remarks(&attempts, &passed_over);
        Ok(Work { problem: self.problem, tests: self.tests, remarks, attempts, passed_over })
    }

    /// Whether a program passes every test. That is not known if it cannot be graded.
    pub fn passes(&self, candidate: &Submission, toolchains: &Toolchains) -> Result<Option<bool>> {
        choice::passes(toolchains, candidate, self.exam(toolchains))
    }

    fn exam<'e>(&'e self, toolchains: &Toolchains<'e>) -> Exam<'e> {
        Exam {
            runner: toolchains.runner,
            tests: self.tests,
            time: TimeLimit::Cpu(self.rules.cpu_time),
            time_of_languages: &self.rules.cpu_time_of_languages,
            lenient: self.rules.lenient,
            file_io: self.rules.file_io.then_some(&self.names[..]),
        }
    }

    fn remarks(&self, attempts: &[Attempt], passed_over: &[Submission]) -> Vec<Sentence> {
        let mut remarks = Vec::new();
        let Some(best) = attempts.first() else { return remarks };
        let name = &best.submission.main().name;
        if !passed_over.is_empty() {
            let others = Vec::from_iter(passed_over.iter().map(|one| &*one.main().name)).join(", ");
            remarks.push(sentence!(
                "{name} passes every test, so these other sources for {problem} are not counted: {others}",
                name = name,
                problem = self.problem.name(),
                others = shortened(&others, LONGEST_LIST)
            ));
        }
        if attempts.len() > 1 && best.runs.verdict() != Verdict::NotGraded {
            remarks.push(plural!(
                attempts.len(),
                "{n} source for {problem} was graded, and the best counts: {name}",
                "{n} sources for {problem} were graded, and the best counts: {name}",
                problem = self.problem.name(),
                name = name
            ));
        }
        if !self.rules.file_io
            && best.runs.verdict() != Verdict::Accepted
            && let Some(file) = mentioned_input_file(&best.submission, &self.names)
        {
            remarks.push(sentence!(
                "{name} mentions {file}, which is only there with --file-io",
                name = name,
                file = file
            ));
        }
        remarks
    }
}
