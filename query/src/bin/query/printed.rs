//! Writes answers, solutions and scores as text.

use std::array::from_fn;
use std::sync::LazyLock;

use bubble_core::Solution;
use query::Answer;

/// The result for one board.
pub trait Printed: Sized {
    const FIELDS: usize = 1;

    fn write_field(&self, field: usize, text: &mut Vec<u8>);

    /// A line for each result, with a space before any later field that is not empty.
    fn write_lines(results: &[Self], text: &mut Vec<u8>) {
        text.reserve(9 * results.len());
        for result in results {
            for field in 0..Self::FIELDS {
                let start = text.len();
                result.write_field(field, text);
                text.extend((text.len() > start).then_some(b' '));
            }
            text.pop();
            text.push(b'\n');
        }
    }
}

/// A score of 2048, which has at most eight digits.
impl Printed for u32 {
    /// Lengths are unpredictable, so it writes eight bytes and takes the spare ones back.
    #[inline]
    fn write_field(&self, _: usize, text: &mut Vec<u8>) {
        const ZEROS: u64 = u64::from_le_bytes([b'0'; 8]);
        const LAST_DIGIT: u64 = 1 << 56;
        let digits = eight_digits(*self);
        let leading_zeros = (digits | LAST_DIGIT).trailing_zeros() as usize / 8;
        text.extend_from_slice(&((digits | ZEROS) >> (8 * leading_zeros)).to_le_bytes());
        text.truncate(text.len() - leading_zeros);
    }

    fn write_lines(scores: &[Self], text: &mut Vec<u8>) {
        text.reserve(9 * scores.len());
        for score in scores {
            score.write_field(0, text);
            text.push(b'\n');
        }
    }
}

/// A byte for each decimal digit, the first one lowest. The number is split into two halves, four
/// pairs and eight digits. One multiplication and shift divides all the parts at once.
fn eight_digits(number: u32) -> u64 {
    let halves = u64::from(number / 10_000) | u64::from(number % 10_000) << 32;
    let hundreds = (halves * 10_486) >> 20 & 0x7f_0000_007f;
    let pairs = hundreds | (halves - 100 * hundreds) << 16;
    let tens = (pairs * 103) >> 10 & 0xf_000f_000f_000f;
    tens | (pairs - 10 * tens) << 8
}

impl Printed for Solution {
    const FIELDS: usize = 2;

    fn write_field(&self, field: usize, text: &mut Vec<u8>) {
        if field == 0 {
            return self.answer.write_field(0, text);
        }
        for (number, cell) in self.clicks().unwrap_or_default().iter().enumerate() {
            if number > 0 {
                text.push(b' ');
            }
            text.extend_from_slice(&[b'0' + cell.row() as u8, b',', b'0' + cell.column() as u8]);
        }
    }
}

impl Printed for Answer {
    fn write_field(&self, _: usize, text: &mut Vec<u8>) {
        match self.clicks() {
            Some(clicks) => text.push(b'0' + clicks),
            None => text.extend_from_slice(b"-1"),
        }
    }

    /// Answers are unpredictable, so no branch depends on them. Two lines are written as eight bytes,
    /// and the next overwrite the spare ones.
    fn write_lines(answers: &[Self], text: &mut Vec<u8>) {
        let place = |answer: Self| usize::from(answer.clicks().unwrap_or(6)) % 8;
        let (pairs, odd) = answers.as_chunks();
        let mut len = text.len();
        text.resize(len + 6 * pairs.len() + 2, 0);
        let lines = &mut text[..];
        let table = &*PAIRS;
        for &[first, second] in pairs {
            let pair = table[place(first)][place(second)];
            lines[len..len + 8].copy_from_slice(&pair);
            len += usize::from(pair[7]);
        }
        text.truncate(len);
        text.extend(odd.iter().flat_map(|&answer| LINES[place(answer)]));
    }
}

/// The line of each answer, with -1 as 6.
const LINES: [&[u8]; 7] = [b"0\n", b"1\n", b"2\n", b"3\n", b"4\n", b"5\n", b"-1\n"];

/// Any two of [`LINES`], with their length in the last byte.
static PAIRS: LazyLock<[[[u8; 8]; 8]; 8]> = LazyLock::new(|| {
    from_fn(|first| {
        from_fn(|second| {
            let lines = [LINES[first % 7], LINES[second % 7]].concat();
            let mut pair = [0; 8];
            pair[..lines.len()].copy_from_slice(&lines);
            pair[7] = lines.len() as u8;
            pair
        })
    })
});

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_score_has_its_usual_digits() {
        const HIGHEST: u32 = 16 * 15 * 65_536;
        let around_powers = (1..8).flat_map(|power| [10_u32.pow(power) - 1, 10_u32.pow(power)]);
        let scores = (0..20_000).chain(around_powers).chain((0..=HIGHEST).rev().step_by(997));
        for score in scores {
            let mut text = Vec::new();
            u32::write_lines(&[score, 0], &mut text);
            assert_eq!(text, format!("{score}\n0\n").as_bytes());
        }
    }
}
