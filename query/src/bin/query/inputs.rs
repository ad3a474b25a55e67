//! The files on a command line, read one after another as batches of boards.

use bubble_input::{shown, titles_note};
use std::fs::File;
use std::io;
use std::ops::RangeInclusive;
use std::os::fd::AsFd;
use std::path::{Path, PathBuf};

use query::{Puzzle, Reader};

#[derive(clap::Args)]
pub struct ColumnArgs {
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

/// The next piece of the input. Messages name their file.
pub enum Piece<B> {
    Boards(B),
    Note(String),
    /// An error that stands for one board.
    BadBoard(String),
    /// An error after which nothing can be read.
    Failure(String),
}

impl<B> Piece<B> {
    pub fn map<T>(self, answer: impl FnOnce(B) -> T) -> Piece<T> {
        match self {
            Self::Boards(boards) => Piece::Boards(answer(boards)),
            Self::Note(message) => Piece::Note(message),
            Self::BadBoard(message) => Piece::BadBoard(message),
            Self::Failure(message) => Piece::Failure(message),
        }
    }
}

pub struct Inputs<P: Puzzle> {
    files: std::vec::IntoIter<PathBuf>,
    columns: ColumnArgs,
    batch_size: usize,
    current: Option<(String, Reader<P, File>)>,
    titles_noted: bool,
    /// What was read together with the titles, and follows the note about them.
    held: Option<Piece<Vec<P>>>,
}

impl<P: Puzzle> Inputs<P> {
    /// No file, or `-`, is standard input.
    pub fn new(files: Vec<PathBuf>, columns: ColumnArgs, batch_size: usize) -> Self {
        let files = if files.is_empty() { vec!["-".into()] } else { files }.into_iter();
        Self { files, columns, batch_size, current: None, titles_noted: false, held: None }
    }

    fn open(&self, path: &Path) -> Result<(String, Reader<P, File>), String> {
        let (name, file) = if path == "-" {
            ("standard input".into(), io::stdin().as_fd().try_clone_to_owned().map(File::from))
        } else {
            (shown(path), File::open(path))
        };
        let file = file.map_err(|error| format!("{name}: {error}"))?;
        // A larger pipe lets its writer run ahead. Anything but a pipe just refuses.
        #[cfg(target_os = "linux")]
        let _ = rustix::pipe::fcntl_setpipe_size(&file, 1 << 20);
        match self.columns.columns.clone() {
            Some(columns) => Ok((name, Reader::new(file).columns(columns))),
            None => Ok((name, Reader::new(file))),
        }
    }
}

impl<P: Puzzle> Iterator for Inputs<P> {
    type Item = Piece<Vec<P>>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.held.is_none() {
            let Some((name, reader)) = &mut self.current else {
                let path = self.files.next()?;
                match self.open(&path) {
                    Ok(input) => (self.current, self.titles_noted) = (Some(input), false),
                    Err(message) => return Some(Piece::Failure(message)),
                }
                continue;
            };
            self.held = match reader.read_batch(self.batch_size) {
                Ok(boards) if boards.is_empty() => None,
                Ok(boards) => Some(Piece::Boards(boards)),
                Err(error) if error.is_fatal() => Some(Piece::Failure(format!("{name}: {error}"))),
                Err(error) => Some(Piece::BadBoard(format!("{name}: {error}"))),
            };
            if !std::mem::replace(&mut self.titles_noted, true)
                && let Some(lines) = reader.skipped_titles()
            {
                return Some(Piece::Note(titles_note(name, lines)));
            }
            if self.held.is_none() {
                self.current = None;
            }
        }
        self.held.take()
    }
}
