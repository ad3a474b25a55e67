//! One step of the search, for the cores of one ring: each pulls from the previous layer.

use std::cell::RefCell;

use bubble_core::bubble::key::{self, CENTRE, Images, Ring, RingIndex, SETTINGS};
use bubble_core::bubble::nibbles::Nibbles;
use bubble_core::prefetch;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use fearless_simd_macros::simd;

use crate::block::Wide;
use crate::cascades::{Cascades, GROUP};
use crate::columns::Columns;
use crate::edges::{self, Edge};
use crate::growth::GrowingClicks;
use crate::layer::Layer;
use crate::pullback::Pullback;

/// Blocks are prefetched this far ahead, so that the wait for them overlaps with the work on others.
const EDGES_AHEAD: usize = 32;
const CORES_AHEAD: usize = 4;

thread_local! {
    /// The cascades and the edges, kept between rings for their memory.
    static LISTS: RefCell<(Cascades, Columns<1>)> = RefCell::default();
}

/// What all threads read while they compute one layer.
pub struct Step<'a> {
    previous: &'a Layer,
    index: &'a RingIndex,
    centres: [Nibbles; SETTINGS],
    centre_images: Images,
    pullback: Pullback,
}

impl<'a> Step<'a> {
    pub fn new(previous: &'a Layer, index: &'a RingIndex) -> Self {
        let centres = std::array::from_fn(|centre| key::spell(centre as u32, &CENTRE));
        Self {
            previous,
            index,
            centres,
            centre_images: Images::new(&CENTRE),
            pullback: Pullback::new(),
        }
    }

    /// The next layer over one canonical ring. Its blocks may repeat.
    pub fn ring(&self, level: Level, ring: Ring) -> Layer {
        LISTS.with_borrow_mut(|(cascades, edges)| {
            dispatch!(level, simd => self.ring_with(simd, ring.cells(), cascades, edges))
        })
    }

    #[simd]
    fn ring_with<S: Simd>(
        &self,
        simd: S,
        ring: Nibbles,
        cascades: &mut Cascades,
        edges: &mut Columns<1>,
    ) -> Layer {
        let (old_ids, _) = self.previous.ids_of(self.index, ring);
        // A core with a full block is solved already. There are few, but skipping them pays, as they
        // have the longest cascades.
        let open: Vec<usize> =
            (0..SETTINGS).filter(|&centre| old_ids[centre] != Layer::FULL).collect();
        let cores: Vec<Nibbles> = open.iter().map(|&centre| ring | self.centres[centre]).collect();

        let growing_clicks = GrowingClicks::new(self.previous, self.index, ring);
        let mut layer = Layer::filled(Layer::FULL, SETTINGS);
        layer.blocks.reserve(open.len());
        // For each core and symmetry, the settings found so far, as they look after that symmetry.
        let mut sets = [[Wide::empty(simd); 8]; GROUP];
        for (cores, centres) in cores.chunks(GROUP).zip(open.chunks(GROUP)) {
            let outcomes = cascades.run(simd, cores);
            // An outcome that is repeated adds nothing, so it makes safe padding.
            let [outcomes] = outcomes.padded(outcomes.column()[0], S::u32s::LEN);
            edges::find(simd, self.previous, self.index, outcomes, edges);
            self.pull(simd, edges.column(), sets.as_flattened_mut());
            for (sets, &centre) in sets.iter_mut().zip(centres) {
                growing_clicks.prefetch(&self.centre_images, (centre + CORES_AHEAD) % SETTINGS);
                growing_clicks.pull(simd, &self.centre_images, &self.pullback, centre, sets);
                layer.ids[centre] = Layer::EMPTY;
                if !Wide::all_empty(sets) {
                    layer.set(centre, Wide::union_of_preimages(simd, sets).narrow());
                    *sets = [Wide::empty(simd); 8];
                }
            }
        }
        layer
    }

    /// Adds to each edge's set the corner settings that it takes into the previous layer.
    #[inline(never)]
    #[simd]
    fn pull<S: Simd>(&self, simd: S, edges: &[u64], sets: &mut [Wide<S>]) {
        let blocks = &self.previous.blocks[..];
        edges.iter().take(EDGES_AHEAD).for_each(|&edge| prefetch(blocks, Edge(edge).block()));
        for (place, &edge) in edges.iter().enumerate() {
            if let Some(&later) = edges.get(place + EDGES_AHEAD) {
                prefetch(blocks, Edge(later).block());
            }
            let edge = Edge(edge);
            sets[edge.set()] |= self.pullback.apply(simd, &blocks[edge.block()], edge.fates());
        }
    }
}
