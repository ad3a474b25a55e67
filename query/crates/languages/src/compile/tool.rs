//! Finds a language's compiler or interpreter, and the rest of its installation.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{self, Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, anyhow, ensure};
use bubble_text::shown;

use super::facts::{facts, how_to_install};
use crate::source::Language;

/// The flags of GCC, Clang and Free Pascal that name a file or folder, in the same word or the next.
const PATH_FLAGS: [&str; 10] =
    ["-I", "-isystem", "-iquote", "-idirafter", "-include", "-L", "-B", "-Fu", "-Fi", "-Fl"];

/// A compiler or an interpreter.
#[derive(Default)]
pub struct Tool {
    /// The program and its flags.
    pub words: Vec<OsString>,
    /// Files and folders of its installation.
    pub parts: Vec<PathBuf>,
    /// The files and folders that its flags name.
    pub named_paths: Vec<PathBuf>,
    pub family: Family,
    /// Whether `--language` names a standard or a mode, so that no other is tried.
    pub fixes_dialect: bool,
}

/// Whose flags a compiler of C or C++ takes.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Family {
    Gcc {
        major_version: u32,
    },
    Clang,
    #[default]
    Other,
}

impl Tool {
    /// `command` takes the place of the usual program and its flags.
    pub fn find(language: Language, command: Option<&[String]>) -> Result<Self> {
        let usual = facts(language);
        let (programs, flags) = match command {
            Some([program, flags @ ..]) => (vec![program.as_str()], flags.to_vec()),
            _ => (usual.programs.to_vec(), usual.flags.iter().map(|&flag| flag.into()).collect()),
        };
        let mut found =
            Err(anyhow!("{} sources need {}, which is not on PATH", language.title(), programs[0]));
        for program in programs.iter().filter_map(|name| which::which(name).ok()) {
            found = Self::examine(language, &program, &flags);
            if found.is_ok() {
                break;
            }
        }
        let tool = found.map_err(|error| anyhow!("{error:#}; {}", how_to_install(language)))?;
        let names_dialect = |flag: &str| match language {
            Language::Pascal => flag.starts_with("-M") || ["-S2", "-Sd", "-So"].contains(&flag),
            _ => flag.contains("-std=") || flag == "-ansi",
        };
        Ok(Self { fixes_dialect: command.is_some() && tool.has_flag(names_dialect), ..tool })
    }

    /// The `nm` that belongs to a compiler of C or C++.
    pub fn nm(&self) -> OsString {
        let told = ask(&self.words[..1], &["-print-prog-name=nm"]).unwrap_or_default();
        which::which(told.trim()).map_or("nm".into(), OsString::from)
    }

    /// Its command with further arguments.
    pub fn with(&self, arguments: &[&str]) -> Vec<OsString> {
        self.words.iter().cloned().chain(arguments.iter().map(OsString::from)).collect()
    }

    /// Whether one of its flags is like this.
    pub fn has_flag(&self, is_it: impl Fn(&str) -> bool) -> bool {
        self.words[1..].iter().any(|word| is_it(&word.to_string_lossy()))
    }

    fn examine(language: Language, program: &Path, flags: &[String]) -> Result<Self> {
        let program = path::absolute(program)?;
        let answer = ask(&[program.as_os_str()], facts(language).whereabouts)?;
        let paths =
            answer.lines().map(|line| Path::new(line.trim_start_matches("    java.home = ")));
        let told = Vec::from_iter(paths.filter(|path| path.is_absolute() && path.exists()));

        let mut tool = Self { words: vec![program.clone().into()], ..Self::default() };
        tool.parts.extend(told.iter().map(PathBuf::from));
        tool.parts.extend(fs::canonicalize(&program).into_iter().filter(|_| cfg!(unix)));
        tool.parts.push(program);
        tool.add_flags(flags);
        match (language, told.first()) {
            (Language::C, _) => tool.family = family(&tool.words, "c")?,
            (Language::Cpp, _) => tool.family = family(&tool.words, "c++")?,
            // A shim such as pyenv's would take more time than most programs.
            (Language::Python, Some(real)) if flags.is_empty() && real.is_file() => {
                tool.words[0] = real.into();
            }
            _ => {}
        }
        Ok(tool)
    }

    /// The paths in them become absolute, as the tool runs in another folder.
    fn add_flags(&mut self, flags: &[String]) {
        let mut previous = "";
        for flag in flags {
            let prefix = match PATH_FLAGS.contains(&previous) {
                true => Some(""),
                false => PATH_FLAGS.into_iter().find(|prefix| flag.starts_with(prefix)),
            };
            let mut word = OsString::from(flag);
            if let Some(prefix) = prefix
                && let Ok(path) = path::absolute(&flag[prefix.len()..])
                && path.exists()
            {
                word = prefix.into();
                word.push(&path);
                self.named_paths.push(path);
            }
            self.words.push(word);
            previous = flag;
        }
    }
}

/// The name does not tell: on macOS, `gcc` is Clang. The macros that it defines do.
/// Clang prints none unless it is told the `language` that its `-std` flag is for.
fn family(words: &[OsString], language: &str) -> Result<Family> {
    let macros = ask(words, &["-dM", "-E", "-w", "-x", language, "-"])?;
    let value = |name| macros.split_once(&format!("#define {name} "))?.1.lines().next();
    ensure!(
        value("_MSC_VER").is_none(),
        "{} makes programs for MSVC, which takes other flags and lacks GCC's headers",
        shown(&words[0])
    );
    Ok(match value("__GNUC__").and_then(|version| version.trim().parse().ok()) {
        _ if value("__clang__").is_some() => Family::Clang,
        Some(major_version) => Family::Gcc { major_version },
        None => Family::Other,
    })
}

/// All that a command prints.
fn ask(words: &[impl AsRef<OsStr>], question: &[&str]) -> Result<String> {
    let mut command = Command::new(&words[0]);
    let answer = command.args(&words[1..]).args(question).stdin(Stdio::null()).output();
    let answer = answer.with_context(|| format!("cannot start {}", shown(&words[0])))?;
    Ok(String::from_utf8_lossy(&[answer.stdout, answer.stderr].concat()).into_owned())
}
