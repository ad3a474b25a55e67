//! Finds where in the previous layer the cascades end.

use bubble_core::bubble::key::{CENTRE, CORNERS, RING, RingIndex, SETTINGS};
use bubble_core::bubble::nibbles::CELL_BITS;
use bubble_core::bubble::symmetry::Symmetry;
use bubble_core::prefetch;
use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use crate::cascades::ORIGIN;
use crate::columns::Columns;
use crate::fate::Fates;
use crate::layer::Layer;

/// Outcomes go through each stage this many at a time, so that their cache misses overlap.
const STRETCH: usize = 256;

/// A cascade's way into the previous layer, in one word:
///
/// | bits | hold |
/// |---|---|
/// | 0 to 15 | its [`Fates`] |
/// | 16 to 31 | the set to add to: 8 × its origin + the symmetry that made its ring canonical |
/// | 32 to 63 | the id of its core's block |
#[derive(Clone, Copy)]
pub struct Edge(pub u64);

impl Edge {
    const SET_SHIFT: u32 = 16;
    const BLOCK_SHIFT: u32 = 32;

    pub fn fates(self) -> Fates {
        Fates(self.0 as u16)
    }

    pub fn set(self) -> usize {
        usize::from((self.0 >> Self::SET_SHIFT) as u16)
    }

    pub fn block(self) -> usize {
        (self.0 >> Self::BLOCK_SHIFT) as usize
    }
}

/// Replaces `edges` with an [`Edge`] for each final state whose core's block is not empty. The
/// states must fill an even number of vectors.
#[inline(never)]
#[simd]
pub fn find<S: Simd>(
    simd: S,
    previous: &Layer,
    index: &RingIndex,
    outcomes: &[u64],
    edges: &mut Columns<1>,
) {
    let lanes = S::u32s::LEN;
    edges.clear();
    let mut edges = edges.appender(outcomes.len());
    let (found, labels) = (&mut [0; STRETCH], &mut [0; STRETCH]);
    for outcomes in outcomes.chunks(STRETCH) {
        let found = &mut found[..outcomes.len()];
        for (states, ring) in outcomes.chunks_exact(lanes).zip(found.chunks_exact_mut(lanes)) {
            Cells::new(simd, states).number(&RING).store_slice(ring);
        }
        gather(index.entries(), found);

        let places = found.chunks_exact_mut(lanes).zip(labels.chunks_exact_mut(lanes));
        for (states, (found, label)) in outcomes.chunks_exact(lanes).zip(places) {
            let entry = S::u32s::from_slice(simd, found);
            let (class, symmetry) = (entry >> Symmetry::BITS, entry & ((1 << Symmetry::BITS) - 1));
            let mut cells = Cells::new(simd, states);
            let set = cells.origin() << Symmetry::BITS | symmetry;
            cells.reflect(Symmetry::MIRROR, symmetry);
            cells.reflect(Symmetry::DIAGONAL, symmetry);
            cells.reflect(Symmetry::ANTIDIAGONAL, symmetry);
            (set << Edge::SET_SHIFT | cells.fates()).store_slice(label);
            (class * SETTINGS as u32 + cells.number(&CENTRE)).store_slice(found);
            found.iter().for_each(|&core| prefetch(&previous.ids, core as usize));
        }
        gather(&previous.ids, found);

        for (ids, labels) in found.chunks_exact(lanes).zip(labels.chunks_exact(lanes)) {
            let ids = S::u32s::from_slice(simd, ids).widen();
            let labels = S::u32s::from_slice(simd, labels).widen();
            for (id, label) in [(ids.0, labels.0), (ids.1, labels.1)] {
                let leads_somewhere = id.simd_ne(u64::from(Layer::EMPTY));
                edges.push::<S>([id << Edge::BLOCK_SHIFT | label], leads_somewhere);
            }
        }
    }
}

/// Replaces each index with its entry.
#[inline(never)]
fn gather(entries: &[u32], indexes: &mut [u32]) {
    indexes.iter_mut().for_each(|index| *index = entries[*index as usize]);
}

/// Final states taken apart, with a vector for each cell. Lanes of 32 bits serve twice as many states
/// at once as whole states would, and a reflection only has to choose between vectors.
struct Cells<S: Simd>([S::u32s; 16]);

impl<S: Simd> Cells<S> {
    #[inline(always)]
    fn new(simd: S, states: &[u64]) -> Self {
        let (first, second) = states.split_at(S::u64s::LEN);
        let (first, second) = (S::u64s::from_slice(simd, first), S::u64s::from_slice(simd, second));
        let halves = [first.narrow(second), (first >> 32).narrow(second >> 32)];
        let mut cells = [halves[0]; 16];
        for (cell, value) in (0..).zip(&mut cells) {
            *value = halves[cell as usize / 8] >> (cell % 8 * CELL_BITS) & 0b1111;
        }
        Self(cells)
    }

    /// Reflects the centre and the corners, in the lanes whose `symmetry` includes `reflection`.
    #[inline(always)]
    fn reflect(&mut self, reflection: Symmetry, symmetry: S::u32s) {
        let skipped = (symmetry & reflection.index() as u32).simd_eq(0);
        let reflected = reflection.rearrange(self.0);
        for cells in [CENTRE, CORNERS] {
            for cell in cells {
                self.0[cell] = skipped.select(self.0[cell], reflected[cell]);
            }
        }
    }

    /// The number of the ring or the centre.
    #[inline(always)]
    fn number(&self, cells: &[usize]) -> S::u32s {
        self.in_base(5, 0b0111, cells)
    }

    /// The number of the core that was clicked, within its group.
    #[inline(always)]
    fn origin(&self) -> S::u32s {
        self.in_base(2, 0b1000, &ORIGIN) >> 3
    }

    #[inline(always)]
    fn fates(&self) -> S::u32s {
        self.in_base(16, 0b1111, &CORNERS)
    }

    /// The number whose digits are these `bits` of `cells`, the most significant first.
    #[inline(always)]
    fn in_base(&self, base: u32, bits: u32, cells: &[usize]) -> S::u32s {
        let mut number = self.0[cells[0]] & bits;
        for &cell in &cells[1..] {
            number = number * base + (self.0[cell] & bits);
        }
        number
    }
}
