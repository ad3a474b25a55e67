//! Suites against the known mistakes, and against some that were kept out of the picking.

mod careless;
mod forgetful;
mod mutants;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use bubble_core::Board;
use bubble_core::bubble::search;
use bubble_core::bubble::symmetry::Symmetry;
use rayon::prelude::*;

use self::mutants::Mutant;
use super::bubble::Slot;
use super::{ENOUGH_TESTS, Random, bubble, generate};
use crate::mistakes::{Diagnoser, Mistake, Record, Variant};
use crate::number::LastNumber;
use crate::problem::{Case, Problem, Test};
use crate::response::Response;

/// Boards and their answers. The first 14 of 30 are the suite of 14 of the same seed.
type BubbleSuite = Vec<(Board, i64)>;

fn thirty_tests(seed: u64) -> BubbleSuite {
    let cases = bubble::find(30, &mut Random::new(seed), &|_| {}).into_iter();
    cases.map(|case| (Board::new(case.cells()).unwrap(), case.truth())).collect()
}

/// Making a suite takes longer than any test of it, so the tests share them.
static ONE_SUITE: LazyLock<[BubbleSuite; 1]> = LazyLock::new(|| [thirty_tests(2)]);
static TEN_SUITES: LazyLock<Vec<BubbleSuite>> =
    LazyLock::new(|| (0..10).map(thirty_tests).collect());
static HUNDRED_SUITES: LazyLock<Vec<BubbleSuite>> =
    LazyLock::new(|| TEN_SUITES.iter().cloned().chain((10..100).map(thirty_tests)).collect());

/// Wrong solvers are quickest on the short boards.
fn shortest_first<T: Copy>(tests: &[(T, i64)]) -> Vec<(T, i64)> {
    let mut tests = tests.to_vec();
    tests.sort_by_key(|&(_, truth)| truth.cast_unsigned());
    tests
}

fn assert_every_known_mistake_is_caught(problem: Problem, tests: &[(Case, i64)]) {
    let tests = shortest_first(tests);
    for variant in Variant::all(problem) {
        let is_caught = tests.iter().any(|&(case, truth)| variant.is_caught_by(case, truth));
        assert!(is_caught, "{}", variant.mistake.name);
    }
}

fn assert_is_fair_and_complete(suite: &BubbleSuite) {
    for answer in -1..=5 {
        assert!(suite[..ENOUGH_TESTS].iter().any(|test| test.1 == answer), "{answer}");
        assert!(suite.iter().filter(|test| test.1 == answer).count() <= 7, "{answer}");
    }
    let cases = suite[..ENOUGH_TESTS].iter().map(|&(board, truth)| (Case::Bubble(board), truth));
    assert_every_known_mistake_is_caught(Problem::Bubble, &Vec::from_iter(cases));
}

#[test]
fn fourteen_bubble_tests_have_every_answer_and_catch_every_known_mistake() {
    assert_is_fair_and_complete(&ONE_SUITE[0]);
}

#[test]
fn fourteen_2048_tests_catch_every_known_mistake_and_the_first_has_few_tiles() {
    for seed in 0..3 {
        let cases = generate(Problem::G2048, ENOUGH_TESTS, seed, &|_| {});
        let tests = Vec::from_iter(cases.iter().map(|&case| (case, case.truth())));
        assert_every_known_mistake_is_caught(Problem::G2048, &tests);
        let Case::G2048(first) = cases[0] else { unreachable!() };
        assert!(first.tiles().iter().filter(|&&tile| tile > 0).count() <= 8, "{first}");
    }
}

#[test]
fn thirty_tests_tell_common_mistakes_from_all_others() {
    let names =
        "adjacent-only surplus-passes no-empty-click limit-4 empty-board 16-bit counts-twos";
    let boards = Vec::from_iter(ONE_SUITE[0].iter().map(|&(board, _)| Case::Bubble(board)));
    let positions = generate(Problem::G2048, 30, 0, &|_| {});
    for (problem, cases) in Problem::ALL.into_iter().zip([boards, positions]) {
        let test =
            |case: Case| Test { name: String::new(), files: Vec::new(), case, truth: case.truth() };
        let tests = Vec::from_iter(cases.into_iter().map(test));
        let diagnoser = Diagnoser::new(problem);
        let is_common = |mistake: &&Mistake| names.split(' ').any(|name| name == mistake.name);
        for mistake in Mistake::all(problem).iter().filter(is_common) {
            let variant = mistake.variants().next().unwrap();
            let printed =
                |test: &Test| LastNumber::of(variant.output(test.case)?.to_string().as_bytes());
            let runs = tests
                .iter()
                .map(|test| Response { last_number: printed(test), ..Response::default() });
            let record = Record::new(&tests, &Vec::from_iter(runs));
            let fitting = diagnoser.singles().filter(|&theory| diagnoser.fits(theory, &record));
            assert_eq!(
                BTreeSet::from_iter(fitting.map(|one| one.name())),
                [mistake.name.into()].into()
            );
        }
    }
}

#[test]
fn no_answer_has_more_than_7_tests_in_30_at_any_count() {
    let mut with_answer = [0; 7];
    for (count, slot) in (1..1000_usize).zip(bubble::slots()) {
        let clicks = match slot {
            Slot::EmptyBoard => 0,
            Slot::EmptyClick => 2,
            Slot::Picked(clicks) => clicks,
            Slot::Trap(_) => 3,
            Slot::FourClicks => 4,
            Slot::FiveClicks | Slot::Detour => 5,
            Slot::SixClicks => 6,
        };
        with_answer[usize::from(clicks)] += 1;
        assert!(with_answer.iter().all(|&tests| tests <= (7 * count).div_ceil(30)), "{count}");
    }
}

#[test]
fn any_board_gives_every_pair_of_cells_every_pair_of_values_equally_often() {
    let mut random = Random::new(1);
    let boards = Vec::from_iter((0..25_000).map(|_| random.any_board().cells()));
    for (first, second) in (0..16).flat_map(|second| (0..second).map(move |first| (first, second)))
    {
        let mut times = [0; 25];
        boards.iter().for_each(|cells| times[usize::from(5 * cells[first] + cells[second])] += 1);
        // Five standard deviations.
        assert!(times.iter().all(|times| (845..=1155).contains(times)), "{first} {second}");
    }
}

/// For each slip that ever passes, the trials in which it does: eight orientations on the first
/// `count` tests of each suite. Tests whose answer is -1 are left out, as they are slow.
fn passes_of_slips(suites: &[BubbleSuite], count: usize) -> BTreeMap<&'static str, usize> {
    let passes = |slip: &'static str| {
        let trials = suites.iter().flat_map(|suite| Symmetry::all().map(move |one| (suite, one)));
        let passed = trials.filter(|(suite, symmetry)| {
            shortest_first(&suite[..count]).iter().all(|&(board, truth)| {
                truth < 0
                    || careless::answer(slip, symmetry.rearrange(board.cells()), truth) == truth
            })
        });
        (slip, passed.count())
    };
    careless::SLIPS.into_par_iter().map(passes).filter(|&(_, passes)| passes > 0).collect()
}

/// For each ranking, the suites on whose first `count` tests a search of 300 boards is right.
fn passes_of_beams(suites: &[BubbleSuite], count: usize) -> BTreeMap<&'static str, usize> {
    let passes = |(name, rank)| {
        // It clicks by the true rules, so it is right where there is no solution.
        let is_right = |&(board, truth): &(Board, i64)| {
            truth < 0 || careless::beam_answer(rank, 300, board, truth) == Some(truth)
        };
        (name, suites.iter().filter(|suite| suite[..count].iter().all(is_right)).count())
    };
    careless::RANKINGS.into_par_iter().map(passes).collect()
}

#[test]
fn thirty_tests_catch_mistakes_that_the_picking_never_saw() {
    assert_eq!(passes_of_slips(&*ONE_SUITE, 30), BTreeMap::new());
    let beams = passes_of_beams(&*ONE_SUITE, 30);
    assert_eq!(BTreeSet::from_iter(beams.values()), [&0].into(), "{beams:?}");
}

#[test]
fn the_careless_solvers_are_right_without_a_slip_or_a_limit() {
    for &(board, truth) in &ONE_SUITE[0][..4] {
        assert_eq!(careless::answer("no slip", board.cells(), truth), truth);
        assert_eq!(careless::beam_answer(|_| 0, usize::MAX, board, truth), Some(truth));
    }
}

#[test]
#[ignore = "a measurement, which takes minutes"]
fn unknown_mistakes_seldom_pass() {
    let trials = HUNDRED_SUITES.len() * 8 * careless::SLIPS.len();
    let totals = [ENOUGH_TESTS, 30].map(|count| {
        let passes = passes_of_slips(&HUNDRED_SUITES, count);
        let total: usize = passes.values().sum();
        println!("{count} tests: {total} of {trials} pass: {passes:?}");
        total
    });
    assert_eq!(totals, [34, 0], "the figures in docs/tests.md");
    HUNDRED_SUITES.iter().for_each(assert_is_fair_and_complete);
}

#[test]
#[ignore = "a measurement, which takes minutes"]
fn unknown_mistakes_that_keep_300_boards_pass_at_most_one_suite_in_20() {
    let [fourteen, thirty] =
        [ENOUGH_TESTS, 30].map(|count| passes_of_beams(&HUNDRED_SUITES, count));
    println!("suites of 100 that pass\n14 tests: {fourteen:?}\n30 tests: {thirty:?}");
    assert!(thirty.values().all(|&passes| 20 * passes <= HUNDRED_SUITES.len()));
}

/// For each search that ever passes, the trials in which it does: eight orders of the cells on each
/// suite. They click by the true rules, so they are right where there is no solution.
fn passes_of_forgetful_searches(suites: &[BubbleSuite]) -> BTreeMap<&'static str, usize> {
    let passes = |(name, finds): (_, forgetful::Search)| {
        let trials = suites.iter().flat_map(|suite| Symmetry::all().map(move |one| (suite, one)));
        let passed = trials.filter(|(suite, symmetry)| {
            shortest_first(suite).iter().all(|&(board, truth)| {
                truth < 0 || finds(Board::new(symmetry.rearrange(board.cells())).unwrap(), truth)
            })
        });
        (name, passed.count())
    };
    forgetful::SEARCHES.into_par_iter().map(passes).filter(|&(_, passes)| passes > 0).collect()
}

#[test]
fn thirty_tests_catch_searches_that_forget_boards() {
    assert_eq!(passes_of_forgetful_searches(&*ONE_SUITE), BTreeMap::new());
    for &(board, truth) in ONE_SUITE[0].iter().filter(|test| (0..=3).contains(&test.1)) {
        assert!(forgetful::RIGHT.iter().all(|finds| finds(board, truth)), "{board}");
    }
}

#[test]
#[ignore = "a measurement, which takes minutes"]
fn unknown_mistakes_that_forget_boards_pass_no_suite() {
    assert_eq!(passes_of_forgetful_searches(&TEN_SUITES), BTreeMap::new());
}

/// For each wrong mutant, the suites that it passes. It is wrong if it fails the first suite, a short
/// test of another, or one of so many `other_boards`.
fn passes_of_wrong_mutants(
    mutants: Vec<Mutant>,
    suites: &[BubbleSuite],
    other_boards: usize,
) -> BTreeMap<Mutant, usize> {
    let mut random = Random::new(1);
    let boards = std::iter::repeat_with(|| random.varied_board());
    let short = boards.filter_map(|board| Some((board, search::fewest_clicks(board, 3)?.into())));
    let short_tests = suites.iter().flatten().copied().filter(|test| (0..=3).contains(&test.1));
    let others = Vec::from_iter(short.take(other_boards).chain(short_tests));
    let is_right_on = |mutant, tests: &[(Board, i64)]| {
        let is_right =
            |&(board, truth): &(Board, i64)| mutants::answer(mutant, board.cells()) == Some(truth);
        shortest_first(tests).iter().all(is_right)
    };
    assert!(is_right_on(None, &suites[0]) && is_right_on(None, &others));
    let passes = |mutant| {
        let is_wrong =
            !is_right_on(Some(mutant), &suites[0]) || !is_right_on(Some(mutant), &others);
        let passed = suites.iter().filter(|suite| is_right_on(Some(mutant), suite));
        is_wrong.then(|| (mutant, passed.count()))
    };
    mutants.into_par_iter().with_max_len(1).filter_map(passes).collect()
}

#[test]
fn thirty_tests_catch_the_mutants_that_random_boards_catch() {
    // To be quick, this takes one mutant in ten, and only the short tests.
    let mut suite = ONE_SUITE[0].clone();
    suite.retain(|test| (0..=3).contains(&test.1));
    let passes =
        passes_of_wrong_mutants(Mutant::all().into_iter().step_by(10).collect(), &[suite], 20);
    assert!(passes.len() > 10 && passes.values().all(|&passes| passes == 0), "{passes:?}");
}

#[test]
#[ignore = "a measurement, which takes minutes"]
fn unknown_mistakes_of_one_token_pass_at_most_two_suites_in_ten() {
    let mut passes = passes_of_wrong_mutants(Mutant::all(), &TEN_SUITES, 1000);
    println!("{} of {} mutants are wrong", passes.len(), Mutant::all().len());
    passes.retain(|_, passes| *passes > 0);
    println!("suites of 10 that they pass: {passes:?}");
    assert!(passes.values().all(|&passes| passes <= 2));
}
