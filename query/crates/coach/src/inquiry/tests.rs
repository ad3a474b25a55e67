//! The coach, on programs that are functions from a board to what they print.

use std::array::from_fn;
use std::sync::Mutex;
use std::time::Duration;

use bubble_core::{Board, Position};

use super::trials::{MOST_BOARDS, MOST_HANGS, REPEATS};
use super::{Coach, Findings};
use crate::mistakes::{Theory, Variant};
use crate::number::LastNumber;
use crate::problem::{Case, Problem, Test};
use crate::response::Response;
use crate::suite::ENOUGH_TESTS;
use crate::verdict::Verdict;

type Program<'a> = dyn Fn(Case) -> Response + Sync + 'a;

const BOARDS: [&str; 6] = [
    "2434 2244 3322 2333",
    "4424 2344 3433 3222",
    "1111 1111 1111 1111",
    "0200 0344 0440 4430",
    "1013 4144 1344 3442",
    "0224 3043 4434 4440",
];

fn bubble(rows: &str) -> Case {
    Case::Bubble(rows.parse().unwrap())
}

fn position(tiles: &[(usize, u32)]) -> Case {
    let mut all = [0; 16];
    tiles.iter().for_each(|&(cell, tile)| all[cell] = tile);
    Case::G2048(Position::new(all).unwrap())
}

fn bubble_tests() -> Vec<Case> {
    BOARDS.map(bubble).into()
}

fn g2048_tests() -> Vec<Case> {
    vec![position(&[(0, 2), (5, 8), (9, 1024), (10, 8), (15, 4096)]), position(&[(2, 4), (7, 64)])]
}

fn prints(output: impl ToString, case: Case) -> Response {
    let output = output.to_string();
    let verdict = match output.split(' ').next().unwrap().parse::<i64>() {
        Ok(number) if number != case.truth() => Verdict::WrongAnswer,
        Ok(number) if number.to_string() == output => Verdict::Accepted,
        _ => Verdict::PresentationError,
    };
    let last_number = LastNumber::of(output.as_bytes());
    Response { last_number, printout: output, verdict, ..Response::default() }
}

/// The findings, and the further boards that the program was run on.
fn examine(cases: &[Case], program: impl Fn(Case) -> Response + Sync) -> (Findings, Vec<Case>) {
    let test = |&case| Test { name: String::new(), files: Vec::new(), case, truth: case.truth() };
    let tests = Vec::from_iter(cases.iter().map(test));
    let problem = cases[0].problem();
    let responses = Vec::from_iter(cases.iter().map(|&case| program(case)));
    let further = Mutex::new(Vec::new());
    let run_again = |case, _| {
        further.lock().unwrap().push(case);
        Ok(program(case))
    };
    let findings = Coach::new(problem, &tests, 1).examine(&responses, &run_again).unwrap();
    (findings, further.into_inner().unwrap())
}

fn names(findings: &Findings) -> Vec<String> {
    findings.diagnoses.iter().map(Theory::name).collect()
}

fn known(name: &str) -> Variant {
    let mut variants = Problem::ALL.into_iter().flat_map(Variant::all);
    variants.find(|variant| variant.mistake.name == name).unwrap()
}

#[test]
fn a_known_mistake_is_named_and_shown_on_a_small_board() {
    for (name, tests, most_cells) in [
        ("adjacent-only", bubble_tests(), 2),
        ("instant-sweeps", bubble_tests(), 8),
        ("16-bit", g2048_tests(), 1),
        ("equal-tiles-once", g2048_tests(), 2),
    ] {
        let mistake = known(name);
        let (findings, _) = examine(&tests, |case| prints(mistake.output(case).unwrap(), case));
        assert_eq!(names(&findings), [name]);
        let found = findings.counterexample.unwrap();
        assert!(found.case.filled_cells() <= most_cells, "{name}: {}", found.case);
        assert_eq!(found.actual, mistake.output(found.case).unwrap().to_string());
        assert!(mistake.is_caught_by(found.case, found.truth));
        let contrast = found.contrast.unwrap();
        assert!(!mistake.is_caught_by(contrast.case, contrast.truth), "{name}");
    }
}

#[test]
fn rivals_that_both_fit_the_tests_are_told_apart() {
    // Every -1 among these takes exactly six clicks.
    let mut tests = vec![bubble("0000 0200 0020 0000")];
    tests.extend(["4000 0000 0000 0000"; 14].map(bubble));
    let six_for_none = |case: Case| prints(case.truth().rem_euclid(7), case);
    assert_eq!(names(&examine(&tests, six_for_none).0), ["no-minus-one"]);
    let sixth_click = |case: Case| prints(known("limit-6").output(case).unwrap(), case);
    assert_eq!(names(&examine(&tests, sixth_click).0), ["limit-6"]);
}

#[test]
fn a_mistake_that_fits_only_the_tests_is_not_named() {
    for (name, tests) in [("reading-order", bubble_tests()), ("16-bit", g2048_tests())] {
        let mistake = known(name);
        let answer = |case: Case| {
            if tests.contains(&case) { mistake.output(case).unwrap() } else { case.truth() }
        };
        let (findings, further) = examine(&tests, |case| prints(answer(case), case));
        assert_eq!(names(&findings), [""; 0]);
        assert!(tests.contains(&findings.counterexample.unwrap().case));
        assert!(further.len() <= MOST_BOARDS + REPEATS);
    }
}

#[test]
fn a_nameless_mistake_gets_the_same_small_board_every_time() {
    let typo = |case: Case| prints(case.truth() - 90 * i64::from(case.cells().contains(&10)), case);
    let (findings, further) = examine(&g2048_tests(), typo);
    let found = findings.counterexample.unwrap();
    assert!(findings.diagnoses.is_empty() && found.case == position(&[(9, 1024)]));
    assert_eq!(
        found.answers().english(),
        "The right answer is 9216, but the program printed 9126."
    );
    assert!(found.contrast.unwrap().case == position(&[(9, 512)]));
    assert!(examine(&g2048_tests(), typo).1 == further);

    let needs_ten = |case: Case| prints(case.truth() + i64::from(case.filled_cells() >= 10), case);
    let (findings, _) = examine(&bubble_tests(), needs_ten);
    assert_eq!(findings.counterexample.unwrap().case.filled_cells(), 10);
}

#[test]
fn a_constant_must_be_one_on_small_boards_too() {
    let (findings, _) = examine(&bubble_tests(), |case| prints(2, case));
    assert_eq!(names(&findings), ["constant"]);
    assert!(findings.counterexample.unwrap().case == Case::Bubble(Board::EMPTY));

    let gives_up =
        |case: Case| prints(if case.filled_cells() > 2 { -1 } else { case.truth() }, case);
    let (findings, _) = examine(&bubble_tests(), gives_up);
    assert_eq!(names(&findings), [""; 0]);
    assert_eq!(findings.counterexample.unwrap().case.filled_cells(), 3);
}

#[test]
fn a_slow_or_erratic_program_keeps_its_failed_test() {
    let tests = g2048_tests();
    let garbage = Mutex::new(100_000..);
    let (findings, _) =
        examine(&tests, |case| prints(garbage.lock().unwrap().next().unwrap(), case));
    assert!(findings.counterexample.unwrap().case == tests[1]);

    let stuck = Response {
        verdict: Verdict::TimeLimit,
        wall: Duration::from_secs(2),
        ..Response::default()
    };
    let slow = |case: Case| {
        if tests.contains(&case) { prints(case.truth() + 1, case) } else { stuck.clone() }
    };
    let (findings, further) = examine(&tests, slow);
    assert!(findings.counterexample.unwrap().case == tests[1]);
    assert_eq!(further.len(), 3);
}

#[test]
fn only_a_number_that_is_plainly_the_answer_can_be_wrong() {
    let tests = g2048_tests();
    let is_large = |case: Case| i64::from(case.cells().contains(&12));
    let programs: [(&Program, Option<&str>); 6] = [
        (&|case| prints(format!("Enter 16 tiles: {}", case.truth() + 1), case), Some("1")),
        (&|case| prints(format!("{} {}", case.truth() + 7, case.truth() + 1), case), Some("1")),
        (&|case| prints(format!("{} in 3 ms", case.truth() + is_large(case)), case), Some("45057")),
        (&|case| prints(format!("7 {}", case.truth()), case), None),
        (&|case| prints(format!("Score: {}", case.truth()), case), None),
        (&|case| prints(format!("read {:?}", case.cells()), case), None),
    ];
    for (program, actual) in programs {
        let (findings, _) = examine(&tests, program);
        assert_eq!(findings.counterexample.map(|found| found.actual).as_deref(), actual);
    }
}

#[test]
fn a_run_whose_last_number_is_right_is_never_shown_as_a_wrong_number() {
    // It prints its sum after each row, and may have a wrong value for one tile.
    for wrong_tile in [None, Some(10)] {
        let (findings, _) = examine(&g2048_tests(), |case| {
            let so_far = |cells: usize| {
                let rows = from_fn(|cell| if cell < cells { case.cells()[cell] } else { 0 });
                let error = wrong_tile.is_some_and(|tile| rows.contains(&tile));
                (Problem::G2048.case(rows).unwrap().truth() + i64::from(error)).to_string()
            };
            prints([4, 8, 12, 16].map(so_far).join(" "), case)
        });
        let found = findings.counterexample.map(|found| (found.truth, found.actual));
        assert_eq!(found, wrong_tile.map(|_| (9216, "9217".into())));
    }
}

#[test]
fn a_program_that_stops_gets_a_small_board_for_few_time_limits() {
    type Stops = fn(Case) -> bool;
    let faults: [(_, Stops, _); 6] = [
        (g2048_tests(), |_| true, 1),
        (g2048_tests(), |case| case.cells().contains(&0), 1),
        (g2048_tests(), |case| case.cells().contains(&12), 1),
        (bubble_tests(), |_| true, 0),
        (bubble_tests(), |case| case.cells()[0] == 4, 1),
        (bubble_tests(), |case| case.cells()[15] > 0 && case.filled_cells() > 2, 3),
    ];
    for (verdict, words) in [
        (Verdict::RuntimeError, "crashed"),
        (Verdict::TimeLimit, "in time"),
        (Verdict::MemoryLimit, "memory"),
        (Verdict::OutputLimit, "output"),
    ] {
        for (tests, stops, cells) in &faults {
            let stop = Response { verdict, ..Response::default() };
            let (findings, further) =
                examine(
                    tests,
                    |case| {
                        if stops(case) { stop.clone() } else { prints(case.truth(), case) }
                    },
                );
            let found = findings.counterexample.unwrap();
            assert!(stops(found.case) && findings.diagnoses.is_empty());
            assert_eq!(found.case.filled_cells(), *cells, "{verdict}: {}", found.case);
            assert_eq!((found.response.verdict, &found.actual), (verdict, &verdict.to_string()));
            assert!(found.answers().english().contains(words));
            assert!(found.contrast.is_none_or(|near| !stops(near.case)));
            let stopped = further.iter().filter(|&&case| stops(case)).count();
            assert!(verdict != Verdict::TimeLimit || stopped <= MOST_HANGS);
        }
    }
}

#[test]
fn a_wrong_number_is_shown_before_a_stop() {
    let (findings, _) = examine(&g2048_tests(), |case| match case.cells().contains(&12) {
        true => Response { verdict: Verdict::TimeLimit, ..Response::default() },
        false => prints(case.truth() + 1, case),
    });
    assert_eq!(findings.counterexample.unwrap().actual, "1");
}

#[test]
fn right_numbers_are_checked_on_as_many_boards_as_a_full_suite_has() {
    let runs = ENOUGH_TESTS - BOARDS.len();
    for (prompt, diagnoses, runs) in [("", &[][..], 0), ("Clicks: ", &["right-numbers"], runs)] {
        let program = |case: Case| prints(format!("{prompt}{}", case.truth()), case);
        let (findings, further) = examine(&bubble_tests(), program);
        assert_eq!(names(&findings), diagnoses);
        assert!(findings.counterexample.is_none() && further.len() == runs);
    }
}

#[test]
fn an_unrelated_program_gets_no_diagnosis_from_one_test() {
    let programs: [fn([u8; 16]) -> u8; 6] = [
        |_| 3,
        |cells| cells[0] + cells[1],
        |cells| cells[5],
        |cells| cells.into_iter().min().unwrap(),
        |cells| cells.into_iter().max().unwrap(),
        |cells| cells.into_iter().sum::<u8>() % 2,
    ];
    for test in bubble_tests().into_iter().chain(g2048_tests()) {
        for (program, prompt) in programs.iter().flat_map(|one| [(one, ""), (one, "Result: ")]) {
            let run = |case: Case| prints(format!("{prompt}{}", program(case.cells())), case);
            assert_eq!(names(&examine(&[test], run).0), [""; 0], "{test}");
        }
    }
}
