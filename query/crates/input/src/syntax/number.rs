//! Numbers as programs and spreadsheets write them, read exactly, without floating point.

/// What a word is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Number {
    /// Saturates at the ends of its range.
    Whole(i64),
    Fraction,
}

/// Reads the likes of `4`, `+4`, `4.`, `4.0`, `4,0` and `0.4e+01`.
#[inline]
pub fn parse(word: &[u8]) -> Option<Number> {
    match word {
        [digit @ b'0'..=b'9'] => Some(Number::Whole((digit - b'0').into())),
        [_, ..] if word.iter().all(u8::is_ascii_digit) => Some(Number::Whole(value(word.iter()))),
        _ => parse_in_full(word),
    }
}

fn parse_in_full(word: &[u8]) -> Option<Number> {
    let (sign, word) = split_sign(word);
    let (whole, rest) = split_digits(word);
    let (decimals, rest) = match rest {
        [b'.' | b',', rest @ ..] => split_digits(rest),
        _ => (&[][..], rest),
    };
    if whole.is_empty() && decimals.is_empty() {
        return None;
    }
    let exponent = match rest {
        [] => 0,
        [b'e' | b'E', exponent @ ..] => parse_exponent(exponent)?,
        _ => return None,
    };

    let digits = whole.iter().chain(decimals);
    let point = exponent.saturating_add(whole.len() as i64).max(0) as usize;
    if digits.clone().skip(point).any(|&digit| digit != b'0') {
        return Some(Number::Fraction);
    }
    let zeros = point.saturating_sub(whole.len() + decimals.len()).min(20);
    let before_point = digits.take(point).chain(std::iter::repeat_n(&b'0', zeros));
    Some(Number::Whole(sign * value(before_point)))
}

fn parse_exponent(text: &[u8]) -> Option<i64> {
    let (sign, digits) = split_sign(text);
    let is_number = !digits.is_empty() && digits.iter().all(u8::is_ascii_digit);
    is_number.then(|| sign * value(digits.iter()))
}

fn split_sign(word: &[u8]) -> (i64, &[u8]) {
    match word {
        [b'-', rest @ ..] => (-1, rest),
        [b'+', rest @ ..] => (1, rest),
        _ => (1, word),
    }
}

fn split_digits(word: &[u8]) -> (&[u8], &[u8]) {
    word.split_at(word.iter().take_while(|byte| byte.is_ascii_digit()).count())
}

fn value<'a>(digits: impl Iterator<Item = &'a u8>) -> i64 {
    digits.fold(0, |value, digit| value.saturating_mul(10).saturating_add((digit - b'0').into()))
}
