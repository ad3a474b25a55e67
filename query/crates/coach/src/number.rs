//! The last number in a run's output.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::Range;

/// The last number that a run printed, whatever stands around it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LastNumber {
    pub value: f64,
    /// Whether its exponent stands for digits that were not printed, as in `1.01482e+06`.
    pub(crate) is_rounded: bool,
    /// Whether the output holds nothing else.
    pub is_alone: bool,
    /// Whether at most a full stop follows it.
    pub(crate) is_at_the_end: bool,
    /// Hashes of the output up to the end of this number, and of the one before it.
    pub(crate) through_this: u64,
    pub(crate) through_previous: Option<u64>,
}

/// A rounded number has at least five digits, though its zeros at the end may be left out.
const MOST_RELATIVE_ROUNDING: f64 = 5e-5;
/// What sums of logarithms may be off by.
const FLOAT_NOISE: f64 = 1e-6;

impl LastNumber {
    /// The output may be in any encoding that agrees with ASCII.
    pub fn of(output: &[u8]) -> Option<Self> {
        let mut last = next_number(output, 0)?;
        let mut previous_end = None;
        while let Some(next) = next_number(output, last.end) {
            previous_end = Some(last.end);
            last = next;
        }
        let text = String::from_utf8_lossy(&output[last.clone()]).replace(',', ".");
        let before = output[..last.start].trim_ascii();
        let after = output[last.end..].trim_ascii();
        let hash_up_to = |end| BuildHasherDefault::<DefaultHasher>::new().hash_one(&output[..end]);
        Some(Self {
            value: text.parse().ok()?,
            is_rounded: hides_digits(&text),
            is_alone: before.is_empty() && after.is_empty(),
            is_at_the_end: matches!(after, b"" | b"."),
            through_this: hash_up_to(last.end),
            through_previous: previous_end.map(hash_up_to),
        })
    }

    /// Whether it is this integer, as far as its digits go.
    pub fn is(self, integer: i64) -> bool {
        let rounding =
            if self.is_rounded { self.value.abs() * MOST_RELATIVE_ROUNDING } else { 0.0 };
        self.value.is_finite() && (self.value - integer as f64).abs() <= rounding + FLOAT_NOISE
    }

    /// The integer that it is, if it is one.
    pub fn integer(self) -> Option<i64> {
        Some(self.value.round() as i64).filter(|&integer| self.is(integer))
    }
}

fn hides_digits(number: &str) -> bool {
    let Some((mantissa, exponent)) = number.split_once(['e', 'E']) else { return false };
    let decimals = mantissa.split_once('.').map_or(0, |(_, decimals)| decimals.len());
    exponent.parse::<usize>().is_ok_and(|exponent| exponent > decimals)
}

/// Where the first number at or after `from` stands.
fn next_number(text: &[u8], from: usize) -> Option<Range<usize>> {
    let mut start = from;
    let address_end = |from| skip(text, from, |byte| byte.is_ascii_hexdigit());
    loop {
        // The digits in a terminal's colour code are no number, nor are those of an address, as in
        // Python's `<function score at 0x7f30>` and Java's `[I@1b6d3580`.
        start = match *text.get(start..).filter(|rest| !rest.is_empty())? {
            [0x1B, b'[', ..] => skip(text, start + 2, |byte| byte.is_ascii_digit() || byte == b';'),
            [b'0', b'x', ..] => address_end(start + 2),
            [b'@', ..] => address_end(start + 1),
            [b'0'..=b'9', ..] => break,
            _ => start + 1,
        };
    }
    let digits_end = |from| skip(text, from, |byte| byte.is_ascii_digit());
    let mut end = digits_end(start);
    end = match text[end..] {
        [b'.', b'0'..=b'9', ..] => digits_end(end + 1),
        // A comma may also part two numbers, so it is a decimal comma only before zeros.
        [b',', b'0', ..] if skip(text, end + 1, |byte| byte == b'0') == digits_end(end + 1) => {
            digits_end(end + 1)
        }
        _ => end,
    };
    if let [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] | [b'E', b'0'..=b'9', ..] = text[end..] {
        end = digits_end(end + 2);
    }
    // In a range such as 0-4, the dash is no sign.
    let is_negative = start > 0 && text[start - 1] == b'-' && (from == 0 || start - 1 > from);
    Some(start - usize::from(is_negative)..end)
}

/// The first place at or after `from` whose byte is not skipped.
fn skip(text: &[u8], from: usize, is_skipped: impl Fn(u8) -> bool) -> usize {
    from + text[from..].iter().take_while(|&&byte| is_skipped(byte)).count()
}
