//! Bubble boards: each cell is one byte, so every board has its digits in the same places.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16, u16x8};

use super::{FastPath, MAX_TEXT};
use bubble_core::{Board, bubble};

const PARTS: usize = MAX_TEXT / 16;

pub struct Stencil {
    len: usize,
    parts: [Part; PARTS],
}

/// Sixteen bytes of the text.
#[derive(Clone, Copy)]
struct Part {
    /// The text, with `0` for each cell.
    pattern: [u8; 16],
    /// How far each byte may differ: 4 for a cell, 0 for a separator, anything past the end.
    leeway: [u8; 16],
    /// For each cell, its place in this part, or one out of range.
    places: [u8; 16],
}

impl FastPath<Board> for Stencil {
    fn learn(text: &[u8]) -> Option<Self> {
        let mut parts =
            [Part { pattern: [0; 16], leeway: [u8::MAX; 16], places: [u8::MAX; 16] }; _];
        let mut cells = 0;
        for (index, &byte) in text.iter().enumerate() {
            let (part, place) = (parts.get_mut(index / 16)?, index % 16);
            (part.pattern[place], part.leeway[place]) = (byte, 0);
            if byte.is_ascii_digit() {
                (part.pattern[place], part.leeway[place]) = (b'0', 4);
                *part.places.get_mut(cells)? = place as u8;
                cells += 1;
            }
        }
        (cells == 16).then_some(Self { len: text.len(), parts })
    }

    fn read(&self, level: Level, text: &[u8], most: usize, boards: &mut Vec<Board>) -> usize {
        let before = boards.len();
        boards.reserve(most.min(text.len() / self.len));
        // The common layouts have few parts, which stay in registers if their number is fixed.
        dispatch!(level, simd => match self.len.div_ceil(16) {
            2 => self.read_parts::<_, 2>(simd, text, most, boards),
            3 => self.read_parts::<_, 3>(simd, text, most, boards),
            _ => self.read_parts::<_, PARTS>(simd, text, most, boards),
        });
        (boards.len() - before) * self.len
    }
}

impl Stencil {
    #[inline(always)]
    fn read_parts<S: Simd, const N: usize>(
        &self,
        simd: S,
        text: &[u8],
        most: usize,
        boards: &mut Vec<Board>,
    ) {
        let parts: [Part; N] = std::array::from_fn(|part| self.parts[part]);
        for window in text.windows(16 * N).step_by(self.len).take(most) {
            let Some(board) = Self::board(simd, &parts, window) else { break };
            boards.push(board);
        }
    }

    #[inline(always)]
    fn board<S: Simd>(simd: S, parts: &[Part], window: &[u8]) -> Option<Board> {
        let (mut excess, mut cells) = (u8x16::splat(simd, 0), u8x16::splat(simd, 0));
        for (bytes, part) in window.as_chunks().0.iter().zip(parts) {
            let difference =
                u8x16::load_array_ref(simd, bytes) ^ u8x16::load_array_ref(simd, &part.pattern);
            excess |= difference.saturating_sub(part.leeway);
            cells |= difference.swizzle_dyn_precise(part.places);
        }
        let pairs: u16x8<S> = cells.bitcast();
        let nibbles = (pairs | pairs >> 4).narrow(pairs).to_array();
        let nibbles = u64::from_le_bytes(*nibbles.first_chunk()?);
        excess.simd_eq(0).all_true().then(|| bubble::unpack(nibbles))
    }
}
