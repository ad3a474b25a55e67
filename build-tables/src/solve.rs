//! The whole computation: the layers, one after another, then the trie.

use query::internal::key::{Ring, RingIndex, SETTINGS};
use query::internal::{Contents, Counts};

use crate::layer::Layer;
use crate::progress::Progress;
use crate::trie;

/// Solves every board to `depth` clicks, and keeps every `ring_step`th ring.
pub fn solve(depth: u8, ring_step: usize, progress: &Progress) -> Contents {
    let all_rings = Ring::all_canonical();
    let index = RingIndex::new(&all_rings);
    let rings: Vec<Ring> = all_rings.iter().copied().step_by(ring_step).collect();

    let mut layers = vec![Layer::goal(&all_rings)];
    for clicks in 1..=depth {
        progress.begin(format!("layer {clicks} of {depth}"));
        // A click can lead to any ring, so only the last layer may leave some out.
        let rings = if clicks < depth { &all_rings } else { &rings };
        let previous = layers.last_mut().expect("the goal is there");
        let layer =
            previous.next(&index, rings, |done| progress.advance(done as f64 / rings.len() as f64));
        previous.thin_out(ring_step);
        layers.push(layer);
    }

    progress.begin("merging the layers".into());
    let counts = count(&rings, &layers);
    trie::build(rings, layers, counts, |share| progress.advance(share))
}

/// The boards that each layer adds, then those that none holds.
fn count(rings: &[Ring], layers: &[Layer]) -> Counts {
    let (mut counts, mut solved) = (Counts::default(), 0);
    for (count, layer) in counts.iter_mut().zip(layers) {
        let boards = layer.boards(rings);
        (*count, solved) = (boards - solved, boards);
    }
    let all: u64 = rings.iter().map(|ring| ring.class_size() * (SETTINGS * SETTINGS) as u64).sum();
    counts[counts.len() - 1] = all - solved;
    counts
}
