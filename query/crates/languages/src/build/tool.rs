//! A compiler or an interpreter.

use std::ffi::{OsStr, OsString};
use std::path::{self, Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result};
use bubble_text::shown;

/// A language's usual tool.
pub struct Installation {
    /// The first of these that is installed and fit is used.
    pub programs: &'static [&'static str],
    /// `--language` replaces these too.
    pub flags: &'static [&'static str],
    /// The flags that name a file or folder, in the same word or the next, as `-I` does.
    pub path_flags: &'static [&'static str],
    /// What to install, as it follows "install".
    pub package: &'static str,
}

#[derive(Clone)]
pub struct Tool {
    pub program: PathBuf,
    pub flags: Vec<OsString>,
    /// Whether the teacher gave it, with `--language`.
    pub is_given: bool,
}

impl Tool {
    /// The paths in the flags, such as `-Iinclude` and `./run.py`, become absolute, as the tool runs in
    /// another folder. It returns them too.
    pub(super) fn new(
        program: PathBuf,
        flags: &[String],
        path_flags: &[&str],
        is_given: bool,
    ) -> (Self, Vec<PathBuf>) {
        let (mut tool, mut named) = (Self { program, flags: Vec::new(), is_given }, Vec::new());
        let mut previous = "";
        for flag in flags {
            let prefix = match path_flags.contains(&previous)
                || !flag.starts_with('-') && flag.contains(path::is_separator)
            {
                true => Some(""),
                false => path_flags.iter().copied().find(|prefix| flag.starts_with(prefix)),
            };
            let mut word = OsString::from(flag);
            if let Some(prefix) = prefix
                && let Ok(path) = path::absolute(&flag[prefix.len()..])
                && path.exists()
            {
                word = prefix.into();
                word.push(&path);
                named.push(path);
            }
            tool.flags.push(word);
            previous = flag;
        }
        (tool, named)
    }

    /// Its command with further arguments.
    pub fn with(&self, arguments: &[impl AsRef<OsStr>]) -> Vec<OsString> {
        [words(&[&self.program]), self.flags.clone(), words(arguments)].concat()
    }

    /// Whether one of its flags is like this.
    pub fn has_flag(&self, is_it: impl Fn(&str) -> bool) -> bool {
        self.flags.iter().any(|word| is_it(&word.to_string_lossy()))
    }

    /// All that it prints when it is given only these arguments.
    pub fn ask(&self, question: &[&str]) -> Result<String> {
        ask(&[words(&[&self.program]), words(question)].concat())
    }

    /// The files and folders that it names when it is asked, one in a line.
    pub fn ask_for_paths(&self, question: &[&str]) -> Result<Vec<PathBuf>> {
        let answer = self.ask(question)?;
        let paths =
            answer.lines().map(Path::new).filter(|path| path.is_absolute() && path.exists());
        Ok(paths.map(PathBuf::from).collect())
    }
}

pub fn words(texts: &[impl AsRef<OsStr>]) -> Vec<OsString> {
    texts.iter().map(OsString::from).collect()
}

/// All that a command prints. It is not confined, so it must see nothing of a student's.
pub fn ask(command: &[OsString]) -> Result<String> {
    let answer = Command::new(&command[0]).args(&command[1..]).stdin(Stdio::null()).output();
    let answer = answer.with_context(|| format!("cannot start {}", shown(&command[0])))?;
    Ok(String::from_utf8_lossy(&[answer.stdout, answer.stderr].concat()).into_owned())
}
