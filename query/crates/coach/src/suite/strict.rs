//! The statements' strict format: four lines of four numbers, with single spaces and LF.

use std::io::Read;

use anyhow::{Context, Result, anyhow, bail, ensure};
use bubble_core::g2048;
use bubble_text::{excerpt, plain_integer};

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
    let mut cells = [0; 16];
    let mut lines = text.split_inclusive(|&byte| byte == b'\n');
    for (number, row) in (1..).zip(cells.chunks_mut(4)) {
        let Some(line) = lines.next() else {
            bail!("line {number}: the input ends here, but a board has four rows");
        };
        let read = check_row(problem, line).map_err(|cause| anyhow!("line {number}: {cause}"))?;
        row.copy_from_slice(&read);
    }
    ensure!(lines.next().is_none(), "line 5: more follows the board; a test holds nothing else");
    Ok(problem.case(cells).expect("each number was checked"))
}

fn check_row(problem: Problem, line: &[u8]) -> Result<Vec<u8>> {
    let row = line.strip_suffix(b"\n").unwrap_or(line);
    ensure!(
        !row.starts_with("\u{FEFF}".as_bytes()),
        "it starts with a byte-order mark; save the file without one"
    );
    ensure!(!row.contains(&b'\r'), "it ends with CR; save the file with LF line ends");
    ensure!(!row.is_empty(), "it is empty");
    let words = Vec::from_iter(row.split(|&byte| byte == b' '));
    ensure!(words.iter().all(|word| !word.is_empty()), "it has an extra space");
    let cell = |word: &&[u8]| {
        let number = plain_integer(word).and_then(|number| u32::try_from(number).ok());
        let (cell, allowed) = match problem {
            Problem::Bubble => {
                (number.filter(|&n| n <= 4).map(|n| n as u8), "one of 0, 1, 2, 3 and 4")
            }
            Problem::G2048 => {
                (number.and_then(g2048::exponent), "0 or a power of two from 2 to 65536")
            }
        };
        cell.with_context(|| format!("\"{}\" is not {allowed}", excerpt(word)))
    };
    let cells = words.iter().map(cell).collect::<Result<Vec<u8>>>()?;
    ensure!(words.len() == 4, "it has {} numbers, and a row needs 4", words.len());
    ensure!(line.ends_with(b"\n"), "it does not end with LF");
    Ok(cells)
}
