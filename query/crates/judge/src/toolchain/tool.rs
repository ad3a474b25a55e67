//! Finds a language's compiler or interpreter, and the rest of its installation.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, anyhow};
use bubble_input::shown;

use super::Language;

/// A compiler or an interpreter.
pub struct Tool {
    /// The program and its flags.
    pub words: Vec<OsString>,
    /// Files and folders of its installation.
    pub parts: Vec<PathBuf>,
}

/// What to do about a language that does not work.
pub fn install(language: Language) -> String {
    let facts = language.facts();
    format!(
        "install {} (the package {} on Debian and Ubuntu), or name another with --language {}=COMMAND",
        facts.programs[0], facts.package, facts.extensions[0]
    )
}

impl Tool {
    pub fn find(language: Language, command: Option<&[String]>) -> Result<Self> {
        let facts = language.facts();
        let (programs, flags) = match command {
            Some([program, flags @ ..]) => {
                (vec![program.as_str()], flags.iter().map(OsString::from).collect())
            }
            _ => (facts.programs.into(), Vec::from_iter(facts.flags.iter().map(OsString::from))),
        };
        let missing = || {
            anyhow!(
                "{} sources need {}, which is not on PATH; {}",
                facts.title,
                programs[0],
                install(language)
            )
        };
        let mut program =
            programs.iter().find_map(|name| which::which(name).ok()).ok_or_else(missing)?;
        program = std::path::absolute(program)?;

        let answer = Command::new(&program).args(facts.whereabouts).stdin(Stdio::null()).output();
        let answer = answer
            .with_context(|| format!("cannot start {}; {}", shown(&program), install(language)))?;
        let text = String::from_utf8_lossy(&[answer.stdout, answer.stderr].concat()).into_owned();
        let paths = text.lines().map(|line| Path::new(line.trim_start_matches("    java.home = ")));
        let mut parts = Vec::from_iter(
            paths.filter(|path| path.is_absolute() && path.exists()).map(PathBuf::from),
        );
        parts.extend(
            fs::canonicalize(&program)
                .ok()
                .filter(|_| cfg!(unix))
                .into_iter()
                .chain([program.clone()]),
        );
        // A shim such as pyenv's would take more time than most programs.
        if language == Language::Python && flags.is_empty() && parts[0].is_file() && parts.len() > 2
        {
            program.clone_from(&parts[0]);
        }
        Ok(Self { words: [vec![program.into()], flags].concat(), parts })
    }
}
