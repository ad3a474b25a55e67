//! The whole computation: the layers, one after another, then the trie.

use bubble_core::bubble::key::{Ring, RingIndex, SETTINGS};
use bubble_core::table::{Contents, Counts};
use fearless_simd::Level;
use rayon::prelude::*;

use crate::intern::Interner;
use crate::layer::Layer;
use crate::memory::big_vec;
use crate::packed::{PackedBlocks, PackedIds};
use crate::pipeline::pipeline;
use crate::step::Step;
use crate::trie;

/// Threads wait for each other after each batch, so batches are large.
const RINGS_PER_BATCH: usize = 512;

/// Solves every board to `depth` clicks, and keeps every `ring_step`th ring. `advance` is told of
/// each share of a layer that is done, and then of each share of the merge.
pub fn solve(depth: u8, ring_step: usize, advance: impl Fn(f64) + Sync) -> Contents {
    let all_rings = Ring::all_canonical();
    let index = RingIndex::new(&all_rings);
    let rings: Vec<Ring> = all_rings.iter().copied().step_by(ring_step).collect();

    let (mut boards, mut ids, mut blocks) = (Vec::new(), Vec::new(), Vec::new());
    let mut put_away = |layer: Layer| {
        boards.push(layer.boards(&rings));
        ids.push(PackedIds::new(layer.ids));
        blocks.push(PackedBlocks::new(layer.blocks));
    };
    let mut previous = Layer::goal(&all_rings);
    for clicks in 1..=depth {
        // A click can lead to any ring, so only the last layer may leave some out.
        let rings = if clicks < depth { &all_rings } else { &rings };
        let layer =
            next_layer(&previous, &index, rings, |done| advance(done as f64 / rings.len() as f64));
        previous.thin_out(ring_step);
        put_away(previous);
        previous = layer;
    }
    put_away(previous);

    let counts = count(&rings, &boards);
    trie::build(rings, ids, blocks, counts, advance)
}

/// The layer `previous`, which covers all rings, and every board with a click into it, over `rings`.
/// `advance` is told of each batch of rings that is done.
fn next_layer(
    previous: &Layer,
    index: &RingIndex,
    rings: &[Ring],
    advance: impl Fn(usize) + Sync,
) -> Layer {
    let step = Step::new(previous, index);
    let batches = rings.chunks(RINGS_PER_BATCH).map(|batch| {
        batch
            .par_iter()
            .with_max_len(1)
            .map(|&ring| step.ring(Level::new(), ring))
            .collect::<Vec<_>>()
    });

    let mut ids = big_vec(rings.len() * SETTINGS);
    let mut blocks = Interner::with_capacity(previous.blocks.len() + rings.len() * 10);
    pipeline(batches, |batch| {
        advance(batch.len());
        for ring in batch {
            let mut new_ids = Vec::new();
            blocks.intern(&ring.blocks, &mut new_ids);
            ids.extend(ring.ids.iter().map(|&id| new_ids[id as usize]));
        }
    });
    Layer { ids, blocks: blocks.into_values() }
}

/// From the boards that each layer holds: those that each adds, then those that none holds.
fn count(rings: &[Ring], boards: &[u64]) -> Counts {
    let mut counts = Counts::default();
    let mut solved = 0;
    for (count, &boards) in counts.iter_mut().zip(boards) {
        *count = boards - solved;
        solved = boards;
    }
    let all: u64 = rings.iter().map(|ring| ring.class_size() * (SETTINGS * SETTINGS) as u64).sum();
    counts[counts.len() - 1] = all - solved;
    counts
}
