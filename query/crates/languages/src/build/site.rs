//! A folder in which a program is built, as the student's own would be.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use bubble_sandbox::{Ending, Report, Runner};
use bubble_text::{shortened, shown};
use tempfile::TempDir;

use super::program::{Program, Refusal, Start};
use super::surroundings::Surroundings;
use crate::messages::{Reader, Wording};
use crate::source::{Source, Submission};

/// The most bytes that are kept of a compiler's standard output, and letters of its summary.
const OUTPUT_KEPT: usize = 4 << 10;
const LONGEST_SUMMARY: usize = 300;

pub struct Site<'a> {
    pub submission: &'a Submission,
    /// The student's files that this way may use, the main one first.
    pub files: Vec<Arc<Source>>,
    pub(super) runner: &'a Runner,
    pub(super) wording: &'static Wording,
    pub(super) surroundings: &'a Arc<Surroundings>,
    pub(super) folder: Arc<TempDir>,
    /// The grader's names for files, each with what stands for it in a message.
    pub(super) renamed: Vec<(String, String)>,
}

/// What a toolchain did in one way.
pub struct Compiled {
    /// That on the command which failed, or else one with the warnings to show.
    pub report: Report,
    /// The sources that it took, the main one first.
    pub sources: Vec<Arc<Source>>,
    /// There is none if it made no program.
    pub start: Option<Start>,
}

impl Site<'_> {
    pub fn main(&self) -> &Arc<Source> {
        self.submission.main()
    }

    /// Its files that are in the program's language.
    pub fn sources(&self) -> Vec<Arc<Source>> {
        let is_own = |file: &&Arc<Source>| file.language() == Some(self.submission.language);
        self.files.iter().filter(is_own).cloned().collect()
    }

    /// The limit of the program, in bytes.
    pub fn memory(&self) -> u64 {
        self.surroundings.memory
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: impl AsRef<Path>, contents: &[u8]) -> Result<()> {
        self.runner.scratch.write(&self.path(name), contents)
    }

    /// Writes a file whose name a student chose. No file may be able to have it, as when it is too
    /// long. That costs only a program that needs the file.
    pub fn try_to_write(&self, name: impl AsRef<Path>, contents: &[u8]) -> Result<()> {
        self.write(name, contents).or_else(|_| self.runner.scratch.ensure_room())
    }

    /// Copies its files to their own paths.
    pub fn copy_files(&self) -> Result<()> {
        self.files.iter().try_for_each(|file| {
            let data = file.origin.as_ref().map(|origin| fs::read(origin).unwrap_or_default());
            self.try_to_write(&file.path, data.as_ref().unwrap_or(&file.bytes))
        })
    }

    /// Writes a source's `text` in its own folder, but under a plain name, and returns the path of that.
    /// Compilers on Windows take few letters in a name, and `-a.c` would pass for a flag.
    pub fn plain_copy(&mut self, source: &Source, extension: &str, text: &[u8]) -> Result<PathBuf> {
        let path = source.path.with_file_name(self.plain_name(source, extension));
        self.write(&path, text)?;
        Ok(self.path(path))
    }

    /// A name for a file that is made of this source. Messages get the source's own in its place.
    pub fn plain_name(&mut self, source: &Source, extension: &str) -> String {
        let name = format!("handed_in_{}.{extension}", source.number);
        self.show_as(&name, source.file_name());
        name
    }

    /// Has messages say `own` where a tool says `name`.
    pub fn show_as(&mut self, name: impl AsRef<Path>, own: &str) {
        self.renamed.push((shown(name.as_ref()), own.into()));
    }

    /// Runs a tool in the folder. It can write nowhere else.
    pub fn run(&self, command: &[OsString]) -> Result<Report> {
        self.runner.run(&self.surroundings.tool_job(command), self.folder.path())
    }

    /// Compiles in one dialect after another, and returns the first that works. If none does, it
    /// returns the one that got furthest, as the others stumbled over something that is right.
    pub fn first_that_compiles<D>(
        &mut self,
        dialects: impl IntoIterator<Item = D>,
        mut compile: impl FnMut(&mut Self, &D) -> Result<Report>,
    ) -> Result<(D, Report)> {
        let mut furthest: Option<(usize, D, Report)> = None;
        for dialect in dialects {
            let report = compile(self, &dialect)?;
            // No dialect helps a compiler that ran out of time or memory.
            if report.ending != Ending::Failure {
                return Ok((dialect, report));
            }
            let line = self.line_of_first_error(&report);
            if furthest.as_ref().is_none_or(|(best, ..)| line > *best) {
                furthest = Some((line, dialect, report));
            }
        }
        let (_, dialect, report) = furthest.expect("a language has at least one dialect");
        Ok((dialect, report))
    }

    /// It is 0 if the error is none of the student's, as in a header that the compiler lacks.
    fn line_of_first_error(&self, report: &Report) -> usize {
        let error = self.refusal(report, self.submission.clone()).error;
        let lacks_a_file =
            |words: &str| words.contains("No such file") || words.contains("file not found");
        error
            .filter(|error| !lacks_a_file(&error.words))
            .and_then(|error| error.line)
            .map_or(0, |line| line.number)
    }

    /// What a compiler did with all the [sources](Self::sources), if it was to make this file.
    pub fn compiled(&self, report: Report, program: &str, start: Start) -> Compiled {
        // A Pascal unit compiles, but to no program.
        let is_made = report.ending == Ending::Success && self.path(program).exists();
        let report = if is_made { Report::default() } else { report };
        Compiled { report, sources: self.sources(), start: is_made.then_some(start) }
    }

    /// The same for a program that needs no compiler.
    pub fn interpreted(&self, start: Start) -> Compiled {
        let is_named = |source: &Arc<Source>| self.submission.has(source);
        let sources = self.sources().into_iter().filter(is_named).collect();
        Compiled { report: Report::default(), sources, start: Some(start) }
    }

    /// The names that a compiler says are missing.
    pub fn missing_names(&self, report: &Report) -> Vec<String> {
        let reader = self.reader(self.submission);
        reader.missing_names(&reader.clean(&message_of(report))).map(String::from).collect()
    }

    pub(super) fn program(&self, report: &Report, submission: Submission, start: Start) -> Program {
        let reader = self.reader(&submission);
        Program {
            warnings: reader.clean(&report.errors),
            submission,
            start,
            reader: reader.into(),
            folder: Arc::clone(&self.folder),
            surroundings: Arc::clone(self.surroundings),
            is_checked: false,
        }
    }

    pub(super) fn refusal(&self, report: &Report, submission: Submission) -> Refusal {
        let reader = self.reader(&submission);
        let message = reader.clean(&message_of(report));
        let (line, error) = reader.first_error(&message).unzip();
        let summary =
            shortened(line.or(message.lines().next()).unwrap_or(&report.status), LONGEST_SUMMARY);
        Refusal { submission, ending: report.ending, message, summary, error }
    }

    fn reader(&self, submission: &Submission) -> Reader {
        let folders = [self.path("")].into_iter().chain(self.folder.path().canonicalize());
        let folders = folders.map(|folder| (shown(folder.join("")), String::new()));
        Reader::new(self.wording, submission, folders.chain(self.renamed.clone()).collect())
    }
}

fn message_of(report: &Report) -> Vec<u8> {
    [&report.output[..report.output.len().min(OUTPUT_KEPT)], &report.errors].concat()
}

pub fn program_file(stem: &str) -> String {
    format!("{stem}{EXE_SUFFIX}")
}

/// A source with its ASCII changed by `change`. All other bytes stay, whatever their encoding.
pub fn rewritten(source: &[u8], change: impl FnOnce(String) -> String) -> Vec<u8> {
    change(source.iter().copied().map(char::from).collect()).chars().map(|one| one as u8).collect()
}
