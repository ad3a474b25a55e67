//! One problem with its tests, and how a contestant's programs are graded on it.

use anyhow::Result;

use crate::Advance;
use crate::coach::Coach;
use crate::compile::{Graded, Toolchains};
use crate::locale::{Sentence, plural, sentence};
use crate::problem::{Problem, Test};
use crate::process::TimeLimit;
use crate::report::{Examined, Work};
use crate::results::Limits;
use crate::run::{Program, Rules, mentioned_input_file};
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
        advance: &Advance,
    ) -> Result<Work<'a>> {
        let Self { problem, tests, limits, .. } = *self;
        let file_io = limits.file_io.then_some(&self.names[..]);
        let time = TimeLimit::Cpu(limits.cpu_time);
        let rules = Rules { runner: toolchains.runner, tests, time, file_io };
        let mut entries = Vec::new();
        for graded in toolchains.grade(candidates, rules, advance)? {
            let warnings = graded.warnings();
            let Graded { submission, attempt, program } = graded;
            let examine =
                |one: Program| self.coach.examine(&attempt, &|case, truth| one.run(case, truth));
            let findings = program.map(examine).transpose()?.unwrap_or_default();
            entries.push(Examined { submission, attempt, findings, warnings });
        }
        Ok(Work { problem, tests, remarks: self.remarks(&entries), entries })
    }

    fn remarks(&self, entries: &[Examined]) -> Vec<Sentence> {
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
