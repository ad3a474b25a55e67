//! The layers that the search has finished with, kept in less memory until the merge.

use bubble_core::prefetch;
use rayon::prelude::*;

use crate::block::Block;
use crate::intern::Interner;
use crate::layer::Layer;
use crate::memory::big_vec;
use crate::pipeline::pipeline;

/// Blocks are packed this many at a time.
const BATCH: usize = 1 << 14;

/// The five rows of a block in which the first corner has one value.
type Fifth = [u32; 5];

/// A layer's ids without the [`Layer::EMPTY`] ones, which are most of them in the first layers.
pub struct PackedIds {
    cores: usize,
    /// A bit for each core, set if its id is in `kept`.
    is_kept: Vec<u64>,
    kept: Vec<u32>,
}

impl PackedIds {
    pub fn new(mut ids: Vec<u32>) -> Self {
        let cores = ids.len();
        let bits = |ids: &[u32]| {
            ids.iter().zip(0..).map(|(&id, bit)| u64::from(id != Layer::EMPTY) << bit).sum()
        };
        let is_kept = ids.par_chunks(64).map(bits).collect();
        ids.retain(|&id| id != Layer::EMPTY);
        ids.shrink_to_fit();
        Self { cores, is_kept, kept: ids }
    }

    /// The id of each core, in key order.
    pub fn unpack(self) -> impl ExactSizeIterator<Item = u32> {
        let mut kept = self.kept.into_iter();
        (0..self.cores).map(move |core| match self.is_kept[core / 64] >> (core % 64) & 1 {
            0 => Layer::EMPTY,
            _ => kept.next().expect("there is an id for each bit"),
        })
    }
}

/// A layer's blocks, with equal fifths stored once. That takes about 40 bytes for a block of 100.
pub struct PackedBlocks {
    /// For each block, the places of its five fifths in `fifths`.
    places: Vec<u32>,
    fifths: Vec<Fifth>,
}

impl PackedBlocks {
    pub fn new(blocks: Vec<Block>) -> Self {
        // A layer has about as many distinct fifths as blocks.
        let mut fifths = Interner::<Fifth>::with_capacity(blocks.len() * 9 / 8);
        let mut places = big_vec(5 * blocks.len());
        let batches = blocks.chunks(BATCH).map(|batch| batch.iter().map(|block| block.0).collect());
        pipeline(batches, |rows: Vec<[u32; 25]>| {
            fifths.intern(rows.as_flattened().as_chunks().0, &mut places);
        });
        Self { places, fifths: fifths.into_values() }
    }

    #[inline(always)]
    pub fn get(&self, id: u32) -> Block {
        let mut block = Block::EMPTY;
        for (fifth, &place) in block.0.as_chunks_mut().0.iter_mut().zip(self.places_of(id)) {
            *fifth = self.fifths[place as usize];
        }
        block
    }

    /// Starts to load what [`prefetch_fifths`](Self::prefetch_fifths) reads.
    pub fn prefetch_places(&self, id: u32) {
        prefetch(self.places.as_chunks::<5>().0, id as usize);
    }

    /// Starts to load the rest of what [`get`](Self::get) reads.
    pub fn prefetch_fifths(&self, id: u32) {
        self.places_of(id).iter().for_each(|&place| prefetch(&self.fifths, place as usize));
    }

    #[inline(always)]
    fn places_of(&self, id: u32) -> &[u32; 5] {
        &self.places.as_chunks().0[id as usize]
    }
}

#[cfg(test)]
mod tests {
    use bubble_core::testing::seeded;
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn ids_come_back_as_they_were(ids in vec(0..3_u32, 0..300)) {
            prop_assert_eq!(Vec::from_iter(PackedIds::new(ids.clone()).unpack()), ids);
        }

        #[test]
        fn blocks_come_back_as_they_were(blocks in vec(prop::array::uniform25(0..2_u32), 0..50)) {
            let blocks: Vec<Block> = blocks.into_iter().map(Block).collect();
            let packed = PackedBlocks::new(blocks.clone());
            prop_assert!(packed.fifths.len() <= 1 << 5);
            for (id, block) in (0..).zip(blocks) {
                prop_assert_eq!(packed.get(id), block);
            }
        }
    }
}
