//! What the puzzle asks for.

use std::fmt;

/// The most clicks that the puzzle allows.
pub const MAX_CLICKS: u8 = 5;

/// How many of the 5^16 boards have each answer from 0 to 5.
pub const KNOWN_COUNTS: [u64; MAX_CLICKS as usize + 1] =
    [1, 1_722_119_058, 4_434_549_823, 8_085_184_256, 12_322_956_494, 16_119_347_314];

/// The fewest clicks that empty a board. It displays as the statement asks: `0` to `5`, or `-1`.
///
/// Answers sort from easy to hard, so -1 comes last.
///
/// ```
/// # use bubble_core::{Board, Solver};
/// let boards = [[1; 16], [4; 16], [0; 16]].map(|cells| Board::new(cells).unwrap());
/// let mut answers = Solver::without_table().answer_all(&boards)?;
/// answers.sort();
/// assert_eq!(answers.into_iter().map(i32::from).collect::<Vec<_>>(), [0, 1, -1]);
/// # Ok::<(), bubble_core::table::TableError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Answer(pub(crate) u8);

impl Answer {
    /// More clicks than were tried. Its code follows those of the real answers.
    pub(crate) const MORE: Self = Self(MAX_CLICKS + 1);

    /// The number of clicks, or `None` if it takes more than [`MAX_CLICKS`].
    #[inline]
    pub fn clicks(self) -> Option<u8> {
        (self != Self::MORE).then_some(self.0)
    }
}

impl From<Answer> for i32 {
    fn from(answer: Answer) -> Self {
        answer.clicks().map_or(-1, i32::from)
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        i32::from(*self).fmt(f)
    }
}
