//! What a file's name says about it, in the usual conventions for folders of tests.

use std::cmp::Ordering;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Input,
    Answer,
}

/// One of a test's files.
pub struct TestFile {
    /// The name that all files of this test share.
    pub test: PathBuf,
    pub role: Role,
    /// Whether an extension, or a name like `input0.txt`, leaves no doubt that this is a test.
    pub is_certain: bool,
}

/// What the file at `path` is, if it belongs to a test.
pub fn classify(path: &Path) -> Option<TestFile> {
    let stem = lowercase(path.file_stem());
    let parent = path.parent()?;
    let folder_role = role_of_folder(&lowercase(parent.file_name()));
    let base = if folder_role.is_some() { parent.parent()? } else { parent };
    let file = |test, role, is_certain| Some(TestFile { test, role, is_certain });
    match (&*lowercase(path.extension()), Prefix::of(&stem)) {
        ("in" | "dat", _) => file(path.with_extension(""), Role::Input, true),
        ("ans" | "out" | "ok" | "sol" | "a", _) => {
            file(path.with_extension(""), Role::Answer, true)
        }
        // `input0.txt` and `out1.txt`
        ("txt", Some(prefix)) => {
            let own_stem = path.file_stem()?.to_str()?;
            let label = own_stem.get(prefix.word.len()..)?;
            let kind = if prefix.is_whole_word() { "input" } else { "in" };
            let is_certain = prefix.is_whole_word() && own_stem.starts_with(prefix.word);
            file(base.join(format!("{kind}/{kind}{label}.txt")), prefix.role, is_certain)
        }
        // `input.1`
        (number, Some(prefix)) if stem == prefix.word && is_number(number) => {
            file(base.join(format!("input.{number}")), prefix.role, false)
        }
        // Polygon's `01`
        ("", _) if is_number(&stem) && folder_role != Some(Role::Answer) => {
            file(path.into(), Role::Input, true)
        }
        // `in/a.txt`
        ("txt" | "", _) if stem != "readme" => file(path.with_extension(""), folder_role?, false),
        _ => None,
    }
}

/// The word that a name such as `input0` or `out_1` starts with.
#[derive(Clone, Copy)]
struct Prefix {
    word: &'static str,
    role: Role,
}

impl Prefix {
    const ALL: [Self; 4] = [
        Self { word: "input", role: Role::Input },
        Self { word: "output", role: Role::Answer },
        Self { word: "in", role: Role::Input },
        Self { word: "out", role: Role::Answer },
    ];

    fn of(stem: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|prefix| {
            let Some(label) = stem.strip_prefix(prefix.word) else { return false };
            // `info` is no input.
            prefix.is_whole_word()
                || label.is_empty()
                || is_number(label.trim_start_matches(['_', '-', '.']))
        })
    }

    fn is_whole_word(self) -> bool {
        matches!(self.word, "input" | "output")
    }
}

fn role_of_folder(name: &str) -> Option<Role> {
    match name {
        "in" | "input" | "inputs" => Some(Role::Input),
        "out" | "output" | "outputs" => Some(Role::Answer),
        _ => None,
    }
}

/// A test's name in lower case, and without folders such as `in` and `out`.
pub fn loose_name(test: &Path) -> Vec<String> {
    let folders = test.parent().into_iter().flatten().map(|part| lowercase(Some(part)));
    let folders = folders.filter(|folder| role_of_folder(folder).is_none());
    folders.chain([lowercase(test.file_name())]).collect()
}

pub fn lowercase(part: Option<&OsStr>) -> String {
    part.unwrap_or_default().to_string_lossy().to_lowercase()
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Orders runs of digits by their value, so that `2` and `02` both come before `10`.
pub fn natural_order(a: &str, b: &str) -> Ordering {
    sort_key(a).cmp(sort_key(b))
}

/// Each number with its length, so that shorter ones come first, and each other byte after them all.
fn sort_key(name: &str) -> impl Iterator<Item = (usize, &[u8])> {
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
    runs.map(|run| {
        let zeros = run[..run.len() - 1].iter().take_while(|&&digit| digit == b'0').count();
        let length = if run[0].is_ascii_digit() { run.len() - zeros } else { usize::MAX };
        (length, &run[zeros..])
    })
}
