//! 2048 positions that can arise in play, from the opening to a 65536 tile.

use std::collections::HashSet;

use bubble_core::Position;
use bubble_core::bubble::symmetry::Symmetry;

use crate::dealer::Dealer;
use crate::game::Game;

const STATEMENT_EXAMPLES: [[u32; 16]; 2] = [
    [0, 0, 0, 4, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 2],
    [0, 0, 0, 2, 2, 0, 0, 0, 0, 0, 2, 4, 0, 2, 4, 8],
];

/// The statement's examples, then different positions whose largest tiles grow evenly to 65536.
pub fn play(count: usize, mut dealer: Dealer) -> Vec<Position> {
    let run = Game::lucky_run();
    let mut suite = Vec::from(STATEMENT_EXAMPLES);
    let mut seen = HashSet::from(STATEMENT_EXAMPLES);
    let played = count.saturating_sub(suite.len());
    for index in 0..played {
        // A tile of 2^k takes about 2^(k-1) moves.
        let stage = if index + 1 == played { 15 } else { 15 * index / (played - 1) };
        let mut game = match stage {
            0 => Game::opening(&mut dealer),
            15 => run[run.len() - 1],
            _ => run[(1 << stage) + dealer.below(1 << stage)],
        };
        game = game.play_on(dealer.below(4 * stage + 1), &mut dealer);
        loop {
            let tiles = Symmetry::from_bits(dealer.below(8)).rearrange(game.tiles);
            if seen.insert(tiles) {
                suite.push(tiles);
                break;
            }
            game = run[dealer.below(run.len())].play_on(dealer.below(64), &mut dealer);
        }
    }
    suite
        .into_iter()
        .take(count)
        .map(|tiles| Position::new(tiles).expect("these are tiles"))
        .collect()
}
