//! Parses and answers chunks on all cores, and writes the results in input order.

use std::sync::Arc;

use anyhow::{Result, anyhow, bail, ensure};
use bubble_input::{Batch, InputEvent, titles_note};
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
        let mut printout = Self::default();
        let mut written = 0;
        for (boards, event) in &batch.events {
            write(&results[written..*boards], &mut printout.text);
            printout.events_at.push(printout.text.len());
            if matches!(event, InputEvent::Error(error) if !error.is_fatal()) {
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
    // What a fatal error adds for a user who asked to go on.
    let stopped = if keep_going { "; stopped here" } else { "" };
    let parse_and_answer = move |chunk: Named<P>| -> Result<Answered> {
        let (file, chunk) = chunk.map_err(|error| anyhow!("{error}{stopped}"))?;
        let batch = chunk.parse();
        Ok(Answered { file, printout: answer(&batch)?, events: batch.events })
    };
    let mut printer = Printer { keep_going, stopped, bad_boards: 0 };
    ordered_map(chunks, threads, parse_and_answer, move |batch| match batch {
        Some(batch) => printer.print(batch?),
        None => printer.finish(),
    })
}

/// A batch that is ready to be printed.
struct Answered {
    file: Arc<str>,
    events: Vec<(usize, InputEvent)>,
    printout: Printout,
}

struct Printer {
    keep_going: bool,
    stopped: &'static str,
    bad_boards: usize,
}

impl Printer {
    /// Prints the text, and reports each event at its place in it.
    fn print(&mut self, batch: Answered) -> Result<()> {
        let Answered { file: name, events, printout: Printout { text, events_at } } = batch;
        let stopped = self.stopped;
        let mut printed = 0;
        for ((_, event), at) in events.into_iter().zip(events_at) {
            console::print(&text[printed..at])?;
            printed = at;
            match event {
                InputEvent::Titles(lines) => console::note(titles_note(&name, lines)),
                InputEvent::Warning(warning) => console::note(format_args!("{name}: {warning}")),
                InputEvent::Error(error) if error.is_fatal() => bail!("{name}: {error}{stopped}"),
                InputEvent::Error(error) if self.keep_going => {
                    console::note(format_args!("{name}: {error}"));
                    self.bad_boards += 1;
                }
                InputEvent::Error(error) => bail!("{name}: {error}"),
            }
        }
        console::print(&text[printed..])
    }

    fn finish(&self) -> Result<()> {
        ensure!(self.bad_boards == 0, "{}", bubble_text::counted(self.bad_boards, "bad board"));
        Ok(())
    }
}
