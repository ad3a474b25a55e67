//! Merges the layers into the table's trie, in which equal runs of answers are stored once.

use std::array::from_fn;
use std::cmp::Ordering;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use fearless_simd_macros::simd;
use query::MAX_CLICKS;
use query::internal::key::Ring;
use query::internal::{Contents, Counts, prefetch};
use rayon::prelude::*;

use crate::block::{Block, Wide};
use crate::intern::Interner;
use crate::layer::Layer;
use crate::memory::big_vec;
use crate::pipeline::pipeline;

const BATCH: usize = 1 << 16;
/// How many stacks ahead the blocks are prefetched.
const AHEAD: usize = 4;
const LAYERS: usize = MAX_CLICKS as usize + 1;

/// A core's block in each layer from 0 on, which fixes its run of 625 answers.
type Stack = [u32; LAYERS];

/// A run of 25 settings: how many of the six layers hold each, in binary, with a word for each bit.
type Row = [u32; 3];

/// Builds the trie from layers 0 and up. `advance` is told of each share of the work that is done.
pub fn build(
    rings: Vec<Ring>,
    mut layers: Vec<Layer>,
    counts: Counts,
    advance: impl Fn(f64) + Sync,
) -> Contents {
    let (mut cores, stacks) = intern_stacks(&mut layers);

    // The capacities here and below are about what the full table needs.
    let mut runs_of_125 = Interner::<[u32; 5]>::with_capacity(2 * stacks.len());
    let mut runs_of_25 = Interner::<Row>::with_capacity(stacks.len() / 5);
    let mut runs_of_625 = big_vec(5 * stacks.len());
    let mut turns = Vec::with_capacity(stacks.len());
    let batches = stacks.chunks(BATCH).map(|batch| {
        let turned = batch.par_iter().enumerate().map(|(index, stack)| {
            for (layer, &id) in layers.iter().zip(&batch[(index + AHEAD) % batch.len()]) {
                prefetch(&layer.blocks, id as usize);
            }
            dispatch!(Level::new(), simd => rows(simd, &layers, stack))
        });
        turned.unzip::<_, _, Vec<u8>, Vec<[Row; 25]>>()
    });
    pipeline(batches, |(batch_turns, rows)| {
        let mut ids = Vec::with_capacity(25 * rows.len());
        runs_of_25.intern(rows.as_flattened(), &mut ids);
        runs_of_125.intern(ids.as_chunks().0, &mut runs_of_625);
        turns.extend(batch_turns);
        advance(rows.len() as f64 / stacks.len() as f64);
    });

    let depth = layers.len() as u8 - 1;
    cores.par_iter_mut().for_each(|core| *core = *core * 8 + u32::from(turns[*core as usize]));
    let runs_of_25 =
        Vec::from_par_iter(runs_of_25.into_values().par_iter().map(|row| answers(row, depth)));
    Contents {
        depth,
        counts,
        rings,
        cores,
        runs_of_625,
        runs_of_125: runs_of_125.into_values().into_flattened(),
        runs_of_25: runs_of_25.into_flattened(),
    }
}

/// Each core's place among the distinct stacks, and those. It frees the layers' ids.
fn intern_stacks(layers: &mut [Layer]) -> (Vec<u32>, Vec<Stack>) {
    let ids: Vec<Vec<u32>> =
        layers.iter_mut().map(|layer| std::mem::take(&mut layer.ids)).collect();
    let count = ids[0].len();
    let stack = |core: usize| from_fn(|layer| ids.get(layer).map_or(Layer::EMPTY, |ids| ids[core]));
    let batches = (0..count)
        .step_by(BATCH)
        .map(|start| (start..count.min(start + BATCH)).map(stack).collect());

    let (mut cores, mut stacks) = (big_vec(count), Interner::with_capacity(count / 3));
    pipeline(batches, |batch: Vec<Stack>| stacks.intern(&batch, &mut cores));
    (cores, stacks.into_values())
}

/// A stack's rows under the turn that makes them smallest, and that turn.
///
/// Any turn would give the right answers. Choosing one by the contents lines up runs that are
/// alike, so that more of their parts are equal, and takes a seventh off the table.
#[simd]
fn rows<S: Simd>(simd: S, layers: &[Layer], stack: &Stack) -> (u8, [Row; 25]) {
    let mut held = [Wide::empty(simd); LAYERS];
    for ((held, layer), &id) in held.iter_mut().zip(layers).zip(stack) {
        *held = Wide::new(simd, &layer.blocks[id as usize]);
    }
    // Each layer lies within the next, so the deepest has the settings that one layer or more hold.
    held[..layers.len()].reverse();
    let [one, two, three, four, five, six] = held;
    let planes = [one ^ two ^ three ^ four ^ five ^ six, two ^ four ^ six, four];

    let mut turned = [[Block::EMPTY; 3]; 8];
    for (bit, plane) in planes.into_iter().enumerate() {
        for (turned, plane) in turned.iter_mut().zip(plane.all_turns(simd)) {
            turned[bit] = plane.narrow();
        }
    }
    let row = |turn: usize, row: usize| -> Row { from_fn(|bit| turned[turn][bit].0[row]) };
    let turned_rows = |turn: usize| (0..25).map(move |index| row(turn, index));
    let best = (0..8)
        .min_by(|&a, &b| compare(turned_rows(a), turned_rows(b)))
        .expect("there are eight turns");
    (best as u8, from_fn(|index| row(best, index)))
}

/// Orders two runs by the first setting in which they differ.
#[inline(always)]
fn compare(a: impl Iterator<Item = Row>, b: impl Iterator<Item = Row>) -> Ordering {
    for (a, b) in a.zip(b) {
        let differing = (a[0] ^ b[0]) | (a[1] ^ b[1]) | (a[2] ^ b[2]);
        if differing != 0 {
            let setting = differing.trailing_zeros();
            return layers_holding(&a, setting).cmp(&layers_holding(&b, setting));
        }
    }
    Ordering::Equal
}

fn layers_holding(row: &Row, setting: u32) -> u8 {
    (0..3).map(|bit| (row[bit] >> setting & 1) << bit).sum::<u32>() as u8
}

fn answers(row: &Row, depth: u8) -> [u8; 25] {
    from_fn(|setting| match layers_holding(row, setting as u32) {
        0 => MAX_CLICKS + 1,
        layers => depth + 1 - layers,
    })
}
