//! Finds Bubble boards that cover every answer and catch wrong solvers, known or not.
//!
//! A board that catches one mistake says little about its relatives, and one that catches many at
//! once does. So boards are picked greedily from a pool, by how many wrong solvers they catch that
//! few others have. They come in rounds of 13, and the empty board ends the first.

use std::cmp::Reverse;
use std::collections::HashSet;

use bubble_core::bubble::search;
use bubble_core::{Board, Solver};
use rayon::prelude::*;

use super::probe::Probe;
use crate::mistakes::Variant;
use crate::problem::{Case, Problem};
use crate::suite::generate::random::Random;

/// The boards that a round draws. The first draws more, and as many again until it catches everything.
const FIRST_DRAW: usize = 80_000;
const LATER_DRAW: usize = 4_000;
/// The boards that one thread draws at a time.
const PORTION: usize = 1000;
/// The answers of the boards that are picked from the pool. Wrong solvers are too slow on longer ones.
const PICKED: [u8; 9] = [3, 2, 1, 3, 2, 3, 2, 3, 2];
/// A mistake is subtle if fewer than one candidate in so many catches it.
const SUBTLE: usize = 20;

/// Some wrong solvers, a bit for each of [`Variant::all`].
type Solvers = u128;

struct Candidate {
    board: Board,
    clicks: u8,
    /// An estimate, until it is picked.
    catches: Solvers,
}

/// `count` different boards.
pub fn find(count: usize, random: &mut Random, advance: &(dyn Fn(usize) + Sync)) -> Vec<Board> {
    let variants = Variant::all(Problem::Bubble);
    let mut seen = HashSet::new();
    let mut boards = Vec::new();
    assert!(variants.len() <= Solvers::BITS as usize);
    let mut rounds = 0;
    // Should two rounds share a board, there is another.
    while boards.len() < count {
        let more = (count - boards.len() - usize::from(rounds == 0)).div_ceil(13).max(1);
        let streams = Vec::from_iter((rounds..rounds + more).map(|round| (round, random.fork())));
        let found =
            streams.into_par_iter().with_max_len(1).flat_map_iter(|(number, mut random)| {
                let boards = round(&variants, number == 0, &mut random);
                advance(boards.len());
                boards
            });
        boards.extend(found.collect::<Vec<_>>().into_iter().filter(|&board| seen.insert(board)));
        rounds += more;
    }
    boards.truncate(count);
    boards
}

fn round(variants: &[Variant], is_first: bool, random: &mut Random) -> Vec<Board> {
    // Six clicks are an answer of -1, and the nearest miss.
    let [four, five, six] = [4, 5, 6].map(|clicks| long_board(variants, clicks, random));
    let rare = board_that_needs_an_empty_click(variants, random);
    let caught_by_rare = catches(variants, rare, 2, Solvers::MAX);
    let needed = solvers_where(variants, |variant| !variant.mistake.is_about_limits());

    // A first portion shows which mistakes are subtle. Later, only boards that catch one are of use.
    let mut pool = draw(variants, None, random.fork());
    let is_subtle = |&index: &usize| {
        SUBTLE * pool.iter().filter(|one| one.catches >> index & 1 == 1).count() < pool.len()
    };
    let subtle =
        (0..variants.len()).filter(is_subtle).map(|index| 1 << index).sum::<Solvers>() & needed;
    let wanted = subtle & solvers_where(variants, |variant| variant.symmetry.index() == 0);
    loop {
        let portions = (0..if is_first { FIRST_DRAW } else { LATER_DRAW }).step_by(PORTION);
        let streams = Vec::from_iter(portions.map(|_| random.fork()));
        pool.par_extend(
            streams.into_par_iter().flat_map_iter(|random| draw(variants, Some(wanted), random)),
        );
        if let Some((mut boards, caught)) =
            pick(variants, &mut pool, caught_by_rare, subtle, is_first)
            && (!is_first || needed & !caught == 0)
        {
            // A suite that ends early still has every answer.
            boards.splice(3..3, [four, five, six, rare]);
            boards.extend(is_first.then_some(Board::EMPTY));
            return boards;
        }
    }
}

/// The candidates in a portion of boards. With some `wanted` solvers, only those that seem to
/// catch one.
fn draw(variants: &[Variant], wanted: Option<Solvers>, mut random: Random) -> Vec<Candidate> {
    let probes = (0..PORTION).filter_map(|_| Probe::new(random.varied_board()));
    let passes = |probe: &Probe| {
        wanted.is_none_or(|wanted| {
            probe.clicks > 1 && members(variants, wanted).any(|(_, &one)| probe.seems_to_catch(one))
        })
    };
    let candidate = |probe: Probe| {
        let catches = solvers_where(variants, |&variant| probe.seems_to_catch(variant));
        Candidate { board: probe.board, clicks: probe.clicks, catches }
    };
    probes.filter(passes).map(candidate).collect()
}

/// A board for each of [`PICKED`], and the solvers that they catch. With `is_exact`, that is
/// confirmed by running them.
fn pick(
    variants: &[Variant],
    pool: &mut [Candidate],
    caught: Solvers,
    subtle: Solvers,
    is_exact: bool,
) -> Option<(Vec<Board>, Solvers)> {
    // Those caught at least once, twice and three times. Each time counts for less.
    let mut caught = [caught, 0, 0];
    let mut boards = Vec::new();
    for clicks in PICKED {
        let worth = |solvers: Solvers| solvers.count_ones() + 7 * (solvers & subtle).count_ones();
        let gain = |catches: Solvers| {
            let news = caught
                .iter()
                .zip([40, 6, 2])
                .map(|(caught, weight)| weight * worth(catches & !caught));
            news.sum::<u32>() + worth(catches)
        };
        let fitting =
            pool.iter_mut().filter(|one| one.clicks == clicks && !boards.contains(&one.board));
        let best = fitting.min_by_key(|one| Reverse(gain(one.catches)))?;
        if is_exact {
            best.catches = catches(variants, best.board, clicks, best.catches);
        }
        caught = [
            caught[0] | best.catches,
            caught[1] | caught[0] & best.catches,
            caught[2] | caught[1] & best.catches,
        ];
        boards.push(best.board);
    }
    Some((boards, caught[0]))
}

fn members(variants: &[Variant], solvers: Solvers) -> impl Iterator<Item = (usize, &Variant)> {
    variants.iter().enumerate().filter(move |(index, _)| solvers >> index & 1 == 1)
}

fn solvers_where(variants: &[Variant], is_in: impl Fn(&Variant) -> bool) -> Solvers {
    variants.iter().rev().fold(0, |solvers, variant| solvers << 1 | Solvers::from(is_in(variant)))
}

/// Those of the `suspects` that are wrong on a board.
fn catches(variants: &[Variant], board: Board, clicks: u8, suspects: Solvers) -> Solvers {
    let caught = members(variants, suspects)
        .filter(|(_, one)| one.is_caught_by(Case::Bubble(board), clicks.into()));
    caught.map(|(index, _)| 1 << index).sum()
}

/// Of a few boards that take so many clicks, the one whose first solution most solvers miss.
fn long_board(variants: &[Variant], clicks: u8, random: &mut Random) -> Board {
    let drawn = std::iter::repeat_with(|| random.varied_board());
    let boards = drawn.filter(|&board| search::fewest_clicks(board, clicks) == Some(clicks));
    let misses = |&board: &Board| {
        let solution = Solver::without_table().solution(board).ok().flatten();
        solution.map(|solution| {
            variants.iter().filter(|variant| !variant.accepts(board, &solution)).count()
        })
    };
    boards.take(if clicks < 6 { 6 } else { 1 }).max_by_key(misses).expect("some were drawn")
}

/// A board of two clicks. Only one in thousands needs such a click, so no pool would hold one.
fn board_that_needs_an_empty_click(variants: &[Variant], random: &mut Random) -> Board {
    let mistake = variants
        .iter()
        .find(|variant| variant.mistake.name == "no-empty-click")
        .expect("it is known");
    loop {
        let board = random.board([3, 2, 2, 3, 6]);
        if search::fewest_clicks(board, 2) == Some(2)
            && mistake.is_caught_by(Case::Bubble(board), 2)
        {
            return board;
        }
    }
}
