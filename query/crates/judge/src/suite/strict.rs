//! The statements' strict format: four lines of four numbers, with single spaces and LF.

use std::array::from_fn;
use std::io::Read;

use anyhow::{Result, anyhow, bail, ensure};
use bubble_core::{Board, Position, g2048};
use bubble_input::excerpt;

use crate::problem::{Case, Problem};

/// More than any board takes.
const MAX_BYTES: u64 = 512;

/// Fails with the line and the cause, unless the input is exactly one board. The outer error is
/// that it cannot be read.
pub fn validate(problem: Problem, input: impl Read) -> std::io::Result<Result<Case>> {
    let mut text = Vec::new();
    input.take(MAX_BYTES).read_to_end(&mut text)?;
    Ok(check_board(problem, &text))
}

fn check_board(problem: Problem, text: &[u8]) -> Result<Case> {
    let mut rows = [[0; 4]; 4];
    let mut lines = text.split_inclusive(|&byte| byte == b'\n');
    for (number, row) in (1..).zip(&mut rows) {
        let Some(line) = lines.next() else {
            bail!("line {number}: the input ends here, but a board has four rows");
        };
        *row = check_row(problem, line).map_err(|cause| anyhow!("line {number}: {cause}"))?;
    }
    ensure!(lines.next().is_none(), "line 5: more follows the board; a test holds nothing else");
    let cells = from_fn(|cell| rows[cell / 4][cell % 4]);
    let case = match problem {
        Problem::Bubble => Board::new(cells.map(|cell| cell as u8)).map(Case::Bubble),
        Problem::G2048 => Position::new(cells).map(Case::G2048),
    };
    Ok(case.expect("each number was checked"))
}

fn check_row(problem: Problem, line: &[u8]) -> Result<[u32; 4]> {
    let row = line.strip_suffix(b"\n").unwrap_or(line);
    ensure!(
        !row.starts_with("\u{FEFF}".as_bytes()),
        "it starts with a byte-order mark; save the file without one"
    );
    ensure!(!row.contains(&b'\r'), "it ends with CR; save the file with LF line ends");
    ensure!(!row.is_empty(), "it is empty");
    let words = Vec::from_iter(row.split(|&byte| byte == b' '));
    ensure!(words.iter().all(|word| !word.is_empty()), "it has an extra space");
    let mut numbers = Vec::new();
    for word in &words {
        let number = str::from_utf8(word).ok().and_then(|text| text.parse::<u32>().ok());
        // Printing the number again rules out `+4` and `04`.
        match (problem, number.filter(|number| number.to_string().as_bytes() == *word)) {
            (Problem::Bubble, Some(value @ 0..=4)) => numbers.push(value),
            (Problem::G2048, Some(tile)) if g2048::exponent(tile).is_some() => numbers.push(tile),
            (Problem::Bubble, _) => bail!("\"{}\" is not one of 0, 1, 2, 3 and 4", excerpt(word)),
            _ => bail!("\"{}\" is not 0 or a power of two from 2 to 65536", excerpt(word)),
        }
    }
    ensure!(words.len() == 4, "it has {} numbers, and a row needs 4", words.len());
    ensure!(line.ends_with(b"\n"), "it does not end with LF");
    Ok(from_fn(|column| numbers[column]))
}
