//! How a class of wrong programs fares with the coach: how often a mistake is named, and how small
//! the failing boards are.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use rayon::prelude::*;

use super::class::{self, NAMELESS, Program};
use crate::inquiry::Coach;
use crate::mistakes::Theory;
use crate::number::LastNumber;
use crate::problem::{Problem, Test};
use crate::response::Response;
use crate::suite::generate;
use crate::verdict::Verdict;

/// What a contest has unless the teacher asks for more.
const TESTS: usize = 30;

/// A program that fails, and what the coach has made of it.
struct Diagnosed {
    program: Program,
    names: Vec<String>,
    /// In its smallest failing board, if it printed a wrong number.
    filled_cells: Option<usize>,
    extra_runs: usize,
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

    fn has_board_of_at_most(&self, cells: usize) -> bool {
        self.filled_cells.is_some_and(|filled| filled <= cells)
    }
}

/// The run of a program that ended well and printed this.
fn run(output: String, truth: i64) -> Response {
    let verdict = match output.trim().parse::<i64>() {
        Ok(number) if number == truth => Verdict::Accepted,
        Ok(_) => Verdict::WrongAnswer,
        Err(_) => Verdict::PresentationError,
    };
    let last_number = LastNumber::of(output.as_bytes());
    Response { last_number, printout: output, verdict, ..Response::default() }
}

fn examine_class(problem: Problem, seed: u64) -> Vec<Diagnosed> {
    let cases = generate(problem, TESTS, seed, &|_| {});
    let tests = Vec::from_iter(cases.into_iter().map(|case| Test {
        name: String::new(),
        files: Vec::new(),
        case,
        truth: case.truth(),
    }));
    let coach = Coach::new(problem, &tests, seed);
    let examine = |program: Program| {
        let run_on = |case, truth| run(program.output(case, seed as usize), truth);
        let responses = Vec::from_iter(tests.iter().map(|test| run_on(test.case, test.truth)));
        let extra_runs = AtomicUsize::new(0);
        let run_again = |case, truth| {
            extra_runs.fetch_add(1, Relaxed);
            Ok(run_on(case, truth))
        };
        let findings = coach.examine(&responses, &run_again).unwrap();
        let examined = Diagnosed {
            program,
            names: findings.diagnoses.iter().map(Theory::name).collect(),
            filled_cells: findings.counterexample.map(|found| found.case.filled_cells()),
            extra_runs: extra_runs.into_inner(),
        };
        let Diagnosed { program, names, filled_cells, extra_runs } = &examined;
        let Program { number, mistakes, .. } = program;
        println!(
            "seed {seed}, {number} {mistakes}: {names:?}, {filled_cells:?} cells, {extra_runs} runs"
        );
        (responses.iter().any(|one| one.verdict != Verdict::Accepted)).then_some(examined)
    };
    class::of(problem).into_par_iter().with_max_len(1).filter_map(examine).collect()
}

fn count(class: &[Diagnosed], is_counted: impl Fn(&Diagnosed) -> bool) -> usize {
    class.iter().filter(|one| is_counted(one)).count()
}

fn print_figures(title: &str, class: &[Diagnosed]) {
    let mut runs = Vec::from_iter(class.iter().map(|one| one.extra_runs));
    runs.sort_unstable();
    println!("{title}: {} gradings", class.len());
    println!("  named rightly: {}", count(class, Diagnosed::is_named));
    println!("  named wrongly: {}", count(class, Diagnosed::is_misnamed));
    println!("  with alternatives: {}", count(class, |one| one.names.len() > 1));
    for cells in [1, 4, 10, 16] {
        let within = count(class, |one| one.has_board_of_at_most(cells));
        println!("  with a board of at most {cells} filled cells: {within}");
    }
    println!("  extra runs: median {}, most {}", runs[runs.len() / 2], runs[runs.len() - 1]);
}

#[test]
#[ignore = "the wrong programs take minutes"]
fn nine_in_ten_get_their_mistakes_name_or_a_small_board() {
    for (problem, small) in [(Problem::G2048, 1), (Problem::Bubble, 10)] {
        let class = (1..=3).flat_map(|seed| examine_class(problem, seed));
        let (known, unknown): (Vec<_>, Vec<_>) =
            class.partition(Diagnosed::has_only_known_mistakes);
        print_figures(&format!("{}, known mistakes", problem.name()), &known);
        print_figures(&format!("{}, others", problem.name()), &unknown);
        assert!(known.len() >= 60 && unknown.len() >= 20);
        assert!(10 * count(&known, Diagnosed::is_named) >= 9 * known.len());
        assert!(10 * count(&unknown, |one| one.has_board_of_at_most(small)) >= 9 * unknown.len());
        assert_eq!(count(&known, Diagnosed::is_misnamed), 0);
        assert!(count(&unknown, Diagnosed::is_misnamed) <= 2, "the figure in docs/diagnoses.md");
    }
}
