//! Cascades as students write them. They share no code with the models that diagnose them.

use std::collections::VecDeque;

pub type Grid = [u8; 16];
/// A step down and a step to the right.
pub type Way = (i32, i32);
pub type Ways = [Way; 4];
/// It starts from a cell that a click has just taken to 5.
pub type Cascade = fn(&mut Grid, usize, Ways);

pub const RIGHT: Cascade = |grid, _, ways| list(grid, ways, "");

/// Each with the name of its mistake.
pub const KNOWN: &[(&str, Cascade)] = &[
    ("adjacent-only", |grid, _, ways| list(grid, ways, "dies on empty")),
    ("adjacent-only", |grid, cell, ways| recursion(grid, cell, ways, 1)),
    ("short-flight", |grid, _, ways| list(grid, ways, "lives two seconds")),
    ("runs-ahead", |grid, _, ways| flags(grid, ways, "in place")),
    ("never-solves", |grid, _, ways| list(grid, ways, "any cell absorbs")),
    ("wraps-around", |grid, _, ways| list(grid, ways, "one index")),
    ("surplus-passes", |grid, _, ways| list(grid, ways, "bursts while moving")),
    ("surplus-passes", |grid, _, ways| list(grid, ways, "full cells absorb nothing")),
    ("surplus-passes", |grid, cell, ways| drop_by_drop(grid, cell, ways, VecDeque::pop_front)),
    ("arrivals-count-once", |grid, _, ways| flags(grid, ways, "one flag for hits")),
    ("drops-collide", |grid, _, ways| list(grid, ways, "drops collide")),
    ("one-drop-a-cell", |grid, _, ways| flags(grid, ways, "overwrites")),
    ("keeps-remainder", |grid, _, ways| list(grid, ways, "subtracts 5")),
    ("exactly-five", |grid, _, ways| list(grid, ways, "== 5")),
    ("stops-at-a-lull", |grid, _, ways| list(grid, ways, "while something bursts")),
    ("instant", |grid, _, ways| scans(grid, ways, "restarts")),
    ("instant-sweeps", |grid, _, ways| scans(grid, ways, "by rows")),
    ("instant-sweeps", |grid, _, ways| scans(grid, ways, "by columns")),
    ("instant-waves", |grid, _, ways| waves(grid, ways, "empties all first")),
    ("instant-waves", |grid, _, ways| waves(grid, ways, "one by one")),
    ("instant-waves", |grid, _, ways| waves(grid, ways, "looks at a copy")),
    ("instant-queue", |grid, cell, ways| cells(grid, cell, ways, "queue", "at 5")),
    ("instant-queue", |grid, cell, ways| cells(grid, cell, ways, "queue", "at 5 or more")),
    ("instant-queue", |grid, cell, ways| cells(grid, cell, ways, "queue", "emptied")),
    ("instant-stack", |grid, cell, ways| cells(grid, cell, ways, "stack", "at 5")),
    ("instant-stack", |grid, cell, ways| cells(grid, cell, ways, "stack", "at 5 or more")),
    ("instant-stack", |grid, cell, ways| cells(grid, cell, ways, "stack", "emptied")),
    ("instant-recursion", |grid, cell, ways| recursion(grid, cell, ways, 3)),
    ("instant-recursion", |grid, cell, ways| drop_by_drop(grid, cell, ways, VecDeque::pop_back)),
    ("short-flight+instant-recursion", |grid, cell, ways| recursion(grid, cell, ways, 2)),
];

/// Mistakes that have no name.
pub const UNKNOWN: &[Cascade] = &[
    |grid, _, ways| list(grid, ways, "one burst a second"),
    |grid, _, ways| list(grid, ways, "room for 12 drops"),
    |grid, _, ways| list(grid, ways, "four seconds"),
    |grid, _, ways| list(grid, ways, "drops pierce"),
    |grid, _, ways| list(grid, ways, "burst cells stop drops"),
    |grid, _, ways| list(grid, ways, "skips a drop after a removal"),
    |grid, _, ways| list(grid, ways, "> 0 for >= 0"),
    |grid, _, ways| list(grid, [ways[0], ways[1], ways[2], ways[2]], ""),
    |grid, _, ways| list(grid, [ways[0], ways[1], ways[2], (1, 1)], ""),
    |grid, _, ways| list(grid, ways, "< 3 for <= 3"),
    |grid, _, ways| list(grid, ways, "drops start a cell further"),
    |grid, _, ways| list(grid, ways, "a burst replaces the list"),
    |grid, _, ways| list(grid, ways, "> 5 after a drop"),
    |grid, _, ways| list(grid, ways, "a 1 absorbs nothing"),
];

pub fn click(cascade: Cascade, ways: Ways, mut grid: Grid, cell: usize) -> Grid {
    grid[cell] += 1;
    if grid[cell] == 5 {
        cascade(&mut grid, cell, ways);
    }
    grid
}

fn step(cell: usize, (down, right): Way) -> Option<usize> {
    let row = cell as i32 / 4 + down;
    let column = cell as i32 % 4 + right;
    ((0..4).contains(&row) && (0..4).contains(&column)).then(|| (4 * row + column) as usize)
}

fn nearest_bubble(grid: &Grid, cell: usize, way: Way, reach: usize) -> Option<usize> {
    let line = std::iter::successors(step(cell, way), |&at| step(at, way));
    line.take(reach).find(|&at| grid[at] > 0)
}

#[derive(Clone, Copy)]
struct Drop {
    cell: usize,
    way: Way,
    age: u8,
}

fn four_drops(cell: usize, ways: Ways) -> [Drop; 4] {
    ways.map(|way| Drop { cell, way, age: 0 })
}

/// Second by second, with a list of drops.
pub fn list(grid: &mut Grid, ways: Ways, slip: &str) {
    let mut drops = Vec::new();
    let mut has_burst = [false; 16];
    for second in 0.. {
        let is_full = |&cell: &usize| match grid[cell] {
            5 => second == 0 || slip != "> 5 after a drop",
            value => value > 5 && slip != "== 5",
        };
        let full = Vec::from_iter((0..16).filter(is_full));
        for &cell in full.iter().take(if slip == "one burst a second" { 1 } else { 16 }) {
            grid[cell] = if slip == "subtracts 5" { grid[cell] - 5 } else { 0 };
            has_burst[cell] = true;
            if slip == "a burst replaces the list" {
                drops.clear();
            }
            for drop in four_drops(cell, ways) {
                match nearest_bubble(grid, cell, drop.way, 1) {
                    Some(to) if slip == "neighbours are hit at once" => grid[to] += 1,
                    _ => drops.push(drop),
                }
            }
        }
        if slip == "neighbours are hit at once" && grid.iter().any(|&value| value >= 5) {
            continue;
        }
        if drops.is_empty()
            || slip == "while something bursts" && full.is_empty()
            || slip == "four seconds" && second == 4
            || slip == "ten seconds" && second == 10
        {
            return;
        }
        if slip == "room for 12 drops" {
            drops.truncate(12);
        }
        let before = *grid;
        for _ in 0..if slip == "two cells a second" { 2 } else { 1 } {
            drops = move_drops(grid, &drops, ways, slip, has_burst);
        }
        if slip == "stops when nothing is hit" && *grid == before {
            return;
        }
    }
}

fn move_drops(
    grid: &mut Grid,
    drops: &[Drop],
    ways: Ways,
    slip: &str,
    has_burst: [bool; 16],
) -> Vec<Drop> {
    let mut next = Vec::new();
    let mut was_removed = false;
    for &drop in drops {
        if std::mem::replace(&mut was_removed, true) && slip == "skips a drop after a removal" {
            was_removed = false;
            next.push(drop);
            continue;
        }
        let index = drop.cell as i32 + 4 * drop.way.0 + drop.way.1;
        let to = match slip {
            "one index" => (0..16).contains(&index).then_some(index as usize),
            "> 0 for >= 0" => step(drop.cell, drop.way).filter(|&to| to > 0),
            "< 3 for <= 3" => step(drop.cell, drop.way).filter(|&to| to % 4 < 3),
            "drops start a cell further" if drop.age == 0 => {
                step(drop.cell, drop.way).and_then(|start| step(start, drop.way))
            }
            "burst cells stop drops" => step(drop.cell, drop.way).filter(|&to| !has_burst[to]),
            _ => step(drop.cell, drop.way),
        };
        let Some(cell) = to else { continue };
        let absorbs = match grid[cell] {
            0 => slip == "any cell absorbs",
            1 => slip != "a 1 absorbs nothing",
            5.. => slip != "full cells absorb nothing",
            _ => true,
        };
        grid[cell] += u8::from(absorbs);
        if grid[cell] == 5 && slip == "bursts while moving" {
            grid[cell] = 0;
            next.extend(four_drops(cell, ways));
        }
        let dies = slip == "dies on empty" || slip == "lives two seconds" && drop.age == 1;
        if (!absorbs || slip == "drops pierce") && !dies {
            was_removed = false;
            next.push(Drop { cell, age: drop.age + 1, ..drop });
        }
    }
    if slip == "drops collide" {
        let all = next.clone();
        next.retain(|drop| all.iter().filter(|other| other.cell == drop.cell).count() == 1);
    }
    next
}

/// Second by second, with a flag for each cell and way. It cannot have `surplus-passes`: a drop that
/// passes a bursting cell only sets a flag that the burst sets too.
fn flags(grid: &mut Grid, ways: Ways, slip: &str) {
    let mut drops = [[false; 4]; 16];
    loop {
        for cell in 0..16 {
            if grid[cell] >= 5 {
                grid[cell] = 0;
                drops[cell] = [true; 4];
            }
        }
        if drops == [[false; 4]; 16] {
            return;
        }
        let mut next = [[false; 4]; 16];
        let mut is_hit = [false; 16];
        for (cell, way) in (0..64).map(|index| (index / 4, index % 4)) {
            let Some(to) = step(cell, ways[way]).filter(|_| drops[cell][way]) else { continue };
            if grid[to] == 0 {
                match slip {
                    "in place" if to > cell => drops[to][way] = true,
                    "overwrites" => next[to] = std::array::from_fn(|other| other == way),
                    _ => next[to][way] = true,
                }
            } else if !(is_hit[to] && slip == "one flag for hits") {
                is_hit[to] = true;
                grid[to] += 1;
            }
        }
        drops = next;
    }
}

/// One queue or stack of drops, and no seconds.
fn drop_by_drop(
    grid: &mut Grid,
    cell: usize,
    ways: Ways,
    take: fn(&mut VecDeque<Drop>) -> Option<Drop>,
) {
    grid[cell] = 0;
    let mut drops = VecDeque::from(four_drops(cell, ways));
    while let Some(drop) = take(&mut drops) {
        let Some(cell) = step(drop.cell, drop.way) else { continue };
        match grid[cell] {
            0 => drops.push_back(Drop { cell, ..drop }),
            4 => {
                grid[cell] = 0;
                drops.extend(four_drops(cell, ways));
            }
            _ => grid[cell] += 1,
        }
    }
}

fn throw(grid: &mut Grid, cell: usize, ways: Ways) {
    for way in ways {
        if let Some(to) = nearest_bubble(grid, cell, way, 3) {
            grid[to] += 1;
        }
    }
}

fn scans(grid: &mut Grid, ways: Ways, how: &str) {
    while grid.iter().any(|&value| value >= 5) {
        for index in 0..16 {
            let cell = if how == "by columns" { index % 4 * 4 + index / 4 } else { index };
            if grid[cell] >= 5 {
                grid[cell] = 0;
                throw(grid, cell, ways);
                if how == "restarts" {
                    break;
                }
            }
        }
    }
}

pub fn waves(grid: &mut Grid, ways: Ways, how: &str) {
    while grid.iter().any(|&value| value >= 5) {
        let copy = *grid;
        let full = Vec::from_iter((0..16).filter(|&cell| grid[cell] >= 5));
        for &cell in &full {
            if how == "empties all first" {
                grid[cell] = 0;
            } else if how == "looks at a copy" {
                let targets = ways.map(|way| nearest_bubble(&copy, cell, way, 3));
                targets.into_iter().flatten().for_each(|to| grid[to] += 1);
            }
        }
        for &cell in &full {
            grid[cell] = 0;
            if how != "looks at a copy" {
                throw(grid, cell, ways);
            }
        }
    }
}

/// A queue or stack of full cells. `joins` says when and how a cell joins it.
fn cells(grid: &mut Grid, first: usize, ways: Ways, container: &str, joins: &str) {
    let take = if container == "queue" { VecDeque::pop_front } else { VecDeque::pop_back };
    let mut waiting = VecDeque::from([first]);
    while let Some(cell) = take(&mut waiting) {
        if grid[cell] < 5 && joins != "emptied" {
            continue;
        }
        grid[cell] = 0;
        for way in ways {
            let Some(to) = nearest_bubble(grid, cell, way, 3) else { continue };
            grid[to] += 1;
            if grid[to] == 5 || grid[to] > 5 && joins == "at 5 or more" {
                waiting.push_back(to);
                if joins == "emptied" {
                    grid[to] = 0;
                }
            }
        }
    }
}

fn recursion(grid: &mut Grid, cell: usize, ways: Ways, reach: usize) {
    grid[cell] = 0;
    for way in ways {
        let Some(to) = nearest_bubble(grid, cell, way, reach) else { continue };
        grid[to] += 1;
        if grid[to] >= 5 {
            recursion(grid, to, ways, reach);
        }
    }
}
