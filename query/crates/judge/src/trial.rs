//! Where no name tells what a program is for, the statement's samples do.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use bubble_coach::{Problem, Test};
use bubble_languages::{Submission, Toolchains};
use bubble_locale::sentence;
use rayon::prelude::*;

use crate::class::{Assignment, Class, Contestant, FoundProgram, Problems};
use crate::grading::Task;
use crate::rules::Rules;
use crate::samples::samples;

pub struct Trial<'a> {
    pub problems: &'a Problems,
    pub rules: &'a Rules,
    pub toolchains: &'a Toolchains<'a>,
}

impl Trial<'_> {
    /// Gives each program without a problem the one whose samples it passes, and takes their problem
    /// from those that are for another assignment.
    pub fn sort(&self, class: &mut Class) -> Result<()> {
        class
            .contestants
            .par_iter_mut()
            .with_max_len(1)
            .try_for_each(|one| self.place_unnamed(one))?;
        let others = self.other_assignments(&class.contestants)?;
        if others.is_empty() {
            return Ok(());
        }
        class.contestants.iter_mut().for_each(|one| set_aside(one, &others));
        class.warnings.push(sentence!(
            "These folders seem to hold other assignments, which are not graded: {folders}",
            folders = Vec::from_iter(others).join(", ")
        ));
        Ok(())
    }

    fn place_unnamed(&self, contestant: &mut Contestant) -> Result<()> {
        let mut not_run = Vec::new();
        for submission in std::mem::take(&mut contestant.unnamed) {
            let mut outcomes = self.problems.held().into_iter().map(|problem| {
                Ok::<_, anyhow::Error>((
                    problem,
                    self.passes(&submission, problem, &tests(problem), self.rules)?,
                ))
            });
            match outcomes.find(|outcome| !matches!(outcome, Ok((_, Some(false))))).transpose()? {
                None => contestant.unnamed.push(submission),
                Some((_, None)) => not_run.push(submission),
                Some((problem, Some(_))) => {
                    contestant.remarks.push(sentence!(
                        "{name} names no problem, and is graded for {problem}, whose samples it passes",
                        name = submission.main().name,
                        problem = problem.name()
                    ));
                    contestant.programs.push(FoundProgram { problem, submission });
                }
            }
        }
        // A program that the grader cannot run may solve any problem, so none is marked as missing.
        let mut missing = self.problems.held();
        missing.retain(|&problem| contestant.programs.iter().all(|one| one.problem != problem));
        for submission in not_run {
            let why = sentence!(
                "its name does not say which problem it solves, and the grader could not run it"
            );
            contestant.explain(&submission, why);
            let program = |&problem| FoundProgram { problem, submission: submission.clone() };
            contestant.programs.extend(missing.iter().map(program));
        }
        FoundProgram::put_in_order(&mut contestant.programs);
        Ok(())
    }

    /// The folders in which nobody gets a sample right, and which are of a kind with this contest's:
    /// `Loops`, if several have it and one has `2048` too, or if both have Teams's `Version 1`.
    fn other_assignments(&self, contestants: &[Contestant]) -> Result<BTreeSet<String>> {
        let mut folders = BTreeMap::<&str, Folder>::new();
        for (index, contestant) in contestants.iter().enumerate() {
            for (problem, program) in contestant.submissions() {
                let Some(Assignment { name, has_versions }) = contestant.assignment(program) else {
                    continue;
                };
                let folder = folders.entry(name).or_default();
                folder.owners.insert(index);
                folder.has_versions |= has_versions;
                folder.programs.extend(problem.map(|problem| (problem, program)));
            }
        }
        let may_be_ours = |name: &str, folder: &Folder| {
            folder.may_be_an_assignment() || !self.problems.named_in(name).is_empty()
        };
        let is_beside = |name: &str, folder: &Folder, (other_name, other): (&&str, &Folder)| {
            name != *other_name && may_be_ours(other_name, other) && folder.is_of_a_kind_with(other)
        };
        let mut in_question = Vec::from_iter(folders.iter().filter(|&(name, folder)| {
            folders.iter().any(|other| {
                is_beside(name, folder, other) || is_beside(other.0, other.1, (name, folder))
            })
        }));
        let is_ours =
            in_question.par_iter().map(|(name, folder)| self.is_this_contests(name, folder));
        let mut is_ours = is_ours.collect::<Result<Vec<_>>>()?.into_iter();
        let ours = Vec::from_iter(in_question.extract_if(.., |_| is_ours.next() == Some(true)));
        in_question.retain(|(name, folder)| {
            folder.may_be_an_assignment() && ours.iter().any(|&one| is_beside(name, folder, one))
        });
        Ok(in_question.into_iter().map(|(&name, _)| name.to_owned()).collect())
    }

    fn is_this_contests(&self, name: &str, folder: &Folder) -> Result<bool> {
        // Without `--problem`, a program has a problem only by its name or by the samples.
        if !self.problems.named_in(name).is_empty()
            || folder
                .programs
                .iter()
                .any(|(_, one)| self.problems.only.is_none() || self.is_named(one))
        {
            return Ok(true);
        }
        // One right answer shows an attempt, even after a prompt. The answer 0 proves nothing.
        let rules = Rules { lenient: true, ..self.rules.clone() };
        for &(problem, program) in &folder.programs {
            for test in tests(problem).chunks(1).filter(|test| test[0].truth != 0) {
                if self.passes(program, problem, test, &rules)? != Some(false) {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    fn is_named(&self, program: &Submission) -> bool {
        !self.problems.named_by_path(&program.main().path).is_empty()
    }

    /// Nothing, if the grader cannot run it.
    fn passes(
        &self,
        program: &Submission,
        problem: Problem,
        tests: &[Test],
        rules: &Rules,
    ) -> Result<Option<bool>> {
        Task::new(problem, tests, self.problems.names(problem), rules.clone())
            .passes(program, self.toolchains)
    }
}

/// All the folders of one name in a class.
#[derive(Default)]
struct Folder<'a> {
    /// By their indexes among the contestants.
    owners: BTreeSet<usize>,
    has_versions: bool,
    /// Those that have a problem.
    programs: Vec<(Problem, &'a Submission)>,
}

impl Folder<'_> {
    /// One student's `old` and `final` are no assignments.
    fn may_be_an_assignment(&self) -> bool {
        self.has_versions || self.owners.len() > 1
    }

    fn is_of_a_kind_with(&self, other: &Self) -> bool {
        self.has_versions && other.has_versions || !self.owners.is_disjoint(&other.owners)
    }
}

fn set_aside(contestant: &mut Contestant, others: &BTreeSet<String>) {
    let folder = |contestant: &Contestant, program: &Submission| {
        contestant
            .assignment(program)
            .map(|one| one.name.clone())
            .filter(|name| others.contains(name))
    };
    for program in std::mem::take(&mut contestant.programs) {
        match folder(contestant, &program.submission) {
            None => contestant.programs.push(program),
            Some(_) => contestant.unnamed.push(program.submission),
        }
    }
    for program in contestant.unnamed.clone() {
        if let Some(folder) = folder(contestant, &program) {
            let why = sentence!(
                "it seems to be for another assignment, {folder}, and does not pass the samples",
                folder = folder
            );
            contestant.explain(&program, why);
        }
    }
}

fn tests(problem: Problem) -> Vec<Test> {
    let test = |case| Test { name: String::new(), files: Vec::new(), case, truth: case.truth() };
    samples(problem).into_iter().map(test).collect()
}
