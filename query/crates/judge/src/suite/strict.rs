//! The statements' strict format: four lines of four numbers, with single spaces and LF.

use std::io::Read;

use anyhow::{Result, anyhow, bail, ensure};
use bubble_core::g2048;
use bubble_input::excerpt;

use crate::problem::Problem;

/// More than any board takes.
const MAX_BYTES: u64 = 512;

/// Fails with the line and the cause, unless the input is exactly one board. The outer error is
/// that it cannot be read.
pub fn validate(problem: Problem, input: impl Read) -> std::io::Result<Result<()>> {
    let mut text = Vec::new();
    input.take(MAX_BYTES).read_to_end(&mut text)?;
    let mut lines = text.split_inclusive(|&byte| byte == b'\n');
    Ok((1..=5).try_for_each(|number| {
        let checked = match (lines.next(), number) {
            (None, 5) => Ok(()),
            (Some(_), 5) => Err(anyhow!("more follows the board")),
            (None, _) => Err(anyhow!("the input ends where a row belongs")),
            (Some(line), _) => check_row(problem, line),
        };
        checked.map_err(|cause| anyhow!("line {number}: {cause}"))
    }))
}

fn check_row(problem: Problem, line: &[u8]) -> Result<()> {
    let row = line.strip_suffix(b"\n").unwrap_or(line);
    ensure!(!row.starts_with("\u{FEFF}".as_bytes()), "it starts with a byte-order mark");
    ensure!(!row.contains(&b'\r'), "it ends with CR, where only LF belongs");
    ensure!(!row.is_empty(), "it is empty");
    let words = Vec::from_iter(row.split(|&byte| byte == b' '));
    ensure!(words.iter().all(|word| !word.is_empty()), "it has an extra space");
    for word in &words {
        let number = str::from_utf8(word).ok().and_then(|text| text.parse::<u32>().ok());
        // Printing the number again rules out `+4` and `04`.
        match (problem, number.filter(|number| number.to_string().as_bytes() == *word)) {
            (Problem::Bubble, Some(0..=4)) => {}
            (Problem::G2048, Some(tile)) if g2048::exponent(tile).is_some() => {}
            (Problem::Bubble, _) => bail!("\"{}\" is not one of 0, 1, 2, 3 and 4", excerpt(word)),
            _ => bail!("\"{}\" is not 0 or a power of two from 2 to 65536", excerpt(word)),
        }
    }
    ensure!(words.len() == 4, "{} numbers where 4 belong", words.len());
    ensure!(line.ends_with(b"\n"), "it does not end with LF");
    Ok(())
}
