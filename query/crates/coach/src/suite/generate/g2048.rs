//! 2048 positions that can arise in play, from the opening to a 65536 tile.

use std::collections::HashSet;

use bubble_core::Position;
use bubble_core::bubble::symmetry::Symmetry;

use super::moves::PlayedPosition;
use super::{ENOUGH_TESTS, Random, keep_drawing};
use crate::mistakes::Variant;
use crate::problem::{Case, Problem};

const STATEMENT_EXAMPLES: [[u32; 16]; 2] = [
    [0, 0, 0, 4, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 2],
    [0, 0, 0, 2, 2, 0, 0, 0, 0, 0, 2, 4, 0, 2, 4, 8],
];

/// Stage k starts after 2^k moves, which is about when the first tile of 2^(k+1) is made.
const LAST_STAGE: usize = 15;
/// The last stage keeps to so many moves at the end of the game, where the score is over a million.
const LAST_MOVES: usize = 1000;

/// The statement's examples, and different positions whose largest tiles grow evenly to 65536.
pub fn play(count: usize, random: &mut Random) -> Vec<Case> {
    let long_game = PlayedPosition::luckiest_game();
    let is_fit = |suite: &Vec<Case>| count < ENOUGH_TESTS || is_thorough(suite);
    keep_drawing(|| Some(draw(count, &long_game, random)).filter(is_fit))
}

/// It catches every known mistake, and a slip on just one tile or one cell.
fn is_thorough(suite: &[Case]) -> bool {
    let catches =
        |variant: Variant| suite.iter().any(|&one| variant.is_caught_by(one, one.truth()));
    let has_tile = |exponent| suite.iter().any(|one| one.cells().contains(&exponent));
    let scores_in = |cell: usize| suite.iter().any(|one| one.cells()[cell] > 1);
    Variant::all(Problem::G2048).into_iter().all(catches)
        && (1..=16).all(has_tile)
        && (0..16).all(scores_in)
}

fn draw(count: usize, long_game: &[PlayedPosition], random: &mut Random) -> Vec<Case> {
    let mut suite = Vec::from(STATEMENT_EXAMPLES);
    let mut seen = HashSet::from(STATEMENT_EXAMPLES);
    let played = count.saturating_sub(suite.len());
    for index in 0..played {
        let stage = if played > 1 { (LAST_STAGE * index).div_ceil(played - 1) } else { LAST_STAGE };
        let mut game = match stage {
            0 => PlayedPosition::opening(random),
            LAST_STAGE => long_game[long_game.len() - 1 - random.below(LAST_MOVES)],
            _ => long_game[(1 << stage) + random.below(1 << stage)],
        };
        // Random moves untidy the position, and a later one gets more of them.
        game = game.play_on(random.below(4 * stage + 1), random);
        loop {
            let tiles = Symmetry::from_bits(random.below(8)).rearrange(game.tiles);
            if seen.insert(tiles) {
                suite.push(tiles);
                break;
            }
            // The suite has that position, so any other will do.
            game = long_game[random.below(long_game.len())].play_on(random.below(64), random);
        }
    }
    let case = |tiles| Case::G2048(Position::new(tiles).expect("these are tiles"));
    suite.into_iter().take(count).map(case).collect()
}
