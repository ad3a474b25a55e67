//! The layers of the reverse breadth-first search.

use fearless_simd::Level;
use query::internal::key::{Ring, RingIndex, SETTINGS};
use rayon::prelude::*;

use crate::block::Block;
use crate::intern::Interner;
use crate::memory::big_vec;
use crate::pipeline::pipeline;
use crate::step::Step;

const RINGS_PER_BATCH: usize = 128;

/// The boards that at most some number of clicks can empty.
pub struct Layer {
    /// For each core, in key order, the place of its block in `blocks`.
    pub ids: Vec<u32>,
    /// The distinct blocks.
    pub blocks: Vec<Block>,
}

impl Layer {
    /// Every layer's id for [`Block::EMPTY`].
    pub const EMPTY: u32 = 0;
    /// Every layer's id for [`Block::FULL`].
    pub const FULL: u32 = 1;

    /// The empty board alone. It is the first setting of the first core.
    pub fn goal(rings: &[Ring]) -> Self {
        let (mut ids, mut goal) = (vec![Self::EMPTY; rings.len() * SETTINGS], Block::EMPTY);
        (ids[0], goal.0[0]) = (2, 1);
        Self { ids, blocks: vec![Block::EMPTY, Block::FULL, goal] }
    }

    /// This layer, which covers all rings, and every board with a click into it, over `rings`.
    /// `advance` is told of each batch of rings that is done.
    pub fn next(&self, index: &RingIndex, rings: &[Ring], advance: impl Fn(usize) + Sync) -> Self {
        let step = Step::new(self, index);
        let batches = rings.chunks(RINGS_PER_BATCH).map(|batch| {
            batch
                .par_iter()
                .with_max_len(1)
                .map(|&ring| step.ring(Level::new(), ring))
                .collect::<Vec<_>>()
        });

        let mut ids = big_vec(rings.len() * SETTINGS);
        let mut blocks = Interner::with_capacity(self.blocks.len() + rings.len() * 10);
        blocks.intern(&[Block::EMPTY, Block::FULL], &mut Vec::new());
        pipeline(batches, |batch| {
            advance(batch.len());
            batch.iter().for_each(|ring| blocks.intern(ring, &mut ids));
        });
        Self { ids, blocks: blocks.into_values() }
    }

    /// The number of boards in a layer over `rings`, with every turn of a ring counted.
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
