//! 2048 positions that can arise in play, from the opening to a 65536 tile.

use std::array::from_fn;
use std::collections::HashSet;

use query::Position;
use query::internal::nibbles;
use query::internal::symmetry::Symmetry;

use super::game::Game;
use crate::dealer::Dealer;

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
            let tiles = turned(game.tiles, Symmetry::from_bits(dealer.below(8)));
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

/// A game that is turned as a whole is still a game.
fn turned(tiles: [u32; 16], turn: Symmetry) -> [u32; 16] {
    let places = turn.apply((0..16).map(|cell| nibbles::at(cell, cell as u64)).sum::<u64>());
    from_fn(|cell| tiles[nibbles::get(places, cell) as usize])
}
