//! Parses and answers chunks on all cores, and writes the results in input order.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use anyhow::{Result, bail, ensure};
use bubble_input::{Batch, Event, titles_note};
use query::Puzzle;

use crate::console;
use crate::inputs::Named;
use crate::ordered_map::ordered_map;

/// The results for a batch.
#[derive(Default)]
pub struct Printout {
    pub text: Vec<u8>,
    /// For each of the batch's events, how much of the text comes before it.
    pub events_at: Vec<usize>,
}

impl Printout {
    /// What `write` makes of the good boards' results, and `error` for each bad board.
    pub fn of_lines<P, T>(
        batch: &Batch<P>,
        results: &[T],
        write: impl Fn(&[T], &mut Vec<u8>),
    ) -> Self {
        let (mut printout, mut written) = (Self::default(), 0);
        for (boards, event) in &batch.events {
            write(&results[written..*boards], &mut printout.text);
            printout.events_at.push(printout.text.len());
            if matches!(event, Event::Error(error) if !error.is_fatal()) {
                printout.text.extend_from_slice(b"error\n");
            }
            written = *boards;
        }
        write(&results[written..], &mut printout.text);
        printout
    }
}

/// Prints what `answer` makes of each chunk, up to the first error or, with `keep_going`, the first
/// fatal one.
pub fn run<P: Puzzle>(
    chunks: impl Iterator<Item = Named<P>> + Send + 'static,
    threads: usize,
    keep_going: bool,
    answer: impl Fn(&Batch<P>) -> Result<Printout> + Send + Sync + 'static,
) -> Result<()> {
    let stopped = if keep_going { "; stopped here" } else { "" };
    let work = move |chunk: Named<P>| {
        let (name, chunk) = chunk.map_err(|error| anyhow::anyhow!("{error}{stopped}"))?;
        let batch = chunk.parse();
        anyhow::Ok((name, answer(&batch)?, batch.events))
    };
    let bad_boards = Arc::new(AtomicUsize::new(0));
    let counter = Arc::clone(&bad_boards);
    ordered_map(chunks, threads, work, move |done| {
        let ((name, Printout { text, events_at }, events), mut printed) = (done?, 0);
        for ((_, event), at) in events.into_iter().zip(events_at) {
            console::print(&text[printed..at])?;
            printed = at;
            match event {
                Event::Titles(lines) => console::note(titles_note(&name, lines)),
                Event::Error(error) if error.is_fatal() => bail!("{name}: {error}{stopped}"),
                Event::Error(error) if keep_going => {
                    console::note(format_args!("{name}: {error}"));
                    counter.fetch_add(1, SeqCst);
                }
                Event::Error(error) => bail!("{name}: {error}"),
            }
        }
        console::print(&text[printed..])
    })?;
    let bad_boards = bad_boards.load(SeqCst);
    ensure!(bad_boards == 0, "{}", console::counted(bad_boards, "bad board"));
    Ok(())
}
