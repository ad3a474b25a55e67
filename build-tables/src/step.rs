//! One step of the search, for the cores of one ring: each pulls from the previous layer.

use std::cell::RefCell;

use bubble_core::bubble::key::{self, CENTRE, Images, RING, Ring, RingIndex, SETTINGS};
use bubble_core::bubble::nibbles::Nibbles;
use bubble_core::bubble::symmetry::Symmetry;
use bubble_core::prefetch;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use fearless_simd_macros::simd;

use crate::block::{Pullback, Wide};
use crate::cascades::{self, Cascades, GROUP};
use crate::columns::Columns;
use crate::fate::Fates;
use crate::growth::GrowingClicks;
use crate::layer::Layer;

/// Outcomes go through each stage this many at a time, so that their cache misses overlap.
const STRETCH: usize = 256;

/// A cascade's final state becomes an *edge* into the previous layer, in one word:
///
/// | bits | hold |
/// |---|---|
/// | 0 to 15 | its [`Fates`] |
/// | 16 to 31 | the set to add to: 8 × its origin + the symmetry that made its ring canonical |
/// | 32 to 63 | the id of its core's block |
const SET_SHIFT: u32 = 16;
const BLOCK_SHIFT: u32 = 32;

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
            let [outcomes] = outcomes.padded::<S>(outcomes.column()[0]);
            for outcomes in outcomes.chunks_mut(STRETCH) {
                self.find_edges(simd, outcomes, edges);
                self.pull(simd, edges.column(), sets.as_flattened_mut());
            }
            for (sets, &centre) in sets.iter_mut().zip(centres) {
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

    /// Turns each final state so that its ring is canonical, and finds its core's block. Those that
    /// end in an empty block are dropped.
    #[inline(never)]
    #[simd]
    fn find_edges<S: Simd>(&self, simd: S, outcomes: &mut [u64], edges: &mut Columns<1>) {
        let lanes = S::u64s::LEN;
        let found = &mut [0; STRETCH][..outcomes.len()];
        for (state, ring) in outcomes.chunks_exact(lanes).zip(found.chunks_exact_mut(lanes)) {
            key::number(cascades::core(S::u64s::from_slice(simd, state)), &RING).store_slice(ring);
        }
        gather(self.index.entries(), found);

        for (outcome, found) in outcomes.chunks_exact_mut(lanes).zip(found.chunks_exact_mut(lanes))
        {
            let mut state = S::u64s::from_slice(simd, outcome);
            let entry = S::u64s::from_slice(simd, found);
            let (class, symmetry) = RingIndex::split(entry);
            let set = cascades::origin(state) << Symmetry::BITS | symmetry;
            for reflection in [Symmetry::MIRROR, Symmetry::DIAGONAL, Symmetry::ANTIDIAGONAL] {
                let skipped = (symmetry & reflection.index() as u64).simd_eq(0);
                state = skipped.select(state, reflection.apply(state));
            }
            (set << SET_SHIFT | cascades::fates(state)).store_slice(outcome);
            key::core_index(class, key::number(cascades::core(state), &CENTRE)).store_slice(found);
        }
        gather(&self.previous.ids, found);

        edges.clear();
        let mut edges = edges.appender(outcomes.len());
        for (outcome, id) in outcomes.chunks_exact(lanes).zip(found.chunks_exact(lanes)) {
            let outcome = S::u64s::from_slice(simd, outcome);
            let id = S::u64s::from_slice(simd, id);
            edges.push::<S>([id << BLOCK_SHIFT | outcome], id.simd_ne(u64::from(Layer::EMPTY)));
        }
    }

    /// Adds to each edge's set the corner settings that it takes into the previous layer.
    #[inline(never)]
    #[simd]
    fn pull<S: Simd>(&self, simd: S, edges: &[u64], sets: &mut [Wide<S>]) {
        let blocks = &self.previous.blocks[..];
        edges.iter().for_each(|edge| prefetch(blocks, (edge >> BLOCK_SHIFT) as usize));
        for &edge in edges {
            let block = &blocks[(edge >> BLOCK_SHIFT) as usize];
            sets[usize::from((edge >> SET_SHIFT) as u16)] |=
                self.pullback.apply(simd, block, Fates(edge as u16));
        }
    }
}

/// Replaces each index with its entry.
#[inline(never)]
fn gather(entries: &[u32], indexes: &mut [u64]) {
    indexes.iter_mut().for_each(|index| *index = entries[*index as usize].into());
}
