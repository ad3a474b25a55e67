//! How often a class of wrong programs gets its mistakes named. The programs are model-written, and
//! share no code with the models that diagnose them.

mod cascades;
mod class;
mod scores;
mod searches;

use bubble_core::Solver;
use bubble_judge::mistakes::{Diagnoser, Diagnosis, LastNumber};
use bubble_judge::problem::{Problem, Test};
use bubble_judge::suite::generate::generate;
use rayon::prelude::*;

use crate::class::{NAMELESS, Program};

/// What a contest has unless the teacher asks for more.
const TESTS: usize = 30;

/// A program that fails, and the alternatives that it is told.
struct Diagnosed {
    program: Program,
    names: Vec<String>,
}

impl Diagnosed {
    fn has_only_known_mistakes(&self) -> bool {
        !self.program.mistakes.contains(NAMELESS)
    }

    /// Whether an alternative holds only mistakes that the program has. One of a pair may be
    /// enough to explain its output.
    fn is_named(&self) -> bool {
        let has = |mistake: &str| self.program.mistakes.split('+').any(|own| own == mistake);
        self.names.iter().any(|name| name.split('+').all(has))
    }

    fn is_misnamed(&self) -> bool {
        !self.names.is_empty() && !self.is_named()
    }

    fn summary(&self) -> String {
        format!("{} {}: {:?}", self.program.number, self.program.mistakes, self.names)
    }
}

fn diagnose_class(problem: Problem, seed: u64) -> Vec<Diagnosed> {
    let solver = Solver::without_table();
    let cases = generate(problem, TESTS, seed, &|_| {});
    let tests = Vec::from_iter(cases.into_iter().map(|case| Test {
        name: String::new(),
        files: Vec::new(),
        case,
        truth: case.answer(&solver).unwrap(),
    }));
    let diagnoser = Diagnoser::new(problem, &tests);
    let diagnose = |program: Program| {
        let outputs = tests.iter().map(|test| program.output(test.case, seed as usize));
        let printed = Vec::from_iter(outputs.map(|output| LastNumber::of(output.as_bytes())));
        let diagnoses = diagnoser.diagnose(&printed, false);
        Diagnosed { program, names: diagnoses.iter().map(Diagnosis::name).collect() }
    };
    class::of(problem).into_par_iter().map(diagnose).collect()
}

#[test]
#[ignore = "the wrong programs take minutes"]
fn nine_in_ten_are_named_and_hardly_any_wrongly() {
    for problem in Problem::ALL {
        let class = Vec::from_iter((1..=3).flat_map(|seed| diagnose_class(problem, seed)));
        let known = Vec::from_iter(class.iter().filter(|one| one.has_only_known_mistakes()));
        let unnamed = known.iter().filter(|one| !one.is_named());
        let unnamed = Vec::from_iter(unnamed.map(|one| one.summary()));
        let misnamed = class.iter().filter(|one| one.is_misnamed());
        let misnamed = Vec::from_iter(misnamed.map(Diagnosed::summary));
        println!(
            "{}: {} of {} with known mistakes not named: {unnamed:#?}",
            problem.name(),
            unnamed.len(),
            known.len()
        );
        println!("{} of all {} named wrongly: {misnamed:#?}", misnamed.len(), class.len());
        assert!(known.len() >= 60);
        assert!(10 * unnamed.len() <= known.len());
        assert!(50 * misnamed.len() <= class.len());
    }
}
