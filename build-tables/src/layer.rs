//! The layers of the reverse breadth-first search.

use bubble_core::bubble::key::{self, Ring, RingIndex, SETTINGS};
use bubble_core::bubble::nibbles::Nibbles;
use bubble_core::bubble::symmetry::Symmetry;
use rayon::prelude::*;

use crate::block::Block;

/// The boards that at most some number of clicks can empty.
#[derive(PartialEq)]
pub struct Layer {
    /// For each core, in key order, the place of its block in `blocks`.
    pub ids: Vec<u32>,
    /// The empty block, the full one, and then the others that cores have.
    pub blocks: Vec<Block>,
}

impl Layer {
    /// Every layer's id for [`Block::EMPTY`].
    pub const EMPTY: u32 = 0;
    /// Every layer's id for [`Block::FULL`].
    pub const FULL: u32 = 1;

    /// Cores that all have the block [`Self::EMPTY`], or all [`Self::FULL`].
    pub fn filled(id: u32, cores: usize) -> Self {
        Self { ids: vec![id; cores], blocks: vec![Block::EMPTY, Block::FULL] }
    }

    /// The empty board alone. It is the first setting of the first core.
    pub fn goal(rings: &[Ring]) -> Self {
        let mut layer = Self::filled(Self::EMPTY, rings.len() * SETTINGS);
        layer.set(0, Block(std::array::from_fn(|row| u32::from(row == 0))));
        layer
    }

    #[inline(always)]
    pub fn set(&mut self, core: usize, block: Block) {
        self.ids[core] = self.blocks.len() as u32;
        self.blocks.push(block);
    }

    /// The block ids of the cores with `ring`'s canonical form, and the symmetry that turns `ring`
    /// into that form. The layer must cover all rings.
    pub fn ids_of(&self, index: &RingIndex, ring: Nibbles) -> (&[u32], Symmetry) {
        let (class, symmetry) = index.find(Ring::of(ring)).expect("the index has every ring");
        (&self.ids[key::cores_of(class)], symmetry)
    }

    /// The number of boards in a layer over `rings`, with every symmetry of a ring counted.
    pub fn boards(&self, rings: &[Ring]) -> u64 {
        let sizes: Vec<u16> = self.blocks.par_iter().map(Block::len).collect();
        let in_ring =
            |ids: &[u32]| ids.iter().map(|&id| u64::from(sizes[id as usize])).sum::<u64>();
        self.ids
            .par_chunks(SETTINGS)
            .zip(rings)
            .map(|(ids, ring)| ring.class_size() * in_ring(ids))
            .sum()
    }

    /// Keeps the cores of every `step`th ring.
    pub fn thin_out(&mut self, step: usize) {
        if step > 1 {
            self.ids = self.ids.chunks(SETTINGS).step_by(step).flatten().copied().collect();
        }
    }
}
