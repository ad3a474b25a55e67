//! A copy of one contestant's folder, in which the toolchains make programs of it.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use bubble_sandbox::{Ending, Report};
use bubble_text::shown;
use tempfile::TempDir;

use super::dialect::Dialect;
use super::linker::Objects;
use super::{Toolchains, java};
use crate::messages::OwnNames;
use crate::source::{Folder, Language, Source, Submission};

/// The folder of the copy. Beside it, each program has a folder to be built in.
const COPY: &str = "handed_in";

pub struct Workshop<'t> {
    pub toolchains: &'t Toolchains<'t>,
    root: Arc<TempDir>,
    /// The grader's names for files and folders, each with what stands for it in a message.
    pub renamed: Vec<(String, String)>,
    pub(super) objects: Objects,
}

/// A program, or a compiler's refusal to make one.
pub struct Build {
    /// With the sources that the toolchain took.
    pub submission: Submission,
    pub report: Report,
    pub names: OwnNames,
    /// The ways to start it, the usual one first. There are none if it did not compile.
    pub commands: Vec<Vec<OsString>>,
    /// It holds the program, and the `copy` of its author's files.
    pub folder: Arc<TempDir>,
    pub copy: PathBuf,
    /// The limit, in bytes.
    pub memory: u64,
    /// What it may read beside its own files, if it is confined.
    pub readable: Option<Vec<PathBuf>>,
}

/// What a toolchain did with a program.
pub struct Compiled {
    /// That on the command which failed, or else one with all the warnings.
    pub report: Report,
    /// The command that starts the program, if one was made.
    pub start: Option<Vec<OsString>>,
}

impl<'t> Workshop<'t> {
    pub fn new(toolchains: &'t Toolchains<'t>, folder: &Folder) -> Result<Self> {
        let root = Arc::new(toolchains.runner.scratch.folder()?);
        let copy = [Path::new("..").join(COPY), root.path().join(COPY)];
        let copy = copy.into_iter().chain(root.path().canonicalize().map(|real| real.join(COPY)));
        let renamed = copy.map(|folder| (shown(folder.join("")), String::new())).collect();
        let workshop = Self { toolchains, root, renamed, objects: Objects::new() };
        for file in folder.files.iter().filter(|file| file.is_copied()) {
            let data = file.origin.as_ref().map(|origin| fs::read(origin).unwrap_or_default());
            // A name may be too long once it is UTF-8. That costs only a program that needs the file.
            let written =
                workshop.write(&workshop.in_copy(&file.path), data.as_ref().unwrap_or(&file.bytes));
            written.or_else(|_| toolchains.runner.scratch.ensure_room())?;
        }
        Ok(workshop)
    }

    /// An error is the judge's own.
    pub fn build(&mut self, submission: &Submission) -> Result<Build> {
        let mut submission = submission.clone();
        let Compiled { report, start } = self.compile_in_any_dialect(&mut submission)?;
        if start.is_none() {
            self.toolchains.runner.scratch.ensure_room()?;
        }
        let commands = start.into_iter().chain(self.python_alone(&submission)?).collect();
        Ok(Build {
            names: OwnNames::new(&submission, &self.folder_of(submission.main()), &self.renamed),
            submission,
            report,
            commands,
            folder: Arc::clone(&self.root),
            copy: self.in_copy(Path::new("")),
            memory: self.toolchains.memory,
            readable: self.toolchains.readable.clone(),
        })
    }

    /// If all fail, the first attempt's message is the one to show.
    fn compile_in_any_dialect(&mut self, submission: &mut Submission) -> Result<Compiled> {
        let mut first = None;
        for dialect in self.toolchains.dialects(submission.main(), submission.language) {
            let compiled = self.compile(submission, dialect)?;
            if compiled.start.is_some() {
                submission.language = dialect.language;
                return Ok(compiled);
            }
            // No dialect helps a compiler that ran out of time or memory.
            if first.get_or_insert(compiled).report.ending != Ending::Failure {
                break;
            }
        }
        Ok(first.expect("a language has at least one dialect"))
    }

    fn compile(&mut self, submission: &mut Submission, dialect: Dialect) -> Result<Compiled> {
        let main = Arc::clone(submission.main());
        self.write(&self.folder_of(&main).join(".keep"), &[])?;
        let report = match dialect.language {
            Language::C | Language::Cpp => self.compile_and_link(submission, dialect)?,
            Language::Pascal => self.compile_pascal(submission, dialect)?,
            Language::Java => return java::compile(self, submission),
            Language::Python => {
                let report = Report { ending: Ending::Success, ..Report::default() };
                return Ok(Compiled { report, start: Some(self.python(self.in_copy(&main.path))) });
            }
        };
        // A Pascal unit compiles, but to no program.
        let program = self.folder_of(&main).join(program_file());
        let is_made = report.ending == Ending::Success && program.exists();
        Ok(Compiled { report, start: is_made.then(|| vec![program.into()]) })
    }

    /// Starts a Python source with nothing beside it, and under another name. So it works although
    /// it, or a neighbour, is called `random.py` and hides that module of the library.
    fn python_alone(&mut self, submission: &Submission) -> Result<Option<Vec<OsString>>> {
        let main = submission.main();
        if submission.language != Language::Python {
            return Ok(None);
        }
        let path = self.folder_of(main).join(self.plain_name(main, "py"));
        self.write(&path, &main.bytes)?;
        Ok(Some(self.python(path)))
    }

    fn python(&self, script: PathBuf) -> Vec<OsString> {
        [&self.toolchains.tools[&Language::Python].words[..], &[script.into()]].concat()
    }

    /// Copies a source to a plain name beside itself, and returns the path to that from a
    /// [program's folder](Self::folder_of). Compilers on Windows take few letters in a name.
    pub fn plain_copy(&mut self, source: &Source, extension: &str) -> Result<PathBuf> {
        let path = source.path.with_file_name(self.plain_name(source, extension));
        self.write(&self.in_copy(&path), &source.bytes)?;
        Ok(Self::way_to(&path))
    }

    /// A name for a file that is made of this source. Messages get the source's own in its place.
    pub fn plain_name(&mut self, source: &Source, extension: &str) -> String {
        let name = format!("{COPY}_{}.{extension}", source.number);
        self.renamed.push((name.clone(), source.file_name().into()));
        name
    }

    /// Where the program that starts at `main` is built.
    pub fn folder_of(&self, main: &Source) -> PathBuf {
        self.root.path().join(format!("program_{}", main.number))
    }

    pub fn in_copy(&self, path: &Path) -> PathBuf {
        self.root.path().join(COPY).join(path)
    }

    /// The path from a program's folder to a file or folder of the copy.
    pub fn way_to(path: &Path) -> PathBuf {
        Path::new("..").join(COPY).join(path)
    }

    pub fn write(&self, path: &Path, contents: &[u8]) -> Result<()> {
        self.toolchains.runner.scratch.write(path, contents)
    }

    /// Runs a tool in the folder of the program that starts at `main`.
    pub fn run(&self, command: Vec<OsString>, main: &Source) -> Result<Report> {
        self.toolchains.run_tool(&command, &self.folder_of(main), self.root.path())
    }
}

pub fn program_file() -> String {
    format!("solution{EXE_SUFFIX}")
}
