//! Parses and answers chunks on all cores, and writes the results in input order.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;

use anyhow::{Result, anyhow, bail, ensure};
use bubble_input::{Batch, InputEvent, titles_note};
use query::Puzzle;

use crate::console;
use crate::inputs::Named;
use crate::ordered_map::{Member, ordered_map};

/// The memory that the largest group of batches fills: 262,144 boards, or fewer with their text.
const MAX_GROUP_BYTES: usize = 2 << 20;
/// A batch with fewer boards comes from a person or a slow pipe, so no more are waited for.
const FEW_BOARDS: usize = 1024;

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
    let pipeline = Pipeline { threads, keep_going, in_groups: false };
    pipeline
        .run(chunks, Box::new(move |batches| batches.iter().map(|batch| answer(batch)).collect()))
}

/// Makes a printout for each of some consecutive batches.
pub type Answerer<P> = Box<dyn Fn(&[&Batch<P>]) -> Result<Vec<Printout>> + Send + Sync>;

/// How chunks are parsed, answered and printed.
#[derive(Clone, Copy)]
pub struct Pipeline {
    pub threads: usize,
    pub keep_going: bool,
    /// Whether to gather many batches for each call of the [`Answerer`].
    pub in_groups: bool,
}

/// A batch and the name of its file, or why that cannot be opened.
type Parsed<P> = Result<(Arc<str>, Batch<P>)>;

/// A batch that is ready to be printed.
struct Answered {
    file: Arc<str>,
    events: Vec<(usize, InputEvent)>,
    printout: Printout,
}

impl Pipeline {
    /// Like [`run`], but `answer` may get several batches at a time.
    pub fn run<P: Puzzle>(
        self,
        chunks: impl Iterator<Item = Named<P>> + Send + 'static,
        answer: Answerer<P>,
    ) -> Result<()> {
        let bad_boards = Arc::new(AtomicUsize::new(0));
        let counter = Arc::clone(&bad_boards);
        ordered_map(
            chunks,
            self.threads,
            move |chunk| self.parse(chunk),
            move |group| answer_group(group, &answer),
            move |group| group?.into_iter().try_for_each(|batch| self.print(batch?, &counter)),
        )?;
        let bad_boards = bad_boards.load(SeqCst);
        ensure!(bad_boards == 0, "{}", bubble_text::counted(bad_boards, "bad board"));
        Ok(())
    }

    fn parse<P: Puzzle>(self, chunk: Named<P>) -> Member<Parsed<P>> {
        let parsed = match chunk {
            Ok((file, chunk)) => Ok((file, chunk.parse())),
            Err(error) => Err(anyhow!("{error}{}", self.stop_note())),
        };
        let share = match &parsed {
            Ok((_, batch)) if self.in_groups && batch.boards.len() >= FEW_BOARDS => {
                bytes_of(batch) as f64 / MAX_GROUP_BYTES as f64
            }
            _ => 1.0,
        };
        Member { value: parsed, share }
    }

    /// Prints the text, and reports each event at its place in it.
    fn print(self, batch: Answered, bad_boards: &AtomicUsize) -> Result<()> {
        let Answered { file: name, events, printout: Printout { text, events_at } } = batch;
        let stopped = self.stop_note();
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
                    bad_boards.fetch_add(1, SeqCst);
                }
                InputEvent::Error(error) => bail!("{name}: {error}"),
            }
        }
        console::print(&text[printed..])
    }

    /// What a fatal error adds for a user who asked to go on.
    fn stop_note(self) -> &'static str {
        if self.keep_going { "; stopped here" } else { "" }
    }
}

/// About how much memory a batch holds.
fn bytes_of<P>(batch: &Batch<P>) -> usize {
    const MESSAGE_BYTES: usize = 100;
    size_of_val(&batch.boards[..])
        + batch.text.len()
        + size_of_val(&batch.slots[..])
        + size_of_val(&batch.events[..])
        + MESSAGE_BYTES * batch.events.len()
}

/// A file that could not be opened keeps its place among the results.
fn answer_group<P>(group: Vec<Parsed<P>>, answer: &Answerer<P>) -> Result<Vec<Result<Answered>>> {
    let batches: Vec<&Batch<P>> = group.iter().flatten().map(|(_, batch)| batch).collect();
    let mut printouts = answer(&batches)?.into_iter();
    let with_printout = |parsed: Parsed<P>| {
        let (file, batch) = parsed?;
        let printout = printouts.next().expect("each batch has a printout");
        Ok(Answered { file, events: batch.events, printout })
    };
    Ok(group.into_iter().map(with_printout).collect())
}
