//! The known mistakes. `docs/rules.md` lists them.

use std::collections::BTreeSet;

use super::physics::{Order, Physics, Slip};
use super::solver::{Clicks, WrongSolver};
use super::{Mistake, Model};

const RIGHT: WrongSolver = WrongSolver::RIGHT;

const fn bubble(name: &'static str, solver: WrongSolver, description: &'static str) -> Mistake {
    Mistake { name, description, model: Model::Bubble(solver) }
}

const fn timed(name: &'static str, slip: Slip, description: &'static str) -> Mistake {
    bubble(name, WrongSolver { physics: Physics::Timed(slip), ..RIGHT }, description)
}

const fn instant(name: &'static str, order: Order, description: &'static str) -> Mistake {
    bubble(name, WrongSolver { physics: Physics::Instant(order), ..RIGHT }, description)
}

const fn tries(name: &'static str, clicks: Clicks, description: &'static str) -> Mistake {
    bubble(name, WrongSolver { clicks, ..RIGHT }, description)
}

#[rustfmt::skip]
pub static BUBBLE: [Mistake; 31] = [
    timed("adjacent-only", Slip::DiesOnEmpty, "lets drops die on an empty cell"),
    timed("short-flight", Slip::FliesTwoCells, "lets drops fly only two cells"),
    timed("runs-ahead", Slip::RunsAhead, "moves drops down and right again and again within one second"),
    timed("fills-empty", Slip::FillsEmpty, "lets an empty cell absorb drops"),
    timed("wraps-around", Slip::WrapsAround, "lets drops pass from the end of a row into the next"),
    timed("surplus-passes", Slip::SurplusPasses, "lets drops fly on through a cell that others have just filled"),
    timed("arrivals-count-once", Slip::ArrivalsCountOnce, "counts drops that arrive together as one"),
    timed("drops-collide", Slip::DropsCollide, "lets drops that meet destroy each other"),
    timed("one-drop-a-cell", Slip::OneDropInACell, "keeps only one of the drops that fly over a cell"),
    timed("keeps-remainder", Slip::KeepsRemainder, "leaves in a burst cell what it held over 5"),
    timed("exactly-five", Slip::OnlyFiveBursts, "bursts a cell only at exactly 5"),
    timed("late-burst", Slip::BurstsLate, "bursts a full cell a second late"),
    timed("stops-at-a-lull", Slip::StopsAtALull, "ends a cascade in the first second with no burst"),
    timed("eight-seconds", Slip::StopsAfterEight, "ends a cascade after eight seconds"),
    instant("instant", Order::Restart, "lands drops at once, and always bursts the first full cell next"),
    instant("instant-sweeps", Order::Sweeps, "lands drops at once, and bursts cells in sweeps of the board"),
    instant("instant-waves", Order::Waves, "lands drops at once, and bursts all full cells together"),
    instant("instant-queue", Order::Queue, "lands drops at once, and bursts cells in the order that they fill"),
    instant("instant-stack", Order::Stack, "lands drops at once, and bursts the last cell to fill next"),
    instant("instant-recursion", Order::Recursion, "follows each drop and its bursts to the end before the next"),
    tries("burst-only", Clicks::OneCellUntilItBursts, "clicks one cell until it bursts"),
    tries("no-empty-click", Clicks::NotOn(0), "never clicks an empty cell"),
    tries("no-click-on-one", Clicks::NotOn(1), "never clicks a cell that holds 1"),
    tries("no-last-cell", Clicks::NotLastCell, "never clicks the last cell"),
    tries("fours-only", Clicks::OnlyFours, "clicks only cells that burst at once"),
    tries("reading-order", Clicks::InReadingOrder, "tries clicks only in reading order"),
    tries("one-click-a-cell", Clicks::AtMost(1), "clicks no cell twice"),
    tries("two-clicks-a-cell", Clicks::AtMost(2), "clicks no cell more than twice"),
    bubble("limit-4", WrongSolver { most: 4, ..RIGHT }, "searches one click too few"),
    bubble("limit-6", WrongSolver { most: 6, ..RIGHT }, "searches one click too many"),
    bubble("empty-board", WrongSolver { fewest: 1, ..RIGHT }, "never answers 0, not even for the empty board"),
];

const fn scores(
    name: &'static str,
    print: fn([u32; 16]) -> Option<i64>,
    description: &'static str,
) -> Mistake {
    Mistake { name, description, model: Model::G2048(print) }
}

#[rustfmt::skip]
pub static G2048: [Mistake; 10] = [
    scores("16-bit", |tiles| Some((score(tiles) as i16).into()), "keeps the score in a signed 16-bit integer"),
    scores("unsigned-16-bit", |tiles| Some((score(tiles) as u16).into()), "keeps the score in an unsigned 16-bit integer"),
    scores("stops-at-2048", |tiles| Some(score_up_to(2048, tiles)), "scores no tile above 2048"),
    scores("stops-at-32768", |tiles| Some(score_up_to(32768, tiles)), "scores no tile 65536"),
    scores("counts-twos", |tiles| Some(score(tiles) + sum(tiles)), "scores k · 2^k for a tile 2^k, as if the 2s had scored too"),
    scores("sums-tiles", |tiles| Some(sum(tiles)), "adds the tiles up"),
    scores("largest-only", |tiles| tiles.into_iter().max().map(|tile| score([tile])), "scores only the largest tile"),
    scores("equal-tiles-once", |tiles| Some(score(BTreeSet::from(tiles))), "scores equal tiles only once"),
    scores("skips-last-cell", |tiles| Some(score(tiles.into_iter().take(15))), "leaves out the last cell"),
    scores("prints-float", |tiles| Some(score(tiles)).filter(|&score| score < 1_000_000), "prints a floating-point number, which reads 1e+06 from a million on"),
];

fn score(tiles: impl IntoIterator<Item = u32>) -> i64 {
    let earned = |tile: u32| i64::from(tile.checked_ilog2().map_or(0, |power| (power - 1) * tile));
    tiles.into_iter().map(earned).sum()
}

fn score_up_to(largest: u32, tiles: [u32; 16]) -> i64 {
    score(tiles.into_iter().filter(|&tile| tile <= largest))
}

fn sum(tiles: [u32; 16]) -> i64 {
    tiles.into_iter().map(i64::from).sum()
}
