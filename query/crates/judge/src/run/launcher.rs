//! Turns `--run` and a submission into a command, without a shell.

mod needs;

use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::path::{self, Path, PathBuf};
use std::str::FromStr;

use anyhow::{Result, ensure};
use bubble_text::excerpt;

use self::needs::Needs;

const PLACEHOLDER: &str = "{}";
/// What may stand between the paths in one word, as in `--class-path=lib.jar:{}`.
const SEPARATORS: [char; 7] = ['=', ':', ',', ';', ' ', '\'', '"'];

/// A command that can run in another folder, and all that it may reach.
#[derive(Clone)]
pub struct Confined {
    pub words: Vec<OsString>,
    pub readable: Vec<PathBuf>,
    pub listable: Vec<PathBuf>,
}

/// The words of a command, of which some hold `{}`.
#[derive(Clone)]
pub struct Launcher(Vec<String>);

/// Splits a command into words. Quotes work as in a shell, but on Windows backslashes are no escapes.
pub fn split_command(text: &str) -> Result<Vec<String>, &'static str> {
    let words = match cfg!(windows) {
        // No command holds NUL, and to the splitter it is a plain letter.
        true => shlex::split(&text.replace('\\', "\0"))
            .map(|words| Vec::from_iter(words.iter().map(|word| word.replace('\0', "\\")))),
        false => shlex::split(text),
    };
    match words {
        None => Err("a quote is not closed"),
        Some(words) if words.is_empty() => Err("give a command"),
        Some(words) => Ok(words),
    }
}

impl Default for Launcher {
    /// The submission is the program.
    fn default() -> Self {
        Self(vec![PLACEHOLDER.into()])
    }
}

impl FromStr for Launcher {
    type Err = &'static str;

    /// Without a `{}`, the submission comes last.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut words = split_command(text)?;
        if !words.iter().any(|word| word.contains(PLACEHOLDER)) {
            words.push(PLACEHOLDER.into());
        }
        Ok(Self(words))
    }
}

impl Launcher {
    /// Fails if the program is missing, which would otherwise count against every submission.
    pub fn check(&self) -> Result<()> {
        let program = &self.0[0];
        ensure!(
            program.contains(PLACEHOLDER) || which::which(program).is_ok(),
            "--run: cannot find the program \"{program}\"; install it, or give its full path"
        );
        Ok(())
    }

    pub fn words(&self, submission: &Path) -> Vec<OsString> {
        let words = self.0.iter().enumerate().map(|(index, word)| {
            // A bare name would be looked for in PATH, and one with a dash taken for an option.
            let is_risky =
                index == 0 || submission.as_os_str().as_encoded_bytes().starts_with(b"-");
            let start = if is_risky && word.starts_with(PLACEHOLDER) { "." } else { "" };
            fill(word, &Path::new(start).join(submission)).into()
        });
        words.collect()
    }

    /// The command with full paths. It may read what it names and needs, but none of the `secrets`.
    /// A file in one of the `shared_folders` brings no modules with it.
    pub fn confined(
        &self,
        submission: &Path,
        secrets: &[PathBuf],
        shared_folders: &[PathBuf],
    ) -> Confined {
        let mut needs = Needs::new(secrets, shared_folders);
        let mut words = self.words(submission);
        for (index, (word, pattern)) in words.iter_mut().zip(&self.0).enumerate() {
            // A program's bare name is looked for on `PATH` alone.
            let is_bare = index == 0 && Path::new(word).parent() == Some(Path::new(""));
            let mut full_path = |part: &str| {
                if !part.contains(PLACEHOLDER) {
                    needs.add_program(Path::new(part));
                }
                let path = path::absolute(fill(part, submission)).ok();
                path.filter(|path| !is_bare && path.exists()).inspect(|path| needs.add_path(path))
            };
            if let Some(path) = full_path(pattern) {
                *word = path.into();
            } else if pattern.contains(SEPARATORS) {
                *word = with_full_paths(pattern, submission, full_path);
            }
        }
        Confined { words, readable: needs.readable.paths, listable: needs.listable }
    }
}

fn fill(pattern: &str, submission: &Path) -> PathBuf {
    let parts = Vec::from_iter(pattern.split(PLACEHOLDER).map(OsString::from));
    parts.join(submission.as_os_str()).into()
}

/// A word of several parts. `full_path` tells which of them are files.
fn with_full_paths(
    pattern: &str,
    submission: &Path,
    mut full_path: impl FnMut(&str) -> Option<PathBuf>,
) -> OsString {
    // As in `sh -c "python3 {}"`, where a space in the current folder's name would end the path.
    let needs_quotes = pattern.contains(' ') && !pattern.contains(['\'', '"']);
    let mut word = OsString::new();
    for piece in pattern.split_inclusive(SEPARATORS) {
        let part = piece.trim_end_matches(SEPARATORS);
        let given = fill(part, submission);
        match full_path(part).filter(|_| !given.has_root()) {
            Some(path) if needs_quotes => {
                word.push(&*shlex::try_quote(&path.to_string_lossy()).unwrap_or_default());
            }
            path => word.push(path.unwrap_or(given)),
        }
        word.push(&piece[part.len()..]);
    }
    word
}

/// Whether a source says itself how it is started. Some file systems mark every file as executable,
/// so that alone is not enough.
pub fn is_script(submission: &Path) -> bool {
    cfg!(unix) && is_executable(submission) && first_line(submission).starts_with(b"#!")
}

/// Why a submission cannot be started, if its file shows that. The system's own error often misleads.
pub fn why_it_cannot_start(submission: &Path) -> Option<String> {
    let line = first_line(submission);
    let interpreter = line.strip_prefix(b"#!").map(<[u8]>::trim_ascii).filter(|_| cfg!(unix));
    let program =
        interpreter.and_then(|words| str::from_utf8(words).ok()?.split_whitespace().next());
    Some(match program {
        _ if submission.is_dir() => "it is a folder".into(),
        _ if !submission.exists() => "the file does not exist".into(),
        _ if !is_executable(submission) => {
            "it is not executable, and its name does not end like a source's, in .cpp or .py for example; rename it, or give --run".into()
        }
        Some(_) if line.ends_with(b"\r") => {
            "its #! line ends with CRLF, as on Windows; save it with LF".into()
        }
        Some(program) if !Path::new(program).exists() => {
            format!("its #! line names {}, which does not exist", excerpt(program.as_bytes()))
        }
        _ => return None,
    })
}

fn is_executable(path: &Path) -> bool {
    which::which(Path::new(".").join(path)).is_ok()
}

fn first_line(path: &Path) -> Vec<u8> {
    start_of(path).split(|&byte| byte == b'\n').next().unwrap_or_default().into()
}

fn start_of(path: &Path) -> Vec<u8> {
    let mut start = Vec::new();
    if path.is_file() {
        let _ = File::open(path).and_then(|file| file.take(4096).read_to_end(&mut start));
    }
    start
}
