//! What the reader must know about each problem.

use std::fmt::Display;

use crate::fast::{Skeleton, Stencil, Template, tiles};
use bubble_core::{Board, Position, bubble, g2048};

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
    /// The fastest reader of boards whose separators never change.
    type Template: Template<Self>;

    /// A cell's code, or what completes the sentence that starts with the bad value.
    #[doc(hidden)]
    fn code(value: i64) -> Result<u8, &'static str>;

    /// The code of a cell given as eight decimal digits, a byte each, in the order of a text.
    #[doc(hidden)]
    fn code_of_digits(digits: u64) -> Option<u8>;

    #[doc(hidden)]
    fn from_codes(codes: [u8; 16]) -> Self;
}

impl Sealed for Board {
    const ONE_DIGIT: bool = true;
    type Template = Stencil;

    #[inline]
    fn code(value: i64) -> Result<u8, &'static str> {
        if (0..=4).contains(&value) { Ok(value as u8) } else { Err("is not a cell value (0 to 4)") }
    }

    #[inline(always)]
    fn code_of_digits(digits: u64) -> Option<u8> {
        (digits.swap_bytes() <= 4).then_some((digits >> 56) as u8)
    }

    #[inline(always)]
    fn from_codes(codes: [u8; 16]) -> Self {
        let pairs = std::array::from_fn(|pair| codes[2 * pair] | codes[2 * pair + 1] << 4);
        bubble::unpack(u64::from_le_bytes(pairs))
    }
}

impl Sealed for Position {
    const ONE_DIGIT: bool = false;
    type Template = Skeleton<Self, 8>;

    #[inline]
    fn code(value: i64) -> Result<u8, &'static str> {
        u32::try_from(value).ok().and_then(g2048::exponent).ok_or(match value {
            65537.. => "is above 65536, the largest tile",
            _ => "is not 0 or a power of two from 2 to 65536",
        })
    }

    #[inline(always)]
    fn code_of_digits(digits: u64) -> Option<u8> {
        tiles::exponent(digits)
    }

    #[inline(always)]
    fn from_codes(codes: [u8; 16]) -> Self {
        g2048::from_exponents(codes)
    }
}
