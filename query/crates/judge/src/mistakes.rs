//! The common wrong Bubble solvers, as switches on one plain solver.

use bubble_core::bubble::rules::{Grid, Physics};
use bubble_core::{Answer, Board, Cell, MAX_CLICKS};

/// Which clicks a solver tries.
#[derive(Clone, Copy, PartialEq)]
enum Clicks {
    All,
    NotOnEmpty,
    OneCellUntilItBursts,
}

#[derive(Clone, Copy)]
pub struct Mistake {
    pub name: &'static str,
    pub description: &'static str,
    physics: Physics,
    clicks: Clicks,
    limit: u8,
}

const fn right_but(name: &'static str, description: &'static str) -> Mistake {
    Mistake { name, description, physics: Physics::True, clicks: Clicks::All, limit: MAX_CLICKS }
}

impl Mistake {
    pub const ALL: [Self; 7] = [
        Self {
            physics: Physics::AdjacentOnly,
            ..right_but("adjacent-only", "drops die on an empty cell")
        },
        Self {
            physics: Physics::Instant,
            ..right_but("instant", "drops land at once, and bursts take turns")
        },
        Self {
            physics: Physics::SurplusPasses,
            ..right_but("surplus-passes", "drops that a burst does not need fly on")
        },
        Self {
            clicks: Clicks::OneCellUntilItBursts,
            ..right_but("burst-only", "clicks one cell until it bursts")
        },
        Self {
            clicks: Clicks::NotOnEmpty,
            ..right_but("no-empty-click", "never clicks an empty cell")
        },
        Self { limit: MAX_CLICKS - 1, ..right_but("limit-4", "searches one click too few") },
        Self { limit: MAX_CLICKS + 1, ..right_but("limit-6", "searches one click too many") },
    ];

    /// Whether the mistake is in how far it searches, and so never shows on a short solution.
    pub fn is_about_the_limit(&self) -> bool {
        self.limit != MAX_CLICKS
    }

    /// Whether this solver is wrong on a board whose answer is `truth`.
    pub fn is_caught_by(&self, board: Board, truth: Answer) -> bool {
        // Once past the truth it is wrong, whatever it would find.
        let limit = truth.clicks().map_or(self.limit, |clicks| clicks.min(self.limit));
        self.answer(board, limit) != truth.clicks()
    }

    fn answer(&self, board: Board, limit: u8) -> Option<u8> {
        (0..=limit).find(|&clicks| self.solves(board.cells(), clicks, None))
    }

    /// `grown` is the cell of the click before, if that burst nothing. Such clicks can be swapped,
    /// so only their ascending order is tried.
    fn solves(&self, grid: Grid, clicks: u8, grown: Option<Cell>) -> bool {
        if grid == [0; 16] || clicks == 0 {
            return grid == [0; 16];
        }
        Cell::all().any(|cell| {
            let value = grid[cell.index()];
            let is_tried = match self.clicks {
                Clicks::All => true,
                Clicks::NotOnEmpty => value > 0,
                Clicks::OneCellUntilItBursts => grown.is_none_or(|grown| grown == cell),
            };
            let is_needed = value == 4 || clicks > 1 && Some(cell) >= grown;
            is_tried
                && is_needed
                && self.solves(
                    self.physics.click(grid, cell),
                    clicks - 1,
                    (value < 4).then_some(cell),
                )
        })
    }
}

#[cfg(test)]
mod tests {
    use bubble_core::Solver;
    use bubble_input::Reader;
    use rayon::prelude::*;

    use super::*;

    fn rows(table: &str) -> Vec<(Board, Vec<&str>)> {
        let boards = Reader::new(table.as_bytes()).columns(1..=1).map(Result::unwrap);
        boards.zip(table.lines().skip(1).map(|line| line.split('\t').collect())).collect()
    }

    #[test]
    fn mistakes_give_their_known_wrong_answers() {
        let traps = rows(include_str!("../../../../data/traps.tsv"));
        assert_eq!(traps.len(), 60);
        for (board, fields) in traps {
            let mistake = Mistake::ALL.iter().find(|mistake| mistake.name == fields[2]).unwrap();
            let answer = mistake.answer(board, mistake.limit).map_or(-1, i32::from);
            assert_eq!(answer.to_string(), fields[3], "{fields:?}");
            assert!(mistake.is_caught_by(board, Solver::without_table().answer(board).unwrap()));
        }
    }

    #[test]
    fn mistakes_are_wrong_as_often_as_known() {
        let boards = rows(include_str!("../../../../data/boards.tsv"));
        let truths: Vec<_> = boards
            .iter()
            .map(|&(board, _)| (board, Solver::without_table().answer(board).unwrap()))
            .collect();
        let caught = |mistake: &Mistake| {
            truths.par_iter().filter(|&&(board, truth)| mistake.is_caught_by(board, truth)).count()
        };
        assert_eq!(
            Mistake::ALL[..5].iter().map(caught).collect::<Vec<_>>(),
            [2186, 273, 114, 12, 1]
        );
    }
}
