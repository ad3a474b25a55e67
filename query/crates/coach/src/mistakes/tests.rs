//! The wrong solvers are wrong in just the known ways.

use bubble_core::bubble::search;
use bubble_core::bubble::symmetry::Symmetry;
use bubble_core::testing::{boards, seeded};
use bubble_core::{Board, Cell};
use bubble_input::Reader;
use proptest::prelude::*;
use rayon::prelude::*;

use super::solver::WrongSolver;
use super::{Mistake, Variant, scorer};
use crate::problem::{Case, Problem};

impl WrongSolver {
    /// What it prints. Where its mistake leaves a choice, this is the usual one.
    fn answer(self, board: Board) -> i64 {
        let mut tried = u8::from(self.never_zero)..=self.limit;
        let no_solution = if self.never_minus_one { 0 } else { -1 };
        tried.find(|&clicks| self.search.solves(board, clicks)).map_or(no_solution, i64::from)
    }
}

impl Variant {
    /// The integer that it prints, if it prints one.
    pub(crate) fn output(self, case: Case) -> Option<i64> {
        match case {
            Case::Bubble(board) => Some(self.model.solver.answer(board)),
            Case::G2048(position) => {
                scorer::printed(self.model.score_slip.as_slice(), position.tiles())
            }
        }
    }
}

fn rows(table: &str) -> Vec<(Case, Vec<&str>)> {
    let boards =
        Reader::new(table.as_bytes()).columns(1..=1).map(|board| Case::Bubble(board.unwrap()));
    boards.zip(table.lines().skip(1).map(|line| line.split('\t').collect())).collect()
}

fn named(name: &str) -> Variant {
    Variant::all(Problem::Bubble).into_iter().find(|variant| variant.mistake.name == name).unwrap()
}

#[test]
fn mistakes_give_their_known_wrong_answers() {
    let traps = rows(include_str!("../../../../../data/traps.tsv"));
    assert_eq!(traps.len(), 60);
    for (case, fields) in traps {
        assert_eq!(named(fields[2]).output(case), fields[3].parse().ok(), "{fields:?}");
        assert!(named(fields[2]).is_caught_by(case, fields[1].parse().unwrap()));
    }
    for (name, board, truth) in [
        ("instant-sweeps", "4424 2344 3433 3222", 1),
        ("instant-sweeps", "0200 0344 0440 4430", 2),
        ("instant-sweeps", "0432 3341 3430 1034", 3),
        ("late-burst", "0224 3043 4434 4440", 2),
        ("reading-order", "1013 4144 1344 3442", 3),
        ("empty-board", "0000 0000 0000 0000", 0),
    ] {
        let board = Reader::new(board.as_bytes()).next().unwrap().unwrap();
        assert_eq!(search::fewest_clicks(board, 5), Some(truth));
        assert!(named(name).is_caught_by(Case::Bubble(board), truth.into()), "{name} {board:?}");
    }
}

#[test]
fn mistakes_are_wrong_as_often_as_known() {
    let boards = rows(include_str!("../../../../../data/boards.tsv"));
    let caught = |name| {
        let mistake = named(name);
        boards
            .par_iter()
            .filter(|(case, fields)| mistake.is_caught_by(*case, fields[1].parse().unwrap()))
            .count()
    };
    let names = ["adjacent-only", "instant", "surplus-passes", "burst-only", "no-empty-click"];
    assert_eq!(names.map(caught), [2186, 273, 114, 12, 1]);
}

#[test]
fn the_docs_list_every_mistake() {
    let docs = include_str!("../../../../../docs/diagnoses.md");
    for mistake in Problem::ALL.into_iter().flat_map(Mistake::all) {
        let row = format!("| `{}` | {} |", mistake.name, mistake.description.english());
        assert!(docs.contains(&row), "{row}");
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn shortcuts_change_no_answer(board in boards()) {
        let truth = search::fewest_clicks(board, 5).map_or(-1, i64::from);
        for mistake in Mistake::all(Problem::Bubble) {
            let solver = mistake.model.solver;
            let cells = Vec::from_iter(Cell::all());
            let solves = |len: u32| {
                let clicks = |code: usize| (0..len).map(move |click| code >> (4 * click) & 15);
                (0..16_usize.pow(len))
                    .any(|code| solver.search.accepts(board, &Vec::from_iter(clicks(code).map(|at| cells[at]))))
            };
            let answer = solver.answer(board);
            if board != Board::EMPTY {
                let up_to_three = u32::try_from(answer).ok().filter(|len| (1..=3).contains(len));
                prop_assert_eq!((1..=3).find(|&len| solves(len)), up_to_three, "{}", mistake.name);
            }
            prop_assert_eq!(solver.is_wrong(board, truth), answer != truth, "{}", mistake.name);
            if mistake.variants().count() == 1 && (1..=3).contains(&answer) {
                for symmetry in Symmetry::all() {
                    let turned = Board::new(symmetry.rearrange(board.cells())).unwrap();
                    prop_assert_eq!(solver.answer(turned), answer, "{}", mistake.name);
                }
            }
        }
    }
}
