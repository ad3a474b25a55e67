//! Recognises known mistakes by the numbers that a submission printed.
//!
//! A wrong diagnosis is worse than none. So a mistake must explain every number, and must not be
//! one of so many that some were bound to fit.

use std::collections::{BTreeSet, HashSet};

use bubble_core::MAX_CLICKS;

use super::answers::{ANY, Answers, DEEPEST, KnownAnswers, exactly, more_than};
use super::catalogue::{Mistake, Model};
use super::clicks::Clicks;
use super::diagnosis::{Diagnosis, Part};
use super::number::LastNumber;
use super::physics::Physics;
use super::scorer::{ScoreSlip, score};
use super::solver::{Search, WrongSolver};
use super::variant::Variant;
use super::words;
use crate::problem::{Case, Problem, Test};

/// With more alternatives than these, the tests do not tell what is wrong.
const MOST_SINGLES: usize = 6;
const MOST_PAIRS: usize = 4;
/// Bubble has only seven answers, so a few of them fit some wrong search by chance. It takes so
/// many answers, or else so many wrong ones, to name one.
const ENOUGH_ANSWERS: usize = 10;
const ENOUGH_WRONG_ANSWERS: usize = 3;
/// Searches of up to so many clicks cost next to nothing.
const QUICK_DEPTH: u8 = 3;

/// It shares its work between all submissions, and between threads.
pub struct Diagnoser<'a> {
    tests: &'a [Test],
    /// The variants of each mistake.
    mistakes: Vec<Vec<Suspect>>,
    known: KnownAnswers,
}

struct Suspect {
    variant: Variant,
    description: String,
}

/// What one submission answered.
struct Evidence {
    /// For each test, unless the run gave no answer.
    numbers: Vec<Option<LastNumber>>,
    answered: usize,
    wrong: usize,
}

impl<'a> Diagnoser<'a> {
    pub fn new(problem: Problem, tests: &'a [Test]) -> Self {
        let suspect = |variant| Suspect { description: words::description(&variant), variant };
        let suspects = |mistake: &'static Mistake| {
            Vec::from_iter(mistake.all_variants().into_iter().map(suspect))
        };
        let boards = tests.iter().filter_map(|test| match test.case {
            Case::Bubble(board) => Some(board),
            Case::G2048(_) => None,
        });
        Self {
            tests,
            mistakes: Mistake::all(problem).iter().map(suspects).collect(),
            known: KnownAnswers::new(boards.collect()),
        }
    }

    /// The alternatives, of which each alone explains the last numbers `printed` on the tests.
    pub fn diagnose(&self, printed: &[Option<LastNumber>], is_accepted: bool) -> Vec<Diagnosis> {
        if is_accepted || printed.is_empty() || printed.len() != self.tests.len() {
            return Vec::new();
        }
        let evidence = Evidence::new(printed, self.tests);
        let is_complete = evidence.answered == printed.len();
        let is_rounded = evidence.numbers.iter().flatten().any(|number| number.is_rounded);
        if is_complete && evidence.wrong == 0 && !is_rounded {
            return vec![Diagnosis::right_numbers()];
        }
        if let Some(number) = evidence.only_number().filter(|_| evidence.wrong > 0) {
            // A number in the middle of a text is more likely a prompt, and the answer never came.
            let may_be_an_answer = (-1..=6).any(|answer| number.is(answer));
            let is_answer = number.is_alone || number.is_at_the_end && may_be_an_answer;
            return Vec::from_iter((is_complete && is_answer).then(Diagnosis::constant));
        }
        // A slow program is still diagnosed by the answers that it gave, if they say enough.
        if !is_complete
            && (evidence.wrong < ENOUGH_WRONG_ANSWERS || evidence.answered < ENOUGH_ANSWERS)
        {
            return Vec::new();
        }
        let mut found = self.singles(&evidence);
        let mut most = MOST_SINGLES;
        if found.is_empty() && is_complete {
            found = self.pairs(&evidence);
            most = MOST_PAIRS;
        }
        if found.len() > most { Vec::new() } else { found }
    }

    fn singles(&self, evidence: &Evidence) -> Vec<Diagnosis> {
        let diagnose = |suspects: &Vec<Suspect>| {
            self.first_fits(suspects.iter().map(|suspect| [suspect]), evidence)
        };
        self.mistakes.iter().filter_map(diagnose).collect()
    }

    /// It gives up once there are too many.
    fn pairs(&self, evidence: &Evidence) -> Vec<Diagnosis> {
        let mut found = Vec::new();
        for (index, firsts) in self.mistakes.iter().enumerate() {
            let too_slow = |first: &&Suspect| self.needs_too_many_clicks(first, evidence);
            let hopeful = Vec::from_iter(firsts.iter().filter(|first| !too_slow(first)));
            let all = Vec::from_iter(firsts);
            for seconds in &self.mistakes[index + 1..] {
                // Only another mistake in the cascade can make up for needing too many clicks.
                let only_skips_clicks = matches!(seconds[0].variant.model,
                    Model::Bubble(solver) if solver.search.clicks != Clicks::ALL);
                let firsts = if only_skips_clicks { &hopeful } else { &all };
                let pairs = firsts
                    .iter()
                    .flat_map(|&first| seconds.iter().map(move |second| [first, second]));
                found.extend(self.first_fits(pairs, evidence));
                if found.len() > MOST_PAIRS {
                    return found;
                }
            }
        }
        found
    }

    /// The diagnosis, if one of these variants of the same mistakes fits. Where several with
    /// different words do, it has the words of all.
    fn first_fits<'s, const N: usize>(
        &self,
        candidates: impl Iterator<Item = [&'s Suspect; N]>,
        evidence: &Evidence,
    ) -> Option<Diagnosis> {
        let mut first = None;
        let mut descriptions: [Vec<&str>; N] = [const { Vec::new() }; N];
        for suspects in candidates {
            let is_new = |part: usize| !descriptions[part].contains(&&*suspects[part].description);
            let models = suspects.map(|suspect| suspect.variant.model);
            if !(0..N).any(is_new) || !self.fits(&models, evidence) {
                continue;
            }
            first.get_or_insert(suspects);
            for (descriptions, suspect) in descriptions.iter_mut().zip(suspects) {
                if !descriptions.contains(&&*suspect.description) {
                    descriptions.push(&suspect.description);
                }
            }
        }
        let suspects = first?;
        let parts = suspects.iter().zip(descriptions).map(|(suspect, descriptions)| Part {
            name: suspect.variant.mistake.name,
            description: descriptions.join(", or "),
            advice: suspect.variant.mistake.advice,
        });
        let solver = solver_with(&suspects.map(|suspect| suspect.variant.model));
        Some(Diagnosis { parts: parts.collect(), solver })
    }

    /// Whether a program with all these mistakes prints these numbers.
    fn fits(&self, models: &[Model], evidence: &Evidence) -> bool {
        match models[0] {
            Model::Bubble(_) => {
                solver_with(models).is_some_and(|one| self.solver_fits(one, evidence))
            }
            Model::G2048(_) => self.score_fits(models, evidence),
        }
    }

    fn score_fits(&self, models: &[Model], evidence: &Evidence) -> bool {
        let slips = Vec::from_iter(models.iter().filter_map(|model| match model {
            Model::G2048(slip) => Some(*slip),
            Model::Bubble(_) => None,
        }));
        let is_rounded = evidence.numbers.iter().flatten().any(|number| number.is_rounded);
        let mut tests = self.tests.iter().zip(&evidence.numbers);
        is_rounded == slips.contains(&ScoreSlip::PrintsFloat)
            && tests.all(|(test, number)| match (test.case, number) {
                (Case::G2048(position), Some(number)) => number.is(score(&slips, position.tiles())),
                _ => true,
            })
    }

    fn solver_fits(&self, solver: WrongSolver, evidence: &Evidence) -> bool {
        let says_enough =
            evidence.answered >= ENOUGH_ANSWERS || evidence.wrong >= ENOUGH_WRONG_ANSWERS;
        if evidence.wrong == 0 || solver.search != Search::RIGHT && !says_enough {
            return false;
        }
        evidence.numbers_for_no_solution(solver).into_iter().any(|no_solution| {
            let allowed = self.allowed(solver, no_solution, evidence);
            self.known.fit(solver.search, &allowed, DEEPEST)
        })
    }

    /// Whether the suspect's cascade, with every click to choose from, already needs more clicks
    /// than the submission printed on some test.
    fn needs_too_many_clicks(&self, suspect: &Suspect, evidence: &Evidence) -> bool {
        let Model::Bubble(solver) = suspect.variant.model else { return false };
        let at_most = |number: &Option<LastNumber>| match number.and_then(clicks_in) {
            Some(clicks) => !more_than(clicks),
            None => ANY,
        };
        let allowed = Vec::from_iter(evidence.numbers.iter().map(at_most));
        solver.search.physics != Physics::TRUE
            && !self.known.fit(solver.search, &allowed, QUICK_DEPTH)
    }

    /// For each test, the results of its search with which the solver prints the submission's number.
    fn allowed(&self, solver: WrongSolver, no_solution: i64, evidence: &Evidence) -> Vec<Answers> {
        let allowed = |(test, number): (&Test, &Option<LastNumber>)| {
            let Some(number) = *number else { return ANY };
            if solver.never_zero && test.truth == 0 {
                // It counts from one, or clicks a cell until that bursts, or finds nothing.
                let is_usual = [1, 5, no_solution].into_iter().any(|usual| number.is(usual));
                return if is_usual { ANY } else { 0 };
            }
            let solved = clicks_in(number).filter(|&clicks| clicks <= solver.limit);
            let unsolved = if number.is(no_solution) { more_than(solver.limit) } else { 0 };
            solved.map_or(0, exactly) | unsolved
        };
        self.tests.iter().zip(&evidence.numbers).map(allowed).collect()
    }
}

/// The Bubble solver with all these mistakes, if one program can have them.
fn solver_with(models: &[Model]) -> Option<WrongSolver> {
    models.iter().try_fold(WrongSolver::RIGHT, |solver, model| match model {
        Model::Bubble(other) => solver.and(*other),
        Model::G2048(_) => None,
    })
}

fn clicks_in(number: LastNumber) -> Option<u8> {
    u8::try_from(number.integer()?).ok().filter(|&clicks| clicks <= DEEPEST)
}

impl Evidence {
    fn new(printed: &[Option<LastNumber>], tests: &[Test]) -> Self {
        // A run that ends where another went on to its answer has printed only a prompt.
        let prompts: HashSet<u64> =
            printed.iter().flatten().filter_map(|number| number.previous_fingerprint()).collect();
        let mut evidence = Self { numbers: Vec::new(), answered: 0, wrong: 0 };
        for (number, test) in printed.iter().zip(tests) {
            let is_wrong = |number: &LastNumber| !number.is(test.truth);
            let answer =
                number.filter(|one| !is_wrong(one) || !prompts.contains(&one.fingerprint()));
            evidence.answered += usize::from(answer.is_some());
            evidence.wrong += usize::from(answer.as_ref().is_some_and(is_wrong));
            evidence.numbers.push(answer);
        }
        evidence
    }

    /// The number that all answers are, if there are several.
    fn only_number(&self) -> Option<LastNumber> {
        let mut answers = self.numbers.iter().flatten();
        let first = *answers.next()?;
        let integer = first.integer()?;
        (self.answered > 1 && answers.all(|number| number.is(integer))).then_some(first)
    }

    /// What the submission may be printing where it finds no solution, if it is this solver.
    fn numbers_for_no_solution(&self, solver: WrongSolver) -> BTreeSet<i64> {
        if !solver.never_minus_one {
            return BTreeSet::from([-1]);
        }
        let printed: BTreeSet<i64> =
            self.numbers.iter().flatten().filter_map(|number| number.integer()).collect();
        let is_possible = !printed.contains(&-1) && printed.len() <= usize::from(MAX_CLICKS) + 2;
        if is_possible { printed } else { BTreeSet::new() }
    }
}
