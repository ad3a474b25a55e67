//! Keys: a board as three base-5 numbers, which the symmetries keep apart.
//!
//! ```text
//! corner  ring    ring    corner
//! ring    centre  centre  ring
//! ring    centre  centre  ring
//! corner  ring    ring    corner
//! ```

use std::array::from_fn;
use std::ops::Range;

use super::nibbles::{self, Lanes, Nibbles};
use super::symmetry::Symmetry;

/// The ring's cells, most significant digit first.
pub const RING: [usize; 8] = [1, 2, 4, 7, 8, 11, 13, 14];
/// The centre's cells, most significant digit first.
pub const CENTRE: [usize; 4] = [5, 6, 9, 10];
/// The corners, most significant digit first: one diagonal, then the other.
pub const CORNERS: [usize; 4] = [0, 15, 3, 12];

/// The number of rings.
pub const RINGS: usize = 5_usize.pow(8);
/// The number of rings that differ under every symmetry.
pub const RING_CLASSES: usize = 49_225;
/// The number of ways to fill four cells: the centre, or the corners.
pub const SETTINGS: usize = 5_usize.pow(4);

/// The base-5 number that `places` hold.
#[inline(always)]
pub fn number<N: Lanes>(cells: N, places: &[usize]) -> N {
    nibbles::in_base(5, cells, places)
}

/// A *core* is a canonical ring with a centre. This is its place in key order, given the place of
/// its ring.
#[inline(always)]
pub fn core_index<N: Lanes>(class: N, centre: N) -> N {
    class * SETTINGS as u64 + centre
}

/// The places of a ring's cores.
pub fn cores_of(class: usize) -> Range<usize> {
    class * SETTINGS..(class + 1) * SETTINGS
}

/// The board that holds `number` in `places`, and is empty elsewhere.
pub fn spell(mut number: u32, places: &[usize]) -> Nibbles {
    let mut cells = 0;
    for &place in places.iter().rev() {
        cells |= nibbles::at(place, (number % 5).into());
        number /= 5;
    }
    cells
}

/// The number of a board's eight edge cells, below [`RINGS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ring(pub u32);

impl Ring {
    /// The ring of a board as it lies.
    pub fn of(cells: Nibbles) -> Self {
        Self(number(cells, &RING) as u32)
    }

    /// The smallest ring of each class, in ascending order.
    pub fn all_canonical() -> Vec<Self> {
        (0..RINGS as u32).map(Self).filter(|&ring| ring.canonical().0 == ring).collect()
    }

    /// The board that has this ring and nothing else.
    pub fn cells(self) -> Nibbles {
        spell(self.0, &RING)
    }

    /// The smallest ring of this one's class, and a symmetry that leads to it.
    pub fn canonical(self) -> (Self, Symmetry) {
        self.images().min_by_key(|&(ring, _)| ring).expect("there are eight symmetries")
    }

    /// The number of different rings in this one's class.
    pub fn class_size(self) -> u64 {
        8 / self.images().filter(|&(ring, _)| ring == self).count() as u64
    }

    fn images(self) -> impl Iterator<Item = (Self, Symmetry)> {
        let cells = self.cells();
        Symmetry::all().map(move |symmetry| (Self::of(symmetry.apply(cells)), symmetry))
    }
}

/// Takes any ring straight to its class in a list of canonical rings.
pub struct RingIndex(Vec<u32>);

impl RingIndex {
    /// The entry of a ring whose class is not in the list.
    pub const ABSENT: u32 = u32::MAX;

    /// Expands a list of canonical rings into 1.5 MB.
    pub fn new(canonical: &[Ring]) -> Self {
        // A symmetry moves each cell by itself, so a ring's image is the sum of its halves' images.
        let images_of_half = |places: &[usize]| -> Vec<[u32; 8]> {
            let images = |cells| from_fn(|bits| Ring::of(Symmetry::from_bits(bits).apply(cells)).0);
            (0..SETTINGS as u32).map(|half| images(spell(half, places))).collect()
        };
        let (high, low) = (images_of_half(&RING[..4]), images_of_half(&RING[4..]));

        let mut entries = vec![Self::ABSENT; RINGS];
        for (class, ring) in canonical.iter().enumerate() {
            let (high, low) = (high[ring.0 as usize / SETTINGS], low[ring.0 as usize % SETTINGS]);
            for symmetry in Symmetry::all() {
                let image = high[symmetry.index()] + low[symmetry.index()];
                entries[image as usize] =
                    (class << Symmetry::BITS | symmetry.inverse().index()) as u32;
            }
        }
        Self(entries)
    }

    /// An entry for each ring, to be taken apart by [`split`](Self::split).
    pub fn entries(&self) -> &[u32] {
        &self.0
    }

    /// The place of the ring's class in the list, and a symmetry that makes the ring canonical.
    #[inline]
    pub fn find(&self, ring: Ring) -> Option<(usize, Symmetry)> {
        let entry = self.0[ring.0 as usize];
        let (class, symmetry) = Self::split(u64::from(entry));
        (entry != Self::ABSENT).then_some((class as usize, Symmetry::from_bits(symmetry as usize)))
    }

    /// The place of the class, and the index of the symmetry, in the entry of a listed ring.
    #[inline(always)]
    pub fn split<N: Lanes>(entry: N) -> (N, N) {
        (entry >> Symmetry::BITS, entry & ((1 << Symmetry::BITS) - 1))
    }
}

/// The number of a centre, or of the corners, after each symmetry.
pub struct Images([[u16; 8]; SETTINGS]);

impl Images {
    /// For [`CENTRE`] or [`CORNERS`].
    pub fn new(places: &[usize; 4]) -> Self {
        Self(from_fn(|setting| {
            let cells = spell(setting as u32, places);
            from_fn(|symmetry| number(Symmetry::from_bits(symmetry).apply(cells), places) as u16)
        }))
    }

    /// What `setting` becomes.
    #[inline(always)]
    pub fn get(&self, setting: u16, symmetry: Symmetry) -> u16 {
        self.0[usize::from(setting)][symmetry.index()]
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{boards, seeded};

    #[test]
    fn classes_share_out_the_rings() {
        let canonical = Ring::all_canonical();
        assert_eq!(canonical.len(), RING_CLASSES);
        assert_eq!(canonical.iter().map(|ring| ring.class_size()).sum::<u64>(), RINGS as u64);

        let index = RingIndex::new(&canonical);
        for ring in (0..RINGS as u32).map(Ring) {
            let (class, symmetry) = index.find(ring).unwrap();
            assert_eq!(canonical[class], ring.canonical().0);
            assert_eq!(canonical[class].cells(), symmetry.apply(ring.cells()));
        }
    }

    proptest! {
        #![proptest_config(seeded(1000))]

        #[test]
        fn keys_spell_their_boards(board in boards()) {
            let spelled = |places: &[usize]| spell(number(board.0, places) as u32, places);
            prop_assert_eq!(spelled(&RING) | spelled(&CENTRE) | spelled(&CORNERS), board.0);
        }
    }
}
