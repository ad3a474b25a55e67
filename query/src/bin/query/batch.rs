//! Reads boards, answers them on all cores, and writes the results in input order.

use anyhow::{Result, bail, ensure};
use query::Puzzle;

use crate::console;
use crate::inputs::{Inputs, Piece};
use crate::ordered_map::ordered_map;

/// Boards in a batch when each takes nanoseconds: enough to make the handovers cheap.
pub const LARGE: usize = 1 << 14;
/// Boards in a batch when each takes a search: few enough to share out a small file.
pub const SMALL: usize = 128;

/// Prints what `answer` makes of each batch. With `keep_going`, a bad board prints as `error`.
pub fn run<P: Puzzle>(
    inputs: Inputs<P>,
    threads: usize,
    keep_going: bool,
    answer: impl Fn(&[P]) -> Result<Vec<u8>> + Send + Sync + 'static,
) -> Result<()> {
    let answer = move |piece: Option<Piece<Vec<P>>>| Some(piece?.map(|boards| answer(&boards)));
    let mut bad_boards = 0;
    ordered_map(inputs.map(Some).chain([None]), threads, answer, move |piece| {
        match piece {
            Some(Piece::Boards(lines)) => console::print(lines?)?,
            Some(Piece::Note(message)) => console::note(message),
            Some(Piece::BadBoard(message)) if keep_going => {
                console::note(message);
                console::print("error\n")?;
                bad_boards += 1;
            }
            Some(Piece::Failure(message)) if keep_going => bail!("{message}; stopped here"),
            Some(Piece::BadBoard(message) | Piece::Failure(message)) => bail!(message),
            None => ensure!(bad_boards == 0, "{}", console::counted(bad_boards, "bad board")),
        }
        Ok(())
    })
}
