//! The templates for cells of any width, as in `2,1024,0,16`. The *gaps* between the cells must be
//! those of the sample, except perhaps for blanks.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::sample::{Sample, Template, whole_digits};
use super::tiles;
use crate::puzzle::{Game, Puzzle};

/// 64 bytes of text, and room to load a `u64` from the last of them.
type Window = [u8; 64 + 8];

const ZEROS: u64 = u64::from_le_bytes([b'0'; 8]);

/// Reads `N` cells at a time, and compares the gaps between them with those that it learnt.
#[derive(Clone, Copy)]
pub struct VariableWidth<const N: usize> {
    /// What stands before each cell, and after the last.
    before: [Gap; 16],
    tail: Gap,
    /// A tab where tabs and spaces both separate cells. Where a tab ends a field, a space again.
    other_blank: u8,
    skips_comments: bool,
}

/// Takes any blanks around the cells, and a `# comment` at the end of a line. As blanks need room,
/// a window holds only four cells.
pub type AnyBlanks = VariableWidth<4>;

/// Takes only the gaps that it learnt, and is faster.
pub type SameGaps = VariableWidth<8>;

/// What stands between two cells, such as `, ` or `], [`: up to seven bytes.
#[derive(Clone, Copy)]
struct Gap {
    word: u64,
    mask: u64,
    len: usize,
    /// 0 if blanks may stand before the gap. Otherwise all ones, a mask that lets none be skipped.
    no_blanks_before: u64,
}

impl Gap {
    fn exact(text: &[u8]) -> Option<Self> {
        let mut word = [0; 8];
        word[..7].get_mut(..text.len())?.copy_from_slice(text);
        let mask = (1 << (8 * text.len())) - 1;
        Some(Self {
            word: u64::from_le_bytes(word),
            mask,
            len: text.len(),
            no_blanks_before: u64::MAX,
        })
    }

    /// The gap without the blanks around it.
    fn loose(text: &[u8], other_blank: u8) -> Option<Self> {
        let is_visible = |&byte: &u8| byte != b' ' && byte != other_blank;
        let Some(first) = text.iter().position(is_visible) else { return Self::exact(&[]) };
        let last = text.iter().rposition(is_visible)?;
        // `4 .0` is not `4.0`, and a quote after a blank opens no field, so such gaps stay exact.
        if text.iter().any(|byte| b".\"".contains(byte)) {
            return Self::exact(&text[..text.len().min(last + 2)]);
        }
        Some(Self { no_blanks_before: 0, ..Self::exact(&text[first..=last])? })
    }

    #[inline(always)]
    fn is_at(&self, window: &Window, at: usize) -> bool {
        load(window, at) & self.mask == self.word
    }

    #[inline(always)]
    fn ends_line(&self) -> bool {
        self.no_blanks_before == 0 && matches!(self.word as u8, b'\n' | b'\r')
    }
}

/// Whether other cells or blanks could change how the sample reads. In `2,0;4` the comma may be a
/// decimal one, and two tabs in a row may line cells up or hold an empty field.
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

    /// The codes of `N` cells, a byte each, and the length of their text.
    ///
    /// The bit mask of the numbers' ends lets the processor work on several cells at once. It need
    /// not be right: each byte is still checked as part of a gap, a blank or a cell.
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
        // The 0 of `4.0` is part of the gap, and ends no number.
        let after_one_decimal = bytes.simd_eq(b'.').to_bitmask() << 2 & digits << 1;
        let mut ends = digits << 1 & !digits & !after_one_decimal;

        // An index beyond the window only grows, and so fails the check at the end.
        let skip_blanks = |at: usize, visible: u64| {
            at + if Self::IS_LOOSE {
                visible.wrapping_shr(at as u32).trailing_zeros() as usize
            } else {
                0
            }
        };
        let mut codes = 0;
        // A cell's padding is 8 less its digits. ORed together, they are below 8 if each has 1 to
        // 8.
        let mut paddings = 0;
        let mut at = 0;
        for (index, gap) in gaps.iter().enumerate() {
            let gap_start = skip_blanks(at, visible | gap.no_blanks_before);
            let start = skip_blanks(gap_start + gap.len, visible);
            let end = ends.trailing_zeros() as usize;
            ends &= ends.wrapping_sub(1);
            let padding = (start + 8).wrapping_sub(end) as u32;
            let digits = (load(window, start) ^ ZEROS).wrapping_shl(padding.wrapping_mul(8));
            let code = code_of_digits(P::GAME, digits)?;
            // To the general parser, `0004` is four Bubble cells.
            let is_too_long = P::GAME.has_one_digit_cells() && padding < 7;
            if is_too_long || !gap.is_at(window, gap_start) {
                return None;
            }
            paddings |= padding;
            codes |= u64::from(code) << (8 * index);
            at = end;
        }
        // A cell at the window's end may go on beyond it.
        (paddings < 8 && at < 64).then_some((codes, at))
    }

    /// The length of what may end a line: blanks, and then a comment such as `# easy`.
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
        while self.tail.no_blanks_before == 0 && text.get(at) == Some(&b' ') {
            at += 1;
        }
        let is_match = self.tail.is_at(text[at..].first_chunk()?, 0);
        is_match.then(|| (P::from_codes(codes.to_le_bytes()), at + self.tail.len))
    }
}

/// The code of a cell, given as [`tiles::exponent`] takes it.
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
