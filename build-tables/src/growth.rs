//! The clicks that burst nothing. Each adds 1 to a cell, so it needs no simulation.

use bubble_core::bubble::key::{Images, RING, RingIndex, SETTINGS};
use bubble_core::bubble::nibbles::{self, Nibbles};
use bubble_core::bubble::symmetry::Symmetry;
use bubble_core::prefetch;
use fearless_simd::Simd;

use crate::block::{Block, Wide};
use crate::fate::Fates;
use crate::layer::Layer;
use crate::pullback::Pullback;

/// Where such clicks lead in the previous layer, from the cores of one ring.
pub struct GrowingClicks<'a> {
    blocks: &'a [Block],
    /// The block ids of this ring's cores. A click on the centre or a corner stays among them.
    ids: &'a [u32],
    /// A click on the ring makes another ring. For each: the block ids of its canonical form, and
    /// the symmetry that turns it into that form.
    grown_rings: Vec<(&'a [u32], Symmetry)>,
}

impl<'a> GrowingClicks<'a> {
    pub fn new(previous: &'a Layer, index: &RingIndex, ring: Nibbles) -> Self {
        let can_grow = RING.into_iter().filter(|&cell| nibbles::get(ring, cell) < 4);
        let grown = can_grow.map(|cell| previous.ids_of(index, ring + nibbles::at(cell, 1)));
        let (ids, _) = previous.ids_of(index, ring);
        Self { blocks: &previous.blocks, ids, grown_rings: grown.collect() }
    }

    /// Starts to load the blocks that [`pull`](Self::pull) is the first to need.
    #[inline(always)]
    pub fn prefetch(&self, centre_images: &Images, centre: usize) {
        for &(ids, symmetry) in &self.grown_rings {
            let centre = centre_images.get(centre as u16, symmetry);
            prefetch(self.blocks, ids[usize::from(centre)] as usize);
        }
        // Of the clicks on the centre, the one on its first cell leads furthest ahead.
        prefetch(self.blocks, self.ids[(centre + 125) % SETTINGS] as usize);
    }

    /// Adds to `sets` the corner settings of one core that are in the previous layer, or get there
    /// by one such click. `sets[s]` collects those that were found after symmetry `s`.
    #[inline(always)]
    pub fn pull<S: Simd>(
        &self,
        simd: S,
        centre_images: &Images,
        pullback: &Pullback,
        centre: usize,
        sets: &mut [Wide<S>; 8],
    ) {
        let block = |id: u32| &self.blocks[id as usize];
        for &(ids, symmetry) in &self.grown_rings {
            let centre = centre_images.get(centre as u16, symmetry);
            sets[symmetry.index()] |= Wide::new(simd, block(ids[usize::from(centre)]));
        }
        for digit in [1, 5, 25, 125] {
            if centre / digit % 5 < 4 {
                sets[0] |= Wide::new(simd, block(self.ids[centre + digit]));
            }
        }
        if self.ids[centre] != Layer::EMPTY {
            for fates in Fates::NO_BURST {
                sets[0] |= pullback.apply(simd, block(self.ids[centre]), fates);
            }
        }
    }
}
