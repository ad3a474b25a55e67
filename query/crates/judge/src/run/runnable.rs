//! A program or a command that is ready to run, and its run on one board.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use bubble_coach::{Advance, Case, Test, Verdict};
use bubble_languages::{Diagnostic, Program};
use bubble_sandbox::{Ending, Job, Limits, OUTPUT_LIMIT, Report, Runner, TimeLimit, Trust, Word};
use rayon::prelude::*;

use super::file_io::FileNames;
use super::launcher::Confined;
use super::runs::Runs;
use crate::verdict::{Judging, Run};

/// How often a run is tried if it ran out of time only because its supervisor was stopped.
const TRIES: usize = 3;

/// What is the same for all runs on one problem.
#[derive(Clone, Copy)]
pub struct Exam<'a> {
    pub runner: &'a Runner,
    pub tests: &'a [Test],
    pub time: TimeLimit,
    /// The languages that have another limit, by their titles.
    pub time_of_languages: &'a BTreeMap<String, Duration>,
    pub lenient: bool,
    /// Under `--file-io`, the names of the problem, which its files may have.
    pub file_io: Option<&'a [String]>,
}

impl Exam<'_> {
    /// With the limit of this language for its `time`.
    pub(crate) fn in_language(self, title: &str) -> Self {
        let time = match (self.time_of_languages.get(title), self.time) {
            (Some(&own), TimeLimit::Cpu(_)) => TimeLimit::Cpu(own),
            (Some(&own), TimeLimit::Wall(_)) => TimeLimit::Wall(own),
            (None, time) => time,
        };
        Self { time, ..self }
    }
}

#[derive(Clone)]
pub struct Runnable<'a> {
    pub(crate) exam: Exam<'a>,
    what: What,
    file_names: Option<FileNames>,
    /// The student's files that each run finds in its folder: under which path, and what they hold.
    files: Vec<(PathBuf, Vec<u8>)>,
}

#[derive(Clone)]
enum What {
    Command(Vec<OsString>),
    Confined(Confined),
    Program(Box<Program>),
}

impl<'a> Runnable<'a> {
    /// A command that runs in the current folder, with all the user's rights.
    pub fn command(words: Vec<OsString>, exam: Exam<'a>) -> Self {
        Self { exam, what: What::Command(words), file_names: None, files: Vec::new() }
    }

    /// A stranger's command, with no limit on memory. Each run has an empty folder of its own.
    pub fn confined(command: Confined, exam: Exam<'a>) -> Self {
        Self { exam, what: What::Confined(command), file_names: None, files: Vec::new() }
    }

    /// Each run has an empty folder of its own.
    pub(crate) fn of(program: Program, exam: Exam<'a>) -> Self {
        let file_names = exam.file_io.map(|names| FileNames::new(&program.submission, names));
        Self { exam, what: What::Program(program.into()), file_names, files: Vec::new() }
    }

    pub(crate) fn program(&self) -> Option<&Program> {
        if let What::Program(program) = &self.what { Some(program) } else { None }
    }

    /// The same program, but each run finds the student's data files in its folder, as it did at
    /// home. It is `None` if the sources name no such file.
    pub(crate) fn with_files(&self) -> Option<Self> {
        let program = self.program()?;
        let submission = &program.submission;
        let modules =
            submission.sources[1..].iter().filter(|_| program.imports_from_current_folder());
        let mut files = Vec::new();
        for file in submission.data.iter().chain(modules).filter(|file| file.is_copied()) {
            let contents = file
                .origin
                .as_ref()
                .map_or(file.bytes.clone(), |origin| fs::read(origin).unwrap_or_default());
            // `src/data/table.txt` may also be opened as `data/table.txt` or `table.txt`.
            for skipped in 0..file.path.iter().count() {
                files.push((PathBuf::from_iter(file.path.iter().skip(skipped)), contents.clone()));
            }
        }
        // The student's own `input.txt` or `output.txt` must not pass for the test or the answer.
        let reserved = self.file_names.clone().unwrap_or_else(|| FileNames::new(submission, &[]));
        files.retain(|(path, _)| !reserved.contains(path));
        (!files.is_empty()).then(|| Self { files, ..self.clone() })
    }

    /// Whether a run may have solved the student's own `in.txt`, and not the test.
    pub(crate) fn may_have_read_own_test(&self, run: &Run) -> bool {
        !self.files.is_empty() && !run.read_input && self.file_names.is_none()
    }

    /// Runs all the tests, on the current pool of threads. `advance` is told of each that is done.
    pub fn run_tests(&self, advance: &Advance) -> Result<Runs> {
        let run = |test: &Test| self.run(test.case, test.truth).inspect(|_| advance(1));
        self.exam.tests.par_iter().with_max_len(1).map(run).collect::<Result<_>>().map(Runs::of)
    }

    /// An error is the judge's own, never the submission's.
    pub(crate) fn run(&self, case: Case, truth: i64) -> Result<Run> {
        let input = case.to_string();
        let mut report = self.start(input.as_bytes())?;
        for _ in 1..TRIES {
            if report.was_stalled {
                report = self.start(input.as_bytes())?;
            }
        }
        let Exam { time, lenient, .. } = self.exam;
        let judging =
            Judging { program: self.program(), time, lenient, file_io: self.file_names.is_some() };
        let run = judging.judge(&report, truth);
        if !matches!(self.what, What::Command(_)) && run.verdict != Verdict::Accepted {
            self.exam.runner.scratch.ensure_room()?;
        }
        Ok(run)
    }

    /// The error at which a checked build stops on one of these boards, if it names a line of the student's.
    pub(crate) fn run_checked(&self, boards: &[(Case, i64)]) -> Result<Option<Diagnostic>> {
        let Some(program) = self.program() else { return Ok(None) };
        let Some(checked) = program.checked(self.exam.runner)? else { return Ok(None) };
        let checked = Self { what: What::Program(checked.into()), ..self.clone() };
        for &(case, truth) in boards {
            let run = checked.run(case, truth)?;
            match run.error.filter(|error| error.line.is_some()) {
                Some(error) => return Ok(Some(*error)),
                None if run.verdict == Verdict::TimeLimit => break,
                None => {}
            }
        }
        Ok(None)
    }

    fn start(&self, input: &[u8]) -> Result<Report> {
        let Exam { runner, time, .. } = self.exam;
        // The test lies apart, so that the program finds its own folder empty.
        let input_file = runner.scratch.file(input)?;
        let job = match &self.what {
            What::Command(words) => {
                let job = Job::new(words, Limits { time, trust: Trust::Own });
                return runner
                    .run(&Job { input: Some(Word::new(&input_file)), ..job }, Path::new("."));
            }
            What::Confined(Confined { words, readable, listable }) => Job {
                input: Some(Word::new(&input_file)),
                readable: Some(
                    readable.iter().map(Word::new).chain([Word::new(&input_file)]).collect(),
                ),
                listable: listable.iter().map(Word::new).collect(),
                ..Job::new(words, Limits { time, trust: Trust::ANY_MEMORY })
            },
            What::Program(program) => program.job(time, &input_file),
        };
        let folder = runner.scratch.folder()?;
        for (path, contents) in &self.files {
            // Two files may ask for one path, as a file and as a folder. One of them is then missing.
            let _ = runner.scratch.write(&folder.path().join(path), contents);
        }
        for name in self.file_names.iter().flat_map(|names| &names.inputs) {
            runner.scratch.write(&folder.path().join(name), input)?;
        }
        let mut report = runner.run(&job, folder.path())?;
        if let Some(output) =
            self.file_names.as_ref().and_then(|one| one.read_output(folder.path()))
        {
            report.output = output;
            if report.output.len() > OUTPUT_LIMIT {
                report.ending = Ending::TooMuchOutput;
            }
        }
        Ok(report)
    }
}
