//! Searches for the fewest clicks, as students write them.

use std::collections::HashSet;

use super::cascades::Grid;

pub type Click<'a> = &'a dyn Fn(Grid, usize) -> Grid;
pub type Search = fn(Grid, Click) -> i64;

const EMPTY: Grid = [0; 16];

pub const RIGHT: Search = |grid, click| only(grid, click, |_, _| true);
pub const SKIPS_EMPTY: Search = |grid, click| only(grid, click, |value, _| value > 0);

/// Each with the name of its mistake.
pub const KNOWN: &[(&str, Search)] = &[
    ("no-empty-click", SKIPS_EMPTY),
    ("no-click-on-one", |grid, click| only(grid, click, |value, _| value != 1)),
    ("no-empty-click+no-click-on-one", |grid, click| only(grid, click, |value, _| value > 1)),
    ("fours-only", |grid, click| only(grid, click, |value, _| value == 4)),
    ("no-last-cell", |grid, click| only(grid, click, |_, cell| cell < 15)),
    ("no-last-cell", |grid, click| only(grid, click, |_, cell| cell > 0)),
    ("burst-only", |grid, click| until_it_bursts(grid, click, 5).unwrap_or(-1)),
    ("reading-order", |grid, click| after(grid, click, |last, cell| cell >= last)),
    ("one-click-a-cell", |grid, click| unused_cells(grid, click, 0, 5).unwrap_or(-1)),
    ("limit-4", |grid, click| levels(grid, click, 4, &|_, _, _| true)),
    ("empty-board", |grid, click| if grid == EMPTY { 5 } else { RIGHT(grid, click) }),
    ("empty-board", |grid, click| if grid == EMPTY { -1 } else { RIGHT(grid, click) }),
    ("no-minus-one", |grid, click| RIGHT(grid, click).max(0)),
    ("no-minus-one", |grid, click| RIGHT(grid, click).rem_euclid(7)),
    ("no-minus-one", |grid, click| RIGHT(grid, click).rem_euclid(1_000_000_001)),
];

/// Mistakes that have no name.
pub const UNKNOWN: &[Search] = &[
    |grid, click| only(grid, click, |_, cell| cell < 12),
    |grid, click| only(grid, click, |_, cell| cell < 12 && cell % 4 < 3),
    |grid, click| only(grid, click, |value, _| value != 2),
    |grid, click| only(grid, click, |value, _| value >= 3),
    |grid, click| after(grid, click, |last, cell| cell != last),
    |grid, click| levels(grid, click, 3, &|_, _, _| true),
    |grid, click| Some(RIGHT(grid, click)).filter(|&clicks| clicks >= 0).map_or(-1, |n| n + 1),
    |grid, click| first_found(grid, click, 5, &mut None).unwrap_or(-1),
    |grid, click| first_found(grid, click, 5, &mut Some(HashSet::new())).unwrap_or(-1),
    greedy,
];

/// Breadth first. `is_tried` gets the last click, and the next one's value and cell.
pub fn levels(
    grid: Grid,
    click: Click,
    limit: i64,
    is_tried: &dyn Fn(Option<usize>, u8, usize) -> bool,
) -> i64 {
    if grid == EMPTY {
        return 0;
    }
    let mut level = HashSet::from([(grid, None)]);
    // The last click is remembered only if it matters, or each board would be searched many times.
    let needs_last = (0..256)
        .any(|pair| is_tried(Some(pair / 16), 4, pair % 16) != is_tried(None, 4, pair % 16));
    for clicks in 1..=limit {
        let mut next = HashSet::new();
        for (grid, last) in level {
            // A solution ends in a burst.
            let may_burst = |&cell: &usize| clicks < limit || grid[cell] >= 4;
            for cell in (0..16).filter(may_burst).filter(|&cell| is_tried(last, grid[cell], cell)) {
                let after = click(grid, cell);
                if after == EMPTY {
                    return clicks;
                }
                if clicks < limit {
                    next.insert((after, needs_last.then_some(cell)));
                }
            }
        }
        level = next;
    }
    -1
}

fn only(grid: Grid, click: Click, is_tried: fn(u8, usize) -> bool) -> i64 {
    levels(grid, click, 5, &|_, value, cell| is_tried(value, cell))
}

fn after(grid: Grid, click: Click, may_follow: fn(usize, usize) -> bool) -> i64 {
    levels(grid, click, 5, &|last, _, cell| last.is_none_or(|last| may_follow(last, cell)))
}

fn until_it_bursts(grid: Grid, click: Click, left: i64) -> Option<i64> {
    if grid == EMPTY {
        return Some(0);
    }
    let bursting = |cell: usize| {
        let cost = Some(5 - i64::from(grid[cell])).filter(|cost| (1..=left).contains(cost))?;
        let after = (0..cost).fold(grid, |grid, _| click(grid, cell));
        Some(cost + until_it_bursts(after, click, left - cost)?)
    };
    (0..16).filter(|&cell| grid[cell] > 0).filter_map(bursting).min()
}

fn unused_cells(grid: Grid, click: Click, used: u16, left: i64) -> Option<i64> {
    if grid == EMPTY {
        return Some(0);
    }
    let cells = (0..16).filter(|cell| left > 0 && used >> cell & 1 == 0);
    let rest = |cell| unused_cells(click(grid, cell), click, used | 1 << cell, left - 1);
    Some(1 + cells.filter_map(rest).min()?)
}

/// Depth first, and content with any solution.
fn first_found(
    grid: Grid,
    click: Click,
    left: i64,
    seen: &mut Option<HashSet<Grid>>,
) -> Option<i64> {
    if grid == EMPTY {
        return Some(0);
    }
    if left == 0 || seen.as_mut().is_some_and(|seen| !seen.insert(grid)) {
        return None;
    }
    (0..16).find_map(|cell| Some(1 + first_found(click(grid, cell), click, left - 1, seen)?))
}

fn greedy(mut grid: Grid, click: Click) -> i64 {
    for clicks in 0..=5 {
        if grid == EMPTY {
            return clicks;
        }
        let fullest = (0..16).max_by_key(|&cell| grid[cell]).unwrap();
        grid = click(grid, fullest);
    }
    -1
}
