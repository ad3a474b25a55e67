//! The files on a command line, read one after another in chunks.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, anyhow};
use bubble_input::{Chunk, Chunks, Options, shown};
use query::Puzzle;

use crate::{console, system};

/// Bytes in a chunk when each board takes nanoseconds: enough to make the handovers cheap, and few
/// enough to stay in the cache.
pub const LARGE: usize = 256 << 10;
/// Bytes in a chunk when each board takes a search: few enough to share out a small file.
pub const SMALL: usize = 4 << 10;

#[derive(clap::Args)]
pub struct InputArgs {
    /// Files of boards; none, or -, is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Read the cells from these columns only, counted from 1, as in 2-17
    #[arg(long, value_name = "FIRST-LAST", value_parser = parse_columns)]
    columns: Option<RangeInclusive<usize>>,
}

fn parse_columns(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    match (first.parse::<usize>(), last.parse::<usize>()) {
        (Ok(first @ 1..), Ok(last)) if matches!(last.checked_sub(first), Some(0 | 3 | 15)) => {
            Ok(first..=last)
        }
        _ => Err(
            "give 16 columns, as in 2-17, or 4, as in 2-5, or the one that holds the digits, as in 2",
        ),
    }
}

/// A chunk and the name of its file, or why that cannot be opened.
pub type Named<P> = Result<(Arc<str>, Chunk<P>)>;

impl InputArgs {
    /// `command` is the subcommand that reads, for advice on what to type.
    pub fn chunks<P: Puzzle>(
        self,
        command: &'static str,
        echo: bool,
        size: usize,
    ) -> impl Iterator<Item = Named<P>> + Send + 'static {
        let files = if self.files.is_empty() {
            vec!["-".into()]
        } else {
            system::expand_wildcards(&self.files)
        };
        let options = Options { columns: self.columns, echo };
        (0..files.len()).flat_map(move |index| {
            let (chunks, failure) = match open(&files[index..], command) {
                Ok((name, file)) => {
                    let chunks = Chunks::new(file, options.clone(), size);
                    (Some(chunks.map(move |chunk| Ok((Arc::clone(&name), chunk)))), None)
                }
                Err(error) => (None, Some(Err(error))),
            };
            chunks.into_iter().flatten().chain(failure)
        })
    }
}

/// Opens the first of these files.
fn open(files: &[PathBuf], command: &str) -> Result<(Arc<str>, File)> {
    let path = &files[0];
    let (name, file) = if path == "-" {
        if io::stdin().is_terminal() {
            console::note(format_args!(
                "type a board, such as {}, and press Enter; {} ends the input",
                example(command),
                system::END_OF_INPUT
            ));
        }
        ("standard input".into(), system::stdin())
    } else {
        (shown(path), File::open(path))
    };
    let file = file.map_err(|error| match advice(files, command) {
        Some(advice) if !path.exists() => anyhow!("{name}: {advice}"),
        _ => anyhow!("{name}: {error}"),
    })?;
    Ok((name.into(), file))
}

fn example(command: &str) -> &'static str {
    if command == "2048" { "0 0 0 2 2 0 0 0 0 0 2 4 0 2 4 8" } else { "2434 2244 3322 2333" }
}

/// What to type in place of words that were not meant as files.
fn advice(words: &[PathBuf], command: &str) -> Option<String> {
    let words: Vec<String> = words.iter().map(|word| shown(Path::new(word))).collect();
    let is_cells =
        |word: &String| word.bytes().all(|byte| byte.is_ascii_digit() || b" ,".contains(&byte));
    let digits = words.concat().bytes().filter(u8::is_ascii_digit).count();
    if words.iter().all(is_cells) && digits >= 16 {
        let board = words.join(" ");
        Some(format!("not a file; to give the board itself, type: echo {board} | query {command}"))
    } else if command == "explain" && words[0] == "bubble" {
        let board = example(command);
        Some(format!(
            "not a file; explain is only for Bubble, so type: query explain FILE, or: echo {board} | query explain"
        ))
    } else {
        None
    }
}
