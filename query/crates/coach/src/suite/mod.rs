//! Reads a folder of tests, works out the true answers, and notes what is wrong with its files.

mod audit;
mod folder;
mod generate;
mod strict;
mod unreachable;

use std::fmt;
use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use bubble_core::Solver;
use bubble_input::titles_note;
use bubble_text::{decode, shown};

pub use self::audit::audit;
use self::folder::TestFiles;
pub use self::generate::{
    ENOUGH_TESTS, MAX_TESTS, Random, boards_with_answer, generate, keep_drawing, takes, write_tests,
};
pub use self::strict::validate;
pub use self::unreachable::unreachable_warning;
use crate::problem::{Case, Problem, Test};
use crate::reply::{Blanks, Reply};
use crate::verdict::Verdict;

/// Each message starts with its file, if it has one.
pub enum Finding {
    /// A bad input, a lost input, or an answer file that disagrees with the truth.
    Wrong(String),
    NoAnswerFile(String),
    Advice(String),
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Wrong(message) | Self::NoAnswerFile(message) => write!(f, "error: {message}"),
            Self::Advice(message) => write!(f, "advice: {message}"),
        }
    }
}

#[derive(Default)]
pub struct Suite {
    pub tests: Vec<Test>,
    pub findings: Vec<Finding>,
    /// What was skipped in the inputs.
    pub notes: Vec<String>,
}

impl Suite {
    pub fn load(problem: Problem, folder: &Path, solver: &Solver) -> Result<Self> {
        let found = folder::scan(folder)?;
        ensure!(!found.is_empty(), "{}: no tests; name them like 01.in and 01.ans", shown(folder));
        let mut suite = Self::default();
        for TestFiles { inputs, answers, .. } in found {
            let lost = |answer| format!("{}: its input file is missing", shown(answer));
            let lost =
                answers.iter().filter(|_| inputs.is_empty()).map(|answer| lost(answer.as_path()));
            suite.findings.extend(lost.map(Finding::Wrong));
            for path in &inputs {
                let Some(case) = suite.read(problem, path, &answers) else { continue };
                let truth = case.answer(solver)?;
                let errors =
                    answers.iter().filter_map(|answer| check_answer_file(answer, truth).err());
                suite.findings.extend(errors.map(wrong));
                let name = shown(path.strip_prefix(folder).unwrap_or(path));
                let files = [&[path.into()], &answers[..]].concat();
                suite.tests.push(Test { name, files, case, truth });
            }
        }
        Ok(suite)
    }

    /// What makes the suite unfit to grade with. True answers never come from the files, so a missing
    /// one does no harm.
    pub fn errors(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|finding| matches!(finding, Finding::Wrong(_)))
    }

    /// Reads an input, and notes what is wrong with it.
    fn read(&mut self, problem: Problem, path: &Path, answers: &[PathBuf]) -> Option<Case> {
        const LOOSE: &str =
            "not in the strict format (4 lines of 4 numbers, single spaces, LF, nothing else)";
        let name = shown(path);
        if answers.is_empty() {
            self.findings
                .push(Finding::NoAnswerFile(format!("{name}: its answer file is missing")));
        }
        let input = problem.read(path).map_err(|error| self.findings.push(wrong(error))).ok()?;
        self.notes.extend(input.skipped_titles.map(|lines| titles_note(&name, lines)));
        self.findings
            .extend((!input.is_strict).then(|| Finding::Advice(format!("{name}: {LOOSE}"))));
        Some(input.case)
    }
}

fn wrong(error: anyhow::Error) -> Finding {
    Finding::Wrong(format!("{error:#}"))
}

/// Holds the judge's answer file to the truth. As it is the judge's own, it may be UTF-16, and have
/// any judge's blanks.
pub fn check_answer_file(path: &Path, truth: i64) -> Result<()> {
    let reply = File::open(path)
        .and_then(decode)
        .and_then(|text| Reply::read(BufReader::new(text), Blanks::KATTIS));
    let (verdict, reason) = reply.with_context(|| shown(path))?.judge(truth);
    ensure!(
        verdict == Verdict::Accepted,
        "{}: wrong answer file: {}",
        shown(path),
        reason.english()
    );
    Ok(())
}
