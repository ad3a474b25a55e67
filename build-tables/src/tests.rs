//! The step with unknown corners, compared with the plain simulator on every instruction set.

use std::array::from_fn;

use bubble_core::Cell;
use bubble_core::bubble::key::{self, CENTRE, CORNERS, Ring, RingIndex, SETTINGS};
use bubble_core::bubble::nibbles::{self, Nibbles};
use bubble_core::bubble::rules;
use bubble_core::testing::{levels, seeded};
use proptest::prelude::*;
use rayon::prelude::*;

use crate::block::Block;
use crate::layer::Layer;
use crate::step::Step;

fn has(block: &Block, setting: usize) -> bool {
    block.0[setting / 25] >> (setting % 25) & 1 == 1
}

/// A layer of sparse, scrambled blocks, in which any slip in a core, symmetry or fate shows.
fn scrambled_layer(cores: usize) -> Layer {
    let scramble = |number: usize| {
        (number as u64 + 1)
            .wrapping_mul(0x9E37_79B9_7F4A_7C15)
            .rotate_left(29)
            .wrapping_mul(0xBF58_476D_1CE4_E5B9)
            >> 32
    };
    let block = |id: usize| Block(from_fn(|row| 1 << (scramble(25 * id + row) % 25)));
    let mut blocks: Vec<Block> = (0..500).map(block).collect();
    blocks[..2].copy_from_slice(&[Block::EMPTY, Block::FULL]);
    Layer { ids: (0..cores).map(|core| (scramble(core) % 500) as u32).collect(), blocks }
}

#[test]
fn a_step_adds_exactly_the_boards_with_a_click_into_the_layer() {
    let rings = Ring::all_canonical();
    let index = RingIndex::new(&rings);
    let layer = scrambled_layer(rings.len() * SETTINGS);
    let step = Step::new(&layer, &index);

    let holds = |grid: [u8; 16]| {
        let cells: Nibbles = (0..16).map(|cell| nibbles::at(cell, grid[cell].into())).sum();
        let (class, symmetry) = index.find(Ring::of(cells)).unwrap();
        let [centre, corners] =
            [CENTRE, CORNERS].map(|places| key::number(symmetry.apply(cells), &places) as usize);
        has(&layer.blocks[layer.ids[class * SETTINGS + centre] as usize], corners)
    };
    let values = prop::array::uniform8(prop_oneof![0..=4_u32, 3..=4_u32]);
    proptest!(seeded(24), |(values in values)| {
        let ring = Ring(values.iter().fold(0, |number, value| 5 * number + value)).canonical().0;
        // A symmetric ring needs symmetric blocks, which a real layer has and a scrambled one lacks.
        prop_assume!(ring.class_size() == 8);
        let on_each_level: Vec<Layer> = levels().into_par_iter().map(|level| step.ring(level, ring)).collect();
        let next = &on_each_level[0];
        prop_assert!(on_each_level.iter().all(|other| other == next));
        // Steps of a prime reach every centre, and every setting of the corners.
        for board in (0..SETTINGS * SETTINGS).step_by(31) {
            let centre = board / SETTINGS;
            let corners = board % SETTINGS;
            let cells = ring.cells() | key::spell(centre as u32, &CENTRE) | key::spell(corners as u32, &CORNERS);
            let grid = from_fn(|cell| nibbles::get(cells, cell) as u8);
            let expected = holds(grid) || Cell::all().any(|cell| holds(rules::click(grid, cell)));
            prop_assert_eq!(has(&next.blocks[next.ids[centre] as usize], corners), expected, "{:?}", grid);
        }
    });
}
