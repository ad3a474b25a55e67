//! Pairs the inputs in a folder of tests with their answer files, in the usual conventions.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use walkdir::WalkDir;

use bubble_input::shown;

/// The files of one test. There should be one of each.
#[derive(Default)]
pub struct Files {
    pub inputs: Vec<PathBuf>,
    pub answers: Vec<PathBuf>,
}

enum Role {
    Input,
    /// A file with no extension: an input if an answer file goes with it, or it is a number.
    Bare,
    Answer,
}

/// The tests in `folder` and below, in natural order. Hidden and unrelated files are left out.
pub fn scan(folder: &Path) -> Result<Vec<Files>> {
    ensure!(folder.is_dir(), "{}: no such folder", shown(folder));
    let is_visible = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let (mut tests, mut bare) = (BTreeMap::<PathBuf, Files>::new(), Vec::new());
    for entry in WalkDir::new(folder)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(is_visible)
    {
        let entry = entry?;
        match classify(entry.path()).filter(|_| entry.file_type().is_file()) {
            Some((stem, Role::Input)) => {
                tests.entry(stem).or_default().inputs.push(entry.into_path())
            }
            Some((stem, Role::Answer)) => {
                tests.entry(stem).or_default().answers.push(entry.into_path())
            }
            Some((_, Role::Bare)) => bare.push(entry.into_path()),
            None => {}
        }
    }
    for path in bare {
        let is_number = path
            .file_name()
            .is_some_and(|name| name.as_encoded_bytes().iter().all(u8::is_ascii_digit));
        if tests.get(&path).map_or(is_number, |files| files.inputs.is_empty()) {
            tests.entry(path.clone()).or_default().inputs.push(path);
        }
    }
    let mut tests = Vec::from_iter(tests);
    tests.sort_by(|(a, _), (b, _)| natural_order(&a.to_string_lossy(), &b.to_string_lossy()));
    Ok(tests.into_iter().map(|(_, files)| files).collect())
}

/// The name that a test's files share, and what this one is.
fn classify(path: &Path) -> Option<(PathBuf, Role)> {
    let extension = path.extension().map(OsStr::to_ascii_lowercase);
    let role = match extension.as_ref().map(|extension| extension.to_str().unwrap_or_default()) {
        None => Role::Bare,
        Some("in" | "dat") => Role::Input,
        Some("ans" | "out" | "ok" | "sol" | "a") => Role::Answer,
        Some("txt") => {
            let (name, parent) = (path.file_stem()?.to_str()?, path.parent()?);
            let (side, role) = if name.starts_with("input") {
                ("input", Role::Input)
            } else {
                ("output", Role::Answer)
            };
            let number = name.strip_prefix(side)?;
            let base = if parent.ends_with(side) { parent.parent()? } else { parent };
            return Some((base.join(format!("input/input{number}.txt")), role));
        }
        Some(_) => return None,
    };
    Some((path.with_extension(""), role))
}

/// Orders runs of digits by their value, so that `2` and `02` both come before `10`.
fn natural_order(a: &str, b: &str) -> std::cmp::Ordering {
    fn key(name: &str) -> impl Iterator<Item = (usize, &[u8])> {
        name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()).map(|run| {
            let zeros = run[..run.len() - 1].iter().take_while(|&&digit| digit == b'0').count();
            (if run[0].is_ascii_digit() { run.len() - zeros } else { usize::MAX }, &run[zeros..])
        })
    }
    key(a).cmp(key(b))
}
