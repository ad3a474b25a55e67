//! The game 2048, played by its rules with only 2s appearing.

use std::array::from_fn;
use std::cmp::Reverse;

use super::Random;

/// For left, right, up and down: the first line's cell that tiles slide to, the step from there along
/// the line, and the step to the next line.
const DIRECTIONS: [(i8, i8, i8); 4] = [(0, 1, 4), (3, -1, 4), (0, 4, 1), (12, -4, 1)];

/// The tiles and the score at the player's turn.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct PlayedPosition {
    pub tiles: [u32; 16],
    /// The sum of all the tiles that merges have made.
    pub score: u32,
}

impl PlayedPosition {
    /// Two 2s in random places.
    pub fn opening(random: &mut Random) -> Self {
        let spawn = |game: Self, _| random.pick(&Vec::from_iter(game.spawns())).unwrap_or(game);
        (0..2).fold(Self::default(), spawn)
    }

    /// The game after up to `moves` random moves. It may end before.
    pub fn play_on(self, moves: usize, random: &mut Random) -> Self {
        let play = |game: Self, _| {
            random.pick(&Vec::from_iter(game.slides().flat_map(Self::spawns))).unwrap_or(game)
        };
        (0..moves).fold(self, play)
    }

    /// A position after each number of moves, up to a 65536 tile and a score well over a million.
    ///
    /// That takes perfect luck, so this chooses where the 2s appear, and keeps the tidiest games.
    pub fn luckiest_game() -> Vec<Self> {
        const BEAM: usize = 16;
        /// A 65536 tile earns 983,040. Play goes on, for scores that a float prints with an exponent.
        const LAST_SCORE: u32 = 1_020_000;
        let mut beam = vec![Self { tiles: from_fn(|cell| if cell < 2 { 2 } else { 0 }), score: 0 }];
        let mut run = Vec::new();
        while let Some(&best) = beam.first() {
            run.push(best);
            if best.score > LAST_SCORE {
                break;
            }
            // The tidiest so far, in order. Most games are not among them, which one comparison shows.
            let mut tidiest: Vec<((u32, _), Self)> = Vec::with_capacity(BEAM + 1);
            for slid in beam.iter().flat_map(|game| game.slides()) {
                // A new 2 puts no tile back in order.
                if tidiest.get(BEAM - 1).is_some_and(|(last, _)| slid.untidiness().0 > last.0) {
                    continue;
                }
                for entry in slid.spawns().map(|game| (game.untidiness(), game)) {
                    if tidiest.get(BEAM - 1).is_none_or(|last| entry < *last)
                        && let Err(place) = tidiest.binary_search(&entry)
                    {
                        tidiest.insert(place, entry);
                        tidiest.truncate(BEAM);
                    }
                }
            }
            beam = tidiest.into_iter().map(|(_, game)| game).collect();
        }
        run
    }

    /// Tiles should fall along a path that snakes through the board, close to its start.
    fn untidiness(&self) -> (u32, Reverse<u64>) {
        const SNAKE: [usize; 16] = [0, 1, 2, 3, 7, 6, 5, 4, 8, 9, 10, 11, 15, 14, 13, 12];
        let mut out_of_order = 0;
        let mut near_start = 0;
        let mut previous = u32::MAX;
        for &cell in &SNAKE {
            let tile = self.tiles[cell];
            out_of_order += if tile > previous { tile } else { 0 };
            near_start = 2 * near_start + u64::from(tile);
            previous = if tile > 0 { tile } else { previous };
        }
        (out_of_order, Reverse(near_start))
    }

    /// The game after each possible move, before the 2 that follows it.
    fn slides(self) -> impl Iterator<Item = Self> {
        (0..4).map(move |direction| self.slide(direction)).filter(move |&slid| slid != self)
    }

    fn slide(self, direction: usize) -> Self {
        let (first, along, across) = DIRECTIONS[direction];
        let mut slid = Self { tiles: [0; 16], ..self };
        for line in 0..4 {
            let cell = |step: i8| (first + line * across + step * along) as usize;
            // The first place in the line that can still take a tile, or merge with one.
            let mut open = 0;
            for step in 0..4 {
                let (tile, there) = (self.tiles[cell(step)], slid.tiles[cell(open)]);
                let merges = tile > 0 && tile == there;
                open += i8::from(tile > 0 && there > 0 && !merges);
                slid.tiles[cell(open)] += tile;
                slid.score += if merges { 2 * tile } else { 0 };
                open += i8::from(merges);
            }
        }
        slid
    }

    fn spawns(self) -> impl Iterator<Item = Self> {
        (0..16).filter(move |&cell| self.tiles[cell] == 0).map(move |cell| {
            let mut game = self;
            game.tiles[cell] = 2;
            game
        })
    }
}

#[cfg(test)]
mod tests {
    use bubble_core::Position;

    use super::*;
    use crate::problem::Case;
    use crate::suite::unreachable_warning;

    fn assert_rules_hold(game: PlayedPosition) {
        let position = Position::new(game.tiles).unwrap();
        assert_eq!(position.score(), game.score, "{position}");
        assert_eq!(unreachable_warning(Case::G2048(position)), None, "{position}");
    }

    #[test]
    fn a_tile_merges_once_in_a_move() {
        let game =
            PlayedPosition { tiles: [2, 2, 2, 2, 4, 0, 2, 2, 2, 2, 2, 0, 0, 0, 0, 8], score: 0 }
                .slide(0);
        assert_eq!(game.tiles, [4, 4, 0, 0, 4, 4, 0, 0, 4, 2, 0, 0, 8, 0, 0, 0]);
        assert_eq!(game.score, 16);
    }

    #[test]
    fn random_games_have_the_formulas_score_and_draw_no_warning() {
        for seed in 0..200 {
            let mut random = Random::new(seed);
            let mut game = PlayedPosition::opening(&mut random);
            for _ in 0..300 {
                assert_rules_hold(game);
                game = game.play_on(1, &mut random);
            }
        }
    }

    #[test]
    fn a_game_up_to_65536_has_the_formulas_score_and_draws_no_warning() {
        let run = PlayedPosition::luckiest_game();
        assert!(run.last().unwrap().tiles.contains(&65536));
        run.into_iter().for_each(assert_rules_hold);
    }
}
