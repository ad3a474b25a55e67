//! Merges the layers into the table's trie, in which equal runs of answers are stored once.

use std::array::from_fn;
use std::cmp::Ordering;

use bubble_core::MAX_CLICKS;
use bubble_core::bubble::key::Ring;
use bubble_core::bubble::symmetry::Symmetry;
use bubble_core::table::{self, Contents, Counts, RunOf25, RunOf125, RunOf625};
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use fearless_simd_macros::simd;
use rayon::prelude::*;

use crate::block::{Block, Wide};
use crate::intern::Interner;
use crate::layer::Layer;
use crate::memory::big_vec;
use crate::packed::{PackedBlocks, PackedIds};
use crate::pipeline::pipeline;

const BATCH: usize = 1 << 14;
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
    ids: Vec<PackedIds>,
    layers: Vec<PackedBlocks>,
    counts: Counts,
    advance: impl Fn(f64) + Sync,
) -> Contents {
    let (mut cores, stacks) = intern_stacks(ids);

    // The capacities here and below are about what the full table needs.
    let mut runs_of_125 = Interner::<RunOf125>::with_capacity(2 * stacks.len());
    let mut runs_of_25 = Interner::<Row>::with_capacity(stacks.len() / 5);
    let mut runs_of_625: Vec<RunOf625> = big_vec(stacks.len());
    let mut symmetries = Vec::with_capacity(stacks.len());
    let batches = stacks.chunks(BATCH).map(|batch| {
        let images = batch.par_iter().enumerate().map(|(index, stack)| {
            let ahead = |stacks| layers.iter().zip(batch.get(index + stacks).unwrap_or(stack));
            ahead(2 * AHEAD).for_each(|(layer, &id)| layer.prefetch_places(id));
            ahead(AHEAD).for_each(|(layer, &id)| layer.prefetch_fifths(id));
            dispatch!(Level::new(), simd => rows(simd, &layers, stack))
        });
        images.unzip::<_, _, Vec<Symmetry>, Vec<[Row; 25]>>()
    });
    pipeline(batches, |(batch_symmetries, rows)| {
        let mut ids_of_25 = Vec::new();
        let mut ids_of_125 = Vec::new();
        runs_of_25.intern(rows.as_flattened(), &mut ids_of_25);
        runs_of_125.intern(ids_of_25.as_chunks().0, &mut ids_of_125);
        runs_of_625.extend_from_slice(ids_of_125.as_chunks().0);
        symmetries.extend(batch_symmetries);
        advance(rows.len() as f64 / stacks.len() as f64);
    });

    let depth = layers.len() as u8 - 1;
    cores
        .par_iter_mut()
        .for_each(|core| *core = table::core_entry(*core, symmetries[*core as usize]));
    let runs_of_25 =
        Vec::from_par_iter(runs_of_25.into_values().par_iter().map(|row| answers(row, depth)));
    Contents {
        depth,
        counts,
        rings,
        cores,
        runs_of_625,
        runs_of_125: runs_of_125.into_values(),
        runs_of_25,
    }
}

/// Returns the number of each core's stack, and the distinct stacks.
fn intern_stacks(ids: Vec<PackedIds>) -> (Vec<u32>, Vec<Stack>) {
    let mut ids = Vec::from_iter(ids.into_iter().map(PackedIds::unpack));
    let count = ids[0].len();
    let batches = (0..count).step_by(BATCH).map(|start| {
        let mut batch = vec![[Layer::EMPTY; LAYERS]; BATCH.min(count - start)];
        for (layer, ids) in ids.iter_mut().enumerate() {
            batch.iter_mut().zip(ids).for_each(|(stack, id)| stack[layer] = id);
        }
        batch
    });

    let mut cores = big_vec(count);
    let mut stacks = Interner::with_capacity(count / 3);
    pipeline(batches, |batch: Vec<Stack>| stacks.intern(&batch, &mut cores));
    (cores, stacks.into_values())
}

/// A stack's rows under the symmetry that makes them smallest, and that symmetry.
///
/// Any symmetry would give the right answers. Choosing one by the contents lines up runs that are
/// alike, so that more of their parts are equal, and takes a seventh off the table.
#[simd]
fn rows<S: Simd>(simd: S, layers: &[PackedBlocks], stack: &Stack) -> (Symmetry, [Row; 25]) {
    let mut held = [Wide::empty(simd); LAYERS];
    for ((held, layer), &id) in held.iter_mut().zip(layers).zip(stack) {
        *held = Wide::new(simd, &layer.get(id));
    }
    // Each layer lies within the next, so the deepest has the settings that one layer or more hold.
    held[..layers.len()].reverse();
    let planes = count_in_binary(held);

    let mut images = [[Block::EMPTY; 3]; 8];
    for (bit, plane) in planes.into_iter().enumerate() {
        for (image, plane) in images.iter_mut().zip(plane.all_images(simd)) {
            image[bit] = plane.narrow();
        }
    }
    let row = |symmetry: usize, row: usize| -> Row { from_fn(|bit| images[symmetry][bit].0[row]) };
    let rows_under = |symmetry: usize| (0..25).map(move |index| row(symmetry, index));
    let best = (0..8)
        .min_by(|&a, &b| compare(rows_under(a), rows_under(b)))
        .expect("there are eight symmetries");
    (Symmetry::from_bits(best), from_fn(|index| row(best, index)))
}

/// Takes the settings that at least 1, 2, … 6 layers hold. Returns the settings whose number of
/// layers has bit 0, bit 1 and bit 2 set.
///
/// Counting up flips bit k at each multiple of 2^k. So that bit is the parity of the multiples
/// reached.
#[inline(always)]
fn count_in_binary<S: Simd>(at_least: [Wide<S>; LAYERS]) -> [Wide<S>; 3] {
    let [one, two, three, four, five, six] = at_least;
    [one ^ two ^ three ^ four ^ five ^ six, two ^ four ^ six, four]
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

fn answers(row: &Row, depth: u8) -> RunOf25 {
    from_fn(|setting| match layers_holding(row, setting as u32) {
        0 => table::code(None),
        layers => table::code(Some(depth + 1 - layers)),
    })
}
