//! A class of programs, put together from cascades, searches, scores and ways to print.

use super::cascades::{self, Cascade, Ways};
use super::scores::{self, Score};
use super::searches::{self, Search};
use crate::problem::{Case, Problem};

const WAYS: [Ways; 5] = [
    [(-1, 0), (1, 0), (0, -1), (0, 1)],
    [(0, 1), (1, 0), (0, -1), (-1, 0)],
    [(1, 0), (-1, 0), (0, 1), (0, -1)],
    [(-1, 0), (0, 1), (1, 0), (0, -1)],
    [(0, 1), (0, -1), (1, 0), (-1, 0)],
];

/// What stands before the number, and after it.
const TEXTS: [(&str, &str); 4] = [
    ("", "\n"),
    ("Enter 16 numbers (0-4): ", "\n"),
    ("Введите поле 4x4\nОтвет: ", ".\r\n"),
    ("Result = ", "\nPress any key to continue . . ."),
];

/// It stands for the name of a mistake that has none.
pub const NAMELESS: &str = "?";

pub struct Program {
    /// Its mistakes, with `+` between them.
    pub mistakes: String,
    code: Code,
    /// It varies the order of the ways, and the text.
    pub number: usize,
}

#[derive(Clone, Copy)]
enum Code {
    Bubble(Cascade, Search),
    G2048(Score),
}

pub fn of(problem: Problem) -> Vec<Program> {
    let codes = if problem == Problem::Bubble { bubble() } else { g2048() };
    let program = |(number, (mistakes, code))| Program { mistakes, code, number };
    codes.into_iter().enumerate().map(program).collect()
}

fn bubble() -> Vec<(String, Code)> {
    let mut class = vec![("right-numbers".into(), Code::Bubble(cascades::RIGHT, searches::RIGHT))];
    let mut add = |names: &[&str], cascade, search| {
        class.push((names.join("+"), Code::Bubble(cascade, search)));
    };
    for &(name, search) in searches::KNOWN {
        add(&[name], cascades::RIGHT, search);
    }
    for (index, &(name, cascade)) in cascades::KNOWN.iter().enumerate() {
        add(&[name], cascade, searches::RIGHT);
        // These hide any second mistake, or are two already.
        if name == "never-solves" || name.contains('+') {
            continue;
        }
        add(&[name, "no-empty-click"], cascade, searches::SKIPS_EMPTY);
        let (second, search) = searches::KNOWN[3 + index % (searches::KNOWN.len() - 3)];
        add(&[name, second], cascade, search);
    }
    for &cascade in cascades::UNKNOWN {
        add(&[NAMELESS], cascade, searches::RIGHT);
        add(&[NAMELESS, "no-empty-click"], cascade, searches::SKIPS_EMPTY);
    }
    for (index, &search) in searches::UNKNOWN.iter().enumerate() {
        add(&[NAMELESS], cascades::RIGHT, search);
        let (name, cascade) = cascades::KNOWN[3 * index];
        add(&[name, NAMELESS], cascade, search);
    }
    class
}

fn g2048() -> Vec<(String, Code)> {
    let known = scores::KNOWN.iter().copied().chain([("right-numbers", scores::RIGHT)]);
    let unknown = scores::UNKNOWN.iter().map(|&score| (NAMELESS, score));
    known.chain(unknown).map(|(name, score)| (name.into(), Code::G2048(score))).collect()
}

impl Program {
    /// `variation` picks other ways and another text.
    pub fn output(&self, case: Case, variation: usize) -> String {
        let ways = WAYS[(self.number + variation) % WAYS.len()];
        let number = match (self.code, case) {
            (Code::Bubble(cascade, search), Case::Bubble(board)) => {
                let click = |grid, cell| cascades::click(cascade, ways, grid, cell);
                search(board.cells(), &click).to_string()
            }
            (Code::G2048(score), Case::G2048(position)) => score(position.tiles().map(i64::from)),
            _ => unreachable!("a class is for one problem"),
        };
        let (before, after) = TEXTS[(self.number + variation) % TEXTS.len()];
        format!("{before}{number}{after}")
    }
}
