//! Wrong solvers that are not in the catalogue, so that the picking of tests never sees them.

use std::collections::HashSet;

use bubble_core::bubble::rules::Grid;
use bubble_core::bubble::{pack, search};
use bubble_core::{Board, Cell};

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
pub fn answer(slip: &str, grid: Grid, limit: i64) -> Option<i64> {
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

pub const SLIPS: [&str; 14] = [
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
