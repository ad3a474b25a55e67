//! Keys: a board as three base-5 numbers, which the symmetries keep apart.
//!
//! ```text
//! corner  ring    ring    corner
//! ring    centre  centre  ring
//! ring    centre  centre  ring
//! corner  ring    ring    corner
//! ```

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

    /// The smallest ring of this one's class, and a turn that leads to it.
    pub fn canonical(self) -> (Self, Symmetry) {
        self.turns().min_by_key(|&(ring, _)| ring).expect("there are eight turns")
    }

    /// The number of different rings in this one's class.
    pub fn class_size(self) -> u64 {
        8 / self.turns().filter(|&(ring, _)| ring == self).count() as u64
    }

    fn turns(self) -> impl Iterator<Item = (Self, Symmetry)> {
        let cells = self.cells();
        Symmetry::all().map(move |turn| (Self::of(turn.apply(cells)), turn))
    }
}

/// Takes any ring straight to its class in a list of canonical rings.
pub struct RingIndex(Vec<u32>);

impl RingIndex {
    const ABSENT: u32 = u32::MAX;

    /// Expands a list of canonical rings into 1.5 MB.
    pub fn new(canonical: &[Ring]) -> Self {
        let mut entries = vec![Self::ABSENT; RINGS];
        for (class, ring) in canonical.iter().enumerate() {
            for (turned, turn) in ring.turns() {
                entries[turned.0 as usize] = (class * 8 + turn.inverse().index()) as u32;
            }
        }
        Self(entries)
    }

    /// For each ring: 8 times the place of its class, plus the index of its turn.
    pub fn entries(&self) -> &[u32] {
        &self.0
    }

    /// The place of the ring's class in the list, and a turn that makes the ring canonical.
    #[inline]
    pub fn find(&self, ring: Ring) -> Option<(usize, Symmetry)> {
        Self::unpack(self.0[ring.0 as usize])
    }

    /// What [`find`](Self::find) makes of one of the [`entries`](Self::entries).
    #[inline]
    pub fn unpack(entry: u32) -> Option<(usize, Symmetry)> {
        (entry != Self::ABSENT).then_some((entry as usize / 8, Symmetry::from_bits(entry as usize)))
    }
}

/// The number of a centre, or of the corners, after each symmetry.
pub struct Turned([[u16; 8]; SETTINGS]);

impl Turned {
    /// For [`CENTRE`] or [`CORNERS`].
    pub fn new(places: &[usize; 4]) -> Self {
        Self(std::array::from_fn(|setting| {
            let cells = spell(setting as u32, places);
            std::array::from_fn(|turn| {
                number(Symmetry::from_bits(turn).apply(cells), places) as u16
            })
        }))
    }

    /// What `setting` becomes.
    #[inline(always)]
    pub fn get(&self, setting: u16, turn: Symmetry) -> u16 {
        self.0[usize::from(setting)][turn.index()]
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
            let (class, turn) = index.find(ring).unwrap();
            assert_eq!(canonical[class], ring.canonical().0);
            assert_eq!(canonical[class].cells(), turn.apply(ring.cells()));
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
