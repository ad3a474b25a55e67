//! The corners, or the centre, in 16 bits. They turn faster than a whole board, since a vector
//! holds more of them.

use super::nibbles::Nibbles;
use super::symmetry::Symmetry;

/// Four cells that the symmetries only exchange with each other. From the high nibble down: top
/// left, bottom right, top right, bottom left.
///
/// A second quad may lie in the upper half of the word, and turn along.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Quads(pub u32);

impl Quads {
    /// The board's centre in the upper half, and its corners in the lower.
    #[inline(always)]
    pub fn of(cells: Nibbles) -> Self {
        Self(in_base(16, cells, &[5, 10, 6, 9, 0, 15, 3, 12]))
    }

    /// The quads after the symmetry that the low three bits name.
    #[inline(always)]
    pub fn turned(self, symmetry: u32) -> Self {
        let mask_if = |reflection: Symmetry, mask: u32| {
            if symmetry & reflection.index() as u32 != 0 { mask } else { 0 }
        };
        let swap = |word: u32, lower: u32, distance: u32| {
            let difference = (word ^ word >> distance) & lower;
            word ^ difference ^ difference << distance
        };
        // The mirror exchanges the diagonals. A reflection in one diagonal reverses the other.
        let mirrored = swap(self.0, mask_if(Symmetry::MIRROR, 0x00FF_00FF), 8);
        let reversed =
            mask_if(Symmetry::DIAGONAL, 0x000F_000F) | mask_if(Symmetry::ANTIDIAGONAL, 0x0F00_0F00);
        Self(swap(mirrored, reversed, 4))
    }

    /// The centre's number, as in a key.
    #[inline(always)]
    pub fn centre(self) -> u32 {
        let [top_left, bottom_right, top_right, bottom_left] = values(self.0 >> 16);
        125 * top_left + 25 * top_right + 5 * bottom_left + bottom_right
    }

    /// The corners, in key order.
    #[inline(always)]
    pub fn corners(self) -> [u32; 4] {
        values(self.0)
    }
}

#[inline(always)]
fn values(quad: u32) -> [u32; 4] {
    [quad >> 12 & 15, quad >> 8 & 15, quad >> 4 & 15, quad & 15]
}

/// Like [`nibbles::in_base`](super::nibbles::in_base), but all in 32 bits.
#[inline(always)]
pub fn in_base(base: u32, cells: Nibbles, places: &[usize; 8]) -> u32 {
    let halves = [cells as u32, (cells >> 32) as u32];
    let digit = |place: usize| halves[place / 8] >> (place % 8 * 4) & 15;
    places.iter().fold(0, |number, &place| number * base + digit(place))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::bubble::key::{self, CENTRE, CORNERS};
    use crate::testing::{boards, seeded};

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn quads_turn_as_their_board_does(board in boards()) {
            for symmetry in Symmetry::all() {
                let cells = symmetry.apply(board.0);
                let quads = Quads::of(board.0).turned(symmetry.index() as u32);
                let corners = quads.corners().iter().fold(0, |number, value| 5 * number + value);
                prop_assert_eq!(u64::from(quads.centre()), key::number(cells, &CENTRE));
                prop_assert_eq!(u64::from(corners), key::number(cells, &CORNERS));
            }
        }
    }
}
