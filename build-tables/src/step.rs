//! One step of the search, for the cores of one ring: each pulls from the previous layer.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use fearless_simd_macros::simd;
use query::internal::key::{self, CENTRE, RING, Ring, RingIndex, SETTINGS};
use query::internal::nibbles::Nibbles;
use query::internal::prefetch;
use query::internal::symmetry::Symmetry;

use crate::block::{Block, Pullback, Wide};
use crate::cascades::{self, Cascades, GROUP};
use crate::columns::Columns;
use crate::fate::Fates;
use crate::layer::Layer;

/// How many outcomes ahead a block is prefetched.
const LOOKAHEAD: usize = 16;

/// A located outcome is one word: its [`Fates`], then the set that it adds to (8 times its origin,
/// plus the turn that made it canonical), then its target (first a core, later that core's block).
const SET_SHIFT: u32 = 16;
const TARGET_SHIFT: u32 = 32;

/// A thread's work lists, kept between rings for their memory.
#[derive(Default)]
pub struct Scratch {
    cascades: Cascades,
    useful: Columns<1>,
}

/// What all threads read while they compute one layer.
pub struct Step<'a> {
    previous: &'a Layer,
    index: &'a RingIndex,
    centres: [Nibbles; SETTINGS],
    pullback: Pullback,
}

impl<'a> Step<'a> {
    pub fn new(previous: &'a Layer, index: &'a RingIndex) -> Self {
        let centres = std::array::from_fn(|centre| key::spell(centre as u32, &CENTRE));
        Self { previous, index, centres, pullback: Pullback::new() }
    }

    /// The new blocks of a canonical ring's 625 cores.
    pub fn ring(&self, level: Level, ring: Ring, scratch: &mut Scratch) -> Vec<Block> {
        dispatch!(level, simd => self.ring_with(simd, ring, scratch))
    }

    #[simd]
    fn ring_with<S: Simd>(&self, simd: S, ring: Ring, scratch: &mut Scratch) -> Vec<Block> {
        let (class, _) = self.index.find(ring).expect("the index has every ring");
        let old_ids = &self.previous.ids[class * SETTINGS..][..SETTINGS];
        // Cores that are solved whatever their corners are few, but have the longest cascades.
        let open: Vec<usize> =
            (0..SETTINGS).filter(|&centre| old_ids[centre] != Layer::FULL).collect();
        let ring = ring.cells();
        let cores: Vec<Nibbles> = open.iter().map(|&centre| ring | self.centres[centre]).collect();

        let mut blocks = vec![Block::FULL; SETTINGS];
        for (cores, centres) in cores.chunks(GROUP).zip(open.chunks(GROUP)) {
            let outcomes = scratch.cascades.run(simd, cores);
            self.locate(simd, outcomes);
            self.keep_useful(simd, outcomes, &mut scratch.useful);
            let mut sets = [[Wide::empty(simd); 8]; GROUP];
            self.pull(simd, scratch.useful.column(), sets.as_flattened_mut());
            for (turned, &centre) in sets.iter().zip(centres) {
                blocks[centre] = Wide::union_turned_back(simd, turned).narrow();
            }
        }
        blocks
    }

    /// Turns each final state so that its ring is canonical, and replaces it with where it lies.
    #[inline(never)]
    #[simd]
    fn locate<S: Simd>(&self, simd: S, outcomes: &mut Columns<1>) {
        let entries = self.index.entries();
        let [outcomes] = outcomes.padded::<S>(0);
        for outcome in outcomes.chunks_exact_mut(S::u64s::LEN) {
            let mut state = S::u64s::from_slice(simd, outcome);
            let ring = key::number(cascades::core(state), &RING);
            let entry = S::u64s::from_fn(
                simd,
                #[inline(always)]
                |lane| entries[ring[lane] as usize].into(),
            );
            let set = cascades::origin(state) << 3 | entry & 7;
            for reflection in [Symmetry::MIRROR, Symmetry::DIAGONAL, Symmetry::ANTIDIAGONAL] {
                let skipped = (entry & reflection.index() as u64).simd_eq(0);
                state = skipped.select(state, reflection.apply(state));
            }
            let core = (entry >> 3) * SETTINGS as u64 + key::number(cascades::core(state), &CENTRE);
            (core << TARGET_SHIFT | set << SET_SHIFT | cascades::fates(state)).store_slice(outcome);
        }
    }

    /// Looks up each outcome's block, and drops those whose block is empty.
    #[inline(never)]
    #[simd]
    fn keep_useful<S: Simd>(&self, simd: S, outcomes: &mut Columns<1>, useful: &mut Columns<1>) {
        let ids = &self.previous.ids[..];
        useful.clear();
        let mut useful = useful.appender(outcomes.len());
        // An outcome that is repeated adds nothing, so it makes safe padding.
        let [outcomes] = outcomes.padded::<S>(outcomes.column()[0]);
        for outcome in outcomes.chunks_exact(S::u64s::LEN) {
            let id = S::u64s::from_fn(
                simd,
                #[inline(always)]
                |lane| ids[(outcome[lane] >> TARGET_SHIFT) as usize].into(),
            );
            let outcome = S::u64s::from_slice(simd, outcome);
            useful.push::<S>(
                [id << TARGET_SHIFT | outcome & u64::from(u32::MAX)],
                id.simd_ne(u64::from(Layer::EMPTY)),
            );
        }
    }

    /// Adds to each outcome's set the corner settings that it takes into the previous layer.
    #[inline(never)]
    #[simd]
    fn pull<S: Simd>(&self, simd: S, outcomes: &[u64], sets: &mut [Wide<S>]) {
        let blocks = &self.previous.blocks[..];
        for (index, &outcome) in outcomes.iter().enumerate() {
            if let Some(ahead) = outcomes.get(index + LOOKAHEAD) {
                prefetch(blocks, (ahead >> TARGET_SHIFT) as usize);
            }
            let block = &blocks[(outcome >> TARGET_SHIFT) as usize];
            let set = &mut sets[usize::from((outcome >> SET_SHIFT) as u16)];
            *set = *set | self.pullback.apply(simd, block, Fates(outcome as u16));
        }
    }
}
