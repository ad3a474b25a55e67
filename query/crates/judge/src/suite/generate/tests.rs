//! Suites against the known mistakes, and against some that were kept out of the picking.

use std::collections::{BTreeSet, HashMap, HashSet};

use bubble_core::bubble::rules::Grid;
use bubble_core::bubble::symmetry::Symmetry;
use bubble_core::{Board, Cell, Solver};

use super::{ENOUGH_TESTS, generate};
use crate::mistakes::{Diagnoser, LastNumber, Mistake, Variant};
use crate::problem::Test;
use crate::problem::{Case, Problem};

fn suite(problem: Problem, count: usize, seed: u64) -> Vec<(Case, i64)> {
    let cases = generate(problem, count, seed, &|_| {}).into_iter();
    let mut tests =
        Vec::from_iter(cases.map(|case| (case, case.answer(&Solver::without_table()).unwrap())));
    tests.sort_by_key(|&(_, truth)| truth.cast_unsigned());
    tests
}

#[test]
fn a_suite_of_14_covers_every_answer_and_catches_every_known_mistake() {
    for (problem, seed) in [(Problem::Bubble, 2), (Problem::Bubble, 3), (Problem::G2048, 2)] {
        let tests = suite(problem, ENOUGH_TESTS, seed);
        let answers = BTreeSet::from_iter(tests.iter().map(|&(_, truth)| truth));
        assert!(problem == Problem::G2048 || answers.into_iter().eq(-1..=5));
        for variant in Variant::all(problem) {
            assert!(
                tests.iter().any(|&(case, truth)| variant.is_caught_by(case, truth)),
                "{}",
                variant.mistake.name
            );
        }
    }
}

#[test]
fn the_first_2048_test_has_few_tiles() {
    for seed in 0..10 {
        let first = generate(Problem::G2048, 30, seed, &|_| {})[0];
        let Case::G2048(position) = first else { unreachable!() };
        assert!(position.tiles().iter().filter(|&&tile| tile > 0).count() <= 8, "{first}");
    }
}

#[test]
fn thirty_tests_tell_common_mistakes_from_all_others() {
    let names = [
        "adjacent-only",
        "surplus-passes",
        "no-empty-click",
        "limit-4",
        "empty-board",
        "16-bit",
        "counts-twos",
    ];
    for problem in Problem::ALL {
        let test = |(case, truth)| Test { name: String::new(), files: Vec::new(), case, truth };
        let tests = Vec::from_iter(suite(problem, 30, 0).into_iter().map(test));
        let diagnoser = Diagnoser::new(problem, &tests);
        for mistake in Mistake::all(problem).iter().filter(|mistake| names.contains(&mistake.name))
        {
            let variant = mistake.variants().next().unwrap();
            let printed =
                |test: &Test| LastNumber::of(variant.output(test.case)?.to_string().as_bytes());
            let found = diagnoser.diagnose(&Vec::from_iter(tests.iter().map(printed)), false);
            assert_eq!(Vec::from_iter(found.iter().map(|one| one.name())), [mistake.name]);
        }
    }
}

const HEADINGS: [(i32, i32); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

fn step(cell: usize, (down, right): (i32, i32)) -> Option<usize> {
    let row = cell as i32 / 4 + down;
    let column = cell as i32 % 4 + right;
    ((0..4).contains(&row) && (0..4).contains(&column)).then(|| (4 * row + column) as usize)
}

/// Simulators as a hurried contestant writes them. None is in the catalogue.
fn careless_click(slip: &str, mut grid: Grid, clicked: usize) -> Grid {
    grid[clicked] += 1;
    let mut drops = Vec::<(usize, (i32, i32))>::new();
    let mut burst_cells = HashSet::new();
    for second in 0.. {
        let full = Vec::from_iter((0..16).filter(|&cell| grid[cell] >= 5));
        for &cell in full.iter().take(if slip == "one burst a second" { 1 } else { 16 }) {
            grid[cell] = 0;
            burst_cells.insert(cell);
            for heading in HEADINGS {
                let mut line = std::iter::successors(step(cell, heading), |&at| step(at, heading));
                let target = line.clone().find(|&at| grid[at] > 0);
                match slip {
                    "waves, one cell after another" => {
                        target.into_iter().for_each(|at| grid[at] += 1)
                    }
                    "neighbours burst at once" if target.is_some() && target == line.next() => {
                        grid[target.unwrap()] += 1
                    }
                    _ => drops.push((cell, heading)),
                }
            }
        }
        if slip == "neighbours burst at once" && grid.iter().any(|&cell| cell >= 5) {
            continue;
        }
        drops.truncate(if slip == "room for 12 drops" { 12 } else { usize::MAX });
        if drops.is_empty() && grid.iter().all(|&cell| cell < 5)
            || slip == "ten seconds" && second == 10
        {
            break;
        }
        let mut absorbed = false;
        drops.retain_mut(|(cell, heading)| {
            for _ in 0..if slip == "two cells a second" { 2 } else { 1 } {
                let Some(to) = step(*cell, *heading) else { return false };
                if slip == "burst cells stay walls" && burst_cells.contains(&to) {
                    return false;
                }
                *cell = to;
                if grid[to] > 0 {
                    grid[to] += 1;
                    absorbed = true;
                    return false;
                }
            }
            true
        });
        if slip == "stops when nothing is hit" && !absorbed {
            break;
        }
    }
    grid
}

/// The answer of a careless solver, as long as that is at most `limit`.
fn careless_answer(slip: &str, grid: Grid, limit: i64) -> Option<i64> {
    let click = |grid: Grid, cell: usize| match slip.starts_with("never") {
        true => Board::new(grid).unwrap().click(Cell::all().nth(cell).unwrap()).cells(),
        false => careless_click(slip, grid, cell),
    };
    let mut level = HashSet::from([(grid, 16)]);
    for clicks in 0..=limit {
        if level.iter().any(|(grid, _)| *grid == [0; 16]) {
            return Some(clicks);
        }
        let successors = |(grid, last): (Grid, usize)| {
            let is_tried = |&cell: &usize| match slip {
                "never the last row" => cell < 12,
                "never the centre" => ![5, 6, 9, 10].contains(&cell),
                "never twice in a row" => cell != last,
                "never a 2" => grid[cell] != 2,
                "never below 3" => grid[cell] >= 3,
                _ => true,
            };
            let mut next =
                Vec::from_iter((0..16).filter(is_tried).map(|cell| (click(grid, cell), cell)));
            next.sort_by_key(|(grid, _)| grid.iter().sum::<u8>());
            next.into_iter().take(if slip == "never more than the best six" { 6 } else { 16 })
        };
        level = level.into_iter().filter(|_| clicks < limit).flat_map(successors).collect();
    }
    None
}

const UNKNOWN: [&str; 14] = [
    "one burst a second",
    "waves, one cell after another",
    "neighbours burst at once",
    "room for 12 drops",
    "ten seconds",
    "two cells a second",
    "burst cells stay walls",
    "stops when nothing is hit",
    "never the last row",
    "never the centre",
    "never twice in a row",
    "never a 2",
    "never below 3",
    "never more than the best six",
];

/// How often each unknown solver passes, in eight orientations on each suite. Tests whose answer is
/// -1 are left out, as they are slow.
fn passes(count: usize, seeds: std::ops::Range<u64>) -> HashMap<&'static str, usize> {
    let mut passes = HashMap::new();
    for seed in seeds {
        let tests = suite(Problem::Bubble, count, seed);
        for (slip, symmetry) in
            UNKNOWN.into_iter().flat_map(|slip| Symmetry::all().map(move |one| (slip, one)))
        {
            let is_right = |&(case, truth): &(Case, i64)| {
                let Case::Bubble(board) = case else { unreachable!() };
                truth < 0
                    || careless_answer(slip, symmetry.rearrange(board.cells()), truth)
                        == Some(truth)
            };
            if tests.iter().all(is_right) {
                *passes.entry(slip).or_default() += 1;
            }
        }
    }
    passes
}

#[test]
fn thirty_tests_catch_mistakes_that_the_picking_never_saw() {
    assert_eq!(passes(30, 1..3), HashMap::new());
    let right = suite(Problem::Bubble, 3, 1).into_iter().all(|(case, truth)| {
        matches!(case, Case::Bubble(board) if careless_answer("no slip", board.cells(), 3) == Some(truth))
    });
    assert!(right);
}

#[test]
#[ignore = "a measurement, which takes minutes"]
fn unknown_mistakes_seldom_pass() {
    for (count, most) in [(ENOUGH_TESTS, 50), (30, 10)] {
        let passes = passes(count, 0..100);
        let total: usize = passes.values().sum();
        println!("{count} tests: {total} of {} pass: {passes:?}", 100 * 8 * UNKNOWN.len());
        assert!(total <= most);
    }
}
