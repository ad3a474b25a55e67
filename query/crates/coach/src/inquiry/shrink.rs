//! Makes a failed board smaller, a step at a time, for as long as it still fails.

use std::collections::HashSet;

use anyhow::Result;
use bubble_core::bubble::search;
use bubble_core::{Board, MAX_CLICKS, Solver};

use super::boards::{Cells, changed, filled, size};
use super::ladder::Ladder;
use super::trials::Trials;
use crate::mistakes::Theory;
use crate::problem::Case;

/// A board is left as it is once so many smaller ones in a row have passed.
const PATIENCE: usize = 20;
/// The same for a theory, which is far quicker to ask than a program.
const PATIENCE_WITH_A_THEORY: usize = 150;
/// Shrinking can get stuck, so it starts from up to so many failures.
const STARTS: usize = 2;
/// With so few filled cells, a board is not worth another start.
const SMALL_ENOUGH: usize = 4;
/// The boards on the ladder's rungs take two clicks at most. They are not tried on a program that
/// fails only boards of more clicks than these, as a search that cuts corners does.
const FEW_CLICKS: i64 = 3;
/// Boards with more solutions than these all count as easy.
const MOST_SOLUTIONS: usize = 12;

/// Shrinks on the word of a confirmed theory, and runs the program only on the result.
pub fn by_theory(theory: Theory, ladder: &Ladder, trials: &mut Trials) -> Result<()> {
    let is_wrong = |case| theory.differs_from(Theory::NO_MISTAKE, case);
    let failures = trials.failures();
    let fewest = failures.first().map_or(0, |smallest| smallest.filled_cells());
    let starts = ladder.rungs_below(fewest).chain(failures).filter(|&case| is_wrong(case));
    let smallest = shrink_some(starts, PATIENCE_WITH_A_THEORY, &mut |case| Ok(is_wrong(case)))?;
    trials.run_until_it_fails(smallest)
}

/// Climbs the rest of the ladder, and then runs the program at every step of the shrinking.
pub fn by_running(ladder: &Ladder, trials: &mut Trials) -> Result<()> {
    if let Some(&smallest) = trials.failures().first().filter(|_| !trials.is_spent()) {
        if trials.failures().iter().any(|case| case.truth() <= FEW_CLICKS) {
            trials.run_until_it_fails(ladder.rungs_below(smallest.filled_cells()))?;
        }
        shrink_some(trials.failures().into_iter(), PATIENCE, &mut |case| trials.fails(case))?;
    }
    Ok(())
}

/// The smallest board that comes of the first few `failures`.
fn shrink_some(
    failures: impl Iterator<Item = Case>,
    patience: usize,
    fails: &mut dyn FnMut(Case) -> Result<bool>,
) -> Result<Option<Case>> {
    let mut results = Vec::new();
    for mut case in failures.take(STARTS) {
        let mut candidates = smaller(case).into_iter().take(patience);
        while let Some(candidate) = candidates.next() {
            if fails(candidate)? {
                case = candidate;
                candidates = smaller(case).into_iter().take(patience);
            }
        }
        results.push(case);
        if case.filled_cells() <= SMALL_ENOUGH {
            break;
        }
    }
    Ok(results.into_iter().min_by_key(|&case| size(case, case.truth())))
}

/// Smaller boards that are much like this one, the most promising first. None is empty.
fn smaller(case: Case) -> Vec<Case> {
    let candidates = match case {
        Case::Bubble(board) => fewer_bubbles_or_clicks(board),
        Case::G2048(_) => fewer_or_lower_tiles(case.cells()),
    };
    let mut smaller = Vec::new();
    for new in candidates.into_iter().filter(|&new| new != [0; 16]) {
        smaller.extend(case.problem().case(new).filter(|new| !smaller.contains(new)));
    }
    smaller
}

fn fewer_or_lower_tiles(old: Cells) -> Vec<Cells> {
    let mut tiles = Vec::from_iter(filled(old));
    tiles.sort_by_key(|&cell| old[cell]);
    let alone = tiles.iter().map(|&cell| changed([0; 16], cell, old[cell]));
    let without = tiles.iter().rev().map(|&cell| changed(old, cell, 0));
    let all_halved = old.map(|exponent| exponent.saturating_sub(1));
    let one_halved = tiles.iter().map(|&cell| changed(old, cell, old[cell] - 1));
    alone.chain(without).chain([all_halved]).chain(one_halved).filter(|&new| new != old).collect()
}

/// Most sparse boards are -1, which even a wrong program gets right. So where a bubble goes, others
/// are raised to make up for its drops, and a board is kept only if its answer stays about the same.
fn fewer_bubbles_or_clicks(board: Board) -> Vec<Cells> {
    let old = board.cells();
    let raised = |cells: Cells, cell: usize| changed(cells, cell, (cells[cell] + 1).min(4));
    let mut edits = Vec::from_iter(filled(old).map(|cell| changed(old, cell, 0)));
    for cell in filled(old) {
        let rest = changed(old, cell, 0);
        let in_line = filled(rest).filter(|other| other / 4 == cell / 4 || other % 4 == cell % 4);
        edits.extend(in_line.clone().map(|other| raised(rest, other)));
        edits.push(in_line.fold(rest, raised));
    }
    for cell in filled(old) {
        let rest = changed(old, cell, 0);
        edits.extend(filled(rest).map(|other| changed(rest, other, 4)));
        edits.push(raised(old, cell));
    }

    let solution = Solver::without_table().solution(board).expect("only a table can be damaged");
    let old_clicks = solution.as_ref().map_or(MAX_CLICKS + 1, |clicks| clicks.len() as u8);
    let limit = (old_clicks + 1).min(MAX_CLICKS);
    let clicks = |cells: Cells| {
        Board::new(cells).and_then(|board| search::fewest_clicks(board, limit)).unwrap_or(limit + 1)
    };
    let is_smaller = |&(new, clicks): &(Cells, u8)| {
        clicks <= limit.max(old_clicks)
            && (filled(new).count(), clicks) < (filled(old).count(), old_clicks)
    };
    let mut known = HashSet::from([old]);
    edits.retain(|&new| known.insert(new));
    let mut edits =
        Vec::from_iter(edits.into_iter().map(|new| (new, clicks(new))).filter(is_smaller));
    // A wrong program most often fails where it has few solutions to find.
    let solutions = |cells: Cells, clicks: u8| match Board::new(cells) {
        Some(board) if (1..=limit).contains(&clicks) => {
            search::few_solutions(board, clicks, MOST_SOLUTIONS).map_or(usize::MAX, |all| all.len())
        }
        _ => 0,
    };
    edits
        .sort_by_cached_key(|&(new, clicks)| (clicks.abs_diff(old_clicks), solutions(new, clicks)));

    // A program that misses the solution often misses its last clicks alone too.
    let on_the_way =
        solution.into_iter().flatten().scan((board, old_clicks), |(board, left), cell| {
            (*board, *left) = (board.click(cell), *left - 1);
            Some((board.cells(), *left))
        });
    let on_the_way = Vec::from_iter(on_the_way).into_iter().rev();
    on_the_way.filter(is_smaller).chain(edits).map(|(new, _)| new).collect()
}
