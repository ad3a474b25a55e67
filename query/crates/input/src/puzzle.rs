//! What the reader knows about the two problems: which numbers are cells.

use std::fmt::Display;

use bubble_core::{Board, Position, bubble, g2048};

/// What a [`Reader`](crate::Reader) can read: a [`Board`] or a [`Position`].
pub trait Puzzle: Sealed + Copy + Display + Send + Sync + 'static {}

impl Puzzle for Board {}
impl Puzzle for Position {}

/// The private side of [`Puzzle`].
pub trait Sealed: Sized {
    #[doc(hidden)]
    const GAME: Game;

    #[doc(hidden)]
    fn from_codes(codes: Codes) -> Self;

    /// Takes boards that were read as [`Self::GAME`].
    #[doc(hidden)]
    fn from_boards(boards: Boards) -> Vec<Self>;
}

impl Sealed for Board {
    const GAME: Game = Game::Bubble;

    #[inline(always)]
    fn from_codes(codes: Codes) -> Self {
        let pairs = std::array::from_fn(|pair| codes[2 * pair] | codes[2 * pair + 1] << 4);
        bubble::unpack(u64::from_le_bytes(pairs))
    }

    fn from_boards(boards: Boards) -> Vec<Self> {
        boards.bubble
    }
}

impl Sealed for Position {
    const GAME: Game = Game::G2048;

    #[inline(always)]
    fn from_codes(codes: Codes) -> Self {
        g2048::from_exponents(codes)
    }

    fn from_boards(boards: Boards) -> Vec<Self> {
        boards.g2048
    }
}

/// The problem whose boards are read. It is a value, so that the parser is compiled only once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Game {
    Bubble,
    G2048,
}

/// A byte for each cell: its value in Bubble, and its exponent in 2048. A row fills only the front.
pub type Codes = [u8; 16];

impl Game {
    /// Whether each cell is one digit, so that cells may be written without separators.
    #[inline(always)]
    pub(crate) fn has_one_digit_cells(self) -> bool {
        self == Self::Bubble
    }

    /// A cell's code, or what is wrong with the value, to follow it in a message.
    #[inline]
    pub(crate) fn code(self, value: i64) -> Result<u8, &'static str> {
        match (self, value) {
            (Self::Bubble, 0..=4) => Ok(value as u8),
            (Self::Bubble, _) => Err("is not a cell value (0 to 4)"),
            (Self::G2048, 65537..) => Err("is above 65536, the largest tile"),
            (Self::G2048, _) => {
                let exponent = u32::try_from(value).ok().and_then(g2048::exponent);
                exponent.ok_or("is not 0 or a power of two from 2 to 65536")
            }
        }
    }
}

/// The good boards of one game. The other game's list stays empty.
pub struct Boards {
    game: Game,
    pub(crate) bubble: Vec<Board>,
    pub(crate) g2048: Vec<Position>,
}

impl Boards {
    pub(crate) fn new(game: Game) -> Self {
        Self { game, bubble: Vec::new(), g2048: Vec::new() }
    }

    pub(crate) fn len(&self) -> usize {
        self.bubble.len() + self.g2048.len()
    }

    pub(crate) fn push(&mut self, codes: Codes) {
        match self.game {
            Game::Bubble => self.bubble.push(Board::from_codes(codes)),
            Game::G2048 => self.g2048.push(Position::from_codes(codes)),
        }
    }

    /// Puts a few boards in front.
    pub(crate) fn prepend(&mut self, front: Self) {
        self.bubble.splice(..0, front.bubble);
        self.g2048.splice(..0, front.g2048);
    }
}
