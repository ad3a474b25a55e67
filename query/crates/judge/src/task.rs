//! One problem with its tests, and how a contestant's programs are graded on it.

use anyhow::Result;

use crate::coach::Coach;
use crate::compile::{Graded, Toolchains};
use crate::locale::{Sentence, plural, sentence};
use crate::problem::{Problem, Test};
use crate::process::TimeLimit;
use crate::report::{Entry, Work};
use crate::results::Limits;
use crate::run::{Rules, mentioned_input_file};
use crate::source::Submission;
use crate::verdict::Verdict;

pub struct Task<'a> {
    pub problem: Problem,
    pub tests: &'a [Test],
    /// All that the problem may be called.
    names: Vec<String>,
    limits: Limits,
    coach: Coach<'a>,
}

impl<'a> Task<'a> {
    pub fn new(problem: Problem, tests: &'a [Test], names: Vec<String>, limits: Limits) -> Self {
        // So the same tests give the same further boards, also in a regrade.
        let boards = String::from_iter(tests.iter().map(|test| test.case.to_string()));
        let seed = crc32fast::hash(boards.as_bytes()).into();
        Self { problem, tests, names, limits, coach: Coach::new(problem, tests, seed) }
    }

    /// Grades and diagnoses the programs that may start in one contestant's folder.
    pub fn grade(
        &self,
        candidates: &[&Submission],
        toolchains: &Toolchains,
        advance: &(dyn Fn(usize) + Sync),
    ) -> Result<Work<'a>> {
        let time = TimeLimit::Cpu(self.limits.cpu_time);
        let rules = Rules { time, file_io: self.limits.file_io.then_some(&self.names) };
        let examined = |graded: Graded| {
            let run_again = |case, truth| toolchains.run_again(&graded, case, truth, time);
            let findings = self.coach.examine(&graded.attempt, &run_again)?;
            let warnings = graded.warnings();
            Ok(Entry { submission: graded.submission, attempt: graded.attempt, findings, warnings })
        };
        let graded = toolchains.grade(candidates, self.tests, rules, advance)?;
        let entries = graded.into_iter().map(examined).collect::<Result<Vec<_>>>()?;
        Ok(Work {
            problem: self.problem,
            tests: self.tests,
            remarks: self.remarks(&entries),
            entries,
        })
    }

    fn remarks(&self, entries: &[Entry]) -> Vec<Sentence> {
        let mut remarks = Vec::new();
        let Some(best) = entries.first() else { return remarks };
        let name = &best.submission.main().name;
        if entries.len() > 1 {
            remarks.push(plural!(
                entries.len(),
                "{n} source for {problem} was graded, and the best counts: {name}",
                "{n} sources for {problem} were graded, and the best counts: {name}",
                problem = self.problem.name(),
                name = name
            ));
        }
        if !self.limits.file_io
            && best.attempt.verdict() != Verdict::Accepted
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
