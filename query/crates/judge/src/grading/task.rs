//! One problem with its tests, and how a contestant's programs are graded on it.

use anyhow::Result;
use bubble_coach::{Advance, Coach, Problem, Test, Verdict};
use bubble_languages::{Submission, Toolchains};
use bubble_locale::{Sentence, plural, sentence};
use bubble_sandbox::TimeLimit;

use super::{Attempt, Work, choice};
use crate::rules::Rules;
use crate::run::{Exam, mentioned_input_file};
use crate::verdict::Run;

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
        let Self { problem, tests, ref rules, .. } = *self;
        let file_io = rules.file_io.then_some(&self.names[..]);
        let time = TimeLimit::Cpu(rules.cpu_time);
        let exam = Exam { runner: toolchains.runner, tests, time, file_io };
        let mut attempts = choice::attempts(toolchains, candidates, exam, advance)?;
        for Attempt { runs, program, findings, .. } in &mut attempts {
            let Some(program) = program else { continue };
            let responses = Vec::from_iter(runs.on_tests().iter().map(Run::response));
            let run_again = |case, truth| Ok(program.run(case, truth)?.response());
            *findings = self.coach.examine(&responses, &run_again)?;
        }
        Ok(Work { problem, tests, remarks: self.remarks(&attempts), attempts })
    }

    /// Whether a program passes every test. There is no answer if it could not be graded.
    pub fn passes(&self, program: &Submission, toolchains: &Toolchains) -> Result<Option<bool>> {
        let file_io = self.rules.file_io.then_some(&self.names[..]);
        let time = TimeLimit::Cpu(self.rules.cpu_time);
        let exam = Exam { runner: toolchains.runner, tests: self.tests, time, file_io };
        let verdict = choice::attempts(toolchains, &[program], exam, &|_| {})?[0].runs.verdict();
        Ok((verdict != Verdict::NotGraded).then_some(verdict == Verdict::Accepted))
    }

    fn remarks(&self, attempts: &[Attempt]) -> Vec<Sentence> {
        let mut remarks = Vec::new();
        let Some(best) = attempts.first() else { return remarks };
        let name = &best.submission.main().name;
        if attempts.len() > 1 {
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
