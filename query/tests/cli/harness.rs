//! Runs `crate::PROGRAM` as a user would. The tests of `build-tables` include this file too.

#![allow(dead_code, reason = "each program's tests use a part, and some only on one system")]

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use bubble_core::testing;
use tempfile::TempDir;

use crate::PROGRAM;

/// An empty folder that is the program's working folder and its user's home.
pub struct Home(TempDir);

/// How a run ended, and what it wrote to standard output and standard error.
#[derive(Debug)]
pub struct Outcome {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Home {
    pub fn new() -> Self {
        Self(TempDir::with_prefix("дом ").unwrap())
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        without_mistyped_step(fs::read_to_string(self.path(name)).unwrap())
    }

    /// The arguments are split as a shell would.
    pub fn command(&self, args: &str) -> Command {
        let mut command = self.set_up(testing::command(PROGRAM), args);
        command.envs(testing::emulator().map(|emulator| ("BUBBLE_EMULATOR", emulator)));
        command
    }

    /// The same for any other program.
    pub fn command_of(&self, program: impl AsRef<OsStr>, args: &str) -> Command {
        self.set_up(Command::new(program), args)
    }

    fn set_up(&self, mut command: Command, args: &str) -> Command {
        command.args(split_words(args)).current_dir(&self.0).env("HOME", self.0.path());
        command.env_remove("XDG_DATA_HOME").env_remove("BUBBLE_TABLE");
        command.env("LOCALAPPDATA", self.path(".local").join("share"));
        command
    }

    pub fn run(&self, args: &str) -> Outcome {
        self.pipe(args, "")
    }

    /// Runs in a shell that has first done `setup`. The arguments may hold redirections.
    #[cfg(unix)]
    pub fn run_under(&self, setup: &str, args: &str) -> Outcome {
        Outcome::of(self.command_under(setup, args), b"")
    }

    #[cfg(unix)]
    pub fn command_under(&self, setup: &str, args: &str) -> Command {
        let emulator = testing::emulator().unwrap_or_default();
        let mut command = self.command_of("bash", "-c");
        command
            .args([&format!("{setup}; exec {emulator} \"$0\" {args}"), PROGRAM])
            .env("BUBBLE_EMULATOR", emulator);
        command
    }

    pub fn pipe(&self, args: &str, input: impl AsRef<[u8]>) -> Outcome {
        Outcome::of(self.command(args), input.as_ref())
    }
}

impl Outcome {
    pub fn of(command: Command, input: &[u8]) -> Self {
        let output = assert_cmd::Command::from_std(command).write_stdin(input).output().unwrap();
        let text = |bytes| without_mistyped_step(String::from_utf8(bytes).unwrap());
        Self {
            code: output.status.code().unwrap(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{self:#?}");
        self
    }

    #[track_caller]
    pub fn prints(self, out: &str) -> Self {
        assert!(self.out == out, "expected {out:?}, got {self:#?}");
        self
    }

    #[track_caller]
    pub fn prints_among_others(self, words: &str) -> Self {
        assert!(self.out.contains(words), "expected {words:?}, got {self:#?}");
        self
    }

    /// Empty `words` mean that nothing at all is said.
    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        assert!(
            self.err.contains(words) && words.is_empty() == self.err.is_empty(),
            "expected {words:?}, got {self:#?}"
        );
        self
    }
}

/// Splits arguments as a shell would, but keeps the backslashes of a Windows path.
fn split_words(args: &str) -> Vec<String> {
    // To the splitter, NUL is a plain letter.
    let args = if cfg!(windows) { args.replace('\\', "\0") } else { args.into() };
    shlex::split(&args).unwrap().iter().map(|word| word.replace('\0', "\\")).collect()
}

/// Fails if a sheet, a page or an output quotes the actor's complaint about its script. Otherwise a
/// test that expects RE would pass on a typo.
fn without_mistyped_step(text: String) -> String {
    assert!(!text.contains("mistyped step"), "{text}");
    text
}
