//! Numbers within text.

use std::cmp::Ordering;

/// Printing the number again rules out `+4`, `04` and `-0`.
pub fn plain_integer(word: &[u8]) -> Option<i64> {
    let number = str::from_utf8(word).ok()?.parse::<i64>().ok()?;
    (number.to_string().as_bytes() == word).then_some(number)
}

/// Orders runs of digits by their value, so that `2` and `02` both come before `10`.
pub fn natural_order(a: &str, b: &str) -> Ordering {
    sort_key(a).cmp(sort_key(b))
}

/// Each number with its length, so that shorter ones come first, and each other byte after them all.
fn sort_key(name: &str) -> impl Iterator<Item = (usize, &[u8])> {
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
    runs.map(|run| {
        let zeros = run[..run.len() - 1].iter().take_while(|&&digit| digit == b'0').count();
        let length = if run[0].is_ascii_digit() { run.len() - zeros } else { usize::MAX };
        (length, &run[zeros..])
    })
}
