//! The files on a command line, read one after another in chunks.

use std::fs::File;
use std::io::{self, Cursor, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, anyhow, ensure};
use bubble_input::{Chunk, Chunks, ColumnChoice, Echo, Header, Options, read_header};
use bubble_text::shown;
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
    /// Read the cells from these columns only: numbers from 1, as in 2-17, or names in the header,
    /// as in board or c0-c15
    #[arg(long, value_name = "COLUMNS", value_parser = parse_columns)]
    columns: Option<ColumnChoice>,
}

fn parse_columns(text: &str) -> Result<ColumnChoice, &'static str> {
    let is_numeric = |byte: u8| byte.is_ascii_digit() || b"+- ".contains(&byte);
    if !text.bytes().all(is_numeric) {
        return Ok(ColumnChoice::Names(text.into()));
    }
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    match (first.parse::<usize>(), last.parse::<usize>()) {
        (Ok(first @ 1..), Ok(last)) if matches!(last.checked_sub(first), Some(0 | 3 | 15)) => {
            Ok(ColumnChoice::Numbers(first, last))
        }
        _ => Err(
            "give 16 columns, as in 2-17, or 4, as in 2-5, or the one that holds the digits, as in 2",
        ),
    }
}

/// A chunk and the name of its file, or why that cannot be read.
pub type Named<P> = Result<(Arc<str>, Chunk<P>)>;

impl InputArgs {
    /// The size of the files. What will come through a pipe is not known.
    pub fn known_bytes(&self) -> u64 {
        let metadata = |path: PathBuf| {
            if path == *"-" { system::stdin()?.metadata() } else { path.metadata() }
        };
        self.paths().into_iter().flat_map(metadata).map(|file| file.len()).sum()
    }

    fn paths(&self) -> Vec<PathBuf> {
        if self.files.is_empty() { vec!["-".into()] } else { system::expand_wildcards(&self.files) }
    }

    /// `command` is the subcommand that reads, for advice on what to type. With `echo`, the chunks
    /// keep their text, and that of all files makes one table.
    pub fn chunks<P: Puzzle>(
        self,
        command: &'static str,
        echo: bool,
        size: usize,
    ) -> impl Iterator<Item = Named<P>> + Send + 'static {
        let paths = self.paths();
        let echo = if echo { Echo::Whole } else { Echo::Off };
        let options = Options { columns: self.columns, echo };
        let queue = if echo == Echo::Whole && paths.len() > 1 {
            queue_as_one_table::<P>(&paths, command, &options)
        } else {
            let unopened = |_| QueuedFile { options: options.clone(), opened: None };
            Ok(paths.iter().map(unopened).collect())
        };
        each_or_error(queue).enumerate().flat_map(move |(index, queued)| {
            each_or_error(queued.and_then(|queued| {
                let input =
                    queued.opened.map_or_else(|| Input::open(&paths[index..], command), Ok)?;
                let text = Cursor::new(input.start).chain(input.file);
                let chunks = Chunks::new(text, queued.options, size);
                Ok(chunks.map(move |chunk| (Arc::clone(&input.name), chunk)))
            }))
        })
    }
}

/// Each of the items, or else the error as the only one.
fn each_or_error<I: IntoIterator>(items: Result<I>) -> impl Iterator<Item = Result<I::Item>> {
    let (items, error) = match items {
        Ok(items) => (Some(items), None),
        Err(error) => (None, Some(Err(error))),
    };
    items.into_iter().flatten().map(Ok).chain(error)
}

/// A file that waits for its turn, and how to read it.
struct QueuedFile {
    options: Options,
    /// A pipe that has been looked at, and cannot be opened again.
    opened: Option<Input>,
}

/// Looks at the top of each file, so that nothing is printed unless all fit under the first header.
fn queue_as_one_table<P: Puzzle>(
    paths: &[PathBuf],
    command: &str,
    options: &Options,
) -> Result<Vec<QueuedFile>> {
    let mut queue = Vec::new();
    let mut first: Option<(Arc<str>, Header)> = None;
    for (index, path) in paths.iter().enumerate() {
        let mut input = Input::open(&paths[index..], command)?;
        let header = input.peek_at_header::<P>(options)?;
        let (first_name, first_header) =
            first.get_or_insert_with(|| (Arc::clone(&input.name), header.clone()));
        ensure!(
            first_header.is_continued_by(&header),
            "{}: its header or its delimiter differs from that of {first_name}, and --append prints \
             one table; give the files one at a time",
            input.name
        );
        let echo = match index {
            0 => Echo::Whole,
            _ => Echo::Continued { header_width: first_header.width() },
        };
        // There may be more files than can be open at once.
        let can_reopen = path != "-" && path.is_file();
        let options = Options { echo, ..options.clone() };
        queue.push(QueuedFile { options, opened: (!can_reopen).then_some(input) });
    }
    Ok(queue)
}

/// An open file.
struct Input {
    name: Arc<str>,
    /// What has been read of it, and is to be read again.
    start: Vec<u8>,
    file: File,
}

impl Input {
    /// Opens the first of these paths. The others only serve for advice.
    fn open(paths: &[PathBuf], command: &str) -> Result<Self> {
        let path = &paths[0];
        let name = if path == "-" { "standard input".into() } else { shown(path) };
        let file = if path == "-" { open_standard_input(command) } else { File::open(path) };
        let file = file.map_err(|error| match advice(paths, command) {
            Some(advice) if !path.exists() => anyhow!("{name}: {advice}"),
            _ => anyhow!("{name}: {error}"),
        })?;
        Ok(Self { name: name.into(), start: Vec::new(), file })
    }

    fn peek_at_header<P: Puzzle>(&mut self, options: &Options) -> Result<Header> {
        let header = read_header::<P>(Peek(self), options.clone());
        header.map_err(|error| anyhow!("{}: {error}", self.name))
    }
}

/// Reads a file, and keeps what it has read.
struct Peek<'a>(&'a mut Input);

impl Read for Peek<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.0.file.read(buffer)?;
        self.0.start.extend_from_slice(&buffer[..len]);
        Ok(len)
    }
}

fn open_standard_input(command: &str) -> io::Result<File> {
    if io::stdin().is_terminal() {
        console::note(format_args!(
            "type a board, such as {}, and press Enter; {} ends the input",
            example(command),
            system::END_OF_INPUT
        ));
    }
    system::stdin()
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
