//! Finds the programs among one contestant's files.

use std::collections::HashSet;

use super::problems::Problems;
use super::unused::{self, Reason};
use crate::problem::Problem;
use crate::sentence;
use crate::source::{Files, HandedIn, Language, Submission};

/// One attempt at a problem.
pub struct Program {
    pub problem: Problem,
    pub submission: Submission,
}

/// The programs, and the files that are in none of them, each with the reason.
pub fn find<'a>(
    handed_in: &'a [HandedIn],
    problems: &Problems,
) -> (Vec<Program>, Vec<(&'a HandedIn, Reason)>) {
    let files = Files::new(handed_in);
    let mut programs = Vec::<Program>::new();
    let mut used = HashSet::new();
    let (mains, others): (Vec<_>, Vec<_>) =
        (0..handed_in.len()).partition(|&index| files.has_main(index));
    for index in mains.into_iter().chain(others) {
        if used.contains(&index) && !files.has_main(index) {
            continue;
        }
        let Some((submission, parts)) = files.program(index) else { continue };
        let Some(problem) = problem_of(&parts, handed_in, problems) else { continue };
        // A source without `main` is tried if there is nothing better, so that its author gets the
        // compiler's message. Any Python file can be run.
        let is_worth_trying = files.has_main(index)
            || submission.language == Language::Python
                && !submission.main().bytes.trim_ascii().is_empty()
            || programs.iter().all(|program| program.problem != problem);
        if is_worth_trying {
            programs.push(Program { problem, submission });
            used.extend(parts);
        }
    }
    let why_unused = |index: usize| {
        let name = &handed_in[index].name;
        if Language::of(name).is_none() {
            return unused::not_a_source(&handed_in[index], problems);
        }
        match (files.read(index), problems.of_source(name)) {
            (Err(error), _) => unused::unreadable(error),
            (_, Err(why)) => why.into(),
            _ => sentence!("it has no main program, and no other source uses it").into(),
        }
    };
    let left_over = (0..handed_in.len()).filter(|index| !used.contains(index));
    (programs, left_over.map(|index| (&handed_in[index], why_unused(index))).collect())
}

/// That of the main file. If its name says nothing, as `Main.java` does, that of its parts.
fn problem_of(parts: &[usize], handed_in: &[HandedIn], problems: &Problems) -> Option<Problem> {
    let main = &handed_in[parts[0]].name;
    problems.of_source(main).ok().or_else(|| {
        let mut named =
            parts.iter().flat_map(|&index| problems.named_by_path(&handed_in[index].name));
        let problem = named.next()?;
        (problems.only.is_none() && named.all(|other| other == problem)).then_some(problem)
    })
}
