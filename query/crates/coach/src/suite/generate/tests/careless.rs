//! Wrong solvers that are not in the catalogue, so that the picking of tests never sees them.

use bubble_core::bubble::{pack, search};
use bubble_core::{Board, Cell};

use crate::tests::cascades::{Grid, Ways, list, waves};
use crate::tests::searches::levels;

const WAYS: Ways = [(0, 1), (1, 0), (0, -1), (-1, 0)];

/// The answer of a careless solver, if that is at most `limit`, and otherwise -1.
pub fn answer(slip: &str, grid: Grid, limit: i64) -> i64 {
    let is_tried = |last, value, cell| match slip {
        "never the last row" => cell < 12,
        "never the centre" => ![5, 6, 9, 10].contains(&cell),
        "never twice in a row" => last != Some(cell),
        "never a 2" => value != 2,
        "never below 3" => value >= 3,
        _ => true,
    };
    levels(grid, &|grid, cell| click(slip, grid, cell), limit, &is_tried)
}

fn click(slip: &str, mut grid: Grid, cell: usize) -> Grid {
    let by_the_rules =
        |cell| Board::new(grid).unwrap().click(Cell::all().nth(cell).unwrap()).cells();
    match slip {
        "never more than the best six" => {
            let rank = |cell| (by_the_rules(cell).iter().sum::<u8>(), cell);
            let own = rank(cell);
            let is_among_them = (0..16).filter(|&other| rank(other) < own).count() < 6;
            return if is_among_them { by_the_rules(cell) } else { grid };
        }
        _ if slip.starts_with("never") => return by_the_rules(cell),
        _ => grid[cell] += 1,
    }
    match slip {
        "waves, one cell after another" => waves(&mut grid, WAYS, "one by one"),
        _ => list(&mut grid, WAYS, slip),
    }
    grid
}

pub const SLIPS: [&str; 14] = [
    "one burst a second",
    "waves, one cell after another",
    "neighbours are hit at once",
    "room for 12 drops",
    "ten seconds",
    "two cells a second",
    "burst cells stop drops",
    "stops when nothing is hit",
    "never the last row",
    "never the centre",
    "never twice in a row",
    "never a 2",
    "never below 3",
    "never more than the best six",
];

/// How promising a board looks. The lowest ranks are kept.
pub type Ranking = fn(Board) -> i64;

pub const RANKINGS: [(&str, Ranking); 10] = [
    ("least lacking", lack),
    ("least lacking for each bubble", |board| 1000 * lack(board) / bubbles(board).max(1)),
    ("least lacking, squared", |board| sum(board, |value| (5 - value).pow(2))),
    ("fewest bubbles", |board| 100 * bubbles(board) + lack(board)),
    ("fewest 1s and 2s", |board| sum(board, |value| (value < 3).into())),
    ("most 4s", |board| -sum(board, |value| (value == 4).into())),
    ("least water", |board| sum(board, |value| value)),
    ("most water", |board| -sum(board, |value| value)),
    ("the lower bound", |board| search::biased_least_clicks(pack(board)).cast_signed()),
    ("chance", |board| pack(board).wrapping_mul(0x9E37_79B9_7F4A_7C15).cast_signed()),
];

fn sum(board: Board, of_bubble: fn(i64) -> i64) -> i64 {
    board.cells().into_iter().filter(|&value| value > 0).map(i64::from).map(of_bubble).sum()
}

fn bubbles(board: Board) -> i64 {
    sum(board, |_| 1)
}

/// What it takes to fill every bubble to 5.
fn lack(board: Board) -> i64 {
    sum(board, |value| 5 - value)
}

/// The answer of a search that keeps `width` boards after each click, if that is at most `limit`.
pub fn beam_answer(rank: Ranking, width: usize, board: Board, limit: i64) -> Option<i64> {
    let mut level = vec![board];
    (0..=limit).find(|&clicks| {
        if clicks > 0 {
            level.sort_by_cached_key(|&board| (rank(board), board.cells()));
            level.dedup();
            let kept = level.iter().take(width);
            level = kept.flat_map(|board| Cell::all().map(|cell| board.click(cell))).collect();
        }
        level.contains(&Board::EMPTY)
    })
}
