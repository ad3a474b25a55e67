//! What the reader must know about each problem.

use std::fmt::Display;

use super::fast::{FastPath, Skeleton, Stencil};
use bubble_core::{Board, Position, g2048};

/// What a [`Reader`](crate::Reader) can read: a [`Board`] or a [`Position`].
pub trait Puzzle: Sealed + Copy + Display + Send + Sync + 'static {}

impl Puzzle for Board {}
impl Puzzle for Position {}

/// The private side of [`Puzzle`].
pub trait Sealed: Sized {
    /// Whether each cell is one digit, so that cells may be written without separators.
    #[doc(hidden)]
    const ONE_DIGIT: bool;

    #[doc(hidden)]
    type Fast: FastPath<Self> + Send;

    /// A cell's code, or what completes the sentence that starts with the bad value.
    #[doc(hidden)]
    fn code(value: i64) -> Result<u8, &'static str>;

    #[doc(hidden)]
    fn from_codes(codes: [u8; 16]) -> Self;
}

impl Sealed for Board {
    const ONE_DIGIT: bool = true;
    type Fast = Stencil;

    fn code(value: i64) -> Result<u8, &'static str> {
        if (0..=4).contains(&value) { Ok(value as u8) } else { Err("is not a cell value (0 to 4)") }
    }

    fn from_codes(codes: [u8; 16]) -> Self {
        Self::new(codes).expect("codes are cell values")
    }
}

impl Sealed for Position {
    const ONE_DIGIT: bool = false;
    type Fast = Skeleton;

    fn code(value: i64) -> Result<u8, &'static str> {
        u32::try_from(value).ok().and_then(g2048::exponent).ok_or(match value {
            65537.. => "is above 65536, the largest tile",
            _ => "is not 0 or a power of two from 2 to 65536",
        })
    }

    fn from_codes(codes: [u8; 16]) -> Self {
        g2048::from_exponents(codes)
    }
}
