//! Cells of any width, with all else between them staying the same, except perhaps for blanks.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::sample::{Sample, Template, whole_digits};
use super::tiles;
use crate::puzzle::{Game, Puzzle};

/// The text of some cells, and room to load a word from its last byte.
type Window = [u8; 64 + 8];

const ZEROS: u64 = u64::from_le_bytes([b'0'; 8]);

/// Reads `N` cells at a time, and compares the gaps between them with those that it learnt.
#[derive(Clone, Copy)]
pub struct VariableWidth<const N: usize> {
    /// What stands before each cell, and after the last.
    before: [Gap; 16],
    tail: Gap,
    /// A tab if that is a blank like any other, or else a space.
    other_blank: u8,
    skips_comments: bool,
}

/// Also takes any blanks around the cells, and a comment at the end of a line.
pub type AnyBlanks = VariableWidth<4>;

/// Takes only the gaps that it learnt, and is faster.
pub type SameGaps = VariableWidth<8>;

/// What stands between two cells: up to seven bytes.
#[derive(Clone, Copy)]
struct Gap {
    word: u64,
    mask: u64,
    len: usize,
    /// All ones unless blanks may stand before the bytes, as they may after them.
    tight: u64,
}

impl Gap {
    fn exact(text: &[u8]) -> Option<Self> {
        let mut word = [0; 8];
        word[..7].get_mut(..text.len())?.copy_from_slice(text);
        let mask = (1 << (8 * text.len())) - 1;
        Some(Self { word: u64::from_le_bytes(word), mask, len: text.len(), tight: u64::MAX })
    }

    fn loose(text: &[u8], other_blank: u8) -> Option<Self> {
        let is_visible = |&byte: &u8| byte != b' ' && byte != other_blank;
        let Some(first) = text.iter().position(is_visible) else { return Self::exact(&[]) };
        let last = text.iter().rposition(is_visible)?;
        // Beside a point or a quote, it matters whether there is a blank.
        if text.iter().any(|byte| b".\"".contains(byte)) {
            return Self::exact(&text[..text.len().min(last + 2)]);
        }
        Some(Self { tight: 0, ..Self::exact(&text[first..=last])? })
    }

    #[inline(always)]
    fn is_at(&self, window: &Window, at: usize) -> bool {
        load(window, at) & self.mask == self.word
    }

    #[inline(always)]
    fn ends_line(&self) -> bool {
        self.tight == 0 && matches!(self.word as u8, b'\n' | b'\r')
    }
}

/// Whether cells of other widths, or other blanks, could change what a text means: by making a
/// decimal comma, or an empty field between tabs.
fn depends_on_widths(sample: &Sample) -> bool {
    let text = sample.text;
    let has_bare_comma = text.windows(3).any(|bytes| bytes[1] == b',' && !bytes.contains(&b'"'));
    let mut after_tabs = text.split(|&byte| byte == b'\t').skip(1);
    has_bare_comma && text.iter().any(|byte| b";\t|\"".contains(byte))
        || !sample.by_blanks && after_tabs.any(|field| field.iter().all(|&byte| byte == b' '))
}

impl<const N: usize> VariableWidth<N> {
    const IS_LOOSE: bool = N < 8;

    pub fn learn(sample: &Sample) -> Option<Self> {
        let text = sample.text;
        let digits = Vec::from_iter(whole_digits(text));
        let cells: Vec<&[usize]> = digits.chunk_by(|a, b| a + 1 == *b).collect();
        if cells.len() != 16 || sample.is_one_field || depends_on_widths(sample) {
            return None;
        }
        let other_blank = if sample.by_blanks && !text.contains(&b',') { b'\t' } else { b' ' };
        let starts = std::iter::once(0).chain(cells.iter().map(|cell| cell[0] + cell.len()));
        let ends = cells.iter().map(|cell| cell[0]).chain([text.len()]);
        let gap = |(start, end)| match &text[start..end] {
            text if Self::IS_LOOSE => Gap::loose(text, other_blank),
            text => Gap::exact(text),
        };
        let gaps: Vec<Gap> = starts.zip(ends).map(gap).collect::<Option<_>>()?;
        Some(Self {
            before: *gaps.first_chunk()?,
            tail: gaps[16],
            other_blank,
            skips_comments: !sample.is_echoed,
        })
    }

    /// The codes of some cells, a byte each, and the length of their text.
    ///
    /// Every byte is compared with a gap, a blank or a cell. Finding the numbers' ends first only
    /// lets the comparisons overlap.
    #[inline(always)]
    fn cells<P: Puzzle, S: Simd>(
        &self,
        simd: S,
        window: &Window,
        gaps: &[Gap; N],
    ) -> Option<(u64, usize)> {
        let bytes = u8x64::from_slice(simd, &window[..64]);
        let digits = (bytes ^ b'0').simd_lt(10).to_bitmask();
        let visible = !(bytes.simd_eq(b' ') | bytes.simd_eq(self.other_blank)).to_bitmask();
        let after_one_decimal = bytes.simd_eq(b'.').to_bitmask() << 2 & digits << 1;
        let mut ends = digits << 1 & !digits & !after_one_decimal;

        // A place of 64 or more stays so.
        let skip_blanks = |at: usize, visible: u64| {
            at + if Self::IS_LOOSE {
                visible.wrapping_shr(at as u32).trailing_zeros() as usize
            } else {
                0
            }
        };
        let mut codes = 0;
        // It stays below 8 if every cell has one to eight digits.
        let mut paddings = 0;
        let mut at = 0;
        for (index, gap) in gaps.iter().enumerate() {
            let gap_start = skip_blanks(at, visible | gap.tight);
            let start = skip_blanks(gap_start + gap.len, visible);
            let end = ends.trailing_zeros() as usize;
            ends &= ends.wrapping_sub(1);
            let padding = (start + 8).wrapping_sub(end) as u32;
            let digits = (load(window, start) ^ ZEROS).wrapping_shl(padding.wrapping_mul(8));
            let code = code_of_digits(P::GAME, digits)?;
            if P::GAME.has_one_digit_cells() && padding < 7 || !gap.is_at(window, gap_start) {
                return None;
            }
            paddings |= padding;
            codes |= u64::from(code) << (8 * index);
            at = end;
        }
        // A cell at the window's end may go on beyond it.
        (paddings < 8 && at < 64).then_some((codes, at))
    }

    /// The length of the blanks that start `text`, and of a plain comment after them.
    #[inline(always)]
    fn line_rest(&self, text: &[u8]) -> usize {
        let blanks =
            text.iter().take_while(|&&byte| byte == b' ' || byte == self.other_blank).count();
        let comment =
            text[blanks..].strip_prefix(b"# ").filter(|_| blanks > 0 && self.skips_comments);
        blanks + comment.map_or(0, |text| 2 + text.iter().take_while(|&&byte| byte >= b' ').count())
    }
}

impl<P: Puzzle, const N: usize> Template<P> for VariableWidth<N> {
    #[inline(always)]
    fn read<S: Simd>(&self, simd: S, text: &[u8]) -> Option<(P, usize)> {
        let mut codes = 0;
        let mut at = 0;
        for (index, gaps) in self.before.as_chunks::<N>().0.iter().enumerate() {
            let mut found = self.cells::<P, S>(simd, text[at..].first_chunk()?, gaps);
            if Self::IS_LOOSE && found.is_none() && index > 0 && gaps[0].ends_line() {
                at += self.line_rest(&text[at..]);
                found = self.cells::<P, S>(simd, text[at..].first_chunk()?, gaps);
            }
            let (some, len) = found?;
            codes |= u128::from(some) << (8 * N * index);
            at += len;
        }
        if Self::IS_LOOSE && self.tail.ends_line() {
            at += self.line_rest(&text[at..]);
        }
        while self.tail.tight == 0 && text.get(at) == Some(&b' ') {
            at += 1;
        }
        let is_match = self.tail.is_at(text[at..].first_chunk()?, 0);
        is_match.then(|| (P::from_codes(codes.to_le_bytes()), at + self.tail.len))
    }
}

/// The code of a cell given as eight decimal digits, a byte each, in the order of a text.
#[inline(always)]
fn code_of_digits(game: Game, digits: u64) -> Option<u8> {
    match game {
        Game::Bubble => (digits.swap_bytes() <= 4).then_some((digits >> 56) as u8),
        Game::G2048 => tiles::exponent(digits),
    }
}

#[inline(always)]
fn load(window: &Window, at: usize) -> u64 {
    u64::from_le_bytes(*window[at % 64..].first_chunk().expect("the window has room"))
}
